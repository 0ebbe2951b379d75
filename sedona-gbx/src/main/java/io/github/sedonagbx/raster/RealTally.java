package io.github.sedonagbx.raster;

import io.github.sedonagbx.bytes.OrderedBits;

/**
 * Tallies samples of any type in doubles. Squares are measured from the first value in the slot, so
 * a small variance on a large mean keeps its digits.
 */
final class RealTally implements Tally {
  private static final int COUNT = 0;
  private static final int WEIGHT = 1;
  private static final int SUM = 2;
  private static final int MIN = 3;
  private static final int MAX = 4;
  private static final int ORIGIN = 5;
  private static final int OFFSETS = 6;
  private static final int SQUARES = 7;

  private final Band band;
  private final float[] floats;
  private final double noData;
  private final boolean full;
  private final int slotSize;
  private final double[] state;

  RealTally(Band band, int slots, boolean full) {
    this.band = band;
    this.full = full;
    floats = band.samples() instanceof float[] array ? array : new float[0];
    noData = band.noData();
    slotSize = full ? 8 : 3;
    state = new double[slotSize * slots];
  }

  @Override
  public void add(int start, int length, int rows, int stride, int slot, double weight) {
    if (full) {
      addAll(start, length, rows, stride, slotSize * slot, weight);
    } else {
      addSum(start, length, rows, stride, slotSize * slot, weight);
    }
  }

  private double sample(int index) {
    return floats.length > 0 ? floats[index] : band.get(index);
  }

  private boolean isValid(double value) {
    return value > noData || (value != noData && !Double.isNaN(value));
  }

  private void addSum(int start, int length, int rows, int stride, int at, double weight) {
    // Two sums in turn, so that an addition need not wait for the one before it.
    double sum = 0;
    double other = 0;
    int count = length * rows;
    for (int from = start, row = 0; row < rows; row++, from += stride) {
      for (int i = from; i < from + length; i++) {
        double value = sample(i);
        if (isValid(value)) {
          double next = other + value;
          other = sum;
          sum = next;
        } else {
          count--;
        }
      }
    }
    keep(at, count, sum + other, weight);
  }

  private void keep(int at, int count, double sum, double weight) {
    state[at + COUNT] += count;
    state[at + WEIGHT] += weight * count;
    state[at + SUM] += weight * sum;
  }

  /** Returns NaN if the rectangle has no valid sample. */
  private double firstValid(int start, int length, int rows, int stride) {
    for (int from = start, row = 0; row < rows; row++, from += stride) {
      for (int i = from; i < from + length; i++) {
        if (isValid(sample(i))) {
          return sample(i);
        }
      }
    }
    return Double.NaN;
  }

  private void addAll(int start, int length, int rows, int stride, int at, double weight) {
    if (state[at + COUNT] == 0) {
      double first = firstValid(start, length, rows, stride);
      if (Double.isNaN(first)) {
        return;
      }
      state[at + MIN] = state[at + MAX] = state[at + ORIGIN] = first;
    }
    double origin = state[at + ORIGIN];
    // On terrain a new extreme cannot be predicted, and Java compares only ints without a branch.
    // So Float32 extremes are kept as ints that sort alike.
    int low = sortable(Float.floatToRawIntBits((float) state[at + MIN]));
    int high = sortable(Float.floatToRawIntBits((float) state[at + MAX]));
    long min = OrderedBits.of(state[at + MIN]);
    long max = OrderedBits.of(state[at + MAX]);
    double sum = 0; // In two turns again, so that the total has the very same bits.
    double other = 0;
    double offsets = 0;
    double squares = 0;
    int count = length * rows;
    for (int from = start, row = 0; row < rows; row++, from += stride) {
      for (int i = from; i < from + length; i++) {
        double value = sample(i);
        if (isValid(value)) {
          double next = other + value;
          other = sum;
          sum = next;
          offsets += value - origin;
          squares += (value - origin) * (value - origin);
          if (floats.length > 0) {
            low = Math.min(low, sortable(Float.floatToRawIntBits(floats[i])));
            high = Math.max(high, sortable(Float.floatToRawIntBits(floats[i])));
          } else {
            min = Math.min(min, OrderedBits.of(value));
            max = Math.max(max, OrderedBits.of(value));
          }
        } else {
          count--;
        }
      }
    }
    keep(at, count, sum + other, weight);
    state[at + OFFSETS] += weight * offsets;
    state[at + SQUARES] += weight * squares;
    state[at + MIN] =
        floats.length > 0 ? Float.intBitsToFloat(sortable(low)) : OrderedBits.toDouble(min);
    state[at + MAX] =
        floats.length > 0 ? Float.intBitsToFloat(sortable(high)) : OrderedBits.toDouble(max);
  }

  /** Turns a float's bits into an int that sorts as the float does, and back. */
  private static int sortable(int bits) {
    return bits ^ bits >> 31 >>> 1;
  }

  @Override
  public long count(int slot) {
    return (long) state[slotSize * slot + COUNT];
  }

  @Override
  public Moments moments(int slot) {
    int at = slotSize * slot;
    double weight = state[at + WEIGHT];
    if (!full) {
      return Moments.ofSum(count(slot), weight, state[at + SUM]);
    }
    double spread = state[at + SQUARES] - state[at + OFFSETS] * state[at + OFFSETS] / weight;
    return new Moments(
        count(slot),
        weight,
        state[at + SUM],
        state[at + MIN],
        state[at + MAX],
        Math.max(0, spread));
  }
}
