package io.github.sedonagbx.mvt;

import java.util.Arrays;

/**
 * Finds which noded edges have the inside on one side only, and links them as shells and holes run.
 * One sweep from left to right keeps the edges that it cuts in order of y, so that each takes its
 * winding number from the one before. Edges go by their place in the array.
 */
final class Outline {
  private final Edge[] edges;

  /** The winding number on an edge's side of greater y. */
  private final int[] windingAfter;

  private final int[] facing;
  private final int[] next;
  private final int[] startNumbers;
  private int pointCount;

  private final int[] cut;
  private int cutCount;

  /** The outline's edges at the sweep's point, in order round it. */
  private final int[] around;

  private int aroundCount;

  /** Takes the result of {@link Noder#node}. */
  Outline(Edge[] edges) {
    this.edges = edges;
    windingAfter = new int[edges.length];
    facing = new int[edges.length];
    next = new int[edges.length];
    startNumbers = new int[edges.length];
    cut = new int[edges.length];
    around = new int[edges.length];
    long[] ends = new long[edges.length];
    Arrays.setAll(ends, edge -> edges[edge].to());
    Arrays.sort(ends);
    for (int started = 0, ended = 0; ended < ends.length; pointCount++) {
      long point =
          Math.min(ends[ended], started < ends.length ? edges[started].from() : ends[ended]);
      int first = started;
      int endedBefore = ended;
      while (started < ends.length && edges[started].from() == point) {
        started++;
      }
      while (ended < ends.length && ends[ended] == point) {
        ended++;
      }
      pass(point, ended - endedBefore, first, started - first);
      link(point);
    }
  }

  /** Replaces the edges that end at a point with those that start there. */
  private void pass(long point, int ending, int first, int starting) {
    int at = cutBefore(point);
    aroundCount = 0;
    for (int i = at + ending - 1; i >= at; i--) {
      meet(cut[i]);
    }
    if (starting != ending) {
      System.arraycopy(cut, at + ending, cut, at + starting, cutCount - at - ending);
      cutCount += starting - ending;
    }
    for (int edge = first; edge < first + starting; edge++, at++) {
      cut[at] = edge;
      windingAfter[edge] = edges[edge].weight();
      if (at > 0) {
        int before = cut[at - 1];
        windingAfter[edge] += windingAfter[before];
        facing[edge] = has(before) ? before : facing[before];
      }
      meet(edge);
    }
  }

  /** Returns how many of the edges that the sweep cuts have less y than a point on it. */
  private int cutBefore(long point) {
    int low = 0;
    for (int high = cutCount; low < high; ) {
      int middle = (low + high) >>> 1;
      if (edges[cut[middle]].side(point) > 0) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  private void meet(int edge) {
    if (has(edge)) {
      around[aroundCount++] = edge;
    }
  }

  /** Edges arrive and leave by turns. Each that arrives goes on along its own wedge of inside. */
  private void link(long point) {
    for (int before = aroundCount - 1, i = 0; i < aroundCount; before = i++) {
      if (start(around[i]) == point) {
        startNumbers[around[i]] = pointCount;
      } else {
        next[around[i]] = around[before];
      }
    }
  }

  /** Counts the edges that are not on the outline too. */
  int edgeCount() {
    return edges.length;
  }

  int pointCount() {
    return pointCount;
  }

  boolean has(int edge) {
    return rises(edge) || windingAfter[edge] == 0;
  }

  /** Whether the outline runs along an edge from its lesser point, with the inside at greater y. */
  boolean rises(int edge) {
    return windingAfter[edge] == edges[edge].weight();
  }

  long start(int edge) {
    return rises(edge) ? edges[edge].from() : edges[edge].to();
  }

  /** Returns a number for the point where the outline enters an edge. */
  int startNumber(int edge) {
    return startNumbers[edge];
  }

  int next(int edge) {
    return next[edge];
  }

  /** For an edge that does not rise, returns an earlier one that borders the same polygon. */
  int facing(int edge) {
    return facing[edge];
  }
}
