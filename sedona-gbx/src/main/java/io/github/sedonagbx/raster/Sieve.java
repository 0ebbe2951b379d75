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
  private int count;

  Sieve(Band band) {
    this.band = band;
    type = band.type();
    bits = Byte.SIZE * type.bytes();
    tops = Lanes.repeated(1L << bits - 1, bits);
    samples = new Lanes(band.length());
    mask = new Lanes(band.length());
    keys = new long[samples.words.length];
  }

  /** Returns a word that has a band's NoData value in every lane. */
  static long noDataWord(Band band) {
    Band one = Band.allocate(band.type(), 1, band.noData());
    one.set(0, Double.NaN);
    return Lanes.repeated(new Lanes(1).load(one, 0, 1).words[0], Byte.SIZE * band.type().bytes());
  }

  /** Moves to a block. */
  Sieve at(int from, int length) {
    count = length;
    samples.load(band, from, count);
    if (type.isFloating()) {
      floatKeys(samples.words, keys, samples.used(), tops, bits - 1);
    } else {
      flip(samples.words, keys, samples.used(), type.min() < 0 ? tops : 0);
    }
    return this;
  }

  /** Returns the block's samples, which the caller may change. */
  Lanes samples() {
    return samples;
  }

  Lanes valid() {
    return within(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY, true);
  }

  /** Returns the mask of the valid samples that are, or are not, from min to max. */
  Lanes within(double min, double max, boolean inside) {
    long[] flags = mask.shape(type, count).words;
    int n = mask.used();
    Arrays.fill(flags, 0, n, tops);
    if (!inside) {
      keepRange(flags, n, min, max);
      flip(flags, flags, n, tops);
    }
    keepRange(
        flags, n, inside ? min : Double.NEGATIVE_INFINITY, inside ? max : Double.POSITIVE_INFINITY);
    if (band.hasNoData()) {
      dropEqual(flags, keys, n, Lanes.repeated(key(band.noData()), bits), ~tops);
    }
    flags[n - 1] &= -1L >>> -(count * bits);
    fillLanes(flags, n, bits - 1);
    return mask;
  }

  /** Counts the lanes of a mask from this sieve that are set. */
  int count(Lanes passed) {
    int ones = 0;
    for (int i = 0, n = passed.used(); i < n; i++) {
      ones += Long.bitCount(passed.words[i]);
    }
    return ones / bits;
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

  /** Adds up the 8- or 16-bit samples that a mask from this sieve passes, given their number. */
  long sum(Lanes passed, int number) {
    long even = Lanes.stripes(bits);
    long[] flags = passed.words;
    int n = passed.used();
    long total = 0;
    // After 128 words, a lane of twice the width could overflow.
    for (int from = 0; from < n; from += 128) {
      long pairs = 0;
      for (int i = from, end = Math.min(n, from + 128); i < end; i++) {
        long word = keys[i] & flags[i];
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
    if (!whole || low > type.min()) {
      keepAtLeast(flags, n, key(low), 0);
    }
    if (!whole || high < type.max()) {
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
    double size = Math.abs(value);
    long raw =
        type == PixelType.FLOAT32
            ? Float.floatToRawIntBits((float) size)
            : Double.doubleToRawLongBits(size);
    return (1L << bits - 1) + (value < 0 ? -raw : raw);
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

  private static void dropEqual(long[] flags, long[] keys, int n, long key, long rest) {
    for (int i = 0; i < n; i++) {
      long difference = keys[i] ^ key;
      flags[i] &= ((difference & rest) + rest) | difference;
    }
  }

  private static void fillLanes(long[] flags, int n, int shift) {
    for (int i = 0; i < n; i++) {
      flags[i] |= flags[i] - (flags[i] >>> shift);
    }
  }
}
