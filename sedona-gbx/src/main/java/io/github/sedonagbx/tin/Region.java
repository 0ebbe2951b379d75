package io.github.sedonagbx.tin;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.locationtech.jts.geom.Envelope;

/**
 * The part of a divided triangulation that one box holds.
 *
 * <p>A triangle whose circumcircle lies inside the box is a triangle of the whole: nothing unseen
 * can be in that circle. Such triangles are <b>settled</b>. The others, along the box's sides,
 * across lakes and on the hull, hand their corners on as the <b>remainder</b>, to be triangulated
 * with those of neighbouring boxes in a box that holds them all. The last box is the whole plane,
 * and settles everything.
 *
 * <p>The remainder includes the frontier of the settled ground. Those edges are forced, and a flood
 * from them finds the triangles that merely span that ground, which are dropped.
 */
public final class Region {
  /**
   * What is left to triangulate.
   *
   * @param segments at least the breaklines that reach the box's unsettled ground
   * @param frontier edges with settled ground on their left
   */
  public record Remainder(Points points, List<Segment> segments, List<Segment> frontier) {
    public static Remainder empty() {
      return new Remainder(new Points(), new ArrayList<>(), new ArrayList<>());
    }

    public double[][] pack() {
      return new double[][] {points.toArray(), Segment.pack(segments), Segment.pack(frontier)};
    }

    public void addPacked(double[][] packed) {
      points.addAll(new Points(packed[0]));
      segments.addAll(Segment.unpack(packed[1]));
      frontier.addAll(Segment.unpack(packed[2]));
    }
  }

  private final Remainder input;
  private final Mesh mesh;
  private final BitSet settledBefore = new BitSet();
  private final BitSet settledHere = new BitSet();

  /** Triangulates all that is left in a box, whose sides may be at infinity. */
  public Region(Remainder input, Envelope box) {
    this.input = input;
    this.mesh =
        Delaunay.of(
            input.points(),
            Stream.concat(input.segments().stream(), input.frontier().stream()).toList());
    flood(new HashSet<>(input.frontier()));
    boolean isPlane =
        Stream.of(box.getMinX(), box.getMinY(), box.getMaxX(), box.getMaxY())
            .allMatch(side -> side.isInfinite());
    for (int triangle = 0; triangle < mesh.size / 3; triangle++) {
      if (!mesh.isGhost(triangle)
          && !settledBefore.get(triangle)
          && (isPlane || circleIsInside(triangle, box))) {
        settledHere.set(triangle);
      }
    }
  }

  private void flood(Set<Segment> frontier) {
    BitSet walls = new BitSet();
    Deque<Integer> waiting = new ArrayDeque<>();
    for (int edge = 0; !frontier.isEmpty() && edge < mesh.size; edge++) {
      if ((mesh.starts[edge] | mesh.end(edge)) >= 0 && frontier.contains(mesh.segment(edge))) {
        walls.set(edge);
        waiting.push(edge / 3);
      }
    }
    while (!waiting.isEmpty()) {
      int triangle = waiting.pop();
      for (int edge = 3 * triangle;
          !settledBefore.get(triangle) && edge < 3 * triangle + 3;
          edge++) {
        if (!walls.get(edge)) {
          waiting.push(mesh.twins[edge] / 3);
        }
      }
      settledBefore.set(triangle);
    }
  }

  /** May say no when rounding leaves a doubt, which only hands the triangle on. */
  private boolean circleIsInside(int triangle, Envelope box) {
    Mesh.Circle circle = mesh.circleAround(triangle);
    return circle.x() - circle.radius() > box.getMinX()
        && circle.x() + circle.radius() < box.getMaxX()
        && circle.y() - circle.radius() > box.getMinY()
        && circle.y() + circle.radius() < box.getMaxY();
  }

  /** Returns the triangles that this box is the first to settle. */
  public Triangles settled() {
    return new Triangles(mesh, settledHere);
  }

  public Remainder remainder() {
    if (mesh.size == 0) {
      return input;
    }
    Remainder rest = Remainder.empty();
    BitSet corners = new BitSet();
    for (int edge = 0; edge < mesh.size; edge++) {
      int twin = mesh.twins[edge];
      if (!isSettled(edge) && (mesh.starts[edge] | mesh.end(edge)) >= 0) {
        corners.set(mesh.starts[edge]);
        corners.set(mesh.end(edge));
        if (isSettled(twin)) {
          rest.frontier().add(mesh.segment(twin));
        } else if (edge < twin && mesh.isFixed(edge)) {
          rest.segments().add(mesh.segment(edge));
        }
      }
    }
    rest.points().addAll(mesh.points(corners));
    return rest;
  }

  private boolean isSettled(int edge) {
    return settledHere.get(edge / 3) || settledBefore.get(edge / 3);
  }
}
