package io.github.sedonagbx.mvt;

import io.github.sedonagbx.bytes.KeySort;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Rising edges, sorted, with none twice and none of weight 0, and the points at which they are to
 * be split.
 */
final class EdgeSet {
  private record Split(long point, @Nullable Split earlier) {}

  private final Edge[] edges;
  private final boolean[] fresh;
  private final @Nullable Split[] splits;
  private boolean hasSplits;

  EdgeSet(List<Edge> rising) {
    this(List.of(), rising);
  }

  /** Sorts the added edges in place, and merges them with those that are in order already. */
  private EdgeSet(List<Edge> kept, List<Edge> added) {
    KeySort.sort(added, Edge::from, Comparator.naturalOrder());
    Edge[] all = new Edge[kept.size() + added.size()];
    fresh = new boolean[all.length];
    int count = 0;
    for (int k = 0, a = 0; k + a < all.length; ) {
      boolean isAdded =
          a < added.size() && (k == kept.size() || added.get(a).compareTo(kept.get(k)) < 0);
      Edge edge = isAdded ? added.get(a++) : kept.get(k++);
      if (count > 0 && all[count - 1].from() == edge.from() && all[count - 1].to() == edge.to()) {
        edge = new Edge(edge.from(), edge.to(), edge.weight() + all[--count].weight());
      }
      if (edge.weight() != 0) {
        fresh[count] = isAdded;
        all[count++] = edge;
      }
    }
    edges = Arrays.copyOf(all, count);
    splits = new Split[count];
  }

  Edge[] edges() {
    return edges;
  }

  /** False for an edge that came whole from the set before. */
  boolean isFresh(int edge) {
    return fresh[edge];
  }

  /** Does nothing if the point is one of the edge's ends. */
  void split(int edge, long point) {
    if (point != edges[edge].from() && point != edges[edge].to()) {
      splits[edge] = new Split(point, splits[edge]);
      hasSplits = true;
    }
  }

  boolean hasSplits() {
    return hasSplits;
  }

  void forgetSplits() {
    Arrays.fill(splits, null);
    hasSplits = false;
  }

  /** Returns each vertex and split once, sorted, as an edge of no length. */
  Edge[] points() {
    LongStream.Builder all = LongStream.builder();
    for (int i = 0; i < edges.length; i++) {
      all.add(edges[i].from()).add(edges[i].to());
      for (Split split = splits[i]; split != null; split = split.earlier) {
        all.add(split.point);
      }
    }
    long[] points = all.build().toArray();
    KeySort.sort(points, 0, points.length, 0);
    return IntStream.range(0, points.length)
        .filter(i -> i == 0 || points[i] != points[i - 1])
        .mapToObj(i -> new Edge(points[i], points[i], 0))
        .toArray(Edge[]::new);
  }

  /** Returns the pieces between the splits. */
  EdgeSet pieces() {
    List<Edge> kept = new ArrayList<>(edges.length);
    List<Edge> pieces = new ArrayList<>();
    List<Split> along = new ArrayList<>();
    for (int i = 0; i < edges.length; i++) {
      Edge edge = edges[i];
      if (splits[i] == null) {
        kept.add(edge);
        continue;
      }
      along.clear();
      for (Split split = splits[i]; split != null; split = split.earlier) {
        along.add(split);
      }
      if (along.size() > 1) {
        along.sort(Comparator.comparingLong(split -> edge.progress(split.point)));
      }
      long from = edge.from();
      for (Split split : along) {
        if (split.point != from) {
          pieces.add(Edge.rising(from, split.point, edge.weight()));
          from = split.point;
        }
      }
      pieces.add(Edge.rising(from, edge.to(), edge.weight()));
    }
    return new EdgeSet(kept, pieces);
  }
}
