package io.github.sedonagbx.raster;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.function.IntConsumer;

/**
 * A block of samples packed side by side in longs, the first in the lowest bits.
 *
 * <p>Java 17 vectorises neither comparisons nor conversions, but it does vectorise arithmetic on
 * longs. So work that only selects samples is done on these words, by one loop for all pixel types.
 * Each loop is kept short, because the JIT leaves long ones alone.
 */
final class Lanes {
  static final int SIZE = 4096;

  final long[] words;
  private final ByteBuffer bytes;
  private int bits = Byte.SIZE;
  private int count;

  /** Makes room for the blocks of a band of that length, in samples as wide as a type's. */
  Lanes(int length, PixelType widest) {
    words = new long[Math.min(length, SIZE) * widest.bytes() / Long.BYTES + Long.BYTES];
    bytes = ByteBuffer.allocate(words.length * Long.BYTES).order(ByteOrder.LITTLE_ENDIAN);
  }

  static void forEachBlock(int length, Blocks.Step step) {
    Blocks.forEach(length, SIZE, step);
  }

  /** Returns a word with the value's low bits in every lane. */
  static long repeated(long value, int bits) {
    long lane = -1L >>> -bits;
    return (value & lane) * Long.divideUnsigned(-1L, lane);
  }

  /** Returns a word in which runs of that many ones and zeros take turns, ones first. */
  static long stripes(int bits) {
    return repeated((1L << bits) - 1, 2 * bits);
  }

  /** Returns how many words are in use. Lanes beyond the last sample hold anything. */
  int used() {
    return (count * bits + Long.SIZE - 1) / Long.SIZE;
  }

  /** Says what the words are about to hold. */
  Lanes shape(PixelType type, int samples) {
    bits = Byte.SIZE * type.bytes();
    count = samples;
    return this;
  }

  Lanes load(Band band, int from, int samples) {
    shape(band.type(), samples);
    Samples.toBytes(band.samples(), from, count, bytes);
    bytes.asLongBuffer().get(words, 0, used());
    return this;
  }

  /** Stores the lanes, which have the width of the band's samples. */
  void store(Band band, int to) {
    bytes.asLongBuffer().put(words, 0, used());
    Samples.fromBytes(bytes, band.samples(), to, count);
  }

  Lanes fill(long word) {
    Arrays.fill(words, 0, used(), word);
    return this;
  }

  /** Gives the position of each lane of a mask that is set. */
  void forEachSet(IntConsumer action) {
    long lowest = repeated(1, bits);
    int shift = Integer.numberOfTrailingZeros(bits);
    for (int i = 0, n = used(); i < n; i++) {
      for (long set = words[i] & lowest; set != 0; set &= set - 1) {
        action.accept((i * Long.SIZE + Long.numberOfTrailingZeros(set)) >> shift);
      }
    }
  }

  /** Takes another's bits wherever the mask has ones. */
  Lanes blend(Lanes mask, Lanes other) {
    long[] own = words;
    long[] taken = other.words;
    long[] where = mask.words;
    for (int i = 0, n = used(); i < n; i++) {
      own[i] ^= (own[i] ^ taken[i]) & where[i];
    }
    return this;
  }

  /** Keeps the bits where the mask has ones, and takes the others from a word. */
  Lanes keep(Lanes mask, long otherwise) {
    long[] own = words;
    long[] where = mask.words;
    for (int i = 0, n = used(); i < n; i++) {
      own[i] = otherwise ^ ((own[i] ^ otherwise) & where[i]);
    }
    return this;
  }

  /** Casts signed whole numbers, such as masks, to the width of another type. */
  Lanes resize(PixelType type) {
    while (bits > Byte.SIZE * type.bytes()) {
      halve();
    }
    while (bits < Byte.SIZE * type.bytes()) {
      widen();
    }
    return this;
  }

  private void halve() {
    long[] own = words;
    int n = used();
    bits /= 2;
    spread(own, n, 0, stripes(bits));
    for (int gap = bits; gap < Integer.SIZE; gap *= 2) {
      long kept = stripes(2 * gap);
      for (int i = 0; i < n; i++) {
        own[i] = (own[i] | own[i] >>> gap) & kept;
      }
    }
    for (int i = 0; i < (n + 1) / 2; i++) {
      own[i] = own[2 * i] | own[2 * i + 1] << Integer.SIZE;
    }
  }

  private void widen() {
    long[] own = words;
    int n = 2 * used();
    for (int i = n / 2 - 1; i >= 0; i--) {
      long pair = own[i];
      own[2 * i + 1] = pair >>> Integer.SIZE;
      own[2 * i] = pair & 0xFFFFFFFFL;
    }
    for (int gap = Short.SIZE; gap >= bits; gap /= 2) {
      spread(own, n, gap, stripes(gap));
    }
    extendSigns(own, n, bits);
    bits *= 2;
  }

  private static void spread(long[] words, int n, int gap, long kept) {
    for (int i = 0; i < n; i++) {
      words[i] = (words[i] | words[i] << gap) & kept;
    }
  }

  private static void extendSigns(long[] words, int n, int bits) {
    long signs = repeated(1L << bits - 1, 2 * bits);
    for (int i = 0; i < n; i++) {
      long carried = (words[i] & signs) << 1;
      words[i] |= (carried << bits) - carried;
    }
  }
}
