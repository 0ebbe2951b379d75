package io.github.sedonagbx.raster;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.function.IntConsumer;

/**
 * Tests a band's samples by value, a block at a time.
 *
 * <p>Java 17 does not vectorise comparisons, but it does vectorise arithmetic on longs. So the
 * samples are packed side by side in longs, the first in the lowest bits, and one loop serves all
 * pixel types. Adding a constant to a lane's lower bits carries into its top bit, which is a
 * comparison. Each loop is kept short, because the JIT leaves long ones alone.
 */
final class Sieve {
  private static final int BLOCK_BYTES = 8192;
  private static final long[] ZEROS = new long[BLOCK_BYTES / Long.BYTES];

  private final Band band;
  private final PixelType type;
  private final int bits;
  private final long ones;
  private final long tops;
  private final long noData;
  private final ByteBuffer bytes;
  private final long[] words;
  private final float[] distances;

  /** The top bit of each lane that the last test picked. Lanes past the last sample are clear. */
  private final long[] picked;

  private int from;
  private int count;
  private int used;

  Sieve(Band band) {
    this.band = band;
    type = band.type();
    bits = Byte.SIZE * type.bytes();
    ones = Long.divideUnsigned(-1L, -1L >>> -bits);
    tops = ones << bits - 1;
    noData = repeated(bitsOf(band.noData()));
    words = new long[Math.min(band.length(), blockSize()) * type.bytes() / Long.BYTES + 1];
    picked = new long[words.length];
    distances = new float[type == PixelType.FLOAT32 ? 2 * words.length : 0];
    bytes = ByteBuffer.allocate(words.length * Long.BYTES).order(ByteOrder.LITTLE_ENDIAN);
  }

  int blockSize() {
    return BLOCK_BYTES / type.bytes();
  }

  /** Gives each block of the band in turn, already loaded. */
  void forEachBlock(Runnable action) {
    Blocks.forEach(
        band.length(),
        blockSize(),
        (start, length) -> {
          at(start, length);
          action.run();
        });
  }

  /** Loads a block. */
  Sieve at(int start, int length) {
    from = start;
    count = length;
    used = (count * bits + Long.SIZE - 1) / Long.SIZE;
    Samples.toBytes(band.samples(), from, count, bytes);
    bytes.asLongBuffer().get(words, 0, used);
    return this;
  }

  /** Picks the samples that are not valid. */
  Sieve gaps() {
    if (band.hasNoData()) {
      boolean eitherZero = type.isFloating() && band.noData() == 0;
      pickEqual(words, picked, used, noData, tops, eitherZero ? 0 : tops);
    } else {
      Arrays.fill(picked, 0, used, 0);
    }
    if (type.isFloating()) {
      // Without its sign, a NaN is a larger number than infinity.
      pickAbove(words, picked, used, tops, ~tops - repeated(bitsOf(Double.POSITIVE_INFINITY)));
    }
    picked[used - 1] &= lanesOfLastWord();
    return this;
  }

  /**
   * Whether a block is worth testing for gaps. Float32 arithmetic is vectorised without packing.
   */
  boolean mayHaveGaps(int start, int length) {
    if (!(band.samples() instanceof float[] floats)) {
      return at(start, length).gaps().pickedAny();
    }
    float gap = band.hasNoData() ? (float) band.noData() : Float.MAX_VALUE;
    float[] sizes = distances;
    System.arraycopy(floats, start, sizes, 0, length);
    for (int i = 0; i < length; i++) {
      sizes[i] = Math.min(Math.abs(sizes[i] - gap), Float.MIN_NORMAL);
    }
    // They are all alike if they equal themselves moved along.
    return sizes[0] != Float.MIN_NORMAL || !Arrays.equals(sizes, 0, length - 1, sizes, 1, length);
  }

  /** Picks the valid samples from min to max. */
  Sieve within(double min, double max) {
    Arrays.fill(picked, 0, used, 0);
    double low = type.ceiling(min);
    double high = type.floor(max);
    double gap = band.noData();
    if (gap >= low && gap <= high) {
      if (gap > low) {
        pickValues(low, type.floor(Math.nextDown(gap)));
      }
      if (gap < high) {
        pickValues(type.ceiling(Math.nextUp(gap)), high);
      }
    } else {
      pickValues(low, high);
    }
    picked[used - 1] &= lanesOfLastWord();
    return this;
  }

  /** Splits a range where the samples' top bit changes. A float has a zero on either side. */
  private void pickValues(double low, double high) {
    double middle = type.min() < 0 ? 0 : (type.max() + 1) / 2;
    double below = type.isFloating() ? 0 : middle - 1;
    if (low <= high && low <= below) {
      pickHalf(low, Math.min(high, below), type.min() < 0 ? tops : 0);
    }
    if (low <= high && high >= middle) {
      pickHalf(Math.max(low, middle), high, type.min() < 0 ? 0 : tops);
    }
  }

  /** Adds the samples that have these top bits, and whose other bits lie between two values'. */
  private void pickHalf(double oneEnd, double otherEnd, long sign) {
    long a = repeated(bitsOf(oneEnd)) & ~tops;
    long b = repeated(bitsOf(otherEnd)) & ~tops;
    pickBetween(words, picked, used, tops, tops - Math.min(a, b), ~tops - Math.max(a, b), ~sign);
  }

  boolean pickedAny() {
    return nextWord(0) < used;
  }

  int pickedCount() {
    int number = 0;
    for (int i = nextWord(0); i < used; i++) {
      number += Long.bitCount(picked[i]);
    }
    return number;
  }

  /** Gives the index in the band of each sample that was picked. */
  void forEachPicked(IntConsumer action) {
    int shift = Integer.numberOfTrailingZeros(bits);
    for (int i = nextWord(0); i < used; i = nextWord(i + 1)) {
      for (long set = picked[i]; set != 0; set &= set - 1) {
        action.accept(from + ((i * Long.SIZE + Long.numberOfTrailingZeros(set)) >> shift));
      }
    }
  }

  /** Comparing arrays is vectorised, and a loop that searches is not. */
  private int nextWord(int start) {
    int found = Arrays.mismatch(picked, start, used, ZEROS, start, used);
    return found < 0 ? used : start + found;
  }

  /** Puts a value in the lanes that a test of samples of this width picked. */
  Sieve put(double value, Sieve test) {
    long[] own = words;
    long[] lanes = test.pickedLanes();
    long word = repeated(bitsOf(value));
    for (int i = 0, n = used; i < n; i++) {
      own[i] ^= (own[i] ^ word) & lanes[i];
    }
    return this;
  }

  /** Turns NaN into the NoData value. */
  Sieve blankGaps() {
    return put(band.noData(), gaps());
  }

  /** Puts another block's samples, of the same type, in the lanes that were picked. */
  Sieve replacePicked(Sieve other) {
    long[] own = words;
    long[] taken = other.words;
    long[] lanes = pickedLanes();
    for (int i = 0, n = used; i < n; i++) {
      own[i] ^= (own[i] ^ taken[i]) & lanes[i];
    }
    return this;
  }

  /** Spreads each top bit over its lane, which uses up the test. */
  private long[] pickedLanes() {
    long[] lanes = picked;
    for (int i = 0, n = used, shift = bits - 1; i < n; i++) {
      lanes[i] |= lanes[i] - (lanes[i] >>> shift);
    }
    return lanes;
  }

  /** Writes the block back to its band. */
  void store() {
    bytes.asLongBuffer().put(words, 0, used);
    Samples.fromBytes(bytes, band.samples(), from, count);
  }

  /** Adds up all the block's 8- or 16-bit samples, valid or not, which uses them up. */
  long sum() {
    long even = bits == Byte.SIZE ? 0x00FF00FF00FF00FFL : 0x0000FFFF0000FFFFL;
    long bias = type.min() < 0 ? tops : 0;
    long[] pairs = words;
    pairs[used - 1] = bias ^ (pairs[used - 1] ^ bias) & lanesOfLastWord();
    addNeighbours(pairs, used, bias, even, bits);
    int n = used;
    // After a 128-fold sum, a lane of twice the width could overflow.
    for (int folds = 0; folds < 7 && n > 16 && n % 2 == 0; folds++) {
      n /= 2;
      System.arraycopy(pairs, n, picked, 0, n);
      add(pairs, picked, n);
    }
    long total = count * (long) type.min();
    for (int i = 0; i < n; i++) {
      for (int shift = 0; shift < Long.SIZE; shift += 2 * bits) {
        total += pairs[i] >>> shift & -1L >>> -2 * bits;
      }
    }
    return total;
  }

  private long lanesOfLastWord() {
    return -1L >>> -(count * bits);
  }

  /** Returns a word with the value's low bits in every lane. */
  private long repeated(long value) {
    return (value & -1L >>> -bits) * ones;
  }

  private long bitsOf(double value) {
    return switch (type) {
      case FLOAT32 -> Float.floatToRawIntBits((float) value);
      case FLOAT64 -> Double.doubleToRawLongBits(value);
      default -> (long) value;
    };
  }

  private static void pickEqual(
      long[] words, long[] picked, int n, long word, long tops, long signs) {
    long rest = ~tops;
    for (int i = 0; i < n; i++) {
      long difference = words[i] ^ word;
      picked[i] = (((difference & rest) + rest) & tops | difference & signs) ^ tops;
    }
  }

  private static void pickAbove(long[] words, long[] picked, int n, long tops, long step) {
    long rest = ~tops;
    for (int i = 0; i < n; i++) {
      picked[i] |= ((words[i] & rest) + step) & tops;
    }
  }

  /**
   * Of the two steps, the first carries from the range's start and the second from past its end.
   */
  private static void pickBetween(
      long[] words, long[] picked, int n, long tops, long toStart, long toEnd, long otherSign) {
    long rest = ~tops;
    for (int i = 0; i < n; i++) {
      long size = words[i] & rest;
      picked[i] |= ((size + toStart) ^ (size + toEnd)) & (words[i] ^ otherSign) & tops;
    }
  }

  private static void addNeighbours(long[] words, int n, long bias, long even, int shift) {
    for (int i = 0; i < n; i++) {
      long word = words[i] ^ bias;
      words[i] = (word & even) + (word >>> shift & even);
    }
  }

  private static void add(long[] sums, long[] more, int n) {
    for (int i = 0; i < n; i++) {
      sums[i] += more[i];
    }
  }
}
