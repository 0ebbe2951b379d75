package io.github.sedonagbx.mvt;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Splits edges until they meet only at their ends, keeping every point on the integer grid.
 *
 * <p>A crossing is moved to a grid point on the outer side of both its edges. Bending an edge
 * outwards lowers no winding number, so polygons that covered the plane between them still do. A
 * bent edge may cross others, so splitting is repeated, which nearly always settles in a round or
 * two. A tangle that does not is snap rounded (Hobby, 1999), which always settles but may move any
 * edge either way by up to 0.7 units.
 */
final class Noder {
  private static final int ROUNDS_BEFORE_SNAPPING = 6;
  private static final int LONGEST_WALK = 1 << 13;

  private record Split(int edge, long progress, long point) implements Comparable<Split> {
    @Override
    public int compareTo(Split other) {
      return edge != other.edge
          ? Integer.compare(edge, other.edge)
          : Long.compare(progress, other.progress);
    }
  }

  private final List<Split> splits = new ArrayList<>();
  private Edge[] edges;
  private boolean hasCrossings;

  private Noder(List<Edge> rising) {
    edges = merged(rising);
  }

  /** Takes rising edges and returns them noded and sorted, with none twice and none of weight 0. */
  static Edge[] node(List<Edge> rising) {
    Noder noder = new Noder(rising);
    for (int round = 1; noder.findSplits(); round++) {
      if (round >= ROUNDS_BEFORE_SNAPPING && noder.hasCrossings) {
        noder.splitAtHotPixels();
      }
      noder.applySplits();
    }
    return noder.edges;
  }

  private static Edge[] merged(List<Edge> rising) {
    Edge[] edges = rising.toArray(new Edge[0]);
    Arrays.sort(edges);
    int count = 0;
    for (Edge edge : edges) {
      if (count == 0 || edges[count - 1].compareTo(edge) != 0) {
        edges[count++] = edge;
      } else {
        int weight = edges[--count].weight() + edge.weight();
        if (weight != 0) {
          edges[count++] = new Edge(edge.from(), edge.to(), weight);
        }
      }
    }
    return Arrays.copyOf(edges, count);
  }

  private boolean findSplits() {
    splits.clear();
    hasCrossings = false;
    for (int i = 0; i < edges.length; i++) {
      Edge edge = edges[i];
      int top = edge.top();
      int bottom = edge.bottom();
      for (int j = i + 1; j < edges.length && edges[j].from() < edge.to(); j++) {
        if (edges[j].top() <= bottom && edges[j].bottom() >= top) {
          intersect(i, j);
        }
      }
    }
    return !splits.isEmpty();
  }

  private void intersect(int i, int j) {
    Edge first = edges[i];
    Edge second = edges[j];
    long a = second.side(first.from());
    long b = second.side(first.to());
    long c = first.side(second.from());
    long d = first.side(second.to());
    if (Long.signum(a) * Long.signum(b) < 0 && Long.signum(c) * Long.signum(d) < 0) {
      long crossing =
          outerLength(first, second) <= outerLength(second, first)
              ? outerPoint(first, second)
              : outerPoint(second, first);
      hasCrossings = true;
      split(i, crossing);
      split(j, crossing);
    } else {
      splitIfOn(j, first.from(), a);
      splitIfOn(j, first.to(), b);
      splitIfOn(i, second.from(), c);
      splitIfOn(i, second.to(), d);
    }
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
  private static long outerPoint(Edge edge, Edge other) {
    long steps = edge.steps();
    int way = other.leavesOut(edge.from()) ? -1 : 1;
    long start = Math.round(shareBefore(edge, other) * (double) steps);
    for (long step = start; Math.abs(step - start) < LONGEST_WALK; step += way) {
      for (long roundingUp = 0; roundingUp <= 1; roundingUp++) {
        long point = edge.pointAt(step, roundingUp * (steps - 1));
        if (edge.leavesOut(point) && other.leavesOut(point)) {
          return point;
        }
      }
    }
    return edge.pointAt(start, steps / 2);
  }

  private void splitIfOn(int edge, long point, long side) {
    if (side == 0 && point > edges[edge].from() && point < edges[edge].to()) {
      split(edge, point);
    }
  }

  private void split(int edge, long point) {
    if (point != edges[edge].from() && point != edges[edge].to()) {
      splits.add(new Split(edge, edges[edge].progress(point), point));
    }
  }

  /** Leads each edge through every vertex and crossing whose unit square it meets. */
  private void splitAtHotPixels() {
    long[] hot =
        LongStream.concat(
                splits.stream().mapToLong(Split::point),
                Stream.of(edges).flatMapToLong(edge -> LongStream.of(edge.from(), edge.to())))
            .sorted()
            .distinct()
            .toArray();
    splits.clear();
    for (int i = 0; i < edges.length; i++) {
      Edge edge = edges[i];
      int found = Arrays.binarySearch(hot, Edge.point(Edge.x(edge.from()), edge.top()));
      for (int h = found < 0 ? -found - 1 : found;
          h < hot.length && Edge.x(hot[h]) <= Edge.x(edge.to());
          h++) {
        if (meetsPixel(edge, hot[h])) {
          split(i, hot[h]);
        }
      }
    }
  }

  /** A pixel owns the corner with its least x and y, and no other, as rounding does. */
  private static boolean meetsPixel(Edge edge, long centre) {
    long side = 2 * edge.side(centre);
    return Edge.y(centre) >= edge.top()
        && Edge.y(centre) <= edge.bottom()
        && (Math.abs(side) < edge.dx() + Math.abs(edge.dy()) || side == edge.dx() - edge.dy());
  }

  private void applySplits() {
    Collections.sort(splits);
    List<Edge> pieces = new ArrayList<>(edges.length + splits.size());
    int next = 0;
    for (int i = 0; i < edges.length; i++) {
      Edge edge = edges[i];
      long from = edge.from();
      for (; next < splits.size() && splits.get(next).edge() == i; next++) {
        long point = splits.get(next).point();
        if (point != from) {
          pieces.add(Edge.rising(from, point, edge.weight()));
          from = point;
        }
      }
      pieces.add(from == edge.from() ? edge : Edge.rising(from, edge.to(), edge.weight()));
    }
    edges = merged(pieces);
  }
}
