package io.github.sedonagbx.binning;

import io.github.sedonagbx.error.Limit;
import io.github.sedonagbx.geometry.Clipper;
import io.github.sedonagbx.geometry.Shape;
import java.util.Arrays;
import org.locationtech.jts.geom.Envelope;

/** Measures how much of one pixel lies in each cell. */
final class PixelShares {
  /** A smaller share of a pixel or of a cell is rounding, where the two have a common edge. */
  private static final double SLIVER = 1e-9;

  private final Lattice lattice;
  private final Limit cells;
  private final double[] stripes;
  private final double[] chartEdges;
  private final Clipper clipper = new Clipper();
  private final Shape whole = new Shape();
  private final Shape turned = new Shape();
  private final Shape piece = new Shape();

  private double[] bySlot = new double[256];
  private int[] met = new int[16];
  private int count;
  private double total;

  PixelShares(Lattice lattice, Limit cells) {
    this.lattice = lattice;
    this.cells = cells;
    this.stripes = lattice.stripes();
    this.chartEdges = lattice.chartEdges();
  }

  boolean isEmpty() {
    return count == 0;
  }

  void add(int slot, double share) {
    if (slot >= bySlot.length) {
      bySlot = Arrays.copyOf(bySlot, 2 * slot);
    }
    if (bySlot[slot] == 0) {
      met = count < met.length ? met : Arrays.copyOf(met, 2 * count);
      met[count++] = slot;
    }
    bySlot[slot] += share;
    total += share;
  }

  /** Writes the shares, scaled to add up to 1, and starts on the next pixel. */
  void moveTo(Runs runs, int pixel) {
    for (int i = 0; i < count; i++) {
      runs.addShare(pixel, met[i], bySlot[met[i]] / total);
      bySlot[met[i]] = 0;
    }
    count = 0;
    total = 0;
  }

  /** Adds a share of 1, spread over the cells under four (u, v) corners given in ring order. */
  void addQuadrilateral(int chart, double[] corners, boolean leavesChart) {
    lattice.unwrap(corners);
    int i = lattice.cellU(corners[0], corners[1]);
    int j = lattice.cellV(corners[0], corners[1]);
    boolean oneCell = !leavesChart;
    // From a near cell, so that areas keep their digits far from the chart's origin.
    whole.reset(Shape.POLYGONS);
    for (int at = 0; at < 8; at += 2) {
      if (Double.isNaN(corners[at] + corners[at + 1])) {
        return;
      }
      whole.add(corners[at] - i, corners[at + 1] - j);
      oneCell &=
          lattice.cellU(corners[at], corners[at + 1]) == i
              && lattice.cellV(corners[at], corners[at + 1]) == j;
    }
    whole.endPath(false);
    if (oneCell) {
      add(lattice.slot(chart, i, j), 1);
      return;
    }
    double area = area(whole);
    for (int at = 0; leavesChart && at < chartEdges.length; at += 3) {
      double p = chartEdges[at];
      double q = chartEdges[at + 1];
      cut(whole, p, q, -Double.MAX_VALUE, chartEdges[at + 2] - p * i - q * j, whole);
    }
    if (area > 0 && !whole.isEmpty()) {
      spread(chart, i, j, area);
    }
  }

  private void spread(int chart, int originI, int originJ, double area) {
    Envelope box = whole.envelope();
    Envelope onChart = box.copy();
    onChart.translate(originI, originJ);
    if (lattice.isOffGrid(onChart)) {
      add(Slots.NONE, 1);
      return;
    }
    cells.check(
        lattice.slots.size() + area, "cells", "Choose a coarser resolution or smaller windows");
    for (int j = (int) Math.floor(box.getMinY()); j <= Math.ceil(box.getMaxY()); j++) {
      for (int i = (int) Math.floor(box.getMinX()); i <= Math.ceil(box.getMaxX()); i++) {
        double inside = areaIn(i, j);
        if (inside > SLIVER * Math.min(1, area)) {
          add(lattice.slot(chart, originI + i, originJ + j), inside / area);
        }
      }
    }
  }

  private double areaIn(int i, int j) {
    Shape rest = whole;
    for (int at = 0; at < stripes.length && !rest.isEmpty(); at += 4) {
      double centre = stripes[at] * i + stripes[at + 1] * j;
      rest =
          cut(
              rest,
              stripes[at],
              stripes[at + 1],
              centre + stripes[at + 2],
              centre + stripes[at + 3],
              piece);
    }
    return area(rest);
  }

  /** Returns the part where p·u + q·v is in range: the shape itself, or {@code out} refilled. */
  private Shape cut(Shape shape, double p, double q, double min, double max, Shape out) {
    int below = 0;
    int above = 0;
    for (int v = 0; v < shape.vertexCount(); v++) {
      double along = p * shape.x(v) + q * shape.y(v);
      below += along <= min ? 1 : 0;
      above += along >= max ? 1 : 0;
    }
    if (below == shape.vertexCount() || above == shape.vertexCount()) {
      return out.reset(Shape.POLYGONS);
    } else if (below + above == 0) {
      return shape;
    }
    turned.reset(Shape.POLYGONS);
    for (int path = 0; path < shape.pathCount(); path++) {
      turned.addAll(shape, shape.start(path), shape.end(path));
      turned.endPath(false);
    }
    clipper.stripe(turn(turned, p, q), Clipper.X, min, max, out);
    return turn(out, p / (p * p + q * q), -q / (p * p + q * q));
  }

  /** Turns and scales a shape in place so that its x becomes p·x + q·y. */
  private static Shape turn(Shape shape, double p, double q) {
    double[] xy = shape.coordinates();
    for (int at = 0; at < 2 * shape.vertexCount(); at += 2) {
      double x = xy[at];
      xy[at] = p * x + q * xy[at + 1];
      xy[at + 1] = p * xy[at + 1] - q * x;
    }
    return shape;
  }

  private static double area(Shape shape) {
    double sum = 0;
    for (int path = 0; path < shape.pathCount(); path++) {
      sum += Math.abs(shape.doubledArea(path));
    }
    return sum / 2;
  }
}
