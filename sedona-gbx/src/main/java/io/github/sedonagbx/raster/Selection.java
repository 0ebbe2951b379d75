package io.github.sedonagbx.raster;

import java.util.Arrays;

/** Order statistics in linear time. The values hold no NaN, and are reordered. */
public final class Selection {
  private Selection() {}

  /**
   * Returns the median of {@code values[from, to)}: for an even count, the mean of the middle two.
   */
  public static double median(double[] values, int from, int to) {
    int middle = (from + to) >>> 1;
    double upper = select(values, from, to, middle);
    if ((to - from) % 2 == 1) {
      return upper;
    }
    double lower = values[from];
    for (int i = from + 1; i < middle; i++) {
      lower = Math.max(lower, values[i]);
    }
    return lower / 2 + upper / 2;
  }

  /** Returns the value that a sort would put at {@code rank}, leaving none larger before it. */
  public static double select(double[] values, int from, int to, int rank) {
    int low = from;
    int high = to - 1;
    // An order that keeps defeating the pivot ends in the library's sort instead of in n² steps.
    for (int round = 0; low < high && round < 64; round++) {
      double a = values[low];
      double b = values[rank];
      double pivot = Math.max(Math.min(a, b), Math.min(Math.max(a, b), values[high]));
      int i = low;
      int j = high;
      while (i <= j) {
        while (values[i] < pivot) {
          i++;
        }
        while (values[j] > pivot) {
          j--;
        }
        if (i <= j) {
          double swapped = values[i];
          values[i++] = values[j];
          values[j--] = swapped;
        }
      }
      low = j < rank ? i : low;
      high = rank < i ? j : high;
    }
    if (low < high) {
      Arrays.sort(values, low, high + 1);
    }
    return values[rank];
  }
}
