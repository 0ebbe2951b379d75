package io.github.sedonagbx.grid;

import io.github.sedonagbx.error.BadArgumentException;
import io.github.sedonagbx.error.Limit;
import io.github.sedonagbx.geometry.Lazy;
import io.github.sedonagbx.geometry.ScanlineFill;
import io.github.sedonagbx.geometry.Shape;
import io.github.sedonagbx.geometry.ValidShapes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.function.LongBinaryOperator;
import java.util.function.LongFunction;
import java.util.function.Supplier;
import org.locationtech.jts.geom.Geometry;

/** Distinct cells of one level in a fixed order, made on demand. It can be read once. */
public final class Cells {
  private static final int LONGEST_ARRAY = Integer.MAX_VALUE - 16;

  private final Level level;
  private final Supplier<Iterator<Block>> blocks;
  private final double atLeast;

  private Cells(Level level, double atLeast, Supplier<Iterator<Block>> blocks) {
    this.level = level;
    this.atLeast = atLeast;
    this.blocks = blocks;
  }

  private static Cells of(Level level, Block... blocks) {
    double count = 0;
    for (int i = 0; i < blocks.length; i++) {
      blocks[i] = blocks[i].within(level);
      count += blocks[i].size();
    }
    return new Cells(level, count, Arrays.asList(blocks)::iterator);
  }

  /** Returns the filled square of cells up to k steps away, centre first. */
  public static Cells ring(Grid grid, long id, int k) {
    Level level = grid.levelOf(id);
    long c = level.column(id);
    long r = level.row(id);
    checkSteps(k);
    return of(
        level,
        Block.cell(c, r),
        new Block(c - k, r - k, c + k + 1, r),
        new Block(c - k, r, c, r + 1),
        new Block(c + 1, r, c + k + 1, r + 1),
        new Block(c - k, r + 1, c + k + 1, r + k + 1));
  }

  /** Returns the hollow square of cells exactly k steps away. */
  public static Cells loop(Grid grid, long id, int k) {
    if (k <= 0) {
      return ring(grid, id, k);
    }
    Level level = grid.levelOf(id);
    long c = level.column(id);
    long r = level.row(id);
    return of(
        level,
        new Block(c - k, r - k, c + k + 1, r - k + 1),
        new Block(c - k, r - k + 1, c - k + 1, r + k),
        new Block(c + k, r - k + 1, c + k + 1, r + k),
        new Block(c - k, r + k, c + k + 1, r + k + 1));
  }

  /** Returns the cells up to k steps from a geometry's cover. */
  public static Cells ring(Geometry geometry, Level level, int k) {
    checkSteps(k);
    Tessellation cover = new Tessellation(geometry, level);
    return new Cells(
        level, cover.leastCells(), () -> new Dilation(level, cover.blocks()).between(-1, k));
  }

  /** Returns the cells exactly k steps from a geometry's cover. */
  public static Cells loop(Geometry geometry, Level level, int k) {
    checkSteps(k);
    Tessellation cover = new Tessellation(geometry, level);
    return new Cells(
        level,
        k == 0 ? cover.leastCells() : 0,
        () -> new Dilation(level, cover.blocks()).between(k - 1, k));
  }

  private static void checkSteps(int k) {
    if (k < 0) {
      throw new BadArgumentException("k is %d, but must be 0 or more.", k);
    }
  }

  /** Returns the cells of a geometry's tessellation. */
  public static Cells cover(Geometry geometry, Level level) {
    Tessellation cover = new Tessellation(geometry, level);
    return new Cells(level, cover.leastCells(), cover::blocks);
  }

  /** Returns the cells whose centre is strictly inside a geometry's polygons. */
  public static Cells byCentre(Geometry geometry, Level level) {
    level.grid().check(geometry);
    Shape polygons = Tessellation.onAxes(ValidShapes.polygons(geometry), Shape.POLYGONS, level);
    ScanlineFill fill =
        new ScanlineFill(polygons, level.columns(), level.rows(), ScanlineFill.Border.EXCLUDED);
    return new Cells(
        level,
        0,
        () ->
            Lazy.of(
                () ->
                    fill.next()
                        ? new Block(fill.from(), fill.row(), fill.to(), fill.row() + 1)
                        : null));
  }

  /** Returns the cells of a finer level that a cell holds. */
  public static Cells children(Grid grid, long id, Level finer) {
    Level level = grid.levelOf(id);
    long ratio = Math.round(level.cellWidth() / finer.cellWidth());
    if (ratio < 2) {
      throw new BadArgumentException(
          "resolution %d is not finer than the cell's, %d.",
          finer.resolution(), level.resolution());
    }
    long c = level.column(id) * ratio;
    long r = level.row(id) * ratio;
    return of(finer, new Block(c, r, c + ratio, r + ratio));
  }

  /** Returns the cell of a level that holds a cell of that level or a finer one. */
  public static long parent(Grid grid, long id, Level coarser) {
    Level level = grid.levelOf(id);
    if (coarser.cellWidth() < level.cellWidth()) {
      throw new BadArgumentException(
          "resolution %d is finer than the cell's, %d.", coarser.resolution(), level.resolution());
    }
    long ratio = Math.round(coarser.cellWidth() / level.cellWidth());
    return coarser.id(level.column(id) / ratio, level.row(id) / ratio);
  }

  /** Returns the columns and the rows between two cells of one level, put together. */
  public static long distance(Grid grid, long a, long b, LongBinaryOperator combine) {
    Level level = grid.levelOf(a);
    int other = grid.levelOf(b).resolution();
    if (other != level.resolution()) {
      throw new BadArgumentException(
          "the cells have resolutions %d and %d. Take the parent of the finer one first.",
          level.resolution(), other);
    }
    return combine.applyAsLong(
        Math.abs(level.column(a) - level.column(b)), Math.abs(level.row(a) - level.row(b)));
  }

  /** Returns a row for each cell, without holding them. */
  public <T> Iterator<T> rows(LongFunction<T> row) {
    return Lazy.flatMap(
        blocks.get(),
        block ->
            Lazy.range(block.width() * block.height(), nth -> row.apply(block.id(level, nth))));
  }

  /** Returns the ids, or refuses before allocating if they are too many. */
  public long[] toArray(Limit limit, String wayOut) {
    limit.check(atLeast, "or more cells", wayOut);
    List<Block> all = new ArrayList<>();
    double count = 0;
    for (Iterator<Block> source = blocks.get(); source.hasNext(); ) {
      Block block = source.next();
      count += block.size();
      limit.check(count, "or more cells", wayOut);
      all.add(block);
    }
    if (count > LONGEST_ARRAY) {
      throw new BadArgumentException(
          "%,.0f cells are more than any array holds. %s.", count, wayOut);
    }
    long[] ids = new long[(int) count];
    int filled = 0;
    for (Block block : all) {
      for (long row = block.row(); block.width() > 0 && row < block.endRow(); row++) {
        for (long column = block.column(); column < block.endColumn(); column++) {
          ids[filled++] = level.id(column, row);
        }
      }
    }
    return ids;
  }
}
