package io.github.sedonagbx.binning;

import io.github.sedonagbx.geometry.Crs;
import io.github.sedonagbx.grid.Grid;
import io.github.sedonagbx.grid.Level;
import org.locationtech.jts.geom.Envelope;

/** Any grid of columns and rows: one chart, on which a cell is a unit square. */
final class SquareLattice extends Lattice {
  /** In cells: far more than the rounding between a fractional index and the grid's own rule. */
  private static final double ROUNDING = 1e-6;

  /** Positions further out than this do not fit an int. */
  private static final double REACH = 1 << 29;

  private static final double[] STRIPES = {1, 0, 0, 1, 0, 1, 0, 1};

  private final Level level;
  private final int columns;
  private final int rows;

  /** A lon/lat grid goes round the world, and its outer rows reach to the poles. */
  private final boolean global;

  /**
   * The outermost cells of the coarsest levels reach past the grid, where only its own rule will
   * do.
   */
  private final boolean overhangs;

  SquareLattice(Level level) {
    this.level = level;
    this.columns = Math.toIntExact(level.columns().size());
    this.rows = Math.toIntExact(level.rows().size());
    this.global = level.grid().srid() == Crs.LON_LAT;
    this.overhangs =
        !global
            && level.cellAt(
                    Math.nextDown(level.columns().edge(columns)),
                    Math.nextDown(level.rows().edge(rows)))
                == Grid.NONE;
  }

  /** Returns the column that holds x, or -1. */
  int columnOf(double x) {
    return (int) level.columnOf(global ? wrapped(x) : x);
  }

  /** Returns the row that holds y, or -1. */
  int rowOf(double y) {
    return global && !isOnEarth(0, y) ? -1 : (int) level.rowOf(y);
  }

  /** Returns the slot at a column and row of the grid, either of which may be -1. */
  int slot(int column, int row) {
    if ((column | row) < 0) {
      return Slots.NONE;
    }
    int entry = slots.entry(0, column, row);
    int slot = slots.get(entry);
    return slot != Slots.NONE ? slot : slots.set(entry, slots.add(level.id(column, row)));
  }

  @Override
  int slot(int chart, int i, int j) {
    if (global) {
      return slot(
          i >= 0 && i < columns ? i : Math.floorMod(i, columns),
          Math.max(0, Math.min(rows - 1, j)));
    }
    return i < columns && j < rows ? slot(i, j) : Slots.NONE;
  }

  @Override
  int slotAt(double x, double y) {
    return slot(columnOf(x), rowOf(y));
  }

  @Override
  int chartAt(double x, double y) {
    return 0;
  }

  @Override
  void project(int chart, double[] xy, int at) {
    double u = level.columns().estimate(xy[at]);
    double v = level.rows().estimate(xy[at + 1] * level.ySign());
    boolean placed =
        Math.abs(u) < REACH && Math.abs(v) < REACH && (!global || isOnEarth(xy[at], xy[at + 1]));
    xy[at] = placed ? u : Double.NaN;
    xy[at + 1] = placed ? v : Double.NaN;
  }

  @Override
  double margin(double u0, double v0, double u1, double v1, double sag, double error) {
    double margin = error + ROUNDING;
    if (!overhangs) {
      return margin;
    }
    double x = level.columns().edge(1) * Math.max(0, Math.max(u0, u1) + sag + margin);
    double y = level.rows().edge(1) * Math.max(0, Math.max(v0, v1) + sag + margin);
    return level.cellAt(x, y) == Grid.NONE ? Double.POSITIVE_INFINITY : margin;
  }

  @Override
  int slotNear(int chart, double u, double v, double margin) {
    int i = cellU(u, v);
    int j = cellV(u, v);
    return Math.max(Math.abs(u - i - 0.5), Math.abs(v - j - 0.5)) < 0.5 - margin
        ? slot(chart, i, j)
        : IN_DOUBT;
  }

  @Override
  void walk(
      int chart,
      double u,
      double v,
      double du,
      double dv,
      double margin,
      int first,
      int count,
      Runs runs) {
    double bound = 0.5 - margin;
    double perU = inverse(du);
    double perV = inverse(dv);
    double reachU = bound * Math.abs(perU);
    double reachV = bound * Math.abs(perV);
    for (int pixel = 0; pixel < count; ) {
      double pu = u + pixel * du;
      double pv = v + pixel * dv;
      double i = Math.floor(pu);
      double j = Math.floor(pv);
      double a = pu - i - 0.5;
      double b = pv - j - 0.5;
      int length = 1;
      int slot = IN_DOUBT;
      if (Math.abs(a) < bound && Math.abs(b) < bound) {
        slot = slot(chart, (int) i, (int) j);
        int steps = Math.min((int) (reachU - a * perU), (int) (reachV - b * perV));
        length += Math.min(steps, count - pixel - 1);
      }
      runs.add(first + pixel, length, slot);
      pixel += length;
    }
  }

  @Override
  int cellU(double u, double v) {
    return (int) Math.floor(u);
  }

  @Override
  int cellV(double u, double v) {
    return (int) Math.floor(v);
  }

  @Override
  boolean isOffGrid(Envelope box) {
    return !global && !box.intersects(new Envelope(0, columns, 0, rows));
  }

  @Override
  double[] stripes() {
    return STRIPES;
  }

  @Override
  void unwrap(double[] corners) {
    for (int at = 0; global && at < 8; at += 2) {
      corners[at] -= columns * Math.rint((corners[at] - corners[0]) / columns);
      corners[at + 1] = Math.max(0, Math.min(rows, corners[at + 1]));
    }
  }
}
