package io.github.sedonagbx.catalog.raster;

import io.github.sedonagbx.catalyst.Variant;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.util.Locale;
import java.util.Map;

/** A variant that fills the placeholders {name}, {what} and {value} from its constant. */
interface Worded extends Variant {
  /** What a constant's function gives, and the result of its example. */
  @Retention(RetentionPolicy.RUNTIME)
  @Target(ElementType.FIELD)
  @interface Gives {
    String what();

    String value();
  }

  String name();

  @Override
  default Map<String, String> words() {
    try {
      Gives gives = getClass().getField(name()).getAnnotation(Gives.class);
      return Map.of(
          "name", name().toLowerCase(Locale.ROOT), "what", gives.what(), "value", gives.value());
    } catch (NoSuchFieldException e) {
      throw new IllegalStateException(e);
    }
  }
}
