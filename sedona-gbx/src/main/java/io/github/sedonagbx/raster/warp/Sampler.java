package io.github.sedonagbx.raster.warp;

import io.github.sedonagbx.raster.Band;
import io.github.sedonagbx.raster.Selection;
import java.util.Arrays;

/** Makes one result pixel at a time, for any method and with any pixels missing. */
final class Sampler {
  private static final int FEW = 25;

  /** From this many taps across, reading rows whole beats fetching each pixel. */
  private static final int WIDE = 8;

  private final long[] keys = new long[FEW];
  private final Band band;
  private final int width;
  private final int height;
  private final Resampling method;
  private final Taps columns = new Taps();
  private final Taps rows = new Taps();
  private double[] values = new double[64];

  /** Pairs of a value and how often it has come, hashed by the value. */
  private double[] table = new double[0];

  Sampler(Band band, int width, Resampling method) {
    this.band = band;
    this.width = width;
    this.height = band.length() / width;
    this.method = method;
  }

  /** Samples at positions in source pixels, for result pixels of the given size. */
  void sampleAll(double[] u, double[] v, int count, double spanU, double spanV, double[] out) {
    boolean plain =
        method == Resampling.BILINEAR && Taps.reach(spanU) == 1 && Taps.reach(spanV) == 1;
    for (int i = 0; i < count; i++) {
      double value = plain ? bilinear(u[i] - 0.5, v[i] - 0.5) : Double.NaN;
      out[i] = Double.isNaN(value) ? sample(u[i], v[i], spanU, spanV) : value;
    }
  }

  /** The commonest case, without the taps. NaN unless all four pixels are there. */
  private double bilinear(double x, double y) {
    if (!(x >= 0 && y >= 0 && x < width - 1 && y < height - 1)) {
      return Double.NaN;
    }
    int column = (int) x;
    int row = (int) y;
    int at = row * width + column;
    double right = x - column;
    double top = band.get(at) + right * (band.get(at + 1) - band.get(at));
    double bottom =
        band.get(at + width) + right * (band.get(at + width + 1) - band.get(at + width));
    return top + (y - row) * (bottom - top);
  }

  double sample(double u, double v, double spanU, double spanV) {
    if (!method.coversArea() && !(u >= 0 && v >= 0 && u < width && v < height)) {
      return Double.NaN;
    } else if (method == Resampling.NEAR) {
      return band.get(((int) v) * width + (int) u);
    }
    return sample(columns.set(method, u, spanU, width), rows.set(method, v, spanV, height));
  }

  double sample(Taps across, Taps down) {
    if (!method.isLinear()) {
      return pick(gather(across, down));
    }
    boolean centred = across.centre >= 0 && down.centre >= 0;
    double centre = centred ? band.get(down.centre * width + across.centre) : Double.NaN;
    if (!method.coversArea() && Double.isNaN(centre)) {
      return Double.NaN; // A kernel never spreads values over a gap.
    }
    double whole = across.count < WIDE ? Double.NaN : meanWithoutGaps(across, down);
    if (!Double.isNaN(whole)) {
      return whole;
    }
    double sum = 0;
    double weights = 0;
    double magnitudes = 0;
    for (int y = 0; y < down.count; y++) {
      int start = (down.first + y) * width + across.first;
      double rowSum = 0;
      double rowWeights = 0;
      for (int x = 0; x < across.count; x++) {
        double value = band.get(start + x);
        if (!Double.isNaN(value)) {
          rowSum += across.weights[x] * value;
          rowWeights += across.weights[x];
        }
      }
      sum += down.weights[y] * rowSum;
      weights += down.weights[y] * rowWeights;
      magnitudes += Math.abs(down.weights[y] * rowWeights);
    }
    // Beside a gap, negative lobes can all but cancel the rest, and the mean would then run wild.
    return method.radius > 1 && weights < Math.max(0.1, 0.3 * magnitudes) ? centre : sum / weights;
  }

  /**
   * Sums down the columns first, where no addition waits for another. NaN if a pixel is missing.
   */
  private double meanWithoutGaps(Taps across, Taps down) {
    int count = across.count;
    if (values.length < 2 * count) {
      values = new double[2 * count];
    }
    double[] work = values;
    Arrays.fill(work, count, 2 * count, 0);
    for (int y = 0; y < down.count; y++) {
      band.read((down.first + y) * width + across.first, count, work, 0);
      double weight = down.weights[y];
      for (int x = 0; x < count; x++) {
        work[count + x] += weight * work[x];
      }
    }
    double sum = 0;
    for (int x = 0; x < count; x++) {
      sum += across.weights[x] * work[count + x];
    }
    return sum / (across.total() * down.total());
  }

  private int gather(Taps across, Taps down) {
    if (values.length < across.count * down.count) {
      values = new double[across.count * down.count];
    }
    int count = 0;
    for (int row = down.first; row < down.first + down.count; row++) {
      for (int at = row * width + across.first, end = at + across.count; at < end; at++) {
        double value = band.get(at);
        if (!Double.isNaN(value)) {
          values[count++] = value;
        }
      }
    }
    return count;
  }

  private double pick(int count) {
    if (count == 0) {
      return Double.NaN;
    } else if (method == Resampling.MODE) {
      return commonest(count);
    } else if (method == Resampling.MIN || method == Resampling.MAX) {
      double extreme = values[0];
      for (int i = 1; i < count; i++) {
        extreme =
            method == Resampling.MIN ? Math.min(extreme, values[i]) : Math.max(extreme, values[i]);
      }
      return extreme;
    }
    int quarters = method == Resampling.Q1 ? 1 : method == Resampling.MED ? 2 : 3;
    return Selection.select(values, 0, count, (int) ((quarters * (long) count + 3) / 4) - 1);
  }

  /** Of equally common values, the one that reaches that count first, in reading order. */
  private double commonest(int count) {
    if (count <= FEW) {
      return commonestOfFew(count);
    }
    int buckets = Integer.highestOneBit(count) * 4;
    if (table.length < 2 * buckets) {
      table = new double[2 * buckets];
    }

    Arrays.fill(table, 0, 2 * buckets, 0);
    double best = values[0];
    double most = 0;
    for (int i = 0; i < count; i++) {
      int bucket =
          (int)
              (Double.doubleToRawLongBits(values[i] + 0.0) * 0x9E3779B97F4A7C15L
                  >>> Long.numberOfLeadingZeros(buckets - 1));
      while (table[2 * bucket + 1] != 0 && table[2 * bucket] != values[i]) {
        bucket = bucket + 1 & buckets - 1;
      }
      table[2 * bucket] = values[i];
      if (++table[2 * bucket + 1] > most) {
        most = table[2 * bucket + 1];
        best = values[i];
      }
    }
    return best;
  }

  /** Compares every pair, without the branches that a table would mispredict. */
  private double commonestOfFew(int count) {
    int best = 0;
    for (int i = 0; i < count; i++) {
      long key = Double.doubleToRawLongBits(values[i] + 0.0);
      keys[i] = key;
      long same = 0;
      for (int before = 0; before < i; before++) {
        same += Long.numberOfLeadingZeros(keys[before] ^ key) >> 6;
      }
      best = Math.max(best, (int) same << 8 | (0xFF - i));
    }
    return values[0xFF - (best & 0xFF)];
  }
}
