package io.github.sedonagbx.raster.vectorize;

import io.github.sedonagbx.error.BadDataException;
import io.github.sedonagbx.error.Limit;
import io.github.sedonagbx.geometry.Axis;
import io.github.sedonagbx.geometry.EdgeWalker;
import io.github.sedonagbx.geometry.RunConsumer;
import io.github.sedonagbx.geometry.ScanlineFill;
import io.github.sedonagbx.geometry.Shape;
import io.github.sedonagbx.geometry.Shapes;
import io.github.sedonagbx.raster.Band;
import io.github.sedonagbx.raster.Footprint;
import io.github.sedonagbx.raster.PixelGrid;
import io.github.sedonagbx.raster.Raster;
import io.github.sedonagbx.raster.Reshape;
import io.github.sedonagbx.raster.Storage;
import java.awt.Rectangle;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Geometry;

/** The pixels of a grid that a geometry picks. */
public final class Stencil {
  /**
   * Segments are shortened by this much of a pixel, so that ending on a pixel's corner is not
   * touching it.
   */
  private static final double TOUCH = 1e-9;

  /** Beyond this many pixels, a double cannot tell one from the next. */
  private static final double FARTHEST = 1e15;

  private final PixelGrid grid;
  private final List<Shape> shapes;
  private final Envelope bounds = new Envelope();

  /** Takes a geometry in the grid's CRS. */
  public Stencil(Geometry geometry, PixelGrid grid) {
    this.grid = grid;
    this.shapes = Shapes.of(geometry);
    for (Shape shape : shapes) {
      double[] xy = shape.coordinates();
      grid.georeference().toPixels(xy, shape.vertexCount());
      for (int at = 0; at < 2 * shape.vertexCount(); at++) {
        if (!(Math.abs(xy[at]) < FARTHEST)) {
          throw new BadDataException(
              "the geometry has a vertex with no position in the raster's CRS, or over 1e15 pixels"
                  + " away.");
        }
        xy[at] = Footprint.snapped(xy[at]);
      }
      Envelope box = shape.envelope();
      bounds.expandToInclude(box);
      if (shape.dimension()
          != Shape.POLYGONS) { // On a pixel's first edge, these are in that pixel.
        bounds.expandToInclude(box.getMaxX() + TOUCH, box.getMaxY() + TOUCH);
      }
    }
  }

  /**
   * Gives the pixels whose centre is in a polygon and those on which a line or point falls, as runs
   * that may overlap.
   *
   * @param allTouched whether to add every pixel that a polygon's border passes through
   */
  public void forEach(boolean allTouched, RunConsumer out) {
    Axis columns = Axis.unit(grid.width());
    Axis rows = Axis.unit(grid.height());
    EdgeWalker walker = new EdgeWalker(columns, rows);
    for (Shape shape : shapes) {
      if (shape.dimension() != Shape.POLYGONS) {
        walker.walk(shape, out);
        continue;
      }
      new ScanlineFill(shape, columns, rows, ScanlineFill.Border.HALF_OPEN).forEach(out);
      for (int ring = 0; allTouched && ring < shape.pathCount(); ring++) {
        for (int a = shape.start(ring); a < shape.end(ring); a++) {
          int b = shape.next(ring, a);
          touch(shape.x(a), shape.y(a), shape.x(b), shape.y(b), walker, out);
        }
      }
    }
  }

  private static void touch(
      double ax, double ay, double bx, double by, EdgeWalker walker, RunConsumer out) {
    boolean onPixelEdge = (ax == bx && ax == Math.rint(ax)) || (ay == by && ay == Math.rint(ay));
    double length = Math.hypot(bx - ax, by - ay);
    if (!onPixelEdge && length > 2 * TOUCH) {
      double dx = (bx - ax) * TOUCH / length;
      double dy = (by - ay) * TOUCH / length;
      walker.walk(ax + dx, ay + dy, bx - dx, by - dy, out);
    }
  }

  /** Stores a value in the picked pixels of a Float64 band on this grid. */
  public void burn(Band band, double value, boolean keepLarger) {
    forEach(
        false,
        (row, from, to) -> {
          int start = (int) row * grid.width();
          if (!keepLarger) {
            band.fill(start + (int) from, start + (int) to, value);
            return;
          }
          raise(band, start + (int) from, start + (int) to, value);
        });
  }

  private static void raise(Band band, int from, int to, double value) {
    double[] samples = (double[]) band.samples();
    double stored = band.stored(value);
    double noData = band.noData();
    for (int i = from; i < to && !Double.isNaN(value); i++) {
      samples[i] = samples[i] == noData || samples[i] < stored ? stored : samples[i];
    }
  }

  /**
   * Crops a raster on this grid to the geometry, with NoData outside it. Null if they do not
   * overlap.
   */
  public @Nullable Raster clip(Raster raster, boolean allTouched, Limit bytes) {
    Rectangle window = Footprint.pixels(bounds, grid.width(), grid.height());
    if (window.isEmpty()) {
      return null;
    }
    BitSet kept = new BitSet(window.width * window.height);
    forEach(
        allTouched,
        (row, from, to) -> {
          int start = (int) (row - window.y) * window.width - window.x;
          kept.set(start + (int) from, start + (int) to);
        });
    if (kept.isEmpty()) {
      boolean[] touches = {false};
      forEach(true, (row, from, to) -> touches[0] = true);
      if (!touches[0]) {
        return null;
      }
    }
    if (kept.cardinality() == window.width * window.height) {
      return Reshape.crop(raster, window);
    }
    return Reshape.cutOut(raster, window, kept, Storage.withGaps(raster), bytes);
  }
}
