package io.github.sedonagbx.binning;

import java.util.Arrays;

/** A batch of stretches of pixels, each within one cell. */
final class Runs {
  /** The index of each run's first pixel in a band. */
  int[] starts = new int[0];

  int[] lengths = starts;
  int[] slots = starts;
  int count;

  /** Every run repeats on this many consecutive rows. */
  int rows = 1;

  /** Each pixel's share in its run's cell; empty where all shares are whole. */
  private double[] weights = new double[0];

  private int firstOfRow;

  /** Keeps the next share from joining a run of the row before. */
  void startRow() {
    firstOfRow = count;
  }

  void add(int start, int length, int slot) {
    if (count == starts.length) {
      starts = Arrays.copyOf(starts, 2 * count + 64);
      lengths = Arrays.copyOf(lengths, starts.length);
      slots = Arrays.copyOf(slots, starts.length);
    }
    starts[count] = start;
    lengths[count] = length;
    slots[count++] = slot;
  }

  /** Adds one pixel's share of a cell, joining the run before it where it can. */
  void addShare(int pixel, int slot, double weight) {
    int last = count - 1;
    if (last >= firstOfRow
        && slots[last] == slot
        && weights[last] == weight
        && starts[last] + lengths[last] == pixel) {
      lengths[last]++;
      return;
    }
    add(pixel, 1, slot);
    if (weights.length < count) {
      weights = Arrays.copyOf(weights, starts.length);
    }
    weights[count - 1] = weight;
  }

  /**
   * Takes a slot's runs, from one on, out of a batch without weights. Those that touch are joined.
   */
  void remove(int first, int slot, CellMap.Visitor removed) {
    int kept = first;
    for (int run = first; run < count; run++) {
      if (slots[run] != slot) {
        starts[kept] = starts[run];
        lengths[kept] = lengths[run];
        slots[kept++] = slots[run];
        continue;
      }
      int start = starts[run];
      int end = start + lengths[run];
      while (run + 1 < count && slots[run + 1] == slot && starts[run + 1] == end) {
        end += lengths[++run];
      }
      removed.accept(start, end - start, slot);
    }
    count = kept;
  }

  double weight(int run) {
    return weights.length == 0 ? 1 : weights[run];
  }

  /** Moves the runs to a batch of just their size, and leaves this one empty. */
  Runs drain(int rowCount) {
    Runs batch = new Runs();
    batch.starts = Arrays.copyOf(starts, count);
    batch.lengths = Arrays.copyOf(lengths, count);
    batch.slots = Arrays.copyOf(slots, count);
    batch.weights = Arrays.copyOf(weights, Math.min(weights.length, count));
    batch.count = count;
    batch.rows = rowCount;
    count = 0;
    return batch;
  }
}
