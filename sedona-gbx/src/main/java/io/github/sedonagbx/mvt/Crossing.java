package io.github.sedonagbx.mvt;

/** Chooses the grid point that stands for the crossing of two edges. */
final class Crossing {
  private static final int LONGEST_WALK = 1 << 13;

  private Crossing() {}

  /** Returns the point whose pixel holds the crossing. Ties are exact in spans up to 2^16 units. */
  static long nearestPoint(Edge edge, Edge other) {
    double before = (double) other.side(edge.from());
    double whole = before - (double) other.side(edge.to());
    return Edge.point(
        Edge.x(edge.from()) + (int) Math.round((double) edge.dx() * before / whole),
        Edge.y(edge.from()) + (int) Math.round((double) edge.dy() * before / whole));
  }

  /** Returns a point near the crossing that is inside neither edge. */
  static long outerPoint(Edge first, Edge second) {
    return outerLength(first, second) <= outerLength(second, first)
        ? walkOutwards(first, second)
        : walkOutwards(second, first);
  }

  /** Returns the share of an edge that lies before its crossing with another. */
  private static double shareBefore(Edge edge, Edge other) {
    long before = other.side(edge.from());
    return (double) before / (before - other.side(edge.to()));
  }

  /** Returns the length of the part of an edge that is outside another, which it crosses. */
  private static double outerLength(Edge edge, Edge other) {
    double share = shareBefore(edge, other);
    return edge.steps() * (other.leavesOut(edge.from()) ? share : 1 - share);
  }

  /** Walks beside an edge, from a crossing, to the first grid point that is inside neither edge. */
  private static long walkOutwards(Edge edge, Edge other) {
    long steps = edge.steps();
    int way = other.leavesOut(edge.from()) ? -1 : 1;
    long start = Math.round(shareBefore(edge, other) * (double) steps);
    boolean wide = edge.dx() == steps;
    long ahead = way * (wide ? Edge.STEP_IN_X : Long.signum(edge.dy()));
    long aside = wide ? 1 : Edge.STEP_IN_X;
    long outwards = edge.leavesOut(edge.from() + aside) ? aside : -aside;
    long point = edge.pointAt(start);
    for (int step = 0; step < LONGEST_WALK; step++, point += ahead) {
      if (!edge.leavesOut(point)) {
        point += outwards;
      } else if (edge.leavesOut(point - outwards)) {
        point -= outwards;
      }
      if (other.leavesOut(point)) {
        return point;
      }
    }
    return nearestPoint(edge, other);
  }
}
