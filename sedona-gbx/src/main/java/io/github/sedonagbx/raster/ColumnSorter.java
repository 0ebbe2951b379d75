package io.github.sedonagbx.raster;

import java.util.Arrays;

/**
 * Sorts many short lists at once, one in each column of some rows, with Batcher's network. Its
 * comparisons are the same for every column, so they are vectorised and never mispredicted.
 */
public final class ColumnSorter {
  private final double[][] rows;
  private final int[] missing;
  private boolean anyMissing;

  public ColumnSorter(int listLength, int columns) {
    rows = new double[listLength][columns];
    missing = new int[columns];
  }

  /**
   * Fills a row from a position in an array. Rows are loaded in order; NaN is left out of its list.
   */
  public void load(int row, double[] source, int from) {
    if (row == 0 && anyMissing) {
      anyMissing = false;
      Arrays.fill(missing, 0);
    }
    double[] values = Rows.shifted(source, from, rows[row]);
    for (int i = 0; i < values.length; i++) {
      if (Double.isNaN(values[i])) {
        values[i] = Double.POSITIVE_INFINITY;
        missing[i]++;
        anyMissing = true;
      }
    }
  }

  public void sort() {
    int n = rows.length;
    for (int merged = 1; merged < n; merged *= 2) {
      for (int gap = merged; gap > 0; gap /= 2) {
        for (int start = gap % merged; start + gap < n; start += 2 * gap) {
          for (int i = start; i < Math.min(start + gap, n - gap); i++) {
            if (i / (2 * merged) == (i + gap) / (2 * merged)) {
              order(rows[i], rows[i + gap]);
            }
          }
        }
      }
    }
  }

  private static void order(double[] low, double[] high) {
    for (int i = 0; i < low.length; i++) {
      double a = low[i];
      double b = high[i];
      low[i] = Math.min(a, b);
      high[i] = Math.max(a, b);
    }
  }

  public int validCount(int column) {
    return rows.length - missing[column];
  }

  /** Returns the value of a rank, from 0, in a column's sorted list. */
  public double get(int rank, int column) {
    return rows[rank][column];
  }

  /** Gives the median of each sorted list, or NaN if it is empty. */
  public void medians(double[] into) {
    double[] lower = rows[(rows.length - 1) / 2];
    double[] upper = rows[rows.length / 2];
    for (int i = 0; i < into.length; i++) {
      into[i] = lower[i] * 0.5 + upper[i] * 0.5;
    }
    for (int i = 0; anyMissing && i < into.length; i++) {
      int valid = validCount(i);
      if (valid < rows.length) {
        into[i] = valid == 0 ? Double.NaN : get((valid - 1) / 2, i) * 0.5 + get(valid / 2, i) * 0.5;
      }
    }
  }
}
