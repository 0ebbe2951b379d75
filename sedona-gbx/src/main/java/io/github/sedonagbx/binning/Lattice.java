package io.github.sedonagbx.binning;

import io.github.sedonagbx.geometry.CoordinateTransform;
import io.github.sedonagbx.raster.Georeference;
import io.github.sedonagbx.raster.PixelGrid;
import org.locationtech.jts.geom.Envelope;

/**
 * A grid at one resolution, seen as regular cells on flat charts, with the slots of the cells met
 * so far. Chart coordinates (u, v) count cells. One instance serves one raster on one thread.
 */
abstract class Lattice {
  /** The slot of a pixel too near a cell's edge to place without its exact position. */
  static final int IN_DOUBT = -1;

  /** An error of 1 in both u and v moves a position by less than this many cells. */
  static final double MOST_STRETCH = 2;

  final Slots slots = new Slots();

  /** Returns the chart that a point in the grid's CRS lies on. */
  abstract int chartAt(double x, double y);

  /** Replaces the point at {@code xy[at]} with its (u, v) on a chart, or with NaN. */
  abstract void project(int chart, double[] xy, int at);

  /**
   * Returns how far from a cell's edge a position must be for the chart to be trusted, anywhere
   * along a row; infinity if only the grid's own rule will do.
   *
   * @param sag the most by which the row strays, in u or v, from the line between its ends
   * @param error the most by which a position's u or v may be off
   */
  abstract double margin(double u0, double v0, double u1, double v1, double sag, double error);

  /** Returns the slot at a position, or {@link #IN_DOUBT} if it is within the margin of an edge. */
  abstract int slotNear(int chart, double u, double v, double margin);

  /**
   * Adds runs for pixels at (u, v), (u + du, v + dv) and so on. A pixel within the margin of an
   * edge becomes a run of its own, {@link #IN_DOUBT}.
   */
  abstract void walk(
      int chart,
      double u,
      double v,
      double du,
      double dv,
      double margin,
      int first,
      int count,
      Runs runs);

  /** Returns the slot of the cell that the grid itself gives a point in its CRS. */
  abstract int slotAt(double x, double y);

  final int slotOfPixel(PixelGrid grid, CoordinateTransform toGrid, int column, int row) {
    Georeference map = grid.georeference();
    double[] xy = {map.x(column + 0.5, row + 0.5), map.y(column + 0.5, row + 0.5)};
    toGrid.apply(xy, 1);
    return slotAt(xy[0], xy[1]);
  }

  /** Returns the slot of the cell at a lattice position. */
  abstract int slot(int chart, int i, int j);

  /** Returns the i of the cell that holds a position. */
  abstract int cellU(double u, double v);

  /** Returns the j of the cell that holds a position. */
  abstract int cellV(double u, double v);

  /** Returns cell (0, 0) as stripes (p, q, min, max), in each of which p·u + q·v is in range. */
  abstract double[] stripes();

  /** Whether no cell lies in a box of (u, v). */
  boolean isOffGrid(Envelope box) {
    return false;
  }

  int chartCount() {
    return 1;
  }

  /** Returns the edges of every chart as (p, q, r): inside is where p·u + q·v is less than r. */
  double[] chartEdges() {
    return new double[0];
  }

  /** Makes a pixel's four corners into one small shape, where the chart is cut between them. */
  void unwrap(double[] corners) {}

  /** Returns 1 / step, kept small enough that a number of steps fits an int. */
  static double inverse(double step) {
    return Math.abs(step) < 1e-9 ? 1e9 : 1 / step;
  }

  /** Returns a longitude in ±180, leaving one that is already there untouched. */
  static double wrapped(double longitude) {
    return Math.abs(longitude) <= 180 ? longitude : Math.IEEEremainder(longitude, 360);
  }

  static boolean isOnEarth(double longitude, double latitude) {
    return Double.isFinite(longitude) && Math.abs(latitude) <= 90;
  }
}
