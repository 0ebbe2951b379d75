package io.github.sedonagbx.binning;

import io.github.sedonagbx.bytes.Hashes;
import java.util.Arrays;

/** A value for each of some cells, in flat arrays. */
public final class CellTable {
  private long[] ids = new long[16];
  private double[] values = new double[ids.length];

  /** Places in the two arrays, from 1, hashed by id. */
  private int[] buckets = new int[2 * ids.length];

  private int size;

  /** Keeps the larger value of a repeated cell, and returns whether the cell is new. */
  public boolean add(long id, double value) {
    if (size == ids.length) {
      grow();
    }
    int bucket = bucket(id);
    int at = buckets[bucket] - 1;
    if (at >= 0) {
      values[at] = Double.isNaN(values[at]) || value > values[at] ? value : values[at];
      return false;
    }
    ids[size] = id;
    values[size] = value;
    buckets[bucket] = ++size;
    return true;
  }

  /** Returns NaN for a cell that is not there. */
  double get(long id) {
    int place = buckets[bucket(id)];
    return place == 0 ? Double.NaN : values[place - 1];
  }

  public long[] ids() {
    return Arrays.copyOf(ids, size);
  }

  private int bucket(long id) {
    int mask = buckets.length - 1;
    int bucket = (int) Hashes.mix(id) & mask;
    while (buckets[bucket] != 0 && ids[buckets[bucket] - 1] != id) {
      bucket = bucket + 1 & mask;
    }
    return bucket;
  }

  private void grow() {
    ids = Arrays.copyOf(ids, 2 * size);
    values = Arrays.copyOf(values, ids.length);
    buckets = new int[2 * ids.length];
    for (int at = 0; at < size; at++) {
      buckets[bucket(ids[at])] = at + 1;
    }
  }
}
