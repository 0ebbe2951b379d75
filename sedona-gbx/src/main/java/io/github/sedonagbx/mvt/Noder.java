package io.github.sedonagbx.mvt;

import io.github.sedonagbx.error.BadDataException;
import java.util.List;

/**
 * Splits edges until they meet only at their ends, keeping every point on the integer grid.
 *
 * <p>A crossing is moved to a grid point on the outer side of both its edges. Bending an edge
 * outwards lowers no winding number, so polygons that covered the plane between them still do. A
 * bent edge may cross others, so splitting is repeated, which nearly always settles in a round or
 * two. A tangle that does not, or that has too many crossings to be likely to, is snap rounded
 * (Hobby, 1999), which always settles but may move any edge either way by up to 0.7 units.
 */
final class Noder {
  private static final int ROUNDS_BEFORE_SNAPPING = 6;
  private static final int LEAST_TANGLE = 256;
  private static final int EDGES_PER_TANGLED_CROSSING = 8;
  private static final int MOST_CROSSINGS = 1_000_000;

  private EdgeSet set;
  private boolean snapping;
  private long crossings;

  private Noder(List<Edge> rising) {
    set = new EdgeSet(rising);
  }

  /** Takes rising edges and returns them noded and sorted, with none twice and none of weight 0. */
  static Edge[] node(List<Edge> rising) {
    Noder noder = new Noder(rising);
    if (!noder.bendOutwards()) {
      noder.snapRound();
    }
    return noder.set.edges();
  }

  /** Returns whether the edges have settled. */
  private boolean bendOutwards() {
    for (int round = 0; round < ROUNDS_BEFORE_SNAPPING; round++) {
      if (!findSplits(Math.max(LEAST_TANGLE, set.edges().length / EDGES_PER_TANGLED_CROSSING))) {
        set.forgetSplits();
        return false;
      } else if (!set.hasSplits()) {
        return true;
      }
      set = set.pieces();
    }
    return false;
  }

  private void snapRound() {
    snapping = true;
    while (findSplits(Math.max(MOST_CROSSINGS, set.edges().length))) {
      if (!set.hasSplits()) {
        return;
      } else if (crossings > 0) {
        new Strips(set).forPixelsMet(set::split);
      }
      set = set.pieces();
    }
    throw new BadDataException(
        "a polygon crosses itself more than %,d times in one tile. Are its vertices in order?",
        MOST_CROSSINGS);
  }

  /** Returns false as soon as it has found too many crossings. */
  private boolean findSplits(int mostCrossings) {
    crossings = 0;
    return new Strips(set).forNearPairs((i, j) -> intersect(i, j) <= mostCrossings);
  }

  /** Returns the crossings found so far. */
  private long intersect(int i, int j) {
    Edge first = set.edges()[i];
    Edge second = set.edges()[j];
    long a = second.side(first.from());
    long b = second.side(first.to());
    long c = first.side(second.from());
    long d = first.side(second.to());
    if (Long.signum(a) * Long.signum(b) < 0 && Long.signum(c) * Long.signum(d) < 0) {
      long crossing =
          snapping ? Crossing.nearestPoint(first, second) : Crossing.outerPoint(first, second);
      crossings++;
      set.split(i, crossing);
      set.split(j, crossing);
    } else {
      splitIfOn(j, first.from(), a);
      splitIfOn(j, first.to(), b);
      splitIfOn(i, second.from(), c);
      splitIfOn(i, second.to(), d);
    }
    return crossings;
  }

  private void splitIfOn(int edge, long point, long side) {
    if (side == 0 && point > set.edges()[edge].from() && point < set.edges()[edge].to()) {
      set.split(edge, point);
    }
  }
}
