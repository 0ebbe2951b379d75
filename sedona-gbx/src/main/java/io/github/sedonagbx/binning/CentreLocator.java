package io.github.sedonagbx.binning;

import io.github.sedonagbx.geometry.CoordinateTransform;
import io.github.sedonagbx.raster.Patch;
import io.github.sedonagbx.raster.PixelGrid;
import java.util.ArrayList;
import java.util.BitSet;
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
 * A patch that holds a pole or the rim of a projection is split until it does not. One on a seam
 * between charts is fitted on each, and walked as far as the seam.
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
  private final double[] chartEdges;

  /** The pixels of the patch in hand that have been given a run, row by row. */
  private final BitSet placed = new BitSet();

  /** A patch's samples on a chart, and how far from a cell's edge each of its rows is trusted. */
  private record Fit(int chart, double[] uv, double[] margins, double chordError) {}

  CentreLocator(
      PixelGrid grid, CoordinateTransform toGrid, Lattice lattice, @Nullable AreaLocator areas) {
    this.areas = areas;
    this.grid = grid;
    this.toGrid = toGrid;
    this.lattice = lattice;
    this.chartEdges = lattice.chartEdges();
  }

  List<Runs> locateAll() {
    Patch.cover(grid.width(), grid.height(), this);
    return batches;
  }

  @Override
  public void exactly(Patch patch) {
    exactly(patch.column, patch.row, patch.width, patch.height);
    endBatch();
  }

  private void exactly(int left, int top, int width, int height) {
    if (areas != null) {
      areas.locate(left, top, width, height);
      return;
    }
    for (int row = top; row < top + height; row++) {
      for (int column = left; column < left + width; column++) {
        runs.add(row * grid.width() + column, 1, exactSlot(column, row));
      }
    }
  }

  private int exactSlot(int column, int row) {
    return lattice.slotOfPixel(grid, toGrid, column, row);
  }

  private void endBatch() {
    batches.add(runs.drain(1));
    if (areas != null) {
      batches.add(areas.drain());
    }
  }

  @Override
  public boolean interpolate(Patch patch) {
    if (areas != null && !areas.hasSmallPixels()) {
      exactly(patch);
      return true;
    }
    double[] xy = patch.samples(grid.georeference());
    toGrid.apply(xy, Patch.POINTS);
    BitSet charts = new BitSet();
    for (int at = 0; at < xy.length; at += 2) {
      charts.set(lattice.chartAt(xy[at], xy[at + 1]));
    }
    List<Fit> fits = new ArrayList<>();
    for (int chart = charts.nextSetBit(0); chart >= 0; chart = charts.nextSetBit(chart + 1)) {
      double[] uv = xy.clone();
      for (int at = 0; at < uv.length; at += 2) {
        lattice.project(chart, uv, at);
      }
      patch.fit(uv);
      double pixel = Math.min(1, DoubleStream.of(patch.steps()).map(Math::abs).max().orElseThrow());
      double error = Math.max(patch.error(), LEAST_ERROR * pixel);
      if (!(error <= WORST_PATCH_ERROR * pixel)) {
        return false;
      }
      double halfPixel = areas == null ? 0 : patch.halfPixel();
      if (halfPixel > LARGEST_HALF_PIXEL) {
        exactly(patch);
        return true;
      }
      double[] margins = margins(patch, error + halfPixel);
      if (margins == null) {
        return false;
      }
      fits.add(new Fit(chart, uv, margins, WORST_CHORD_ERROR * pixel));
    }
    walk(patch, fits);
    return true;
  }

  /** Returns each row's margin, or null if one would take up much of a cell. */
  private double @Nullable [] margins(Patch patch, double error) {
    double[] margins = new double[patch.height];
    int last = patch.width - 1;
    for (int y = 0; y < patch.height; y++) {
      patch.selectRow(y);
      double sag = patch.bend() * patch.width * patch.width;
      margins[y] = lattice.margin(patch.u(0), patch.v(0), patch.u(last), patch.v(last), sag, error);
      if (!(margins[y] < 0.25)) {
        return null;
      }
    }
    return margins;
  }

  private void walk(Patch patch, List<Fit> fits) {
    placed.clear();
    for (Fit fit : fits) {
      patch.fit(fit.uv());
      for (int y = 0; y < patch.height; y++) {
        walkRow(patch, fit, y);
      }
    }
    // What is left lies on a seam, or on the tip of a chart that no sample fell on.
    for (int at = placed.nextClearBit(0);
        at < patch.width * patch.height;
        at = placed.nextClearBit(at + 1)) {
      exactly(patch.column + at % patch.width, patch.row + at / patch.width, 1, 1);
    }
    endBatch();
  }

  private void walkRow(Patch patch, Fit fit, int y) {
    patch.selectRow(y);
    double margin = fit.margins()[y];
    double bend = patch.bend();
    int piece =
        bend == 0
            ? patch.width
            : (int) Math.min(patch.width, 1 + Math.sqrt(fit.chordError() / bend));
    int rowStart = (patch.row + y) * grid.width() + patch.column;
    int firstRun = runs.count;
    for (int x = 0; x < patch.width; x += piece) {
      int steps = Math.min(piece, patch.width - x) - 1;
      walkChord(
          patch, fit.chart(), x, y, steps, margin + Lattice.MOST_STRETCH * bend * steps * steps);
    }
    if (areas != null) {
      runs.remove(
          firstRun,
          Lattice.IN_DOUBT,
          (start, length, slot) ->
              exactly(patch.column + start - rowStart, patch.row + y, length, 1));
    }
    for (int run = firstRun; run < runs.count; run++) {
      if (runs.slots[run] == Lattice.IN_DOUBT) {
        int x = runs.starts[run] - rowStart;
        int slot = lattice.slotNear(fit.chart(), patch.u(x), patch.v(x), margin);
        runs.slots[run] =
            slot != Lattice.IN_DOUBT ? slot : exactSlot(patch.column + x, patch.row + y);
      }
    }
  }

  /** Walks the pixels of a straight piece of the selected row that are surely on the chart. */
  private void walkChord(Patch patch, int chart, int x, int y, int steps, double margin) {
    double u = patch.u(x);
    double v = patch.v(x);
    double du = (patch.u(x + steps) - u) / Math.max(1, steps);
    double dv = (patch.v(x + steps) - v) / Math.max(1, steps);
    int from = 0;
    int to = steps + 1;
    for (int at = 0; at < chartEdges.length; at += 3) {
      double room = chartEdges[at + 2] - chartEdges[at] * u - chartEdges[at + 1] * v - margin;
      double rate = chartEdges[at] * du + chartEdges[at + 1] * dv;
      if (room <= 0) {
        from = room <= rate * steps ? steps + 1 : Math.max(from, (int) (room / rate) + 1);
      } else if (room <= rate * steps) {
        to = Math.min(to, (int) Math.ceil(room / rate));
      }
    }
    if (from < to) {
      int first = (patch.row + y) * grid.width() + patch.column + x + from;
      lattice.walk(chart, u + from * du, v + from * dv, du, dv, margin, first, to - from, runs);
      placed.set(y * patch.width + x + from, y * patch.width + x + to);
    }
  }
}
