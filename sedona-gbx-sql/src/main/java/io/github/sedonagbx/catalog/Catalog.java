package io.github.sedonagbx.catalog;

import static java.util.Objects.requireNonNull;

import io.github.sedonagbx.catalyst.Declaration;
import io.github.sedonagbx.catalyst.Declarations;
import io.github.sedonagbx.catalyst.MissingGeoTools;
import io.github.sedonagbx.catalyst.Registration;
import io.github.sedonagbx.catalyst.TextIdCheck;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.SparkSessionExtensions;
import org.jspecify.annotations.Nullable;

/** Every declared function. */
public final class Catalog {
  /** The resource in which the build lists the {@code @Family} classes of this package. */
  public static final String INDEX = "families.txt";

  private static @Nullable Map<String, List<Declaration>> functions;

  private Catalog() {}

  /** Returns each function's overloads, in order of name. */
  public static synchronized Map<String, List<Declaration>> functions() {
    if (functions == null) {
      functions = Collections.unmodifiableMap(Declarations.of(families()));
    }
    return functions;
  }

  /** Adds everything to a running session. Doing so again changes nothing. */
  public static void register(SparkSession spark) {
    Registration.register(spark, functions());
    TextIdCheck.register(spark);
    MissingGeoTools.register(spark);
  }

  /** Adds everything to the sessions that are built with these extensions. */
  public static void inject(SparkSessionExtensions extensions) {
    Registration.inject(extensions, functions());
    TextIdCheck.inject(extensions);
    MissingGeoTools.inject(extensions);
  }

  private static List<Class<?>> families() {
    try (InputStream index = requireNonNull(Catalog.class.getResourceAsStream(INDEX), INDEX)) {
      List<Class<?>> families = new ArrayList<>();
      for (String name :
          new String(index.readAllBytes(), StandardCharsets.UTF_8).lines().toList()) {
        families.add(Class.forName(name, false, Catalog.class.getClassLoader()));
      }
      return families;
    } catch (IOException | ClassNotFoundException e) {
      throw new IllegalStateException("The plugin jar is incomplete.", e);
    }
  }
}
