package io.github.sedonagbx.catalog.raster;

import static io.github.sedonagbx.catalog.raster.Help.HEIGHT;
import static io.github.sedonagbx.catalog.raster.Help.WIDTH;
import static io.github.sedonagbx.catalog.raster.Help.XMAX;
import static io.github.sedonagbx.catalog.raster.Help.XMIN;
import static io.github.sedonagbx.catalog.raster.Help.YMAX;
import static io.github.sedonagbx.catalog.raster.Help.YMIN;
import static io.github.sedonagbx.catalog.raster.RasterArguments.bytes;

import io.github.sedonagbx.binning.Assignment;
import io.github.sedonagbx.binning.CellGrid;
import io.github.sedonagbx.binning.CellPainter;
import io.github.sedonagbx.binning.RasterChips;
import io.github.sedonagbx.catalyst.Arg;
import io.github.sedonagbx.catalyst.As;
import io.github.sedonagbx.catalyst.Example;
import io.github.sedonagbx.catalyst.Family;
import io.github.sedonagbx.catalyst.Setting;
import io.github.sedonagbx.catalyst.Settings;
import io.github.sedonagbx.catalyst.SqlFunction;
import io.github.sedonagbx.geometry.Crs;
import io.github.sedonagbx.geometry.Lazy;
import io.github.sedonagbx.raster.Canvas;
import io.github.sedonagbx.raster.PixelGrid;
import io.github.sedonagbx.raster.Raster;
import io.github.sedonagbx.sedona.GeoToolsCrs;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Envelope;

/** Rasters cut by cell, and cells turned back into rasters. */
@Family("Rasters and grids")
public final class RasterCells {
  private static final String CELL = "A cell's id. H3 and quadbin ids may be hexadecimal text.";
  private static final String EXTENT =
      "'centroids' to take in the cells' centres, or 'spatial_envelope' for their outlines.";
  private static final String PADDING = "Rings of cells to add round them.";

  private RasterCells() {}

  public record Chip(@As(OnGrid.Id.class) long cellid, Raster tile) {}

  public record Box(double xmin, double ymin, double xmax, double ymax) {}

  @SqlFunction(
      name = "gbx_rst_{grid}_tessellate",
      summary =
          "Gives a cropped raster for each {title} cell, on the source's grid, with NoData outside"
              + " the cell.")
  @Example(
      sql = "SELECT gbx_rst_{grid}_tessellate({tile}, {resolution})",
      result = "{cell} | RASTER(2 x 2 x 1, Float64)")
  public static Iterator<Chip> tessellate(
      OnGrid on,
      Settings settings,
      @Arg("A raster in any CRS.") Raster tile,
      @Arg("{resolutions}") @As(OnGrid.Resolution.class) CellGrid resolution,
      @Arg(
              value =
                  "'covering' gives every cell that overlaps the raster, with all the pixels it"
                      + " touches; 'centroid' puts each valid pixel in one chip, by its centre.",
              orElse = "'covering'")
          Assignment mode) {
    return Lazy.map(
        RasterChips.of(tile, resolution, mode, settings.limit(Setting.MAX_CELLS), bytes(settings)),
        chip -> new Chip(chip.id(), chip.tile()));
  }

  @SqlFunction(
      name = "gbx_rst_{grid}_rasterize_agg",
      summary =
          "Makes a raster in which each pixel has the value of the {title} cell that holds its"
              + " centre.",
      details =
          "The result is Float64 with NoData -9999. Of repeated cells the largest value wins."
              + " Unless all of xmin to height are given, the canvas is the cells' bounds, widened"
              + " to multiples of the pixel size.")
  @Example(
      sql =
          "SELECT gbx_rst_avg(gbx_rst_{grid}_rasterize_agg(cellID, measure)) FROM"
              + " gbx_rst_{grid}_rastertogridsum({tile}, {resolution})",
      result = "[12.0]")
  public static void rasterize(
      CellValues state,
      OnGrid on,
      Settings settings,
      @Arg(CELL) @As(OnGrid.Id.class) long cellid,
      @Arg(value = "Its value; NULL burns 1.", orElse = "NULL") @Nullable Double value,
      @Arg(value = "The result's EPSG code; by default the grid's own.", orElse = "NULL")
          @Nullable Integer outSrid,
      @Arg(value = "In that CRS's units; by default about a cell's edge.", orElse = "NULL")
          @Nullable Double pixelSize,
      @Arg(value = XMIN, orElse = "NULL") @Nullable Double xmin,
      @Arg(value = YMIN, orElse = "NULL") @Nullable Double ymin,
      @Arg(value = XMAX, orElse = "NULL") @Nullable Double xmax,
      @Arg(value = YMAX, orElse = "NULL") @Nullable Double ymax,
      @Arg(value = WIDTH, orElse = "NULL") @Nullable Integer width,
      @Arg(value = HEIGHT, orElse = "NULL") @Nullable Integer height,
      @Arg(value = EXTENT, orElse = "'centroids'") CellPainter.@Nullable Extent mode,
      @Arg(value = PADDING, orElse = "1") @Nullable Integer kringPad) {
    CellGrid cells = on.gridOf(cellid);
    Crs crs = GeoToolsCrs.of(outSrid == null ? cells.srid() : outSrid);
    PixelGrid canvas =
        xmin == null
                || ymin == null
                || xmax == null
                || ymax == null
                || width == null
                || height == null
            ? null
            : Canvas.of(xmin, ymin, xmax, ymax, width, height, crs, bytes(settings));
    state.add(
        new CellValues.Painting(
            cells,
            crs,
            canvas,
            pixelSize,
            mode == null ? CellPainter.Extent.CENTROIDS : mode,
            kringPad == null ? 1 : kringPad,
            settings.limit(Setting.MAX_CELLS)),
        cellid,
        value == null ? 1 : value,
        bytes(settings));
  }

  @SqlFunction(
      name = "gbx_h3_cell_bbox",
      summary = "Returns the bounds of an H3 cell and the rings round it.",
      details = "In lon/lat, a box that crosses 180 degrees reaches beyond it.")
  @Example(sql = "SELECT round(gbx_h3_cell_bbox('85283473fffffff').ymax, 5)", result = "37.34579")
  public static Box cellBox(
      Settings settings,
      @Arg(CELL) @As(OnGrid.Id.class) long cellid,
      @Arg(value = "The EPSG code of the result.", orElse = "4326") int srid,
      @Arg(value = EXTENT, orElse = "'centroids'") CellPainter.Extent mode,
      @Arg(value = PADDING, orElse = "0") int kringPad) {
    Envelope box =
        CellPainter.bounds(
            new long[] {cellid},
            CellGrid.Hexagons.of(cellid),
            mode,
            kringPad,
            GeoToolsCrs.of(srid),
            settings.limit(Setting.MAX_CELLS));
    return new Box(box.getMinX(), box.getMinY(), box.getMaxX(), box.getMaxY());
  }
}
