package io.github.sedonagbx.raster.terrain;

import io.github.sedonagbx.error.BadArgumentException;
import io.github.sedonagbx.raster.Band;
import io.github.sedonagbx.raster.Georeference;
import io.github.sedonagbx.raster.PixelType;
import io.github.sedonagbx.raster.Raster;
import io.github.sedonagbx.raster.Rows;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Slope, aspect and shading, from Horn's estimate of the rise to the east and to the north. */
public final class Gradient {
  private final Raster raster;
  private final Rows rows;
  private final double xScale;
  private final double yScale;

  // Down each column of the window: a + 2d + g, and g - a.
  private final double[] smoothed;
  private final double[] fall;
  private final double[] moved;
  private final double[] east;
  private final double[] north;

  /** Takes the height units in one unit of x and of y; null for the CRS's own metres. */
  public Gradient(Raster raster, @Nullable Double xScale, @Nullable Double yScale) {
    this.raster = raster;
    this.xScale =
        xScale != null ? positive(xScale) : yScale != null ? positive(yScale) : Double.NaN;
    this.yScale =
        yScale != null ? positive(yScale) : xScale != null ? xScale : raster.crs().metresPerUnit();
    rows = Rows.padded(raster.band(1), raster.width(), 3, 1, false);
    smoothed = new double[raster.width() + 2];
    fall = new double[smoothed.length];
    moved = new double[raster.width()];
    east = new double[moved.length];
    north = new double[moved.length];
  }

  private static double positive(double scale) {
    if (!(scale > 0 && Double.isFinite(scale))) {
      throw new BadArgumentException("a scale is %s, but must be above 0.", scale);
    }
    return scale;
  }

  /** Returns the slope in degrees or, with {@code percent}, as 100 times the rise over the run. */
  public Raster slope(boolean percent) {
    return map(
        PixelType.FLOAT32,
        Band.COMPUTED_NO_DATA,
        () -> {
          if (percent) {
            scaledLength(east, north, moved, 100);
            return moved;
          }
          // The tangent of half the angle is at most 1, where a short polynomial is enough.
          for (int x = 0; x < moved.length; x++) {
            double squared = east[x] * east[x] + north[x] * north[x];
            moved[x] = Math.sqrt(squared) / (1 + Math.sqrt(1 + squared));
          }
          return doubledArcTangent(moved, east);
        });
  }

  private static void scaledLength(double[] a, double[] b, double[] out, double scale) {
    for (int x = 0; x < out.length; x++) {
      out[x] = scale * Math.sqrt(a[x] * a[x] + b[x] * b[x]);
    }
  }

  /**
   * Replaces values from 0 to 1 with twice their arc tangent in degrees, to within 3e-6 (Abramowitz
   * and Stegun 4.4.49). Two loops, because the JIT vectorises only short ones.
   */
  private static double[] doubledArcTangent(double[] t, double[] scratch) {
    for (int x = 0; x < t.length; x++) {
      double s = t[x] * t[x];
      scratch[x] =
          0.1065626393
              + s * (-0.0752896400 + s * (0.0429096138 + s * (-0.0161657367 + s * 0.0028662257)));
    }
    for (int x = 0; x < t.length; x++) {
      double s = t[x] * t[x];
      t[x] *=
          360
              / Math.PI
              * (1
                  + s
                      * (-0.3333314528
                          + s * (0.1999355085 + s * (-0.1420889944 + s * scratch[x]))));
    }
    return t;
  }

  /**
   * Returns the downhill direction: clockwise from north or, if trigonometric, anticlockwise from
   * east.
   */
  public Raster aspect(boolean trigonometric, boolean zeroForFlat) {
    double[] along = trigonometric ? east : north;
    double[] aside = trigonometric ? north : east;
    double[] scratch = new double[moved.length];
    return map(
        PixelType.FLOAT32,
        Band.COMPUTED_NO_DATA,
        () -> {
          scaledLength(east, north, moved, 1);
          for (int x = 0; x < moved.length; x++) {
            moved[x] =
                Math.abs(aside[x]) / (moved[x] + Math.abs(along[x])); // NaN where it is flat.
          }
          doubledArcTangent(moved, scratch);
          for (int x = 0; x < moved.length; x++) {
            // From the first quadrant to the right one by signs, since branches here are
            // unpredictable.
            double angle =
                180 + Math.copySign(90 + Math.copySign(90 - moved[x], -along[x]), aside[x]);
            moved[x] = (float) angle >= 360 ? 0 : angle;
          }
          for (int x = 0; zeroForFlat && x < moved.length; x++) {
            moved[x] = east[x] == 0 && north[x] == 0 ? 0 : moved[x];
          }
          return moved;
        });
  }

  /** Returns the light from a sun at those degrees, from 1 to 255; NoData is 0. */
  public Raster hillshade(double azimuth, double altitude, double exaggeration) {
    if (!(altitude >= 0 && altitude <= 90 && Double.isFinite(azimuth + exaggeration))) {
      throw new BadArgumentException(
          "the altitude (%s) must be from 0 to 90, and the azimuth and z_factor finite.", altitude);
    }
    // Half of 254, because adding the light to its own size, which is 0 in shadow, doubles it.
    double up = 127 * Math.sin(Math.toRadians(altitude));
    double level = 127 * exaggeration * Math.cos(Math.toRadians(altitude));
    double fromEast = level * Math.sin(Math.toRadians(azimuth));
    double fromNorth = level * Math.cos(Math.toRadians(azimuth));
    double squared = exaggeration * exaggeration;
    return map(
        PixelType.BYTE,
        0,
        () -> {
          for (int x = 0; x < moved.length; x++) {
            moved[x] = 1 + squared * (east[x] * east[x] + north[x] * north[x]);
          }
          for (int x = 0; x < moved.length; x++) {
            east[x] = up - east[x] * fromEast - north[x] * fromNorth;
          }
          for (int x = 0; x < moved.length; x++) {
            moved[x] = 1 + (east[x] + Math.abs(east[x])) / Math.sqrt(moved[x]);
          }
          return moved;
        });
  }

  private Raster map(PixelType type, double noData, Supplier<double[]> fromGradient) {
    Band result = Band.allocate(type, raster.width() * raster.height(), noData);
    for (int row = 0; row < raster.height(); row++) {
      findRises(row);
      result.write(row * raster.width(), raster.width(), fromGradient.get(), 0);
    }
    return Raster.of(raster.grid(), result);
  }

  /**
   * Leaves multiples of eight times the rise for each column in {@link #east}, and for each row in
   * {@link #north}.
   */
  private void differentiate(int row, double byColumn, double byRow) {
    double[] top = rows.get(row - 1);
    double[] middle = rows.get(row);
    double[] bottom = rows.get(row + 1);
    for (int x = 0; x < smoothed.length; x++) {
      smoothed[x] = top[x] + 2 * middle[x] + bottom[x];
    }
    for (int x = 0; x < fall.length; x++) {
      fall[x] = bottom[x] - top[x] + 0 * middle[x]; // So that a missing centre counts too.
    }
    Rows.shifted(smoothed, 2, east);
    for (int x = 0; x < east.length; x++) {
      east[x] = (east[x] - smoothed[x]) * byColumn;
    }
    Rows.shifted(fall, 1, moved);
    Rows.shifted(fall, 2, north);
    for (int x = 0; x < north.length; x++) {
      north[x] = (north[x] + fall[x] + 2 * moved[x]) * byRow;
    }
  }

  /** Finds a row's rises to the east and north, however the pixel axes lie. */
  private void findRises(int row) {
    Georeference map = raster.georeference();
    double latitude = raster.crs().isGeographic() ? map.y(raster.width() / 2.0, row + 0.5) : 0;
    double perX =
        1
            / (8
                * map.determinant()
                * (Double.isNaN(xScale) ? yScale * Math.cos(Math.toRadians(latitude)) : xScale));
    double perY = 1 / (8 * map.determinant() * yScale);
    double a = map.scaleY() * perX;
    double d = map.scaleX() * perY;
    if (map.isAxisAligned()) {
      differentiate(row, a, d);
      return;
    }
    differentiate(row, 1, 1);
    blend(east, a, north, -map.skewY() * perX, moved);
    blend(east, -map.skewX() * perY, north, d, north);
    System.arraycopy(moved, 0, east, 0, east.length);
  }

  private static void blend(
      double[] one, double weight, double[] other, double otherWeight, double[] into) {
    for (int x = 0; x < into.length; x++) {
      into[x] = weight * one[x] + otherWeight * other[x];
    }
  }
}
