package io.github.sedonagbx.raster;

import java.util.BitSet;

/**
 * Fills a band from layers, the top one first: each pixel keeps the first valid sample that it is
 * given. A layer is copied untested where it is the first, and is not read where it is hidden.
 */
public final class Underlay {
  private final Band target;
  private final int stride;
  private final Sieve sofar;
  private final BitSet written = new BitSet();

  /** The pixels that were copied and not looked at since. */
  private final BitSet untested = new BitSet();

  /** Takes a new band, in rows of {@code stride}. */
  public Underlay(Band target, int stride) {
    this.target = target;
    this.stride = stride;
    sofar = new Sieve(target);
  }

  /**
   * Adds a layer of the target's type and NoData value, in rows of {@code width}, whose first
   * sample goes to {@code start}.
   */
  public void add(Band layer, int width, int start) {
    Sieve below = null;
    int run = width == stride ? layer.length() : width;
    for (int row = 0; row < layer.length() / run; row++) {
      int to = start + row * stride;
      BitSet taken = written.get(to, to + run);
      for (int at = 0, end; at < run; at = end) {
        if (taken.get(at)) {
          end = taken.nextClearBit(at);
          below = below == null ? new Sieve(layer) : below;
          fillGaps(below, row * run + at, to + at, end - at);
        } else {
          end = at < taken.length() ? taken.nextSetBit(at) : run;
          System.arraycopy(layer.samples(), row * run + at, target.samples(), to + at, end - at);
        }
        untested.set(to + at, to + end, !taken.get(at));
      }
      written.set(to, to + run);
    }
  }

  private void fillGaps(Sieve below, int from, int to, int length) {
    Blocks.forEach(
        length,
        sofar.blockSize(),
        (at, count) -> {
          if (sofar.mayHaveGaps(to + at, count)) {
            sofar
                .at(to + at, count)
                .gaps()
                .replacePicked(below.at(from + at, count).blankGaps())
                .store();
          }
        });
  }

  /** Gives the NoData value to the pixels that have no valid sample. */
  public void finish() {
    written.flip(0, target.length());
    forEachRun(written, (from, count) -> target.fill(from, from + count, Double.NaN));
    if (target.type().isFloating() && target.hasNoData()) {
      forEachRun(untested, this::blankNaN); // Sedona takes NaN for data.
    }
  }

  private void blankNaN(int from, int length) {
    Blocks.forEach(
        length,
        sofar.blockSize(),
        (at, count) -> {
          if (sofar.mayHaveGaps(from + at, count)) {
            sofar.at(from + at, count).blankGaps().store();
          }
        });
  }

  private static void forEachRun(BitSet pixels, Blocks.Step step) {
    for (int from = pixels.nextSetBit(0), end; from >= 0; from = pixels.nextSetBit(end)) {
      end = pixels.nextClearBit(from);
      step.on(from, end - from);
    }
  }
}
