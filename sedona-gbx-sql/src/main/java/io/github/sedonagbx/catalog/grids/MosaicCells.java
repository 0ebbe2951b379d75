package io.github.sedonagbx.catalog.grids;

import static io.github.sedonagbx.catalog.grids.GridCalls.STEPS;
import static io.github.sedonagbx.catalog.grids.National.BNG;
import static io.github.sedonagbx.catalog.grids.NationalCells.CELL;
import static io.github.sedonagbx.catalog.grids.NationalCells.RESOLUTION;
import static io.github.sedonagbx.catalog.grids.NationalCovers.LINE;
import static java.util.stream.Collectors.joining;

import io.github.sedonagbx.catalog.grids.NationalTypes.Resolution;
import io.github.sedonagbx.catalyst.Arg;
import io.github.sedonagbx.catalyst.ArgumentTypes;
import io.github.sedonagbx.catalyst.As;
import io.github.sedonagbx.catalyst.CallSite;
import io.github.sedonagbx.catalyst.Converter;
import io.github.sedonagbx.catalyst.Example;
import io.github.sedonagbx.catalyst.Family;
import io.github.sedonagbx.catalyst.PointType;
import io.github.sedonagbx.catalyst.ResultType;
import io.github.sedonagbx.catalyst.ResultTypes;
import io.github.sedonagbx.catalyst.Settings;
import io.github.sedonagbx.catalyst.SqlFunction;
import io.github.sedonagbx.catalyst.WkbType;
import io.github.sedonagbx.error.BadArgumentException;
import io.github.sedonagbx.grid.Cells;
import io.github.sedonagbx.grid.NationalGrid;
import io.github.sedonagbx.grid.NationalLevel;
import io.github.sedonagbx.sedona.StoredPoint;
import java.util.Iterator;
import java.util.stream.Stream;
import org.apache.spark.sql.types.DataType;
import org.locationtech.jts.geom.Geometry;

/** Mosaic's names for the functions of British National Grid cells, and its stored geometries. */
@Family("Mosaic")
public final class MosaicCells {
  static final String GEOMETRY = "A geometry in EPSG:27700.";

  private MosaicCells() {}

  /** A row of a generator. */
  public record Cell(@As(NationalTypes.Id.class) long cellId) {}

  /** The forms of a boundary. */
  public enum Format {
    WKT,
    WKB,
    GEOJSON,
    COORDS
  }

  /** The type that the format, a constant second argument, chooses. */
  public static final class InFormat implements ResultType {
    @Override
    public String sqlName() {
      return "STRING, BINARY or STRUCT";
    }

    private static ResultType chosen(CallSite site) {
      Object format = site.constant(1);
      if (format == null) {
        throw new BadArgumentException(
            "format must be a constant, as it decides the result's type.");
      }
      return ResultTypes.of(
          switch (ArgumentTypes.choice(Format.class, format)) {
            case WKT, GEOJSON -> String.class;
            case WKB -> byte[].class;
            case COORDS -> LegacyGeometry.class;
          });
    }

    @Override
    public DataType dataType(CallSite site) {
      return chosen(site).dataType(site);
    }

    @Override
    public Converter writer(CallSite site) {
      return chosen(site).writer(site);
    }
  }

  @SqlFunction(
      name = "grid_longlatascellid",
      summary = "Is `gbx_bng_eastnorthasbng`: despite the name, it takes metres.")
  @Example(sql = "SELECT grid_longlatascellid(538825, 179111, 3)", result = "TQ3879")
  public static @As(NationalTypes.Id.class) long cellAt(
      @Arg("The easting.") double x,
      @Arg("The northing.") double y,
      @Arg(RESOLUTION) @As(Resolution.class) NationalLevel resolution) {
    return NationalCells.cellAt(BNG, x, y, resolution);
  }

  @SqlFunction(name = "grid_pointascellid", summary = "Is `gbx_bng_pointascell`.")
  @Example(sql = "SELECT grid_pointascellid(ST_Point(538825, 179111), '500m')", result = "TQ3879SE")
  public static @As(NationalTypes.Id.class) long cellOf(
      @Arg(GEOMETRY) @As(PointType.OrCentroid.class) StoredPoint geom,
      @Arg(RESOLUTION) @As(Resolution.class) NationalLevel resolution) {
    return GridCalls.cellOf(geom, resolution);
  }

  @SqlFunction(name = "grid_polyfill", summary = "Is `gbx_bng_polyfill`.")
  @Example(sql = "SELECT grid_polyfill(" + NationalCovers.TRIANGLE + ", 3)", result = "[SO1534]")
  public static @As(NationalTypes.Id.class) long[] fill(
      Settings settings,
      @Arg(GEOMETRY) Geometry geom,
      @Arg(RESOLUTION) @As(Resolution.class) NationalLevel resolution) {
    return NationalCovers.fill(BNG, settings, geom, resolution);
  }

  @SqlFunction(name = "grid_boundaryaswkb", summary = "Is `gbx_bng_aswkb`.")
  @Example(
      sql = "SELECT ST_GeomFromWKB(grid_boundaryaswkb('SO1534'))",
      result = NationalCells.SQUARE)
  public static @As(WkbType.class) Geometry asWkb(
      @Arg(CELL) @As(NationalTypes.Id.class) long cellid) {
    return NationalCells.asGeometry(BNG, cellid);
  }

  @SqlFunction(
      name = "grid_boundary",
      summary = "Returns a cell's square as text, as WKB or as Mosaic's struct.")
  @Example(sql = "SELECT grid_boundary('SO1534', 'WKT')", result = NationalCells.SQUARE)
  public static @As(InFormat.class) Object boundary(
      @Arg(CELL) @As(NationalTypes.Id.class) long cellid,
      @Arg("A constant: 'WKT', 'GEOJSON', 'WKB' or 'COORDS'.") Format format) {
    Geometry square = asWkb(cellid);
    return switch (format) {
      case WKT -> GridCalls.wkt(square);
      case WKB -> WkbType.write(square, 2, false);
      case COORDS -> LegacyGeometry.ofShell(square);
      case GEOJSON ->
          Stream.of(square.getCoordinates())
              .map(corner -> "[" + (long) corner.x + "," + (long) corner.y + "]")
              .collect(joining(",", "{\"type\":\"Polygon\",\"coordinates\":[[", "]]}"));
    };
  }

  @SqlFunction(name = "grid_cellarea", summary = "Is `gbx_bng_cellarea`.")
  @Example(sql = "SELECT grid_cellarea('TQ37')", result = "100.0")
  public static double area(@Arg(CELL) @As(NationalTypes.Id.class) long cellid) {
    return NationalCells.area(BNG, cellid);
  }

  @SqlFunction(name = "grid_distance", summary = "Is `gbx_bng_distance`: the Manhattan distance.")
  @Example(sql = "SELECT grid_distance('TQ37', 'TQ48')", result = "2")
  public static long distance(
      @Arg(CELL) @As(NationalTypes.Id.class) long cellid1,
      @Arg(CELL) @As(NationalTypes.Id.class) long cellid2) {
    return NationalCells.manhattan(BNG, cellid1, cellid2);
  }

  @SqlFunction(name = "grid_cellkring", summary = "Is `gbx_bng_kring`.")
  @Example(
      sql = "SELECT array_sort(grid_cellkring('TM99', 1))",
      result = "[TG80, TG90, TM88, TM89, TM98, TM99]")
  public static @As(NationalTypes.Id.class) long[] ring(
      Settings settings, @Arg(CELL) @As(NationalTypes.Id.class) long cellid, @Arg(STEPS) int k) {
    return NationalCovers.ring(BNG, settings, cellid, k);
  }

  @SqlFunction(name = "grid_cellkloop", summary = "Is `gbx_bng_kloop`.")
  @Example(
      sql = "SELECT array_sort(grid_cellkloop('TQ3879SE', 1))",
      result = "[TQ3878NE, TQ3878NW, TQ3879NE, TQ3879NW, TQ3879SW, TQ3978NW, TQ3979NW, TQ3979SW]")
  public static @As(NationalTypes.Id.class) long[] loop(
      Settings settings, @Arg(CELL) @As(NationalTypes.Id.class) long cellid, @Arg(STEPS) int k) {
    return NationalCovers.loop(BNG, settings, cellid, k);
  }

  @SqlFunction(
      name = "grid_cellkringexplode",
      summary = "Gives a row for each cell of `grid_cellkring`.")
  @Example(sql = "SELECT count(cellId) FROM grid_cellkringexplode('TQ37', 1)", result = "9")
  public static Iterator<Cell> ringRows(
      @Arg(CELL) @As(NationalTypes.Id.class) long cellid, @Arg(STEPS) int k) {
    return Cells.ring(NationalGrid.BRITISH, cellid, k).rows(Cell::new);
  }

  @SqlFunction(
      name = "grid_cellkloopexplode",
      summary = "Gives a row for each cell of `grid_cellkloop`.")
  @Example(sql = "SELECT * FROM grid_cellkloopexplode(10501370, 0)", result = "TQ37")
  public static Iterator<Cell> loopRows(
      @Arg(CELL) @As(NationalTypes.Id.class) long cellid, @Arg(STEPS) int k) {
    return Cells.loop(NationalGrid.BRITISH, cellid, k).rows(Cell::new);
  }

  @SqlFunction(name = "grid_geometrykring", summary = "Is `gbx_bng_geomkring`.")
  @Example(
      sql =
          "SELECT size(grid_geometrykring(ST_MakeEnvelope(529000, 179000, 532000, 182000), 3, 1))",
      result = "25")
  public static @As(NationalTypes.Id.class) long[] ringAround(
      Settings settings,
      @Arg(GEOMETRY) Geometry geom,
      @Arg(RESOLUTION) @As(Resolution.class) NationalLevel resolution,
      @Arg(STEPS) int k) {
    return NationalCovers.ringAround(BNG, settings, geom, resolution, k);
  }

  @SqlFunction(name = "grid_geometrykloop", summary = "Is `gbx_bng_geomkloop`.")
  @Example(
      sql =
          "SELECT size(grid_geometrykloop(ST_MakeEnvelope(529000, 179000, 532000, 182000), 3, 1))",
      result = "16")
  public static @As(NationalTypes.Id.class) long[] loopAround(
      Settings settings,
      @Arg(GEOMETRY) Geometry geom,
      @Arg(RESOLUTION) @As(Resolution.class) NationalLevel resolution,
      @Arg(STEPS) int k) {
    return NationalCovers.loopAround(BNG, settings, geom, resolution, k);
  }

  @SqlFunction(
      name = "grid_geometrykringexplode",
      summary = "Gives a row for each cell of `grid_geometrykring`.")
  @Example(
      sql = "SELECT * FROM grid_geometrykringexplode(" + LINE + ", 3, 0)",
      result = "SO1534\nSO1634")
  public static Iterator<Cell> ringAroundRows(
      @Arg(GEOMETRY) Geometry geom,
      @Arg(RESOLUTION) @As(Resolution.class) NationalLevel resolution,
      @Arg(STEPS) int k) {
    return Cells.ring(geom, resolution, k).rows(Cell::new);
  }

  @SqlFunction(
      name = "grid_geometrykloopexplode",
      summary = "Gives a row for each cell of `grid_geometrykloop`.")
  @Example(
      sql = "SELECT count(*) FROM grid_geometrykloopexplode(" + LINE + ", 3, 1)",
      result = "10")
  public static Iterator<Cell> loopAroundRows(
      @Arg(GEOMETRY) Geometry geom,
      @Arg(RESOLUTION) @As(Resolution.class) NationalLevel resolution,
      @Arg(STEPS) int k) {
    return Cells.loop(geom, resolution, k).rows(Cell::new);
  }

  @SqlFunction(
      name = "gbx_st_legacyaswkb",
      summary =
          "Returns a geometry that Mosaic stored in its internal struct as WKB, with its holes and"
              + " Z.",
      details =
          "The SRID is left out. Restore it with"
              + " `ST_SetSRID(ST_GeomFromWKB(gbx_st_legacyaswkb(geom)), geom.srid)`.")
  @Example(
      sql =
          "SELECT ST_GeomFromWKB(gbx_st_legacyaswkb((1, 4326, array(array(array(13, 42))),"
              + " array(array(array())))))",
      result = "POINT (13 42)")
  public static byte[] legacyAsWkb(@Arg("Mosaic's struct, read by position.") LegacyGeometry geom) {
    Geometry geometry = geom.toGeometry();
    return WkbType.write(
        geometry,
        Stream.of(geometry.getCoordinates()).allMatch(vertex -> Double.isNaN(vertex.z)) ? 2 : 3,
        false);
  }
}
