package io.github.sedonagbx.io;

import com.fasterxml.jackson.core.io.NumberInput;
import io.github.sedonagbx.error.BadDataException;
import io.github.sedonagbx.error.Limit;
import io.github.sedonagbx.raster.Band;
import io.github.sedonagbx.raster.Canvas;
import io.github.sedonagbx.raster.Georeference;
import io.github.sedonagbx.raster.PixelGrid;
import io.github.sedonagbx.raster.PixelType;
import io.github.sedonagbx.raster.Raster;
import io.github.sedonagbx.sedona.GeoToolsCrs;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.StringTokenizer;
import java.util.regex.Pattern;

/**
 * Reads the Arc/Info ASCII grid format, as Float64. Sedona's reader is not used: it needs a final
 * line end, overlooks extra values, and allocates whatever the header asks for.
 */
public final class AsciiGridReader {
  private static final Pattern KEY =
      Pattern.compile("(?i)ncols|nrows|[xy]ll(corner|center)|cellsize|d[xy]|nodata_value");
  private static final Pattern START = Pattern.compile("(?i)(\357\273\277)?\\s*ncols");

  private final Map<String, Double> header = new HashMap<>();

  private AsciiGridReader() {}

  /** Takes a file's first bytes, as Latin-1. */
  public static boolean hasSignature(String start) {
    return START.matcher(start).lookingAt();
  }

  public static Raster read(byte[] content, Limit rasterBytes) {
    return new AsciiGridReader().read(TextFiles.decode(content, "the ASCII grid"), rasterBytes);
  }

  private Raster read(String text, Limit rasterBytes) {
    StringTokenizer words = new StringTokenizer(text);
    String word = next(words);
    for (; KEY.matcher(word).matches(); word = next(words)) {
      header.put(word.toLowerCase(Locale.ROOT), number(next(words)));
    }
    double width = field("ncols");
    double height = field("nrows");
    int count = word.isEmpty() ? 0 : 1 + words.countTokens();
    if (count == 0 || count != width * height || width % 1 != 0 || height % 1 != 0) {
      throw new BadDataException(
          "the ASCII grid has %,d values for %.0f x %.0f pixels.", count, width, height);
    }
    Canvas.checkSize(width, height, Double.BYTES, rasterBytes);
    double[] samples = new double[count];
    double noData = header.getOrDefault("nodata_value", Double.NaN);
    if (header.containsKey("nodata_value") && Double.isNaN(noData)) {
      noData = PixelType.FLOAT64.defaultNoData();
    }
    for (int i = 0; i < count; i++, word = next(words)) {
      double value = number(word);
      samples[i] = Double.isNaN(value) ? noData : value;
    }
    double pixelWidth = pixelSize("dx");
    double pixelHeight = pixelSize("dy");
    Georeference map =
        Georeference.northUp(
            corner("x", pixelWidth),
            corner("y", pixelHeight) + height * pixelHeight,
            pixelWidth,
            pixelHeight);
    return Raster.of(
        new PixelGrid((int) width, (int) height, map, GeoToolsCrs.of(0)),
        new Band(PixelType.FLOAT64, samples, noData));
  }

  private static String next(StringTokenizer words) {
    return words.hasMoreTokens() ? words.nextToken() : "";
  }

  /** ArcGIS writes a decimal comma in locales that have one. */
  private static double number(String word) {
    try {
      return word.equalsIgnoreCase("nan")
          ? Double.NaN
          : NumberInput.parseDouble(word.replace(',', '.'), true);
    } catch (NumberFormatException e) {
      throw new BadDataException(e, "'%.40s' in the ASCII grid is not a number.", word);
    }
  }

  private double field(String key) {
    double value = header.getOrDefault(key, Double.NaN);
    if (!Double.isFinite(value)) {
      throw new BadDataException("the ASCII grid's header has no number for %s.", key);
    }
    return value;
  }

  private double pixelSize(String own) {
    double size = field(header.containsKey(own) ? own : "cellsize");
    if (size <= 0) {
      throw new BadDataException("the ASCII grid's cell size is %s, but must be positive.", size);
    }
    return size;
  }

  private double corner(String axis, double pixelSize) {
    return header.containsKey(axis + "llcenter")
        ? field(axis + "llcenter") - pixelSize / 2
        : field(axis + "llcorner");
  }
}
