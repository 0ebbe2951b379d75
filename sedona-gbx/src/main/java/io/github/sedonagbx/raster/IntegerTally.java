package io.github.sedonagbx.raster;

/** Tallies 8- and 16-bit samples in integers, so that sums and variances are exact. */
final class IntegerTally implements Tally {
  // A slot's longs share a cache line. Extremes are kept as distances from beyond the other end of
  // the range, so that the zeros of a new array mean "none yet".
  private static final int COUNT = 0;
  private static final int SUM = 1;
  private static final int SQUARES = 2;
  private static final int EXTREMES = 3;
  private static final int BEYOND = 1 << 17;

  private final short[] shorts;
  private final byte[] bytes;
  private final int mask;
  private final int noData;
  private final boolean full;
  private final int slotSize;
  private final long[] state;

  IntegerTally(Band band, int slots, boolean full) {
    shorts = band.samples() instanceof short[] array ? array : new short[0];
    bytes = band.samples() instanceof byte[] array ? array : new byte[0];
    mask = band.type() == PixelType.INT16 ? -1 : (int) band.type().max();
    noData = band.hasNoData() ? (int) band.noData() : BEYOND;
    this.full = full;
    slotSize = full ? 4 : 2;
    state = new long[slotSize * slots];
  }

  @Override
  public void add(int start, int length, int rows, int stride, int slot, double weight) {
    if (full) {
      addAll(start, length, rows, stride, slotSize * slot);
    } else {
      addSum(start, length, rows, stride, slotSize * slot);
    }
  }

  /** With constant masks, each case compiles to one load. */
  private int sample(int index) {
    return mask == 0xFF ? bytes[index] & 0xFF : mask < 0 ? shorts[index] : shorts[index] & 0xFFFF;
  }

  private void addSum(int start, int length, int rows, int stride, int at) {
    long sum = 0;
    int missing = 0;
    for (int from = start, row = 0; row < rows; row++, from += stride) {
      for (int i = from; i < from + length; i++) {
        int value = sample(i);
        sum += value;
        if (value == noData) {
          missing++;
        }
      }
    }
    state[at + COUNT] += (long) length * rows - missing;
    state[at + SUM] += sum - (long) missing * noData;
  }

  private void addAll(int start, int length, int rows, int stride, int at) {
    long sum = 0;
    long squares = 0;
    int missing = 0;
    int min = BEYOND - (int) (state[at + EXTREMES] >> 32);
    int max = (int) state[at + EXTREMES] - BEYOND;
    for (int from = start, row = 0; row < rows; row++, from += stride) {
      for (int i = from; i < from + length; i++) {
        int value = sample(i);
        if (value == noData) {
          missing++;
        } else {
          sum += value;
          squares += Integer.toUnsignedLong(value * value);
          min = Math.min(min, value);
          max = Math.max(max, value);
        }
      }
    }
    state[at + COUNT] += (long) length * rows - missing;
    state[at + SUM] += sum;
    state[at + SQUARES] += squares;
    state[at + EXTREMES] = (long) (BEYOND - min) << 32 | max + BEYOND;
  }

  @Override
  public long count(int slot) {
    return state[slotSize * slot + COUNT];
  }

  @Override
  public Moments moments(int slot) {
    int at = slotSize * slot;
    long count = state[at + COUNT];
    long sum = state[at + SUM];
    if (!full) {
      return Moments.ofSum(count, (double) count, (double) sum);
    }
    // Measured from a whole number near the mean, the squares are exact and nothing cancels.
    long near = Math.round((double) sum / count);
    long squares = state[at + SQUARES] - 2 * near * sum + count * near * near;
    double excess = (double) (sum - count * near);
    return new Moments(
        count,
        (double) count,
        (double) sum,
        BEYOND - (int) (state[at + EXTREMES] >> 32),
        (int) state[at + EXTREMES] - BEYOND,
        squares - excess * excess / count);
  }
}
