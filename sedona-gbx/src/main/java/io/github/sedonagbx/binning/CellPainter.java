package io.github.sedonagbx.binning;

import io.github.sedonagbx.error.BadArgumentException;
import io.github.sedonagbx.error.Limit;
import io.github.sedonagbx.geometry.CoordinateTransform;
import io.github.sedonagbx.geometry.Crs;
import io.github.sedonagbx.geometry.Mercator;
import io.github.sedonagbx.grid.Level;
import io.github.sedonagbx.raster.Band;
import io.github.sedonagbx.raster.Canvas;
import io.github.sedonagbx.raster.Footprint;
import io.github.sedonagbx.raster.Georeference;
import io.github.sedonagbx.raster.PixelGrid;
import io.github.sedonagbx.raster.PixelType;
import io.github.sedonagbx.raster.Raster;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongUnaryOperator;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Envelope;

/** Turns cells back into a raster: each pixel takes the value of the cell that holds its centre. */
public final class CellPainter {
  private static final double METRES_PER_DEGREE = 111_320;

  private CellPainter() {}

  /** Which of a cell's points a box must hold. */
  public enum Extent {
    CENTROIDS,
    SPATIAL_ENVELOPE
  }

  public static Raster paint(CellTable values, CellGrid cells, PixelGrid canvas, Limit cellLimit) {
    CellMap map = CellMap.of(canvas, cells, Assignment.CENTROID, cellLimit);
    double[] byCell = new double[map.size()];
    Arrays.setAll(byCell, cell -> cell == CellMap.OUTSIDE ? Double.NaN : values.get(map.id(cell)));
    Band band = Band.allocate(PixelType.FLOAT64, (int) canvas.pixelCount(), Band.COMPUTED_NO_DATA);
    map.forEach((start, length, cell) -> band.fill(start, start + length, byCell[cell]));
    return Raster.of(canvas, band);
  }

  /** Returns the box, in a CRS, round the cells and those within {@code padding} steps of them. */
  public static Envelope bounds(
      long[] ids, CellGrid cells, Extent extent, int padding, Crs crs, Limit cellLimit) {
    if (padding < 0) {
      throw new BadArgumentException("kring_pad is %d, but must be at least 0.", padding);
    }
    cellLimit.check(
        Math.pow(2.0 * padding + 1, 2), "cells in the padding", "Use a smaller kring_pad");
    CoordinateTransform transform = crs.transformFrom(cells.srid());
    Envelope plain = new Envelope();
    Envelope eastward = new Envelope();
    CellTable seen = new CellTable();
    for (long id :
        cells instanceof CellGrid.Squares squares && crs.srid() == cells.srid()
            ? outermost(ids, squares.level())
            : ids) {
      for (long near : cells.disc(id, padding)) {
        if (seen.add(near, 0)) {
          Envelope box =
              CellBounds.of(cells, near, extent == Extent.SPATIAL_ENVELOPE, crs.srid(), transform);
          plain.expandToInclude(box);
          box.translate(box.centre().x < 0 ? 360 : 0, 0);
          eastward.expandToInclude(box);
        }
      }
    }
    // Cells on both sides of 180° make a small box that passes it, not one round the world.
    return crs.srid() == Crs.LON_LAT && plain.getWidth() > 180 && eastward.getWidth() < 180
        ? eastward
        : plain;
  }

  /** In a grid's own CRS, a box is set by the first and last row and column of each half of it. */
  private static long[] outermost(long[] ids, Level level) {
    long half = level.columns().size() / 2;
    List<LongUnaryOperator> places =
        List.of(
            level::row, level::column, id -> (level.column(id) + half) % level.columns().size());
    LongStream.Builder outermost = LongStream.builder();
    for (LongUnaryOperator place : places) {
      LongStream.of(ids)
          .reduce((a, b) -> place.applyAsLong(a) < place.applyAsLong(b) ? a : b)
          .ifPresent(outermost);
      LongStream.of(ids)
          .reduce((a, b) -> place.applyAsLong(a) > place.applyAsLong(b) ? a : b)
          .ifPresent(outermost);
    }
    return outermost.build().toArray();
  }

  /**
   * Returns a grid over the box, widened to multiples of the pixel size: by default, a cell's edge.
   */
  public static PixelGrid canvas(
      Envelope box, CellGrid cells, @Nullable Double pixelSize, Crs crs, Limit bytes) {
    double size = pixelSize != null ? pixelSize : defaultPixelSize(box, cells, crs);
    if (!(size > 0 && Double.isFinite(size))) {
      throw new BadArgumentException("pixel_size is %s, but must be above 0.", size);
    }
    double left = Math.floor(Footprint.snapped(box.getMinX() / size));
    double top = Math.ceil(Footprint.snapped(box.getMaxY() / size));
    double width = Math.max(1, Math.ceil(Footprint.snapped(box.getMaxX() / size)) - left);
    double height = Math.max(1, top - Math.floor(Footprint.snapped(box.getMinY() / size)));
    Canvas.checkSize(width, height, PixelType.FLOAT64.bytes(), bytes);
    return new PixelGrid(
        (int) width, (int) height, Georeference.northUp(left * size, top * size, size, size), crs);
  }

  private static double defaultPixelSize(Envelope box, CellGrid cells, Crs crs) {
    boolean degrees = crs.isGeographic();
    double shrink = degrees ? Math.cos(Math.toRadians(box.centre().y)) : 1;
    if (cells instanceof CellGrid.Squares && cells.srid() == Crs.LON_LAT) {
      // A quadbin cell is less high than wide in degrees, and a larger pixel would skip some.
      return degrees
          ? cells.edgeMetres() / Mercator.WORLD_METRES * 360 * shrink
          : cells.edgeMetres() / crs.metresPerUnit() / (crs.srid() == Crs.WEB_MERCATOR ? 1 : 2);
    }
    return cells.edgeMetres() / (degrees ? METRES_PER_DEGREE * shrink : crs.metresPerUnit());
  }
}
