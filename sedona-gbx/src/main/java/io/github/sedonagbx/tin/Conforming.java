package io.github.sedonagbx.tin;

import io.github.sedonagbx.error.BadDataException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How breaklines are split until all their pieces are Delaunay edges. New vertices lie on the line.
 */
public enum Conforming {
  /**
   * As far from the nearer end as the vertex that is in the way. Lines that leave one corner, or
   * run side by side, are then split in step, and do not go on splitting each other.
   */
  NONENCROACHING,

  /** In the middle. A piece that is still in the way after ten halvings is split the other way. */
  MIDPOINT;

  private static final int HALVINGS = 10;
  private static final int MAX_ROUNDS = 200;
  private static final int MOST_SPLITS = 500_000;
  private static final int ROUNDING_ULPS = 64;

  /**
   * Splits in rounds. Only the first and the last need all the points: those between have just the
   * ones beside the breaklines.
   */
  Mesh triangulate(Points points, Breaklines noded) {
    Breaklines lines = noded;
    long room = MOST_SPLITS + 4L * (points.count() + (long) lines.segments().size());
    Points beside = null;
    for (int round = 0; round < MAX_ROUNDS && lines.segments().size() < room; ) {
      Mesh mesh = Delaunay.of(beside == null ? points : beside, lines.segments());
      Breaklines pieces = splitOnce(mesh, lines, round);
      if (pieces != null) {
        beside = beside == null ? pointsBeside(mesh, lines) : beside;
        lines = pieces;
        round++;
      } else if (beside != null) {
        beside = null;
      } else {
        return mesh;
      }
    }
    throw new BadDataException(
        "the breaklines do not conform after %,d splits. Use the 'constrained' mode, or larger"
            + " tolerances.",
        lines.segments().size() - noded.segments().size());
  }

  /** Returns the lines with each piece that is not Delaunay split, or null if there is none. */
  private @Nullable Breaklines splitOnce(Mesh mesh, Breaklines lines, int round) {
    List<Segment> pieces = new ArrayList<>();
    boolean conforms = true;
    for (int edge : mesh.fixedEdges()) {
      Segment piece = Segment.between(mesh.vertex(mesh.starts[edge]), mesh.vertex(mesh.end(edge)));
      Vertex obstacle = obstacle(mesh, edge);
      conforms &= obstacle == null;
      piece
          .through(obstacle == null ? List.of() : List.of(split(piece, obstacle, round)))
          .forEach(pieces::add);
    }
    lines.segments().stream().filter(segment -> segment.a().isAt(segment.b())).forEach(pieces::add);
    return conforms ? null : Breaklines.of(pieces, 0).noded();
  }

  /** Returns the corners of the triangles that a new vertex on a breakline could replace. */
  private static Points pointsBeside(Mesh mesh, Breaklines lines) {
    Deque<Integer> waiting = new ArrayDeque<>();
    for (int edge : mesh.fixedEdges()) {
      Collections.addAll(waiting, edge / 3, mesh.twins[edge] / 3);
    }
    BitSet seen = new BitSet();
    BitSet corners = new BitSet();
    while (!waiting.isEmpty()) {
      int triangle = waiting.pop();
      if (!seen.get(triangle)
          && !mesh.isGhost(triangle)
          && meets(mesh.circleAround(triangle), lines)) {
        for (int edge = 3 * triangle; edge < 3 * triangle + 3; edge++) {
          corners.set(mesh.starts[edge]);
          waiting.push(mesh.twins[edge] / 3);
        }
      }
      seen.set(triangle);
    }
    return mesh.points(corners);
  }

  private static boolean meets(Mesh.Circle circle, Breaklines lines) {
    return Double.isInfinite(circle.radius())
        || !lines.passing(circle.radius(), new Vertex(circle.x(), circle.y(), 0)).isEmpty();
  }

  /** Returns the apex that sees an edge under the wider angle, or null if the edge is Delaunay. */
  private static @Nullable Vertex obstacle(Mesh mesh, int edge) {
    int left = mesh.apex(edge);
    int right = mesh.apex(mesh.twins[edge]);
    if ((left | right) < 0 || mesh.inCircle(mesh.starts[edge], mesh.end(edge), left, right) <= 0) {
      return null;
    }
    Segment piece = mesh.segment(edge);
    return Collections.min(
        List.of(mesh.vertex(left), mesh.vertex(right)),
        Comparator.<Vertex>comparingDouble(apex -> cosine(piece, apex))
            .thenComparing(Comparator.naturalOrder()));
  }

  private static double cosine(Segment piece, Vertex apex) {
    Vertex a = piece.a();
    Vertex b = piece.b();
    return ((a.x() - apex.x()) * (b.x() - apex.x()) + (a.y() - apex.y()) * (b.y() - apex.y()))
        / (a.distance(apex) * b.distance(apex));
  }

  private Vertex split(Segment piece, Vertex obstacle, int round) {
    Vertex a = piece.a();
    Vertex b = piece.b();
    double size = Math.abs(a.x()) + Math.abs(a.y()) + Math.abs(b.x()) + Math.abs(b.y());
    if (piece.nearest(obstacle).distance(obstacle) <= ROUNDING_ULPS * Math.ulp(size)) {
      return obstacle; // It is on the line, but for rounding.
    } else if (this == MIDPOINT && round < HALVINGS) {
      return piece.at(0.5);
    }
    double fromA = a.distance(obstacle) / a.distance(b);
    double fromB = b.distance(obstacle) / a.distance(b);
    return piece.at(fromA <= fromB ? fromA : 1 - fromB);
  }
}
