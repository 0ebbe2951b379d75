package io.github.sedonagbx.mvt;

import java.util.Arrays;

/**
 * Proves, in exact integers, that rings are a valid polygon: none touches itself or another, and
 * each hole follows the shell that it lies in. Rings that touch at a point may be valid too, but
 * are left to {@link PolygonRepair}, which keeps their area as it is.
 *
 * <p>A star-shaped ring passes at once. Otherwise only edges whose boxes nearly meet are compared.
 */
final class PolygonCheck {
  /** Edges go by their first vertex, and are indexed in groups with one bit for each. */
  private static final int GROUP = Long.SIZE;

  // All pairs of rings and of groups are tried. Past these sizes the repair's sweep is quicker.
  private static final int MOST_RINGS = 256;
  private static final int MOST_VERTICES = 1 << 20;

  private final Bands across = new Bands();
  private final Bands down = new Bands();

  private int[] successors = new int[32];
  private int[] groupBoxes = new int[4];

  boolean isPlainlyValid(Paths rings) {
    if (rings.pathCount() == 1) {
      return circlesItsMiddle(rings) || (rings.doubledArea(0) > 0 && edgesKeepApart(rings));
    }
    return rings.pathCount() <= MOST_RINGS && edgesKeepApart(rings) && isWellNested(rings);
  }

  /** A ring that goes once round a point, never turning back, cannot meet itself. */
  private static boolean circlesItsMiddle(Paths ring) {
    int[] xy = ring.coordinates();
    int count = ring.vertexCount();
    // The mean of three vertices, in thirds of a unit.
    long middleX = (long) xy[0] + xy[count / 3 * 2] + xy[2 * count / 3 * 2];
    long middleY = (long) xy[1] + xy[count / 3 * 2 + 1] + xy[2 * count / 3 * 2 + 1];
    long x = 3L * xy[2 * count - 2] - middleX;
    long y = 3L * xy[2 * count - 1] - middleY;
    long halfTurns = 0;
    for (int i = 0; i < 2 * count; i += 2) {
      long nextX = 3L * xy[i] - middleX;
      long nextY = 3L * xy[i + 1] - middleY;
      if (x * nextY <= y * nextX) {
        return false;
      }
      halfTurns += (y ^ nextY) >>> 63;
      x = nextX;
      y = nextY;
    }
    return halfTurns == 2;
  }

  private boolean edgesKeepApart(Paths rings) {
    int count = rings.vertexCount();
    if (count > MOST_VERTICES) {
      return false;
    }
    int groups = (count + GROUP - 1) / GROUP;
    if (successors.length < count) {
      successors = new int[2 * count];
      groupBoxes = new int[8 * groups + 4];
    }
    for (int ring = 0; ring < rings.pathCount(); ring++) {
      for (int v = rings.start(ring); v < rings.end(ring); v++) {
        successors[v] = v + 1;
      }
      successors[rings.end(ring) - 1] = rings.start(ring);
    }
    for (int group = 0; group < groups; group++) {
      index(rings, group);
      for (int other = group; other >= 0; other--) {
        if (boxesMeet(group, other) && meetsIndexedEdge(rings, other, group)) {
          return false;
        }
      }
    }
    return true;
  }

  private boolean boxesMeet(int group, int other) {
    return groupBoxes[4 * group] <= groupBoxes[4 * other + 2]
        && groupBoxes[4 * other] <= groupBoxes[4 * group + 2]
        && groupBoxes[4 * group + 1] <= groupBoxes[4 * other + 3]
        && groupBoxes[4 * other + 1] <= groupBoxes[4 * group + 3];
  }

  private void index(Paths rings, int group) {
    int first = group * GROUP;
    int end = Math.min(first + GROUP, rings.vertexCount());
    across.index(rings.coordinates(), 0, successors, first, end);
    down.index(rings.coordinates(), 1, successors, first, end);
    groupBoxes[4 * group] = across.least;
    groupBoxes[4 * group + 1] = down.least;
    groupBoxes[4 * group + 2] = across.greatest;
    groupBoxes[4 * group + 3] = down.greatest;
  }

  private boolean meetsIndexedEdge(Paths rings, int group, int indexed) {
    int end = Math.min((group + 1) * GROUP, rings.vertexCount());
    for (int a = group * GROUP; a < end; a++) {
      int b = successors[a];
      // Within a group each pair is tried once, and an edge never against the one that follows it.
      long near =
          group == indexed
              ? (b == a + 1 ? -4L : -2L) << a & across.overlapping(a) & down.overlapping(a)
              : across.overlapping(rings.x(a), rings.x(b))
                  & down.overlapping(rings.y(a), rings.y(b));
      for (; near != 0; near &= near - 1) {
        int c = indexed * GROUP + Long.numberOfTrailingZeros(near);
        int d = successors[c];
        if (c != b
            && d != a
            && straddles(rings, a, b, c, d)
            && straddles(rings, c, d, a, b)
            && spansMeet(rings, a, b, c, d)) {
          return true;
        }
      }
    }
    return false;
  }

  /** Tells edges that overlap from those that only lie on one line. */
  private static boolean spansMeet(Paths rings, int a, int b, int c, int d) {
    return Math.max(rings.x(a), rings.x(b)) >= Math.min(rings.x(c), rings.x(d))
        && Math.max(rings.x(c), rings.x(d)) >= Math.min(rings.x(a), rings.x(b))
        && Math.max(rings.y(a), rings.y(b)) >= Math.min(rings.y(c), rings.y(d))
        && Math.max(rings.y(c), rings.y(d)) >= Math.min(rings.y(a), rings.y(b));
  }

  private static boolean straddles(Paths rings, int a, int b, int c, int d) {
    return Long.signum(rings.turn(a, b, rings.x(c), rings.y(c)))
            * Long.signum(rings.turn(a, b, rings.x(d), rings.y(d)))
        <= 0;
  }

  /** With no edges meeting, one vertex tells on which side of another ring a whole ring lies. */
  private static boolean isWellNested(Paths rings) {
    int[] boxes = rings.boxes();
    int shell = -1;
    for (int ring = 0; ring < rings.pathCount(); ring++) {
      boolean hole = rings.doubledArea(ring) < 0;
      shell = hole ? shell : ring;
      boolean inOwnShell = false;
      int first = rings.start(ring);
      for (int other = 0; other < rings.pathCount(); other++) {
        if (other != ring
            && Paths.boxHolds(boxes, other, ring)
            && rings.encloses(other, rings.x(first), rings.y(first))) {
          if (other != shell) {
            return false; // Also an island in a lake, which is rare enough to leave to the repair.
          }
          inOwnShell = true;
        }
      }
      if (hole != inOwnShell) {
        return false;
      }
    }
    return true;
  }

  /** Finds which of 64 spans on an axis may overlap another, with two look-ups and no branch. */
  private static final class Bands {
    private static final int BITS = 6;
    private static final int LAST = (1 << BITS) - 1;

    private final long[] startingBy = new long[LAST + 1];
    private final long[] endingFrom = new long[LAST + 1];
    private final int[] lows = new int[GROUP];
    private final int[] highs = new int[GROUP];
    private int least;
    private int greatest;
    private int shift;
    private int last;

    void index(int[] xy, int axis, int[] successors, int first, int end) {
      int min = Integer.MAX_VALUE;
      int max = Integer.MIN_VALUE;
      int count = end - first;
      for (int i = 0; i < count; i++) {
        int from = xy[2 * (first + i) + axis];
        int to = xy[2 * successors[first + i] + axis];
        lows[i] = Math.min(from, to);
        highs[i] = Math.max(from, to);
        min = Math.min(min, lows[i]);
        max = Math.max(max, highs[i]);
      }
      least = min;
      greatest = max;
      // A few bands for each edge: more would cost more to set up than they save.
      int bits = count > 24 ? BITS : BITS - 1;
      shift = Math.max(0, Integer.SIZE - Integer.numberOfLeadingZeros(max - min) - bits);
      last = (max - min) >> shift;
      Arrays.fill(startingBy, 0, last + 1, 0);
      Arrays.fill(endingFrom, 0, last + 1, 0);
      for (int i = 0; i < count; i++) {
        lows[i] = (lows[i] - min) >> shift;
        highs[i] = (highs[i] - min) >> shift;
        startingBy[lows[i]] |= 1L << i;
        endingFrom[highs[i]] |= 1L << i;
      }
      long started = 0;
      long ended = 0;
      for (int band = 0; band <= last; band++) {
        started |= startingBy[band];
        startingBy[band] = started;
        ended |= endingFrom[last - band];
        endingFrom[last - band] = ended;
      }
    }

    /** Takes one of the indexed edges. */
    long overlapping(int edge) {
      return startingBy[highs[edge % GROUP]] & endingFrom[lows[edge % GROUP]];
    }

    long overlapping(int from, int to) {
      return startingBy[band(Math.max(from, to))] & endingFrom[band(Math.min(from, to))];
    }

    private int band(int value) {
      return Math.max(0, Math.min(last, (value - least) >> shift));
    }
  }
}
