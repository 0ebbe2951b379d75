package io.github.sedonagbx.grid.join;

import io.github.sedonagbx.geometry.Predicates;
import io.github.sedonagbx.geometry.Shape;
import io.github.sedonagbx.geometry.Shapes;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Geometry;

/**
 * All that is needed to place the points of one closed box against a geometry: the edges that touch
 * the box, and a base winding number that stands in for the rest.
 *
 * <p>A point's winding number is the signed count of edges that cross a ray going east from it. The
 * edges left out do not touch the box, so their share changes only at the heights where they hand
 * over to a kept edge, east of the box. Hanging a line south from each such vertex makes up for
 * that:
 *
 * <pre>
 *   +-------+   . b
 *   |   p --|--/-|--&gt;     kept: a to b, and the line that hangs from b
 *   +-------/    |
 *        a .     v
 * </pre>
 */
final class EdgePatch {
  /** A geometry's vertices. Edge v runs from vertex v to v + 1; those of rings come first. */
  record Edges(double[] xy, int firstLine) {}

  final Edges source;
  final Envelope box;
  final int[] edges;
  final int count;
  final int base;

  private EdgePatch(Edges source, Envelope box, int[] edges, int count, int base) {
    this.source = source;
    this.box = box;
    this.edges = edges;
    this.count = count;
    this.base = base;
  }

  /** Returns the patch of a whole geometry. A point is an edge of no length. */
  static EdgePatch of(Geometry geometry) {
    Shape all = new Shape().reset(Shape.POINTS);
    int[] edges = new int[geometry.getNumPoints()];
    int count = 0;
    int firstLine = 0;
    for (int dimension = geometry.getDimension(); dimension >= Shape.POINTS; dimension--) {
      Shape shape = Shapes.of(geometry, dimension);
      shape.orient();
      for (int path = 0; path < shape.pathCount(); path++) {
        for (int v = shape.start(path); v < shape.end(path); v++) {
          boolean last = v + 1 == shape.end(path);
          if (!last || dimension != Shape.LINES) {
            edges[count++] = all.vertexCount();
          }
          all.add(shape.x(v), shape.y(v));
          if (dimension == Shape.POINTS || (last && dimension == Shape.POLYGONS)) {
            int closing = dimension == Shape.POINTS ? v : shape.start(path);
            all.add(shape.x(closing), shape.y(closing));
          }
        }
      }
      firstLine = dimension == Shape.POLYGONS ? all.vertexCount() : firstLine;
    }
    return new EdgePatch(new Edges(all.coordinates(), firstLine), all.envelope(), edges, count, 0);
  }

  /** Whether the box holds no point of the geometry. */
  boolean isEmpty() {
    return count == 0 && base == 0;
  }

  /** Returns the patch of the part of this box that lies in another, which may be unbounded. */
  EdgePatch within(Envelope bounds) {
    Envelope part = box.intersection(bounds);
    if (count == 0 || part.isNull()) {
      return new EdgePatch(source, part, edges, 0, part.isNull() ? 0 : base);
    }
    double[] xy = source.xy();
    double x = part.getMaxX();
    double y = part.getMinY();
    int[] kept = new int[count];
    int keptCount = 0;
    int winding = base; // The two patches must agree at (x, y).
    for (int i = 0; i < count; i++) {
      int edge = edges[i];
      double ax = xy[2 * edge];
      double ay = xy[2 * edge + 1];
      double bx = xy[2 * edge + 2];
      double by = xy[2 * edge + 3];
      boolean keep = touches(part, ax, ay, bx, by);
      if (keep) {
        kept[keptCount++] = edge;
      }
      if (edge < source.firstLine()) {
        winding += hanging(box.getMaxX(), y, ax, ay, bx, by);
        if (keep) {
          winding -= hanging(x, y, ax, ay, bx, by);
        } else if ((ay > y) != (by > y)) {
          winding += crossing(Predicates.orientation(ax, ay, bx, by, x, y), by > y);
        }
      }
    }
    return new EdgePatch(source, part, kept, keptCount, winding);
  }

  /** Returns what an edge that spans a point's height adds, given the side that the point is on. */
  static int crossing(int side, boolean rises) {
    return rises ? Math.max(side, 0) : Math.min(side, 0);
  }

  /** Returns what the lines hanging from an edge's ends add. Along a chain, all but two cancel. */
  private static int hanging(double east, double y, double ax, double ay, double bx, double by) {
    return (ax > east && ay > y ? 1 : 0) - (bx > east && by > y ? 1 : 0);
  }

  private static boolean touches(Envelope box, double ax, double ay, double bx, double by) {
    double west = box.getMinX();
    double east = box.getMaxX();
    double south = box.getMinY();
    double north = box.getMaxY();
    if ((ax < west && bx < west)
        || (ax > east && bx > east)
        || (ay < south && by < south)
        || (ay > north && by > north)) {
      return false;
    } else if (ax >= west && ax <= east && ay >= south && ay <= north) {
      return true;
    }
    // The two corners that lie furthest to either side of the edge.
    boolean climbs = (bx > ax) == (by > ay);
    return Predicates.orientation(ax, ay, bx, by, west, climbs ? north : south)
            * Predicates.orientation(ax, ay, bx, by, east, climbs ? south : north)
        <= 0;
  }
}
