package io.github.sedonagbx.catalog.grids;

import io.github.sedonagbx.catalyst.Arg;
import io.github.sedonagbx.catalyst.As;
import io.github.sedonagbx.catalyst.Example;
import io.github.sedonagbx.catalyst.Family;
import io.github.sedonagbx.catalyst.Field;
import io.github.sedonagbx.catalyst.PointType;
import io.github.sedonagbx.catalyst.Settings;
import io.github.sedonagbx.catalyst.SqlFunction;
import io.github.sedonagbx.catalyst.WkbType;
import io.github.sedonagbx.grid.Cells;
import io.github.sedonagbx.grid.CustomGrid;
import io.github.sedonagbx.sedona.StoredPoint;
import java.util.Iterator;
import org.locationtech.jts.geom.Geometry;

/** Functions of a user's own grid. */
@Family("Custom grids")
public final class CustomGrids {
  private static final String GRID = "A grid of `gbx_custom_grid`.";
  private static final String CELL = "An id of that grid.";
  private static final String RESOLUTION = "0 for the root cells; each step up splits every cell.";
  private static final String GEOMETRY = "A geometry in the grid's coordinates.";
  private static final String TENS = "gbx_custom_grid(0, 100, 0, 100, 2, 10, 10)";
  private static final String SQUARE = "POLYGON ((20 10, 30 10, 30 20, 20 20, 20 10))";

  private CustomGrids() {}

  /** A grid, as SQL holds it. */
  public record Definition(
      @Field("bound_x_min") long minX,
      @Field("bound_x_max") long maxX,
      @Field("bound_y_min") long minY,
      @Field("bound_y_max") long maxY,
      @Field("cell_splits") int splits,
      @Field("root_cell_size_x") int rootWidth,
      @Field("root_cell_size_y") int rootHeight,
      int srid) {
    CustomGrid open() {
      return new CustomGrid(
          minX, maxX, minY, maxY, splits, rootWidth, rootHeight, Math.max(0, srid));
    }
  }

  /** A row of a generator. */
  public record Cell(long cell) {}

  @SqlFunction(
      name = "gbx_custom_grid",
      summary =
          "Defines a grid of rectangles, counted from the south-west corner of half-open bounds.",
      details = "An id means nothing without its grid.")
  @Example(sql = "SELECT " + TENS, result = "{0, 100, 0, 100, 2, 10, 10, -1}")
  public static Definition define(
      @Arg("The west bound.") long bound_x_min,
      @Arg("The east bound.") long bound_x_max,
      @Arg("The south bound.") long bound_y_min,
      @Arg("The north bound.") long bound_y_max,
      @Arg("Into how many parts each resolution cuts a side: 2 or more.") int cellSplits,
      @Arg("The width of a root cell.") int rootCellSizeX,
      @Arg("The height of a root cell.") int rootCellSizeY,
      @Arg(value = "The EPSG code, or -1 for none.", orElse = "-1") int srid) {
    Definition grid =
        new Definition(
            bound_x_min,
            bound_x_max,
            bound_y_min,
            bound_y_max,
            cellSplits,
            rootCellSizeX,
            rootCellSizeY,
            srid);
    grid.open().level(0);
    return grid;
  }

  @SqlFunction(
      name = "gbx_custom_pointascell",
      summary = "Returns the cell that holds a point, or another geometry's first vertex.",
      details = "A place out of bounds gives NULL.")
  @Example(
      sql =
          "SELECT gbx_custom_pointascell(ST_Point(530000, 180000), gbx_custom_grid(0, 1000000, 0,"
              + " 1000000, 2, 1000, 1000, 27700), 5)",
      result = "360287970373976640")
  public static @As(CellOrNull.class) long cellOf(
      @Arg(GEOMETRY) @As(PointType.OrFirstVertex.class) StoredPoint point,
      @Arg(GRID) Definition grid,
      @Arg(RESOLUTION) int resolution) {
    return GridCalls.cellOf(point, grid.open().level(resolution));
  }

  @SqlFunction(
      name = "gbx_custom_cellaswkb",
      summary = "Returns a cell's rectangle as WKB, without an SRID.")
  @Example(sql = "SELECT ST_GeomFromWKB(gbx_custom_cellaswkb(12, " + TENS + "))", result = SQUARE)
  public static @As(WkbType.class) Geometry asWkb(
      @Arg(CELL) long cell, @Arg(GRID) Definition grid) {
    return grid.open().levelOf(cell).square(cell);
  }

  @SqlFunction(name = "gbx_custom_cellaswkt", summary = "Returns a cell's rectangle as WKT.")
  @Example(sql = "SELECT gbx_custom_cellaswkt(12, " + TENS + ")", result = SQUARE)
  public static String asWkt(@Arg(CELL) long cell, @Arg(GRID) Definition grid) {
    return GridCalls.wkt(asWkb(cell, grid));
  }

  @SqlFunction(name = "gbx_custom_centroid", summary = "Returns a cell's centre.")
  @Example(sql = "SELECT gbx_custom_centroid(12, " + TENS + ")", result = "POINT (25 15)")
  public static Geometry centroid(@Arg(CELL) long cell, @Arg(GRID) Definition grid) {
    return grid.open().levelOf(cell).centre(cell);
  }

  @SqlFunction(
      name = "gbx_custom_polyfill",
      summary = "Returns the cells whose centre is strictly inside a geometry.")
  @Example(
      sql = "SELECT gbx_custom_polyfill(ST_MakeEnvelope(-50, 0, 25, 20), " + TENS + ", 0)",
      result = "[0, 1, 10, 11]")
  public static long[] fill(
      Settings settings,
      @Arg(GEOMETRY) Geometry geom,
      @Arg(GRID) Definition grid,
      @Arg(RESOLUTION) int resolution) {
    return GridCalls.array(
        Cells.byCentre(geom, grid.open().level(resolution)),
        settings,
        "gbx_custom_polyfillexplode");
  }

  @SqlFunction(
      name = "gbx_custom_polyfillexplode",
      summary = "Gives a row for each cell of `gbx_custom_polyfill`.")
  @Example(
      sql =
          "SELECT count(*) FROM gbx_custom_polyfillexplode(ST_MakeEnvelope(0, 0, 20, 20), "
              + TENS
              + ", 1)",
      result = "16")
  public static Iterator<Cell> fillRows(
      @Arg(GEOMETRY) Geometry geom, @Arg(GRID) Definition grid, @Arg(RESOLUTION) int resolution) {
    return Cells.byCentre(geom, grid.open().level(resolution)).rows(Cell::new);
  }

  @SqlFunction(
      name = "gbx_custom_kring",
      summary = "Returns the filled square of cells up to k steps from a cell, centre first.",
      details = "Cells out of bounds are left out.")
  @Example(sql = "SELECT gbx_custom_kring(99, " + TENS + ", 1)", result = "[99, 88, 89, 98]")
  public static long[] ring(
      Settings settings,
      @Arg(CELL) long cell,
      @Arg(GRID) Definition grid,
      @Arg(GridCalls.STEPS) int k) {
    return GridCalls.array(
        Cells.ring(grid.open(), cell, k),
        settings,
        "gbx_custom_polyfillexplode on a box around the cell");
  }
}
