package io.github.sedonagbx.binning;

import io.github.sedonagbx.geometry.CoordinateTransform;
import io.github.sedonagbx.raster.Patch;
import io.github.sedonagbx.raster.PixelGrid;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the cell of every pixel centre without transforming most of them. Each pixel is placed by
 * the cheapest of three means that leaves it clear of a cell's edge:
 *
 * <ol>
 *   <li>a straight piece of its row, along which the end of a cell's run can be solved for;
 *   <li>the {@link Patch} that stands in for the transform;
 *   <li>the transform itself, and the grid's own rule.
 * </ol>
 *
 * A patch that holds a seam, a pole or the rim of a projection is split until it does not.
 *
 * <p>Given an {@link AreaLocator}, it places only the pixels that lie wholly in one cell, and hands
 * over the rest.
 */
final class CentreLocator implements Patch.Worker {
  // As shares of a pixel, or of a cell if that is smaller.
  private static final double WORST_PATCH_ERROR = 0.003;
  private static final double WORST_CHORD_ERROR = 0.02;

  /** Covers the small jumps of projections that are inverted by iteration. */
  private static final double LEAST_ERROR = 1e-4;

  /** In cells. Of larger pixels, too many touch an edge for picking them out to pay. */
  private static final double LARGEST_HALF_PIXEL = 1 / 40.0;

  private final PixelGrid grid;
  private final CoordinateTransform toGrid;
  private final Lattice lattice;
  private final @Nullable AreaLocator areas;
  private final Runs runs = new Runs();
  private final List<Runs> batches = new ArrayList<>();

  CentreLocator(
      PixelGrid grid, CoordinateTransform toGrid, Lattice lattice, @Nullable AreaLocator areas) {
    this.areas = areas;
    this.grid = grid;
    this.toGrid = toGrid;
    this.lattice = lattice;
  }

  List<Runs> locateAll() {
    Patch.cover(grid.width(), grid.height(), this);
    return batches;
  }

  @Override
  public void exactly(Patch patch) {
    if (areas != null) {
      areas.locate(patch.column, patch.row, patch.width, patch.height);
      batches.add(areas.drain());
      return;
    }
    for (int row = patch.row; row < patch.row + patch.height; row++) {
      for (int column = patch.column; column < patch.column + patch.width; column++) {
        runs.add(row * grid.width() + column, 1, exactSlot(column, row));
      }
    }
    batches.add(runs.drain(1));
  }

  private int exactSlot(int column, int row) {
    return lattice.slotOfPixel(grid, toGrid, column, row);
  }

  @Override
  public boolean interpolate(Patch patch) {
    double[] uv = patch.samples(grid.georeference());
    toGrid.apply(uv, Patch.POINTS);
    int chart = lattice.chartAt(uv[0], uv[1]);
    for (int at = 0; at < uv.length; at += 2) {
      lattice.project(chart, uv, at);
    }
    patch.fit(uv);
    double pixel = Math.min(1, DoubleStream.of(patch.steps()).map(Math::abs).max().orElseThrow());
    double error = Math.max(patch.error(), LEAST_ERROR * pixel);
    if (!(error <= WORST_PATCH_ERROR * pixel)) {
      return false;
    }
    if (areas != null) {
      double halfPixel = patch.halfPixel();
      if (halfPixel > LARGEST_HALF_PIXEL || !areas.hasSmallPixels()) {
        exactly(patch);
        return true;
      }
      error += halfPixel;
    }
    double[] margins = new double[patch.height];
    for (int y = 0; y < patch.height; y++) {
      patch.selectRow(y);
      double sag = patch.bend() * patch.width * patch.width;
      margins[y] =
          lattice.margin(
              patch.u(0),
              patch.v(0),
              patch.u(patch.width - 1),
              patch.v(patch.width - 1),
              sag,
              error);
      if (!(margins[y] < 0.25)) {
        return false;
      }
    }
    for (int y = 0; y < patch.height; y++) {
      walkRow(patch, chart, y, margins[y], WORST_CHORD_ERROR * pixel);
    }
    batches.add(runs.drain(1));
    if (areas != null) {
      batches.add(areas.drain());
    }
    return true;
  }

  private void walkRow(Patch patch, int chart, int y, double margin, double chordError) {
    patch.selectRow(y);
    double bend = patch.bend();
    int piece = (int) Math.min(patch.width, 1 + Math.sqrt(chordError / bend));
    int rowStart = (patch.row + y) * grid.width() + patch.column;
    int firstRun = runs.count;
    for (int x = 0; x < patch.width; x += piece) {
      int steps = Math.min(piece, patch.width - x) - 1;
      double u = patch.u(x);
      double v = patch.v(x);
      double du = (patch.u(x + steps) - u) / Math.max(1, steps);
      double dv = (patch.v(x + steps) - v) / Math.max(1, steps);
      double sag = Lattice.MOST_STRETCH * bend * steps * steps;
      lattice.walk(chart, u, v, du, dv, margin + sag, rowStart + x, steps + 1, runs);
    }
    if (areas != null) {
      runs.remove(
          firstRun,
          Lattice.IN_DOUBT,
          (start, length, slot) ->
              areas.locate(patch.column + start - rowStart, patch.row + y, length, 1));
    }
    for (int run = firstRun; run < runs.count; run++) {
      if (runs.slots[run] == Lattice.IN_DOUBT) {
        int x = runs.starts[run] - rowStart;
        int slot = lattice.slotNear(chart, patch.u(x), patch.v(x), margin);
        runs.slots[run] =
            slot != Lattice.IN_DOUBT ? slot : exactSlot(patch.column + x, patch.row + y);
      }
    }
  }
}
