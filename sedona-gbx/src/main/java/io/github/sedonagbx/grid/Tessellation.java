package io.github.sedonagbx.grid;

import io.github.sedonagbx.error.Limit;
import io.github.sedonagbx.geometry.Axis;
import io.github.sedonagbx.geometry.Clipper;
import io.github.sedonagbx.geometry.Lazy;
import io.github.sedonagbx.geometry.Shape;
import io.github.sedonagbx.geometry.Shapes;
import io.github.sedonagbx.geometry.ValidShapes;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.GeometryFactory;

/**
 * Cuts a geometry along the edges of cells, by halving its box until a part is empty, full or one
 * cell. Full parts are never cut again, so the cost goes by vertices and cells, not their product;
 * only one branch is held at a time, so memory does not grow with the cells. It can be read once.
 *
 * <p>Each cell gives one chip. Polygons are repaired first if they are invalid; touching a cell
 * gives no chip there. A line along a cell edge, or a point on one, goes to the cell that owns the
 * edge. Z and M are dropped.
 */
public final class Tessellation {
  /** Cut points this many units of rounding from a grid line are on it: the edge meets a corner. */
  private static final int SNAP_ULPS = 8;

  /** What lies in a block. Its polygons and lines are on the level's axes. */
  private record Part(Block block, Shape polygons, Shape lines, boolean core) {}

  private static final Shape NOTHING = new Shape();

  private final Level level;
  private final GeometryFactory factory;
  private final Clipper clipper = new Clipper(this::snap);
  private final Deque<Part> pending = new ArrayDeque<>();
  private final Deque<Shape> spare = new ArrayDeque<>();
  private final TreeMap<Long, List<Geometry>> points = new TreeMap<>();
  private final boolean hasHoles;
  private final double tolerance;
  private final double leastCells;
  private @Nullable Part current;

  public Tessellation(Geometry geometry, Level level) {
    level.grid().check(geometry);
    this.level = level;
    this.factory = Shapes.factory(level.grid().srid());
    Shape allPolygons = onAxes(ValidShapes.polygons(geometry), Shape.POLYGONS, level);
    allPolygons.orient();
    Shape allLines = onAxes(geometry, Shape.LINES, level);
    hasHoles = IntStream.range(0, allPolygons.pathCount()).anyMatch(allPolygons::isHole);
    Envelope reach = envelope(allPolygons, allLines).intersection(level.extent());
    double largest =
        Math.max(
            Math.max(-reach.getMinX(), reach.getMaxX()),
            Math.max(-reach.getMinY(), reach.getMaxY()));
    tolerance = Math.max(SNAP_ULPS * Math.ulp(largest), level.slack() / 100);
    Shape polygons = withinExtent(snapVertices(allPolygons));
    Shape lines = withinExtent(snapVertices(allLines));
    push(Block.around(envelope(polygons, lines), level), polygons, lines);
    // No cell is taller than it is wide.
    leastCells =
        Math.max(
            Math.floor(polygons.area() / (level.cellWidth() * level.cellWidth())),
            Math.max(longestPath(polygons), longestPath(lines)));
    placePoints(Shapes.of(geometry, Shape.POINTS));
  }

  /** Returns a geometry's parts of one dimension, mirrored if the level's rows count southwards. */
  static Shape onAxes(Geometry geometry, int dimension, Level level) {
    return mirror(Shapes.of(geometry, dimension), level);
  }

  private static Shape mirror(Shape shape, Level level) {
    double[] xy = shape.coordinates();
    for (int v = 0; level.ySign() < 0 && v < shape.vertexCount(); v++) {
      xy[2 * v + 1] = 0.0 - xy[2 * v + 1];
    }
    return shape;
  }

  private static Envelope envelope(Shape polygons, Shape lines) {
    Envelope box = polygons.envelope();
    box.expandToInclude(lines.envelope());
    return box;
  }

  /** Returns a count of cells that some one path is sure to pass through. */
  private double longestPath(Shape shape) {
    double longest = 0;
    for (int path = 0; path < shape.pathCount(); path++) {
      int first = shape.start(path);
      for (int v = first; v < shape.end(path); v++) {
        longest =
            Math.max(
                longest,
                Math.max(
                    Math.abs(shape.x(v) - shape.x(first)), Math.abs(shape.y(v) - shape.y(first))));
      }
    }
    return Math.floor(longest / level.cellWidth());
  }

  private Shape withinExtent(Shape shape) {
    Envelope extent = level.extent();
    Envelope box = shape.envelope();
    boolean onFarRim = box.getMaxX() == extent.getMaxX() || box.getMaxY() == extent.getMaxY();
    if (shape.isEmpty() || (extent.covers(box) && (level.clamps() || !onFarRim))) {
      return shape;
    }
    return clipper.rectangle(
        shape, extent.getMinX(), extent.getMinY(), extent.getMaxX(), extent.getMaxY(), new Shape());
  }

  private void placePoints(Shape all) {
    for (int v = 0; v < all.vertexCount(); v++) {
      long id = level.cellAt(all.x(v), all.y(v));
      if (id != Grid.NONE) {
        points
            .computeIfAbsent(id, cell -> new ArrayList<>())
            .add(factory.createPoint(new Coordinate(all.x(v), all.y(v))));
      }
    }
  }

  /**
   * Where the grid's lines are themselves rounded, a vertex meant to be on one may just miss it.
   */
  private Shape snapVertices(Shape shape) {
    double[] xy = shape.coordinates();
    for (int i = 0; level.slack() > 0 && i < 2 * shape.vertexCount(); i++) {
      xy[i] = snap(i % 2, xy[i]);
    }
    return shape;
  }

  private double snap(int axis, double value) {
    Axis lines = axis == Clipper.X ? level.columns() : level.rows();
    double nearest = lines.edge(Math.round(lines.estimate(value)));
    return Math.abs(value - nearest) <= tolerance ? nearest : value;
  }

  /** Returns a number that the count of cells is sure to reach, without cutting anything. */
  double leastCells() {
    return leastCells;
  }

  /** Returns the cells that have a chip. */
  Iterator<Block> blocks() {
    return Lazy.of(
        () -> {
          Part part = nextPart();
          if (part != null && !points.isEmpty()) {
            takePoints(part.block());
          }
          return part == null ? null : part.block();
        });
  }

  /** Returns the chips. Without {@code keepCore}, core chips have no geometry. */
  public Iterator<Chip> chips(boolean keepCore) {
    return Lazy.flatMap(
        Lazy.of(this::nextPart),
        part -> {
          List<Geometry> pointsHere = takePoints(part.block());
          if (!part.core()) {
            return List.of(borderChip(part, pointsHere)).iterator();
          }
          return Lazy.range(
              part.block().width() * part.block().height(),
              nth -> {
                long id = part.block().id(level, nth);
                return new Chip(id, true, keepCore ? level.square(id) : null);
              });
        });
  }

  /** Returns the chips, or refuses if they are too many. */
  public List<Chip> toList(boolean keepCore, Limit limit, String wayOut) {
    limit.check(leastCells, "or more chips", wayOut);
    List<Chip> all = new ArrayList<>();
    chips(keepCore)
        .forEachRemaining(
            chip -> {
              limit.check(all.size() + 1, "or more chips", wayOut);
              all.add(chip);
            });
    return all;
  }

  private List<Geometry> takePoints(Block block) {
    if (points.isEmpty()) {
      return List.of();
    } else if (block.size() > 1) {
      points.keySet().removeIf(id -> block.contains(level.column(id), level.row(id)));
      return List.of();
    }
    return Objects.requireNonNullElse(points.remove(block.id(level, 0)), List.of());
  }

  /** Returns the next full block or single cell. Its shapes are good until the next call. */
  private @Nullable Part nextPart() {
    while (true) {
      if (current != null) {
        recycle(current.polygons());
        recycle(current.lines());
      }
      current = pending.poll();
      if (current == null) {
        return points.isEmpty()
            ? null
            : new Part(
                Block.cell(level.column(points.firstKey()), level.row(points.firstKey())),
                NOTHING,
                NOTHING,
                false);
      } else if (current.core()) {
        return current;
      } else if (current.block().size() > 1) {
        halve(current);
      } else if (!current.lines().isEmpty() || current.polygons().area() > 0) {
        return current;
      }
    }
  }

  private void halve(Part part) {
    Block high = part.block().half(true);
    int axis = part.block().isWide() ? Clipper.X : Clipper.Y;
    double at =
        axis == Clipper.X ? level.columns().edge(high.column()) : level.rows().edge(high.row());
    push(high, cut(part.polygons(), axis, at, true), cut(part.lines(), axis, at, true));
    push(
        part.block().half(false),
        cut(part.polygons(), axis, at, false),
        cut(part.lines(), axis, at, false));
  }

  private Shape cut(Shape shape, int axis, double at, boolean above) {
    if (shape.isEmpty()) {
      return NOTHING;
    }
    Shape out = spare.isEmpty() ? new Shape() : spare.pop();
    return above ? clipper.above(shape, axis, at, out) : clipper.below(shape, axis, at, out);
  }

  @SuppressWarnings("ReferenceEquality") // NOTHING is shared, and must never be written.
  private void recycle(Shape shape) {
    if (shape != NOTHING) {
      spare.push(shape);
    }
  }

  private void push(Block block, Shape polygons, Shape lines) {
    if (polygons.isEmpty() && lines.isEmpty()) {
      recycle(polygons);
      recycle(lines);
      return;
    }
    boolean core =
        Clipper.fills(
            polygons,
            level.columns().edge(block.column()),
            level.rows().edge(block.row()),
            level.columns().edge(block.endColumn()),
            level.rows().edge(block.endRow()));
    pending.push(new Part(block, polygons, lines, core));
  }

  private Chip borderChip(Part part, List<Geometry> pointsHere) {
    List<Geometry> members = new ArrayList<>(1);
    if (!part.polygons().isEmpty()) {
      mirror(part.polygons(), level).orient();
      Geometry area = Shapes.toGeometry(part.polygons(), factory);
      // Only where rings touch can the clipper's output be invalid.
      members.add(hasHoles || part.polygons().pathCount() > 1 ? ValidShapes.polygons(area) : area);
    }
    if (!part.lines().isEmpty()) {
      members.add(Shapes.toGeometry(mirror(part.lines(), level), factory));
    }
    if (!pointsHere.isEmpty()) {
      members.add(factory.buildGeometry(pointsHere));
    }
    return new Chip(
        part.block().id(level, 0),
        false,
        members.size() == 1 ? members.get(0) : factory.buildGeometry(members));
  }
}
