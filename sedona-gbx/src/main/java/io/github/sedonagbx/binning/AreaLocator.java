package io.github.sedonagbx.binning;

import io.github.sedonagbx.error.Limit;
import io.github.sedonagbx.geometry.CoordinateTransform;
import io.github.sedonagbx.raster.Georeference;
import io.github.sedonagbx.raster.PixelGrid;

/**
 * Shares each pixel among the cells that it overlaps, by area. A pixel is the quadrilateral of its
 * exactly transformed corners, so neighbours leave no gap, and its shares always add up to 1.
 */
final class AreaLocator {
  /** Larger pixels are cut into parts, because their sides would bend on the chart. */
  private static final double LONGEST_SIDE_METRES = 60_000;

  private final PixelGrid grid;
  private final CoordinateTransform toGrid;
  private final boolean lonLat;
  private final Lattice lattice;
  private final PixelShares shares;
  private final int parts;
  private final Runs runs = new Runs();
  private final double[] corners = new double[8];

  /** One row of corners: in the grid's CRS, on their own charts, and which charts those are. */
  private record CornerRow(double[] xy, double[] uv, int[] charts) {}

  AreaLocator(
      PixelGrid grid, CoordinateTransform toGrid, boolean lonLat, Lattice lattice, Limit cells) {
    this.grid = grid;
    this.toGrid = toGrid;
    this.lonLat = lonLat;
    this.lattice = lattice;
    this.shares = new PixelShares(lattice, cells);
    Georeference map = grid.georeference();
    double side = Math.max(map.pixelWidth(), map.pixelHeight()) * grid.crs().metresPerUnit();
    this.parts = (int) Math.max(1, Math.min(256, Math.ceil(side / LONGEST_SIDE_METRES)));
  }

  /** Whether a pixel's sides are straight enough for its corners to say where all of it is. */
  boolean hasSmallPixels() {
    return parts <= 1;
  }

  /** Adds the shares of a rectangle of pixels. */
  void locate(int left, int top, int width, int height) {
    CornerRow[] rows = new CornerRow[parts + 1];
    rows[parts] = cornerRow(left, width, top);
    for (int row = top; row < top + height; row++) {
      runs.startRow();
      rows[0] = rows[parts];
      for (int part = 1; part <= parts; part++) {
        rows[part] = cornerRow(left, width, row + (double) part / parts);
      }
      for (int x = 0; x < width; x++) {
        for (int part = 0; part < parts * parts; part++) {
          share(rows[part / parts], rows[part / parts + 1], x * parts + part % parts);
        }
        if (shares.isEmpty()) { // A corner is off the Earth, or it has no area.
          shares.add(lattice.slotOfPixel(grid, toGrid, left + x, row), 1);
        }
        shares.moveTo(runs, row * grid.width() + left + x);
      }
    }
  }

  /** Returns the shares added since the last call. */
  Runs drain() {
    return runs.drain(1);
  }

  private CornerRow cornerRow(int left, int width, double row) {
    int count = width * parts + 1;
    double[] xy = new double[2 * count];
    for (int i = 0; i < count; i++) {
      xy[2 * i] = grid.georeference().x((double) ((long) left * parts + i) / parts, row);
      xy[2 * i + 1] = grid.georeference().y((double) ((long) left * parts + i) / parts, row);
    }
    toGrid.apply(xy, count);
    for (int i = 0; lonLat && i < count; i++) {
      xy[2 * i + 1] = Math.max(-90, Math.min(90, xy[2 * i + 1]));
    }
    double[] uv = xy.clone();
    int[] charts = new int[count];
    for (int i = 0; i < count; i++) {
      charts[i] = lattice.chartAt(xy[2 * i], xy[2 * i + 1]);
      lattice.project(charts[i], uv, 2 * i);
    }
    return new CornerRow(xy, uv, charts);
  }

  private void share(CornerRow top, CornerRow bottom, int left) {
    int chart = top.charts[left];
    if (top.charts[left + 1] == chart
        && bottom.charts[left] == chart
        && bottom.charts[left + 1] == chart) {
      gather(top.uv, bottom.uv, left);
      shares.addQuadrilateral(chart, corners, false);
      return;
    }
    for (int other = 0; other < lattice.chartCount(); other++) {
      gather(top.xy, bottom.xy, left);
      for (int at = 0; at < 8; at += 2) {
        lattice.project(other, corners, at);
      }
      shares.addQuadrilateral(other, corners, true);
    }
  }

  private void gather(double[] top, double[] bottom, int left) {
    System.arraycopy(top, 2 * left, corners, 0, 4);
    System.arraycopy(bottom, 2 * left + 2, corners, 4, 2);
    System.arraycopy(bottom, 2 * left, corners, 6, 2);
  }
}
