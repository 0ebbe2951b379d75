package io.github.sedonagbx.raster.image;

import io.github.sedonagbx.error.BadArgumentException;
import io.github.sedonagbx.raster.Distribution;
import io.github.sedonagbx.raster.PixelType;
import io.github.sedonagbx.raster.Raster;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** For each band shown, the values that become 0 and 255. */
public record Stretch(double[] lows, double[] highs) implements Serializable {
  /**
   * One band is grey, two grey and alpha, three RGB and four RGBA; of more, the first three are
   * shown.
   */
  public static int bandsShown(int bands) {
    return bands > 4 ? 3 : bands;
  }

  public static Stretch none() {
    return between(0, 255);
  }

  private static Stretch between(double low, double high) {
    return new Stretch(new double[] {low, low, low, low}, new double[] {high, high, high, high});
  }

  /** Returns the stretch that leaves Byte alone and takes each band's range otherwise. */
  public static Stretch of(Raster raster) {
    Stretch stretch =
        raster.type() == PixelType.BYTE
            ? none()
            : between(Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY);
    for (int i = 0; raster.type() != PixelType.BYTE && i < bandsShown(raster.bands().size()); i++) {
      double high = Distribution.finiteExtreme(raster.bands().get(i), true);
      if (!Double.isNaN(high)) {
        stretch.lows[i] =
            isAlpha(i, raster.bands().size())
                ? 0
                : Distribution.finiteExtreme(raster.bands().get(i), false);
        stretch.highs[i] = high;
      }
    }
    return stretch;
  }

  static boolean isAlpha(int band, int bands) {
    return (bands == 2 || bands == 4) && band == bands - 1;
  }

  /** Parses {@code 'auto'}, which gives null, {@code 'none'} or {@code 'min,max'}. */
  public static @Nullable Stretch parse(String text) {
    String[] parts = text.strip().toLowerCase(Locale.ROOT).split("\\s*,\\s*", -1);
    if (parts.length == 1 && (parts[0].equals("auto") || parts[0].equals("none"))) {
      return parts[0].equals("auto") ? null : none();
    }
    String number = "[-+]?(\\d+\\.?\\d*|\\.\\d+)(e[-+]?\\d+)?";
    if (parts.length != 2
        || !parts[0].matches(number)
        || !parts[1].matches(number)
        || Double.parseDouble(parts[0]) >= Double.parseDouble(parts[1])) {
      throw new BadArgumentException(
          "rescale is '%s', but must be 'auto', 'none' or a rising 'min,max'.", text);
    }
    return between(Double.parseDouble(parts[0]), Double.parseDouble(parts[1]));
  }

  /** Returns the stretch that spans both. */
  public Stretch union(Stretch other) {
    Stretch both = none();
    Arrays.setAll(both.lows, i -> Math.min(lows[i], other.lows[i]));
    Arrays.setAll(both.highs, i -> Math.max(highs[i], other.highs[i]));
    return both;
  }
}
