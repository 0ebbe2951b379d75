package io.github.sedonagbx.raster.warp;

import java.util.stream.IntStream;

/** The ways of making one pixel from several, with gdalwarp's names and meanings. */
public enum Resampling {
  NEAR(0),
  BILINEAR(1),
  CUBIC(2),
  CUBICSPLINE(2),
  LANCZOS(3),
  AVERAGE(0),
  MODE(0),
  MAX(0),
  MIN(0),
  MED(0),
  Q1(0),
  Q3(0);

  private static final int TABLE_STEPS = 4096;

  /** Two sines for each weight would cost more than all the rest of a warp. */
  private static final double[] LANCZOS_TABLE =
      IntStream.rangeClosed(0, 3 * TABLE_STEPS + 1)
          .mapToDouble(step -> Math.PI * step / TABLE_STEPS)
          .map(x -> x == 0 ? 1 : 3 * Math.sin(x) * Math.sin(x / 3) / (x * x))
          .toArray();

  /** How many source pixels the kernel reaches; 0 for the methods that have none. */
  final int radius;

  Resampling(int radius) {
    this.radius = radius;
  }

  /** Whether it looks at all that a pixel covers, rather than round its centre. */
  boolean coversArea() {
    return compareTo(AVERAGE) >= 0;
  }

  /** Whether the result is a weighted mean. */
  boolean isLinear() {
    return compareTo(AVERAGE) <= 0;
  }

  /** Whether it can be taken along the rows and then down the columns. */
  boolean isSeparable() {
    return isLinear() || this == MAX || this == MIN;
  }

  /** Returns the kernel at a distance from 0 to {@link #radius}. */
  double weight(double x) {
    if (this == BILINEAR) {
      return 1 - x;
    } else if (this == CUBIC) {
      return x < 1 ? 1 + x * x * (1.5 * x - 2.5) : 2 + x * (-4 + x * (2.5 - 0.5 * x));
    } else if (this == CUBICSPLINE) {
      return x < 1 ? 2.0 / 3 + x * x * (0.5 * x - 1) : (2 - x) * (2 - x) * (2 - x) * (1.0 / 6);
    }
    int step = (int) (x * TABLE_STEPS);
    return LANCZOS_TABLE[step]
        + (x * TABLE_STEPS - step) * (LANCZOS_TABLE[step + 1] - LANCZOS_TABLE[step]);
  }
}
