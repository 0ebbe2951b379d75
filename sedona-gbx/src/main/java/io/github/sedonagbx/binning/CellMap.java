package io.github.sedonagbx.binning;

import io.github.sedonagbx.error.Limit;
import io.github.sedonagbx.geometry.CoordinateTransform;
import io.github.sedonagbx.geometry.Crs;
import io.github.sedonagbx.raster.Band;
import io.github.sedonagbx.raster.PixelGrid;
import io.github.sedonagbx.raster.Tally;
import io.github.sedonagbx.raster.TiledTransform;
import java.util.List;

/**
 * Which cell each pixel of a grid is in. It is worked out once and serves every band. Cells are
 * numbered from 1 in the order met; number 0 takes the pixels that have no cell.
 */
public final class CellMap {
  /** The number of the pixels that are off the grid or off the Earth. */
  public static final int OUTSIDE = Slots.NONE;

  private final int width;
  private final Slots slots;
  private final List<Runs> batches;
  private final boolean weighted;

  /** Takes a stretch of pixels in one row. */
  @FunctionalInterface
  public interface Visitor {
    void accept(int start, int length, int cell);
  }

  private CellMap(int width, Slots slots, List<Runs> batches, boolean weighted) {
    this.width = width;
    this.slots = slots;
    this.batches = batches;
    this.weighted = weighted;
  }

  /**
   * Maps the pixels to cells.
   *
   * @param limit on the cells under area weighting, where they can far outnumber the pixels
   */
  public static CellMap of(PixelGrid grid, CellGrid cells, Assignment assignment, Limit limit) {
    CoordinateTransform toGrid = grid.crs().transformTo(cells.srid());
    Lattice lattice =
        cells instanceof CellGrid.Squares squares
            ? new SquareLattice(squares.level())
            : new H3Lattice(cells.resolution());
    List<Runs> batches;
    if (assignment == Assignment.COVERING) {
      AreaLocator areas =
          new AreaLocator(
              grid, forCorners(grid, toGrid), cells.srid() == Crs.LON_LAT, lattice, limit);
      batches = new CentreLocator(grid, toGrid, lattice, areas).locateAll();
    } else if (lattice instanceof SquareLattice square
        && toGrid.equals(CoordinateTransform.IDENTITY)
        && grid.georeference().isAxisAligned()) {
      batches = TableLocator.locateAll(grid, square);
    } else {
      batches = new CentreLocator(grid, toGrid, lattice, null).locateAll();
    }
    return new CellMap(grid.width(), lattice.slots, batches, assignment == Assignment.COVERING);
  }

  /**
   * Degrees and Web Mercator stay exact: they are cheap, and can share their edges with quadbin.
   */
  private static CoordinateTransform forCorners(PixelGrid grid, CoordinateTransform toGrid) {
    return toGrid.equals(CoordinateTransform.IDENTITY)
            || grid.crs().isGeographic()
            || grid.crs().srid() == Crs.WEB_MERCATOR
        ? toGrid
        : new TiledTransform(toGrid, grid.georeference().pixelWidth());
  }

  /** Returns one more than the highest cell number. */
  public int size() {
    return slots.size();
  }

  public long id(int cell) {
    return slots.id(cell);
  }

  public void forEach(Visitor visitor) {
    for (Runs runs : batches) {
      for (int run = 0; run < runs.count; run++) {
        for (int row = 0; row < runs.rows; row++) {
          visitor.accept(runs.starts[run] + row * width, runs.lengths[run], runs.slots[run]);
        }
      }
    }
  }

  /** Adds up a band's valid pixels; with {@code full}, their extremes and spread too. */
  public BinnedBand bin(Band band, boolean full) {
    Tally tally = Tally.of(band, size(), weighted, full);
    for (Runs runs : batches) {
      for (int run = 0; run < runs.count; run++) {
        tally.add(
            runs.starts[run],
            runs.lengths[run],
            runs.rows,
            width,
            runs.slots[run],
            runs.weight(run));
      }
    }
    return new BinnedBand(this, band, tally);
  }
}
