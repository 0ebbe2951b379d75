package io.github.sedonagbx.raster;

import org.jspecify.annotations.Nullable;

/** The running statistics of one band's valid pixels, in numbered slots. */
public interface Tally {
  /**
   * Starts a tally.
   *
   * @param weighted whether any weight will be other than 1
   * @param full whether to keep the extremes and the spread; the count and sum alone take half the
   *     time
   */
  static Tally of(Band band, int slots, boolean weighted, boolean full) {
    return band.type().bytes() <= 2 && !weighted
        ? new IntegerTally(band, slots, full)
        : new RealTally(band, slots, full);
  }

  /** Returns the statistics of a whole band, or null if it has no valid pixel. */
  static @Nullable Moments summarise(Band band, boolean full) {
    Tally tally = of(band, 1, false, full);
    int block = 1 << 12; // Summing in blocks keeps the rounding of a long sum small.
    for (long start = 0; start < band.length(); start += block) {
      tally.add((int) start, (int) Math.min(block, band.length() - start), 1, 0, 0, 1);
    }
    return tally.count(0) == 0 ? null : tally.moments(0);
  }

  /** Adds a rectangle of pixels, whose rows are {@code stride} apart in the band. */
  void add(int start, int length, int rows, int stride, int slot, double weight);

  long count(int slot);

  /** Returns the statistics of a slot whose count is above 0. Those not kept are NaN. */
  Moments moments(int slot);
}
