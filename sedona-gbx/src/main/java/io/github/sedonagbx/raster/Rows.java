package io.github.sedonagbx.raster;

import java.util.Arrays;

/**
 * The last few rows of doubles that a kernel asked for, each made once.
 *
 * <p>The JIT vectorises a loop only if all its arrays have the same index. So a kernel that needs a
 * neighbouring column copies the row along with {@link #shifted}, which is cheaper than a scalar
 * loop.
 */
public final class Rows {
  /** Fills the array with a row. */
  @FunctionalInterface
  public interface Source {
    void fill(int row, double[] into);
  }

  private final Source source;
  private final double[][] rows;
  private final int[] numbers;

  public Rows(int kept, int length, Source source) {
    this.source = source;
    this.rows = new double[kept][length];
    this.numbers = new int[kept];
    Arrays.fill(numbers, Integer.MIN_VALUE);
  }

  /**
   * Returns a band's rows with a margin either side. Beyond the band is NaN or, with {@code
   * repeatEdge}, its rim.
   */
  public static Rows padded(Band band, int width, int kept, int margin, boolean repeatEdge) {
    int height = band.length() / width;
    return new Rows(
        kept,
        width + 2 * margin,
        (row, into) -> {
          if (!repeatEdge && (row < 0 || row >= height)) {
            Arrays.fill(into, Double.NaN);
            return;
          }
          band.read(Math.max(0, Math.min(height - 1, row)) * width, width, into, margin);
          Arrays.fill(into, 0, margin, repeatEdge ? into[margin] : Double.NaN);
          Arrays.fill(
              into,
              margin + width,
              into.length,
              repeatEdge ? into[margin + width - 1] : Double.NaN);
        });
  }

  public double[] get(int row) {
    int slot = Math.floorMod(row, rows.length);
    if (numbers[slot] != row) {
      source.fill(row, rows[slot]);
      numbers[slot] = row;
    }
    return rows[slot];
  }

  /** Fills {@code into} with a row's values from a position on, and returns it. */
  public static double[] shifted(double[] row, int from, double[] into) {
    System.arraycopy(row, from, into, 0, Math.min(into.length, row.length - from));
    return into;
  }

  /** Adds a multiple of one row to another. */
  public static void addScaled(double[] sum, double[] row, double weight) {
    for (int i = 0; i < sum.length; i++) {
      sum[i] += weight * row[i];
    }
  }

  /** Keeps the larger or the smaller of each pair of values, or NaN if one is. */
  public static void keepExtreme(double[] into, double[] row, boolean largest) {
    if (largest) {
      for (int x = 0; x < into.length; x++) {
        into[x] = Math.max(into[x], row[x]);
      }
    } else {
      for (int x = 0; x < into.length; x++) {
        into[x] = Math.min(into[x], row[x]);
      }
    }
  }
}
