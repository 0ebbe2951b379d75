package io.github.sedonagbx.mvt;

import io.github.sedonagbx.geometry.Shape;
import java.math.BigInteger;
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
    traceLoops(outline(Noder.node(edges(paths))));
    return loops.pathCount() <= 1 ? loops : withHolesAfterShells();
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

  /** Returns, sorted, the edges with the inside on one side only, each run as a shell would. */
  private static Edge[] outline(Edge[] edges) {
    List<Edge> outline = new ArrayList<>(edges.length);
    Edge[] active = new Edge[edges.length];
    int activeCount = 0;
    int entered = 0;
    for (Edge edge : edges) {
      for (; entered < edges.length && edges[entered].from() == edge.from(); entered++) {
        active[activeCount++] = edges[entered];
      }
      int winding = 0; // On the edge's outer side: the sum of the edges that the sweep has there.
      for (int i = activeCount - 1; i >= 0; i--) {
        Edge other = active[i];
        if (other.to() <= edge.from()) {
          active[i] = active[--activeCount];
        } else if (other.side(other.from() == edge.from() ? edge.to() : edge.from()) > 0) {
          winding += other.weight();
        }
      }
      if (winding == 0) {
        outline.add(edge);
      } else if (winding + edge.weight() == 0) {
        outline.add(new Edge(edge.to(), edge.from(), 1));
      }
    }
    Edge[] sorted = outline.toArray(new Edge[0]);
    Arrays.sort(sorted);
    return sorted;
  }

  /** Walks round each face, cutting off a ring whenever the walk returns to one of its points. */
  private void traceLoops(Edge[] outline) {
    loops.reset(Shape.POLYGONS);
    long[] starts = new long[outline.length];
    Arrays.setAll(starts, i -> outline[i].from());
    boolean[] walked = new boolean[outline.length];
    int[] walk = new int[outline.length]; // Each point goes by its first edge in the outline.
    int[] stepsTo = new int[outline.length]; // By point: its place in the walk, counted from 1.
    for (int first = 0; first < outline.length; first++) {
      if (walked[first]) {
        continue;
      }
      int length = 1;
      walk[0] = firstFrom(starts, starts[first]);
      stepsTo[walk[0]] = 1;
      for (int edge = first; !walked[edge]; ) {
        walked[edge] = true;
        int point = firstFrom(starts, outline[edge].to());
        if (stepsTo[point] == 0) {
          walk[length++] = point;
        } else {
          int loopStart = stepsTo[point] - 1;
          for (int i = loopStart; i < length; i++) {
            loops.add(Edge.x(starts[walk[i]]), Edge.y(starts[walk[i]]));
            stepsTo[walk[i]] = 0;
          }
          loops.endPath();
          length = loopStart + 1;
        }
        stepsTo[point] = length;
        edge = sharpestTurn(outline, outline[edge], point);
      }
      stepsTo[walk[0]] = 0;
    }
  }

  private static int firstFrom(long[] starts, long point) {
    int found = Arrays.binarySearch(starts, point);
    while (found > 0 && starts[found - 1] == point) {
      found--;
    }
    return found;
  }

  /** Of the edges that leave a point, returns the one that turns furthest towards the inside. */
  private static int sharpestTurn(Edge[] outline, Edge arriving, int firstLeaving) {
    int best = firstLeaving;
    for (int i = best + 1; i < outline.length && outline[i].from() == arriving.to(); i++) {
      int bySide =
          Long.signum(arriving.side(outline[i].to()))
              - Long.signum(arriving.side(outline[best].to()));
      if (bySide > 0 || (bySide == 0 && outline[best].side(outline[i].to()) > 0)) {
        best = i;
      }
    }
    return best;
  }

  private Paths withHolesAfterShells() {
    int count = loops.pathCount();
    long[] areas = new long[count];
    Arrays.setAll(areas, loops::doubledArea);
    int[] boxes = loops.boxes();
    long[] order = new long[count];
    for (int ring = 0; ring < count; ring++) {
      order[ring] =
          areas[ring] > 0
              ? (long) ring << 32
              : (long) shellAround(ring, areas, boxes) << 32 | (ring + 1);
    }
    Arrays.sort(order);
    repaired.reset(Shape.POLYGONS);
    for (long place : order) {
      repaired.addPath(loops, (int) place == 0 ? (int) (place >> 32) : (int) place - 1);
    }
    return repaired;
  }

  /** Returns the smallest shell that holds a hole. */
  private int shellAround(int hole, long[] areas, int[] boxes) {
    // Rings touch only at grid points, so test a point of the hole that lies between two of them.
    int a = loops.start(hole);
    int dx = loops.x(a + 1) - loops.x(a);
    int dy = loops.y(a + 1) - loops.y(a);
    int steps = BigInteger.valueOf(dx).gcd(BigInteger.valueOf(dy)).intValue();
    long doubledX = 2L * loops.x(a) + dx / steps;
    long doubledY = 2L * loops.y(a) + dy / steps;
    int best = -1;
    for (int shell = 0; shell < areas.length; shell++) {
      if (areas[shell] > 0
          && (best < 0 || areas[shell] < areas[best])
          && Paths.boxHolds(boxes, shell, hole)
          && loops.encloses(shell, doubledX, doubledY)) {
        best = shell;
      }
    }
    return best;
  }
}
