package io.github.sedonagbx.mvt;

import java.util.Arrays;

/**
 * Finds what is near each edge of a set. The plane is cut into level strips a little taller than
 * the mean edge, and each strip is swept from left to right.
 */
final class Strips {
  private static final int LEAST_EDGES_PER_STRIP = 32;

  interface PairVisitor {
    /** Returns whether to go on. */
    boolean visit(int first, int second);
  }

  interface PixelVisitor {
    void visit(int edge, long pixel);
  }

  private final EdgeSet set;
  private final Edge[] edges;
  private final int top;
  private final int shift;
  private final int count;

  Strips(EdgeSet set) {
    this.set = set;
    edges = set.edges();
    int least = edges.length == 0 ? 0 : edges[0].top();
    int greatest = least;
    long heights = 0;
    for (Edge edge : edges) {
      least = Math.min(least, edge.top());
      greatest = Math.max(greatest, edge.bottom());
      heights += Math.abs(edge.dy());
    }
    long height = Math.max(heights, (long) LEAST_EDGES_PER_STRIP * (greatest - least));
    top = least;
    shift = Math.min(30, Long.SIZE - Long.numberOfLeadingZeros(height / (edges.length + 1)));
    count = stripOf(greatest) + 1;
  }

  private int stripOf(int y) {
    return (y - top) >> shift;
  }

  /** Returns, for each strip, the places of the edges that reach into it, in rising order. */
  private int[][] deal(Edge[] some) {
    int[] sizes = new int[count];
    for (Edge edge : some) {
      for (int strip = stripOf(edge.top()); strip <= stripOf(edge.bottom()); strip++) {
        sizes[strip]++;
      }
    }
    int[][] places = new int[count][];
    Arrays.setAll(places, strip -> new int[sizes[strip]]);
    for (int i = some.length - 1; i >= 0; i--) {
      for (int strip = stripOf(some[i].top()); strip <= stripOf(some[i].bottom()); strip++) {
        places[strip][--sizes[strip]] = i;
      }
    }
    return places;
  }

  /**
   * Visits once each pair that may meet, unless neither is fresh. Returns false if it was stopped.
   */
  boolean forNearPairs(PairVisitor visitor) {
    int[][] dealt = deal(edges);
    for (int strip = 0; strip < count; strip++) {
      if (!sweep(strip, dealt[strip], visitor)) {
        return false;
      }
    }
    return true;
  }

  private boolean sweep(int strip, int[] places, PairVisitor visitor) {
    int[] nextFresh = new int[places.length];
    long[] ends = new long[2 * places.length];
    for (int i = places.length - 1, fresh = places.length; i >= 0; i--) {
      nextFresh[i] = fresh;
      fresh = set.isFresh(places[i]) ? i : fresh;
      ends[2 * i] = edges[places[i]].from();
      ends[2 * i + 1] = edges[places[i]].to();
    }
    for (int i = 0; i < places.length; i++) {
      Edge edge = edges[places[i]];
      boolean fresh = set.isFresh(places[i]);
      for (int j = fresh ? i + 1 : nextFresh[i];
          j < places.length && ends[2 * j] < edge.to();
          j = fresh ? j + 1 : nextFresh[j]) {
        // A pair is visited in the first strip that holds both.
        if (edge.lineMeets(ends[2 * j], ends[2 * j + 1])
            && stripOf(Math.max(edge.top(), edges[places[j]].top())) == strip
            && !visitor.visit(places[i], places[j])) {
          return false;
        }
      }
    }
    return true;
  }

  /** Visits each edge with the pixels of the set's vertices and splits that it meets. */
  void forPixelsMet(PixelVisitor visitor) {
    Edge[] centres = set.points();
    int[][] dealt = deal(edges);
    int[][] dealtCentres = deal(centres);
    for (int strip = 0; strip < count; strip++) {
      long[] pixels =
          Arrays.stream(dealtCentres[strip]).mapToLong(i -> centres[i].from()).toArray();
      int first = 0;
      for (int place : dealt[strip]) {
        Edge edge = edges[place];
        while (first < pixels.length && Edge.x(pixels[first]) < Edge.x(edge.from())) {
          first++;
        }
        for (int p = first; p < pixels.length && Edge.x(pixels[p]) <= Edge.x(edge.to()); p++) {
          if (edge.meetsPixel(pixels[p])) {
            visitor.visit(place, pixels[p]);
          }
        }
      }
    }
  }
}
