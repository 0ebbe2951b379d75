package io.github.sedonagbx.raster;

import java.util.Arrays;
import java.util.function.DoubleToIntFunction;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Single statistics of a band's valid pixels, each faster than a full {@link Tally}. With no such
 * pixel they are NaN.
 */
public final class Distribution {
  /** A prime, so that the sample does not keep to a few columns. */
  private static final int SAMPLE_STEP = 1021;

  private Distribution() {}

  public static long count(Band band) {
    Sieve sieve = new Sieve(band);
    long[] gaps = {0};
    sieve.forEachBlock(() -> gaps[0] += sieve.gaps().pickedCount());
    return band.length() - gaps[0];
  }

  public static double mean(Band band) {
    if (band.type().bytes() > 2) {
      Moments moments = Tally.summarise(band, false);
      return moments == null ? Double.NaN : moments.mean();
    }
    Sieve sieve = new Sieve(band);
    long[] countAndSum = {band.length(), 0};
    sieve.forEachBlock(
        () -> {
          int gaps = sieve.gaps().pickedCount();
          countAndSum[0] -= gaps;
          countAndSum[1] += sieve.sum() - gaps * (long) band.noData();
        });
    return (double) countAndSum[1] / (double) countAndSum[0];
  }

  /** Returns the largest or smallest value. */
  public static double extreme(Band band, boolean largest) {
    return extreme(band, largest, Double.POSITIVE_INFINITY);
  }

  /** Returns an end of the range that a scale must span, which leaves out the infinities. */
  public static double finiteExtreme(Band band, boolean largest) {
    return extreme(band, largest, Double.MAX_VALUE);
  }

  /**
   * Starts from a sample of the pixels, and then looks only at those that pass the value so far.
   */
  private static double extreme(Band band, boolean largest, double most) {
    if (band.samples() instanceof float[] floats) {
      return extreme(floats, (float) band.noData(), largest, most);
    }
    double sign = largest ? 1 : -1;
    double[] best = {Double.NaN};
    IntConsumer offer =
        index -> {
          double value = band.get(index);
          if (Math.abs(value) <= most && !(sign * best[0] >= sign * value)) {
            best[0] = value;
          }
        };
    for (int index = band.length() - 1; index >= 0; index -= SAMPLE_STEP) {
      offer.accept(index);
    }
    Sieve sieve = new Sieve(band);
    sieve.forEachBlock(
        () -> {
          double beyond = Double.isNaN(best[0]) ? -most : Math.nextUp(sign * best[0]);
          sieve.within(largest ? beyond : -most, largest ? most : -beyond).forEachPicked(offer);
        });
    return best[0];
  }

  /** Packed, floats are only two to a word, and comparing them one by one is faster. */
  private static double extreme(float[] samples, float noData, boolean largest, double most) {
    float best = largest ? Float.NEGATIVE_INFINITY : Float.POSITIVE_INFINITY;
    boolean found = false;
    for (float sample : samples) {
      if ((largest ? sample >= best : sample <= best)
          && sample != noData
          && Math.abs(sample) <= most) {
        best = sample;
        found = true;
      }
    }
    return found ? best : Double.NaN;
  }

  /**
   * Counts values in equal buckets, the last of them closed. Those out of range are dropped.
   *
   * @param min null for the band's own, and likewise {@code max}
   */
  public static long[] histogram(
      Band band, int buckets, @Nullable Double min, @Nullable Double max) {
    double low = min != null ? min : finiteExtreme(band, false);
    double high = max != null ? max : finiteExtreme(band, true);
    double span = high > low ? high - low : 1;
    DoubleToIntFunction bucket =
        value ->
            value >= low && value <= high
                ? Math.min(buckets - 1, (int) ((value - low) * buckets / span))
                : buckets;
    long[] counts = new long[buckets + 1];
    if (band.type().bytes() <= 2) {
      int[] each = countEach(band);
      for (int i = 0; i < each.length; i++) {
        if (each[i] > 0) {
          counts[bucket.applyAsInt(i + band.type().min())] += each[i];
        }
      }
    } else {
      Blocks.forEach(
          band,
          (block, count) -> {
            for (int i = 0; i < count; i++) {
              counts[bucket.applyAsInt(block[i])]++;
            }
          });
    }
    return Arrays.copyOf(counts, buckets);
  }

  /** Counts each value of an 8- or 16-bit band, from the type's least. */
  private static int[] countEach(Band band) {
    int least = (int) band.type().min();
    int values = 1 << Byte.SIZE * band.type().bytes();
    int[] counts = new int[values];
    if (band.samples() instanceof byte[] bytes) {
      // Neighbours are often equal, and in one table each would wait for the count before it.
      int[] fourfold = new int[4 << Byte.SIZE];
      for (int i = 0; i < bytes.length; i++) {
        fourfold[(bytes[i] & 0xFF) << 2 | (i & 3)]++;
      }
      for (int i = 0; i < fourfold.length; i++) {
        counts[i >> 2] += fourfold[i];
      }
    } else {
      for (short sample : (short[]) band.samples()) {
        counts[(sample - least) & (counts.length - 1)]++;
      }
    }
    if (band.hasNoData()) {
      counts[(int) band.noData() - least] = 0;
    }
    return counts;
  }

  public static double median(Band band) {
    boolean small = band.type().bytes() <= 2;
    int[] counts = small ? countEach(band) : countByLeadingBits(band);
    int total = 0;
    for (int count : counts) {
      total += count;
    }
    if (total == 0) {
      return Double.NaN;
    }
    int first = 0;
    int before = 0;
    while (before + counts[first] <= (total - 1) / 2) {
      before += counts[first++];
    }
    int last = first;
    int held = counts[first];
    while (before + held <= total / 2) {
      held += counts[++last];
    }
    if (small) {
      return (first + last) / 2.0 + band.type().min();
    }
    double[] near = valuesIn(band, first, last, held);
    double upper = Selection.select(near, 0, held, total / 2 - before);
    return total % 2 == 1
        ? upper
        : Selection.select(near, 0, held, total / 2 - 1 - before) / 2 + upper / 2;
  }

  private static int[] countByLeadingBits(Band band) {
    // Counting by leading bits finds the few values near the middle; only those are then held.
    int[] counts = new int[1 << 16];
    Blocks.forEach(
        band,
        (block, count) -> {
          for (int i = 0; i < count; i++) {
            if (!Double.isNaN(block[i])) {
              counts[bucket(block[i])]++;
            }
          }
        });
    return counts;
  }

  private static int bucket(double value) {
    int bits = Float.floatToRawIntBits((float) value);
    return (bits ^ (bits >> 31 | Integer.MIN_VALUE)) >>> 16;
  }

  private static double[] valuesIn(Band band, int first, int last, int held) {
    double[] values = new double[held];
    int[] filled = {0};
    Blocks.forEach(
        band,
        (block, count) -> {
          for (int i = 0; i < count; i++) {
            int above = bucket(block[i]) - first;
            if ((above | last - first - above) >= 0 && !Double.isNaN(block[i])) {
              values[filled[0]++] = block[i];
            }
          }
        });
    return values;
  }
}
