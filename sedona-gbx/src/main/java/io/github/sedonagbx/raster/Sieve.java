package io.github.sedonagbx.raster;

import java.util.Arrays;

/**
 * Tests a band's samples by value, a block of {@link Lanes} at a time. A mask has all ones in the
 * lanes that pass, and is overwritten by the next test.
 *
 * <p>Each sample becomes a key, an unsigned number that sorts as the samples do. The top bit of a
 * lane then takes the carry of adding a constant to the rest, which is a comparison.
 */
final class Sieve {
  private final Band band;
  private final PixelType type;
  private final int bits;
  private final long tops;
  private final Lanes samples;
  private final Lanes mask;
  private final long[] keys;

  /** The top bit of each lane whose sample is valid. */
  private final long[] present;

  private final long noData;

  private int count;

  Sieve(Band band) {
    this(band, band.type());
  }

  /** Gives masks that can be resized to another type. */
  Sieve(Band band, PixelType masked) {
    this.band = band;
    type = band.type();
    bits = Byte.SIZE * type.bytes();
    tops = Lanes.repeated(1L << bits - 1, bits);
    samples = new Lanes(band.length(), type);
    mask = new Lanes(band.length(), type.union(masked));
    keys = new long[samples.words.length];
    present = new long[keys.length];
    noData = noDataWord(band);
  }

  /** Returns a word that has a band's NoData value in every lane. */
  static long noDataWord(Band band) {
    Band one = Band.allocate(band.type(), 1, band.noData());
    one.set(0, Double.NaN);
    return Lanes.repeated(
        new Lanes(1, band.type()).load(one, 0, 1).words[0], Byte.SIZE * band.type().bytes());
  }

  /** Moves to a block. */
  Sieve at(int from, int length) {
    count = length;
    samples.load(band, from, count);
    int n = samples.used();
    if (band.hasNoData()) {
      boolean eitherZero = type.isFloating() && band.noData() == 0;
      flagOthers(samples.words, present, n, noData, tops, eitherZero ? 0 : tops);
    } else {
      Arrays.fill(present, 0, n, tops);
    }
    if (type.isFloating()) {
      // Without its sign, a NaN is a larger number than infinity.
      dropAbove(
          samples.words,
          present,
          n,
          ~tops,
          ~tops - Lanes.repeated(sizeBits(Double.POSITIVE_INFINITY), bits));
    }
    present[n - 1] &= -1L >>> -(count * bits);
    return this;
  }

  /** Returns the block's samples, which the caller may change once it has tested their values. */
  Lanes samples() {
    return samples;
  }

  Lanes valid() {
    fillLanes(present, mask.shape(type, count).words, mask.used(), bits - 1);
    return mask;
  }

  /** Returns the mask of the valid samples that are, or are not, from min to max. */
  Lanes within(double min, double max, boolean inside) {
    long[] flags = mask.shape(type, count).words;
    int n = mask.used();
    if (type.isFloating()) {
      floatKeys(samples.words, keys, n, tops, bits - 1);
    } else {
      flip(samples.words, keys, n, type.min() < 0 ? tops : 0);
    }
    System.arraycopy(present, 0, flags, 0, n);
    keepRange(flags, n, min, max);
    if (!inside) {
      toggle(flags, present, n);
    }
    fillLanes(flags, flags, n, bits - 1);
    return mask;
  }

  boolean isAllValid() {
    int last = samples.used() - 1;
    long all = tops;
    for (int i = 0; i < last; i++) {
      all &= present[i];
    }
    return all == tops && present[last] == (tops & -1L >>> -(count * bits));
  }

  int validCount() {
    if (isAllValid()) {
      return count;
    }
    int valid = 0;
    for (int i = 0, n = samples.used(); i < n; i++) {
      valid += Long.bitCount(present[i]);
    }
    return valid;
  }

  /** Whether any lane of a mask is set. */
  static boolean any(Lanes passed) {
    long[] words = passed.words;
    long all = 0;
    for (int i = 0, n = passed.used(); i < n; i++) {
      all |= words[i];
    }
    return all != 0;
  }

  /** Adds up the valid 8- or 16-bit samples, given their number. */
  long sum(int number) {
    Lanes passed = valid();
    long even = Lanes.stripes(bits);
    long bias = type.min() < 0 ? tops : 0;
    long[] words = samples.words;
    long[] flags = passed.words;
    int n = passed.used();
    long total = 0;
    // After 128 words, a lane of twice the width could overflow.
    for (int from = 0; from < n; from += 128) {
      long pairs = 0;
      for (int i = from, end = Math.min(n, from + 128); i < end; i++) {
        long word = (words[i] ^ bias) & flags[i];
        pairs += (word & even) + (word >>> bits & even);
      }
      for (; pairs != 0; pairs >>>= 2 * bits) {
        total += pairs & -1L >>> -2 * bits;
      }
    }
    return total + number * (long) type.min();
  }

  private void keepRange(long[] flags, int n, double min, double max) {
    double low = type.ceiling(min);
    double high = -type.ceiling(-max);
    boolean whole = !type.isFloating();
    if (!(low <= high) || (whole && (low > type.max() || high < type.min()))) {
      Arrays.fill(flags, 0, n, 0);
      return;
    }
    if (low > (whole ? type.min() : Double.NEGATIVE_INFINITY)) {
      keepAtLeast(flags, n, key(low), 0);
    }
    if (high < (whole ? type.max() : Double.POSITIVE_INFINITY)) {
      keepAtLeast(flags, n, key(high) + 1, -1);
    }
  }

  /** With {@code negate} of -1, it keeps the others. */
  private void keepAtLeast(long[] flags, int n, long key, long negate) {
    long bound = Lanes.repeated(key, bits);
    long rest = ~tops;
    long step = tops - (bound & rest);
    long[] own = keys;
    if (bound < 0) {
      for (int i = 0; i < n; i++) {
        flags[i] &= (((own[i] & rest) + step) & own[i]) ^ negate;
      }
    } else {
      for (int i = 0; i < n; i++) {
        flags[i] &= (((own[i] & rest) + step) | own[i]) ^ negate;
      }
    }
  }

  private long key(double value) {
    if (!type.isFloating()) {
      return (long) (value - type.min());
    }
    return (1L << bits - 1) + (value < 0 ? -sizeBits(value) : sizeBits(value));
  }

  private long sizeBits(double value) {
    double size = Math.abs(value);
    return type == PixelType.FLOAT32
        ? Float.floatToRawIntBits((float) size)
        : Double.doubleToRawLongBits(size);
  }

  /** Sign and size become an offset from the middle, so that the two zeros are one. */
  private static void floatKeys(long[] words, long[] keys, int n, long tops, int shift) {
    for (int i = 0; i < n; i++) {
      long signs = words[i] & tops;
      long ones = signs >>> shift;
      keys[i] = (words[i] ^ ((signs - ones) | tops)) + ones;
    }
  }

  private static void flip(long[] words, long[] into, int n, long which) {
    for (int i = 0; i < n; i++) {
      into[i] = words[i] ^ which;
    }
  }

  private static void toggle(long[] flags, long[] which, int n) {
    for (int i = 0; i < n; i++) {
      flags[i] ^= which[i];
    }
  }

  private static void flagOthers(
      long[] words, long[] flags, int n, long word, long tops, long signs) {
    long rest = ~tops;
    for (int i = 0; i < n; i++) {
      long difference = words[i] ^ word;
      flags[i] = (((difference & rest) + rest) & tops) | (difference & signs);
    }
  }

  private static void dropAbove(long[] words, long[] flags, int n, long rest, long step) {
    for (int i = 0; i < n; i++) {
      flags[i] &= ~((words[i] & rest) + step);
    }
  }

  private static void fillLanes(long[] flags, long[] into, int n, int shift) {
    for (int i = 0; i < n; i++) {
      into[i] = flags[i] | (flags[i] - (flags[i] >>> shift));
    }
  }
}
