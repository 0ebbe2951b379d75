package io.github.sedonagbx.geometry;

import java.util.ArrayList;
import java.util.List;
import org.locationtech.jts.geom.CoordinateSequence;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.LinearRing;
import org.locationtech.jts.geom.Polygon;

/**
 * Proves polygons valid in one exact sweep (Shamos and Hoey, 1976): no ring touches itself or
 * another, and each lies where it should. Rings that touch at a point may be valid too, but are not
 * proved so. JTS compares all edges whose boxes meet, which is quadratic for long close spikes.
 *
 * <p>The edges that the sweep cuts are kept in order of y. Neighbours among them cannot have met if
 * each vertex, in its turn, lies strictly between the edges beside its own.
 */
final class ValiditySweep {
  private static final class Ring {
    final int polygon;
    final boolean hole;
    boolean placed;

    Ring(int polygon, boolean hole) {
      this.polygon = polygon;
      this.hole = hole;
    }
  }

  private static final class Vertex implements Comparable<Vertex> {
    final double x;
    final double y;
    final Ring ring;
    Vertex previous = this;
    Vertex next = this;
    boolean passed;

    Vertex(double x, double y, Ring ring) {
      this.x = x;
      this.y = y;
      this.ring = ring;
    }

    @Override
    public int compareTo(Vertex other) {
      return x != other.x ? (x < other.x ? -1 : 1) : y < other.y ? -1 : y > other.y ? 1 : 0;
    }
  }

  private record Edge(Vertex left, Vertex right) {
    @SuppressWarnings("ReferenceEquality")
    boolean endsAt(Vertex vertex) {
      return right == vertex;
    }

    /** Positive if the vertex has greater y. */
    int side(Vertex vertex) {
      return endsAt(vertex)
          ? 0
          : Predicates.orientation(left.x, left.y, right.x, right.y, vertex.x, vertex.y);
    }
  }

  private final List<Vertex> vertices;
  private final List<Edge> cut = new ArrayList<>();

  private ValiditySweep(int vertexCount) {
    vertices = new ArrayList<>(vertexCount);
  }

  /** Takes a polygon or a multi-polygon. */
  static boolean proves(Geometry polygons) {
    ValiditySweep sweep = new ValiditySweep(polygons.getNumPoints());
    for (int i = 0; i < polygons.getNumGeometries(); i++) {
      Polygon polygon = (Polygon) polygons.getGeometryN(i);
      for (int hole = -1; hole < polygon.getNumInteriorRing(); hole++) {
        LinearRing ring = hole < 0 ? polygon.getExteriorRing() : polygon.getInteriorRingN(hole);
        if (!sweep.add(ring, new Ring(i, hole >= 0))) {
          return false;
        }
      }
    }
    return sweep.run();
  }

  private boolean add(LinearRing line, Ring ring) {
    CoordinateSequence points = line.getCoordinateSequence();
    int first = vertices.size();
    for (int i = 1; i < points.size(); i++) {
      double x = points.getX(i);
      double y = points.getY(i);
      if (!Double.isFinite(x + y)) {
        return false;
      } else if (x != points.getX(i - 1) || y != points.getY(i - 1)) {
        vertices.add(new Vertex(x, y, ring));
      }
    }
    for (int a = vertices.size() - 1, b = first; b < vertices.size(); a = b++) {
      vertices.get(a).next = vertices.get(b);
      vertices.get(b).previous = vertices.get(a);
    }
    return vertices.size() - first >= 3;
  }

  private boolean run() {
    vertices.sort(null);
    for (int i = 0; i < vertices.size(); i++) {
      Vertex vertex = vertices.get(i);
      if ((i > 0 && vertex.compareTo(vertices.get(i - 1)) == 0) || !pass(vertex)) {
        return false;
      }
      vertex.passed = true;
    }
    return true;
  }

  private boolean pass(Vertex vertex) {
    int at = cutBelow(vertex);
    int ending = (vertex.previous.passed ? 1 : 0) + (vertex.next.passed ? 1 : 0);
    for (int i = at; i < at + ending; i++) {
      if (i == cut.size() || !cut.get(i).endsAt(vertex)) {
        return false;
      }
    }
    if (at + ending < cut.size() && cut.get(at + ending).side(vertex) >= 0) {
      return false;
    } else if (ending == 0) {
      return isInPlace(vertex.ring, at) && startPair(vertex, at);
    } else if (ending == 1) {
      cut.set(at, new Edge(vertex, vertex.next.passed ? vertex.previous : vertex.next));
    } else {
      cut.subList(at, at + 2).clear();
    }
    return true;
  }

  private int cutBelow(Vertex vertex) {
    int low = 0;
    for (int high = cut.size(); low < high; ) {
      int middle = (low + high) >>> 1;
      if (cut.get(middle).side(vertex) > 0) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  /** A shell must start outside every polygon, and a hole inside its own. */
  private boolean isInPlace(Ring ring, int edgesBelow) {
    if (ring.placed) {
      return true;
    }
    ring.placed = true;
    return edgesBelow % 2 == 0
        ? !ring.hole
        : ring.hole && cut.get(edgesBelow - 1).left.ring.polygon == ring.polygon;
  }

  private boolean startPair(Vertex vertex, int at) {
    Edge forward = new Edge(vertex, vertex.next);
    int side = forward.side(vertex.previous);
    cut.add(at, forward);
    cut.add(side > 0 ? at + 1 : at, new Edge(vertex, vertex.previous));
    return side != 0;
  }
}
