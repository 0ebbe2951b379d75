package io.github.sedonagbx.tin;

import io.github.sedonagbx.error.BadArgumentException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * How far vertices may move before they are triangulated. 0 moves none.
 *
 * @param merge a vertex this near to an earlier one that was kept is merged into it. Breaklines'
 *     vertices come first, then points; each in the order of x, y and z.
 * @param snap a point this near to a breakline moves onto it and takes its height
 */
public record Tolerances(double merge, double snap) {
  public static final Tolerances NONE = new Tolerances(0, 0);

  public Tolerances {
    if (!(merge >= 0 && snap >= 0 && Double.isFinite(merge + snap))) {
      throw new BadArgumentException(
          "merge_tolerance is %s and snap_tolerance %s, but both must be 0 or more.", merge, snap);
    }
  }

  /** Returns the points that are not merged away. */
  Points thin(Points points, Breaklines lines) {
    if (merge == 0) {
      return points;
    }
    NearVertices kept = new NearVertices(merge);
    Breaklines.vertices(lines.segments()).forEachOrdered(kept::add);
    // A point's nearest neighbour is joined to it, so only the ends of short edges need sorting.
    Mesh mesh = Delaunay.of(points, List.of());
    BitSet distinct = new BitSet();
    BitSet crowded = new BitSet();
    if (mesh.size == 0) {
      distinct.set(0, points.count());
      crowded.set(0, points.count());
    }
    for (int edge = 0; edge < mesh.size; edge++) {
      int from = mesh.starts[edge];
      int to = mesh.end(edge);
      if ((from | to) >= 0) {
        distinct.set(from);
        if (Math.abs(mesh.x(from) - mesh.x(to)) <= merge
            && Math.abs(mesh.y(from) - mesh.y(to)) <= merge) {
          crowded.set(from);
        }
      }
    }
    Points thinned = new Points();
    distinct.andNot(crowded);
    distinct.stream()
        .mapToObj(mesh::vertex)
        .filter(vertex -> kept.nearest(vertex) == null)
        .forEachOrdered(thinned::add);
    crowded.stream()
        .mapToObj(mesh::vertex)
        .sorted()
        .forEachOrdered(
            vertex -> {
              if (kept.nearest(vertex) == null) {
                kept.add(vertex);
                thinned.add(vertex);
              }
            });
    return thinned;
  }

  /**
   * Returns the breaklines with the points that snap to them, and adds the rest to {@code free}.
   */
  Breaklines snap(Points points, Breaklines lines, Points free) {
    Map<Segment, List<Vertex>> stops = new HashMap<>();
    for (int i = 0; i < points.count(); i++) {
      Vertex point = points.vertex(i);
      List<Segment> near = lines.passing(snap, point);
      if (near.isEmpty()) {
        free.add(point);
      } else {
        Segment nearest =
            Collections.min(
                near,
                Comparator.<Segment>comparingDouble(line -> line.nearest(point).distance(point))
                    .thenComparing(Comparator.naturalOrder()));
        stops.computeIfAbsent(nearest, key -> new ArrayList<>()).add(nearest.nearest(point));
      }
    }
    return Breaklines.of(lines.through(stops).segments(), 0);
  }
}
