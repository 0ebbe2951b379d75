package io.github.sedonagbx.mvt;

import io.github.sedonagbx.geometry.Shape;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Makes any rings on the integer grid into valid polygons that cover what the rings wind round.
 * Both lobes of a bow tie stay, overlapping shells become one, and holes stay holes. One instance
 * serves one thread.
 */
public final class PolygonRepair {
  private @Nullable PolygonCheck check;
  private final Paths loops = new Paths();
  private final Paths repaired = new Paths();

  /**
   * Returns points, lines and valid polygons as they are. A repair is good until the next call, and
   * is empty if the rings enclose nothing.
   */
  public Paths valid(Paths paths) {
    if (paths.dimension() != Shape.POLYGONS || paths.isEmpty()) {
      return paths;
    }
    check =
        check == null
            ? new PolygonCheck()
            : check; // Its tables cost more to make than a point to encode.
    if (check.isPlainlyValid(paths)) {
      return paths;
    }
    Outline outline = new Outline(Noder.node(edges(paths)));
    int[] ringOf = traceLoops(outline);
    return loops.pathCount() <= 1 ? loops : withHolesAfterShells(outline, ringOf);
  }

  private static List<Edge> edges(Paths rings) {
    List<Edge> edges = new ArrayList<>(rings.vertexCount());
    for (int ring = 0; ring < rings.pathCount(); ring++) {
      for (int a = rings.end(ring) - 1, b = rings.start(ring); b < rings.end(ring); a = b++) {
        edges.add(
            Edge.rising(Edge.point(rings.x(a), rings.y(a)), Edge.point(rings.x(b), rings.y(b)), 1));
      }
    }
    return edges;
  }

  /**
   * Walks round each face, cutting off a ring whenever the walk returns to one of its points.
   * Returns the ring of each edge.
   */
  private int[] traceLoops(Outline outline) {
    loops.reset(Shape.POLYGONS);
    int[] ringOf = new int[outline.edgeCount()];
    Arrays.fill(ringOf, -1);
    int[] walk = new int[outline.edgeCount()];
    int[] stepsTo = new int[outline.pointCount()]; // By point: its place in the walk, from 1.
    for (int first = 0; first < ringOf.length; first++) {
      int length = 0;
      for (int edge = first; outline.has(edge) && ringOf[edge] < 0; edge = outline.next(edge)) {
        walk[length++] = edge;
        stepsTo[outline.startNumber(edge)] = length;
        int loopStart = stepsTo[outline.startNumber(outline.next(edge))] - 1;
        if (loopStart >= 0) {
          for (int i = loopStart; i < length; i++) {
            loops.add(Edge.x(outline.start(walk[i])), Edge.y(outline.start(walk[i])));
            ringOf[walk[i]] = loops.pathCount();
            stepsTo[outline.startNumber(walk[i])] = 0;
          }
          loops.endPath();
          length = loopStart;
        }
      }
    }
    return ringOf;
  }

  /** A hole's first edge looks across its polygon at the shell, or at an earlier hole. */
  private Paths withHolesAfterShells(Outline outline, int[] ringOf) {
    long[] order = new long[loops.pathCount()]; // The shell, then 0 for itself or the hole + 1.
    Arrays.fill(order, -1);
    for (int edge = 0; edge < ringOf.length; edge++) {
      int ring = ringOf[edge];
      if (ring >= 0 && order[ring] < 0) {
        order[ring] =
            outline.rises(edge)
                ? (long) ring << 32
                : order[ringOf[outline.facing(edge)]] >> 32 << 32 | (ring + 1);
      }
    }
    Arrays.sort(order);
    repaired.reset(Shape.POLYGONS);
    for (long place : order) {
      repaired.addPath(loops, (int) place == 0 ? (int) (place >> 32) : (int) place - 1);
    }
    return repaired;
  }
}
