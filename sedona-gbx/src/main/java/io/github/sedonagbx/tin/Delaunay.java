package io.github.sedonagbx.tin;

import java.util.BitSet;
import java.util.List;

/**
 * Builds the constrained Delaunay triangulation: points one by one in {@link SpatialOrder}, and
 * then the segments. It allocates 92 bytes a point, and 4 more if there are segments.
 *
 * <p>Of vertices at one position a segment's wins, and then the lowest.
 */
final class Delaunay {
  private final Mesh mesh;
  private final long[] order;
  private final int firstEnd;
  private final BitSet isEnd = new BitSet();

  /** The vertex of each end of each segment. */
  private final int[] ends;

  private final Cavity cavity;
  private int recent;

  private Delaunay(Points points, int firstEnd) {
    this.firstEnd = firstEnd;
    order = SpatialOrder.of(points);
    mesh = new Mesh(order.length);
    cavity = new Cavity(mesh);
    ends = new int[order.length - firstEnd];
    for (int vertex = 0; vertex < order.length; vertex++) {
      int point = SpatialOrder.index(order[vertex]);
      mesh.xy[2 * vertex] = points.x(point);
      mesh.xy[2 * vertex + 1] = points.y(point);
      mesh.z[vertex] = points.z(point);
      if (point >= firstEnd) {
        ends[point - firstEnd] = vertex;
        isEnd.set(vertex);
      }
    }
  }

  /** Triangulates points and segments. The segments may touch and overlap, but not cross. */
  static Mesh of(Points points, List<Segment> segments) {
    int count = points.count();
    for (Segment segment : segments) {
      points.add(segment.a());
      points.add(segment.b());
    }
    Delaunay builder = new Delaunay(points, count);
    points.truncate(count);
    builder.insertAll();
    if (!segments.isEmpty() && builder.mesh.size > 0) {
      Constraints constraints = new Constraints(builder.mesh);
      for (int end = 0; end < builder.ends.length; end += 2) {
        constraints.force(builder.ends[end], builder.ends[end + 1]);
      }
    }
    return builder.mesh;
  }

  private void insertAll() {
    int count = order.length;
    int second = 1;
    while (second < count && mesh.coincide(0, second)) {
      second++;
    }
    int third = second + 1;
    while (third < count && mesh.orientation(0, second, third) == 0) {
      third++;
    }
    if (third >= count) {
      return;
    }
    // Two ghosts back to back along the first edge, of which the third point splits one.
    mesh.setTriangle(0, Mesh.GHOST, 0, second);
    mesh.setTriangle(3, Mesh.GHOST, second, 0);
    mesh.link(0, 5);
    mesh.link(1, 4);
    mesh.link(2, 3);
    mesh.size = 6;
    cavity.insert(third, mesh.orientation(0, second, third) > 0 ? 0 : 3);
    for (int vertex = 1; vertex < count; vertex++) {
      if (vertex != second && vertex != third) {
        insert(vertex);
      }
    }
  }

  private void insert(int p) {
    int triangle = locate(p);
    for (int edge = triangle; edge < triangle + 3; edge++) {
      int corner = mesh.starts[edge];
      if (corner != Mesh.GHOST && mesh.coincide(corner, p)) {
        merge(p, corner);
        return;
      }
    }
    cavity.insert(p, triangle);
    recent = triangle;
  }

  private void merge(int repeat, int kept) {
    if (isEnd.get(repeat) == isEnd.get(kept)) {
      mesh.z[kept] = Math.min(mesh.z[kept], mesh.z[repeat]);
    } else if (isEnd.get(repeat)) {
      mesh.z[kept] = mesh.z[repeat];
      isEnd.set(kept);
    }
    int point = SpatialOrder.index(order[repeat]);
    if (point >= firstEnd) {
      ends[point - firstEnd] = kept;
    }
  }

  /**
   * Walks to the triangle that holds a point, or to a ghost that faces it, and returns its first
   * edge.
   */
  private int locate(int p) {
    int[] starts = mesh.starts;
    int edge = recent;
    if (mesh.isGhost(edge / 3)) {
      while (mesh.apex(edge) != Mesh.GHOST) {
        edge = Mesh.next(edge);
      }
      edge = mesh.twins[edge];
    }
    int a = starts[edge];
    int b = mesh.end(edge);
    if (mesh.orientation(a, b, p) < 0) {
      edge = mesh.twins[edge];
      b = a;
      a = starts[edge];
    }
    while (true) { // The point is never behind the edge from a to b.
      int c = mesh.apex(edge);
      if (c == Mesh.GHOST) {
        return Mesh.firstOf(edge);
      } else if (mesh.orientation(b, c, p) < 0) {
        edge = mesh.twins[Mesh.next(edge)];
        a = c;
      } else if (mesh.orientation(c, a, p) < 0) {
        edge = mesh.twins[Mesh.previous(edge)];
        b = c;
      } else {
        return Mesh.firstOf(edge);
      }
    }
  }
}
