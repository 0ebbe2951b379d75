package io.github.sedonagbx.grid.join;

import io.github.sedonagbx.geometry.Axis;
import io.github.sedonagbx.geometry.Lazy;
import io.github.sedonagbx.grid.Block;
import io.github.sedonagbx.grid.Grid;
import io.github.sedonagbx.grid.Level;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Geometry;

/**
 * Makes a {@link JoinChip} for every cell that holds a point of a geometry, on demand, by halving
 * the geometry's box. Polygons need not be valid: a point is inside if its winding number is not
 * zero.
 */
public final class JoinChips {
  /** A cell and its chip. */
  public record Entry(long cell, byte[] chip) {}

  private record Part(Block block, EdgePatch patch) {}

  private static final double ALL = Double.POSITIVE_INFINITY;

  private final Level level;
  private final boolean closed;

  private JoinChips(Level level, boolean closed) {
    this.level = level;
    this.closed = closed;
  }

  /** Chips to test points against. A cell has only the edges that it owns. */
  public static JoinChips forPoints(Level level) {
    return new JoinChips(level, false);
  }

  /** Chips to test against each other. A cell has all four edges, as lines may meet anywhere. */
  public static JoinChips forShapes(Level level) {
    return new JoinChips(level, true);
  }

  public Iterator<Entry> of(Geometry geometry) {
    level.grid().check(geometry);
    return of(geometry, 0, 1);
  }

  /** Returns the chips of one of some equal bands of a checked geometry's rows. */
  public Iterator<Entry> of(Geometry geometry, int band, int bands) {
    Block all = reach(geometry.getEnvelopeInternal());
    ChipWriter writer = new ChipWriter();
    Deque<Part> pending = new ArrayDeque<>();
    push(
        pending,
        new Block(
            all.column(),
            all.row() + all.height() * band / bands,
            all.endColumn(),
            all.row() + all.height() * (band + 1) / bands),
        EdgePatch.of(geometry));
    return Lazy.flatMap(
        Lazy.of(() -> nextPart(pending)),
        part -> {
          byte[] chip = writer.write(part.patch());
          return Lazy.range(
              part.block().width() * part.block().height(),
              nth -> new Entry(part.block().id(level, nth), chip));
        });
  }

  /**
   * Returns a chip for the points that have no cell, or null if the geometry holds none of them.
   */
  public @Nullable Entry offTheGrid(Geometry geometry) {
    Envelope box = geometry.getEnvelopeInternal();
    boolean inside =
        box.isNull()
            || (level.cellAt(box.getMinX(), box.getMinY()) != Grid.NONE
                && level.cellAt(box.getMaxX(), box.getMaxY()) != Grid.NONE);
    return inside ? null : new Entry(Grid.NONE, new ChipWriter().write(EdgePatch.of(geometry)));
  }

  /** Returns the cells that a box may reach. */
  public Block reach(Envelope box) {
    Envelope onAxes =
        new Envelope(
            box.getMinX(),
            box.getMaxX(),
            box.getMinY() * level.ySign(),
            box.getMaxY() * level.ySign());
    onAxes.expandBy(level.slack());
    return Block.around(onAxes, level);
  }

  /** Returns the box within which a cell's chips {@link #forShapes} are exact. */
  public static Envelope bounds(Level level, long cell) {
    if (cell == Grid.NONE) {
      return new Envelope(-ALL, ALL, -ALL, ALL);
    }
    long column = level.column(cell);
    long row = level.row(cell);
    return forShapes(level).bounds(new Block(column, row, column + 1, row + 1));
  }

  private Envelope bounds(Block block) {
    return new Envelope(
        low(level.columns(), block.column()),
        high(level.columns(), block.endColumn()),
        low(level.rows(), block.row()) * level.ySign(),
        high(level.rows(), block.endRow()) * level.ySign());
  }

  private double low(Axis axis, long index) {
    return index == 0 && level.clamps() ? -ALL : axis.edge(index) - level.slack();
  }

  private double high(Axis axis, long index) {
    double edge = index == axis.size() && level.clamps() ? ALL : axis.edge(index) + level.slack();
    return closed ? edge : Math.nextDown(edge);
  }

  private @Nullable Part nextPart(Deque<Part> pending) {
    Part part = pending.poll();
    while (part != null && part.patch().count > 0 && part.block().size() > 1) {
      push(pending, part.block().half(true), part.patch());
      push(pending, part.block().half(false), part.patch());
      part = pending.poll();
    }
    return part;
  }

  private void push(Deque<Part> pending, Block block, EdgePatch around) {
    EdgePatch patch = around.within(bounds(block));
    if (block.size() > 0 && !patch.isEmpty()) {
      pending.push(new Part(block, patch));
    }
  }
}
