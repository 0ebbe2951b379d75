package io.github.sedonagbx.catalog.grids;

import io.github.sedonagbx.catalog.grids.NationalTypes.IdAsGiven;
import io.github.sedonagbx.catalog.grids.NationalTypes.LongId;
import io.github.sedonagbx.catalog.grids.NationalTypes.Resolution;
import io.github.sedonagbx.catalog.grids.NationalTypes.TextId;
import io.github.sedonagbx.catalyst.Arg;
import io.github.sedonagbx.catalyst.As;
import io.github.sedonagbx.catalyst.Example;
import io.github.sedonagbx.catalyst.Family;
import io.github.sedonagbx.catalyst.PointType;
import io.github.sedonagbx.catalyst.Settings;
import io.github.sedonagbx.catalyst.SqlFunction;
import io.github.sedonagbx.catalyst.WkbType;
import io.github.sedonagbx.error.BadArgumentException;
import io.github.sedonagbx.geometry.ZOrder;
import io.github.sedonagbx.grid.Cells;
import io.github.sedonagbx.grid.Grid;
import io.github.sedonagbx.grid.NationalGrid;
import io.github.sedonagbx.grid.NationalLevel;
import io.github.sedonagbx.sedona.StoredPoint;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Geometry;

/** Functions of single cells of the British National Grid and the Irish Grid. */
@Family("{title}")
public final class NationalCells {
  static final String CELL =
      "A grid reference, in any letter case and with any spaces, or a BIGINT id.";
  static final String RESOLUTION = "A cell's side, such as '1km', or its index, such as 3.";
  static final String SQUARE =
      "POLYGON ((315000 234000, 316000 234000, 316000 235000, 315000 235000, 315000 234000))";

  private NationalCells() {}

  @SqlFunction(
      name = "gbx_{grid}_eastnorthasbng",
      summary = "Returns the cell that holds an easting and a northing.",
      details = "A cell owns its west and south edges. A place off the grid gives NULL.")
  @Example(sql = "SELECT gbx_{grid}_eastnorthasbng(315904, 234671, '1km')", result = "{SQ}1534")
  public static @As(NationalTypes.Id.class) long cellAt(
      National on,
      @Arg("Metres in EPSG:{srid}.") double easting,
      @Arg("Metres in EPSG:{srid}.") double northing,
      @Arg(RESOLUTION) @As(Resolution.class) NationalLevel resolution) {
    long cell = resolution.cellAt(easting, northing);
    if (cell == Grid.NONE || easting <= 2) { // Nothing else can be refused, and this is a hot path.
      resolution.grid().checkUnlabelled(easting, northing);
    }
    return cell;
  }

  @SqlFunction(
      name = "gbx_{grid}_pointascell",
      summary = "Returns the cell that holds a point, or another geometry's centroid.",
      details =
          "A cell owns its west and south edges. An empty geometry or a place off the grid gives"
              + " NULL.")
  @Example(
      sql = "SELECT gbx_{grid}_pointascell(ST_Point(315904, 234671), '500m')",
      result = "{SQ}1534NE")
  public static @As(NationalTypes.Id.class) long cellOf(
      National on,
      @Arg("A geometry in EPSG:{srid}.") @As(PointType.OrCentroid.class) StoredPoint geom,
      @Arg(RESOLUTION) @As(Resolution.class) NationalLevel resolution) {
    return GridCalls.cellOf(geom, resolution);
  }

  @SqlFunction(name = "gbx_{grid}_asgeom", summary = "Returns a cell's square, with SRID {srid}.")
  @Example(sql = "SELECT gbx_{grid}_asgeom('{SQ}1534')", result = SQUARE)
  public static Geometry asGeometry(
      National on, @Arg(CELL) @As(NationalTypes.Id.class) long cellid) {
    return on.nationalGrid().levelOf(cellid).square(cellid);
  }

  @SqlFunction(
      name = "gbx_{grid}_aswkb",
      summary = "Returns a cell's square as WKB, without an SRID.")
  @Example(sql = "SELECT ST_GeomFromWKB(gbx_{grid}_aswkb('{SQ}1534'))", result = SQUARE)
  public static @As(WkbType.class) Geometry asWkb(
      National on, @Arg(CELL) @As(NationalTypes.Id.class) long cellid) {
    return asGeometry(on, cellid);
  }

  @SqlFunction(name = "gbx_{grid}_aswkt", summary = "Returns a cell's square as WKT.")
  @Example(sql = "SELECT gbx_{grid}_aswkt('{SQ} 15 34')", result = SQUARE)
  public static String asWkt(National on, @Arg(CELL) @As(NationalTypes.Id.class) long cellid) {
    return GridCalls.wkt(asGeometry(on, cellid));
  }

  @SqlFunction(name = "gbx_{grid}_centroid", summary = "Returns a cell's centre.")
  @Example(sql = "SELECT gbx_{grid}_centroid('{SQ}1534')", result = "POINT (315500 234500)")
  public static Geometry centroid(National on, @Arg(CELL) @As(NationalTypes.Id.class) long cellid) {
    return on.nationalGrid().levelOf(cellid).centre(cellid);
  }

  @SqlFunction(
      name = "gbx_{grid}_cellarea",
      summary = "Returns a cell's area in square kilometres.")
  @Example(sql = "SELECT gbx_{grid}_cellarea('{SQ}1534NE')", result = "0.25")
  public static double area(National on, @Arg(CELL) @As(NationalTypes.Id.class) long cellid) {
    double side = on.nationalGrid().levelOf(cellid).metres();
    return side * side / 1e6;
  }

  @SqlFunction(
      name = "gbx_{grid}_distance",
      summary = "Returns the Manhattan distance between two cells of one resolution, in cells.")
  @Example(sql = "SELECT gbx_{grid}_distance('{SQ}1534', '{SQ}1737')", result = "5")
  public static long manhattan(
      National on,
      @Arg(CELL) @As(NationalTypes.Id.class) long cellid1,
      @Arg(CELL) @As(NationalTypes.Id.class) long cellid2) {
    return Cells.distance(on.nationalGrid(), cellid1, cellid2, Long::sum);
  }

  @SqlFunction(
      name = "gbx_{grid}_euclideandistance",
      summary = "Returns the Chebyshev distance between two cells of one resolution, in cells.",
      details =
          "Despite the name, which is GeoBrix's, diagonal neighbours are 1 apart. For metres, take"
              + " ST_Distance of the centroids.")
  @Example(sql = "SELECT gbx_{grid}_euclideandistance('{SQ}1534', '{SQ}1737')", result = "3")
  public static long chebyshev(
      National on,
      @Arg(CELL) @As(NationalTypes.Id.class) long cellid1,
      @Arg(CELL) @As(NationalTypes.Id.class) long cellid2) {
    return Cells.distance(on.nationalGrid(), cellid1, cellid2, Math::max);
  }

  @SqlFunction(name = "gbx_{grid}_aslong", summary = "Returns a cell's BIGINT id.")
  @Example(sql = "SELECT gbx_{grid}_aslong('{SQ}1534')", result = "{lead}030215340")
  public static @As(LongId.class) long asLong(
      National on, @Arg(CELL) @As(NationalTypes.Id.class) long cellid) {
    return cellid;
  }

  @SqlFunction(
      name = "gbx_{grid}_asstring",
      summary = "Returns a cell's grid reference, in upper case and without spaces.")
  @Example(sql = "SELECT gbx_{grid}_asstring({lead}030215340)", result = "{SQ}1534")
  public static @As(TextId.class) long asString(
      National on, @Arg(CELL) @As(NationalTypes.Id.class) long cellid) {
    return cellid;
  }

  @SqlFunction(
      name = "gbx_{grid}_resolution",
      summary = "Returns the index of a cell's resolution.")
  @Example(sql = "SELECT gbx_{grid}_resolution('{SQ}1534NE')", result = "-4")
  public static int resolution(National on, @Arg(CELL) @As(NationalTypes.Id.class) long cellid) {
    return on.nationalGrid().levelOf(cellid).resolution();
  }

  @SqlFunction(
      name = "gbx_{grid}_parent",
      summary = "Returns the larger cell that holds a cell, with an id of the same type.")
  @Example(
      sql = "SELECT gbx_{grid}_parent('{SQ}1534'), gbx_{grid}_parent('{SQ}1534', '10km')",
      result = "{SQ}13SE | {SQ}13")
  public static @As(IdAsGiven.class) long parent(
      National on,
      @Arg(CELL) @As(NationalTypes.Id.class) long cellid,
      @Arg(value = "A coarser resolution. NULL means the next.", orElse = "NULL")
          @As(Resolution.class)
          @Nullable NationalLevel resolution) {
    NationalGrid grid = on.nationalGrid();
    NationalLevel own = grid.levelOf(cellid);
    if (own.equals(resolution)) {
      throw new BadArgumentException("resolution %s is the cell's own, but must be coarser.", own);
    }
    return Cells.parent(grid, cellid, resolution == null ? grid.step(own, -1) : resolution);
  }

  @SqlFunction(
      name = "gbx_{grid}_children",
      summary = "Returns the smaller cells that a cell holds, with ids of the same type.")
  @Example(
      sql = "SELECT gbx_{grid}_children('{SQ}13')",
      result = "[{SQ}13SW, {SQ}13SE, {SQ}13NW, {SQ}13NE]")
  public static @As(IdAsGiven.class) long[] children(
      National on,
      Settings settings,
      @Arg(CELL) @As(NationalTypes.Id.class) long cellid,
      @Arg(value = "A finer resolution. NULL means the next.", orElse = "NULL")
          @As(Resolution.class)
          @Nullable NationalLevel resolution) {
    NationalGrid grid = on.nationalGrid();
    return GridCalls.array(
        Cells.children(
            grid, cellid, resolution == null ? grid.step(grid.levelOf(cellid), 1) : resolution),
        settings,
        on.function("tessellateexplode") + " on the cell's square");
  }

  @SqlFunction(
      name = "gbx_{grid}_zorder",
      summary =
          "Returns the place of a cell's south-west corner on a Z-order curve, to sort or cluster a"
              + " table by.",
      details =
          "The key interleaves the bits of the corner's metres, so cells of all resolutions share"
              + " one curve.")
  @Example(
      sql = "SELECT gbx_{grid}_zorder('{SQ}13') < gbx_{grid}_zorder('{SQ}14')",
      result = "true")
  public static long zOrder(National on, @Arg(CELL) @As(NationalTypes.Id.class) long cellid) {
    NationalLevel level = on.nationalGrid().levelOf(cellid);
    return ZOrder.key(level.column(cellid) * level.metres(), level.row(cellid) * level.metres());
  }
}
