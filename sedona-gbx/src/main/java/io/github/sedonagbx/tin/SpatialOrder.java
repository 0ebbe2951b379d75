package io.github.sedonagbx.tin;

import io.github.sedonagbx.bytes.Hashes;
import io.github.sedonagbx.bytes.KeySort;
import java.util.Arrays;
import org.locationtech.jts.geom.Envelope;

/**
 * The order in which to insert points: a few rounds, each a random eighth of the next, and each
 * along a Hilbert curve. The curve keeps the search for each point short; the rounds keep each
 * cavity small, even on lattices (Amenta, Choi and Rote's biased randomised order).
 *
 * <pre>
 *   key = 3 bits of round, 30 bits of curve, 28 bits of index
 * </pre>
 */
final class SpatialOrder {
  private static final int INDEX_BITS = 28;
  private static final int AXIS_BITS = 15;
  private static final int STEP_BITS = 5;
  private static final int ROUND_SHIFT = INDEX_BITS + 2 * AXIS_BITS;
  private static final int LAST_ROUND = 7;
  private static final int FEWEST_FOR_RADIX = 2048;

  /** More points than this in one square of the curve get a curve of their own. */
  private static final int CROWD = 24;

  /**
   * By turn, x and y, for a 32 by 32 square: the place on the curve, and the turn of what lies
   * there.
   */
  private static final char[] STEPS = steps();

  private SpatialOrder() {}

  static int index(long key) {
    return (int) key & ((1 << INDEX_BITS) - 1);
  }

  /** Returns a key for each point, sorted. */
  static long[] of(Points points) {
    long[] keys = new long[points.count()];
    for (int i = 0; i < keys.length; i++) {
      int round = Math.max(0, LAST_ROUND - Long.numberOfLeadingZeros(Hashes.mix(i + 1)) / 3);
      keys[i] = (long) round << ROUND_SHIFT | i;
    }
    sort(points, keys, 0, keys.length);
    return keys;
  }

  private static void sort(Points points, long[] keys, int from, int to) {
    Envelope box = new Envelope();
    for (int i = from; i < to; i++) {
      box.expandToInclude(points.x(index(keys[i])), points.y(index(keys[i])));
    }
    if (box.maxExtent() == 0) {
      return;
    }
    double scale = ((1 << AXIS_BITS) - 1) / box.maxExtent();
    for (int i = from; i < to; i++) {
      int point = index(keys[i]);
      long round = keys[i] >> ROUND_SHIFT;
      long place =
          hilbert(
              (int) ((points.x(point) - box.getMinX()) * scale),
              (int) ((points.y(point) - box.getMinY()) * scale));
      keys[i] = round << ROUND_SHIFT | place << INDEX_BITS | point;
    }
    if (to - from < FEWEST_FOR_RADIX) {
      Arrays.sort(keys, from, to);
    } else {
      KeySort.sort(keys, from, to, INDEX_BITS);
    }
    for (int start = from, end = from; start < to; start = end) {
      while (end < to && keys[end] >> INDEX_BITS == keys[start] >> INDEX_BITS) {
        end++;
      }
      if (end - start > CROWD) {
        sort(points, keys, start, end);
      }
    }
  }

  private static long hilbert(int x, int y) {
    int mask = (1 << STEP_BITS) - 1;
    int place = 0;
    int turn = 0;
    for (int shift = AXIS_BITS - STEP_BITS; shift >= 0; shift -= STEP_BITS) {
      int step =
          STEPS[(turn << STEP_BITS | (x >> shift & mask)) << STEP_BITS | (y >> shift & mask)];
      place = place << 2 * STEP_BITS | step >> 2;
      turn = step & 3;
    }
    return place;
  }

  /** A turn's low bit swaps the axes, and its high bit reverses both. */
  private static char[] steps() {
    char[] steps = new char[4 << 2 * STEP_BITS];
    for (int entry = 0; entry < steps.length; entry++) {
      int turn = entry >> 2 * STEP_BITS;
      int place = 0;
      for (int bit = STEP_BITS - 1; bit >= 0; bit--) {
        int x = (entry >> (STEP_BITS + bit) & 1) ^ (turn >> 1);
        int y = (entry >> bit & 1) ^ (turn >> 1);
        int quarter = (turn & 1) == 0 ? (3 * x) ^ y : (3 * y) ^ x;
        place = place << 2 | quarter;
        turn ^= quarter == 0 ? 1 : quarter == 3 ? 3 : 0;
      }
      steps[entry] = (char) (place << 2 | turn);
    }
    return steps;
  }
}
