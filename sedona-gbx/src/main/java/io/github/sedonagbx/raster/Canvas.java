package io.github.sedonagbx.raster;

import io.github.sedonagbx.error.BadArgumentException;
import io.github.sedonagbx.error.Limit;
import io.github.sedonagbx.geometry.Crs;
import java.util.Locale;

/** The north-up grid that an extent and a size in pixels define. */
public final class Canvas {
  private Canvas() {}

  /**
   * Checks the seven canvas arguments, and that one Float64 band of that size is within the limit.
   */
  public static PixelGrid of(
      double xmin,
      double ymin,
      double xmax,
      double ymax,
      int width,
      int height,
      Crs crs,
      Limit bytes) {
    Georeference georeference = georeference(xmin, ymin, xmax, ymax, width, height);
    checkSize(width, height, PixelType.FLOAT64.bytes(), bytes);
    return new PixelGrid(width, height, georeference, crs).checked();
  }

  /** Checks the extent alone, for a grid that is never held whole. */
  public static Georeference georeference(
      double xmin, double ymin, double xmax, double ymax, int width, int height) {
    if (!(xmax > xmin && ymax > ymin && Double.isFinite(xmax - xmin + ymax - ymin))) {
      throw new BadArgumentException(
          "the extent (%s %s, %s %s) is empty. Give xmin, ymin, xmax, ymax in that order.",
          xmin, ymin, xmax, ymax);
    }
    return Georeference.northUp(xmin, ymax, (xmax - xmin) / width, (ymax - ymin) / height);
  }

  /** Refuses a raster that is empty or too large, before it is allocated. */
  public static void checkSize(double width, double height, int bytesPerPixel, Limit bytes) {
    if (!(width >= 1 && height >= 1)) {
      throw new BadArgumentException("a raster of %.0f x %.0f pixels is empty.", width, height);
    }
    double size = width * height * bytesPerPixel;
    if (size > bytes.max()) { // Aggregates come here for every row, and the text is slow to make.
      bytes.check(
          size,
          String.format(Locale.ROOT, "bytes for %.0f x %.0f pixels", width, height),
          "Work in smaller windows (the gtiff_gbx reader and gbx_rst_retile make them)");
    }
    if (width * height > Integer.MAX_VALUE - 8) {
      throw new BadArgumentException("%.0f x %.0f pixels do not fit one raster.", width, height);
    }
  }
}
