package io.github.sedonagbx.catalog.tin;

import static io.github.sedonagbx.catalog.tin.Surfaces.BREAKLINES;
import static io.github.sedonagbx.catalog.tin.Surfaces.MERGE;
import static io.github.sedonagbx.catalog.tin.Surfaces.POINTS;
import static io.github.sedonagbx.catalog.tin.Surfaces.RIDGE;
import static io.github.sedonagbx.catalog.tin.Surfaces.SNAP;
import static io.github.sedonagbx.catalog.tin.Surfaces.SQUARE;

import io.github.sedonagbx.catalyst.Arg;
import io.github.sedonagbx.catalyst.As;
import io.github.sedonagbx.catalyst.Example;
import io.github.sedonagbx.catalyst.Family;
import io.github.sedonagbx.catalyst.Field;
import io.github.sedonagbx.catalyst.PointType;
import io.github.sedonagbx.catalyst.SqlFunction;
import io.github.sedonagbx.error.BadArgumentException;
import io.github.sedonagbx.geometry.Lazy;
import io.github.sedonagbx.geometry.Shapes;
import io.github.sedonagbx.raster.Georeference;
import io.github.sedonagbx.sedona.StoredPoint;
import io.github.sedonagbx.tin.Conforming;
import io.github.sedonagbx.tin.Heights;
import io.github.sedonagbx.tin.SampleGrid;
import io.github.sedonagbx.tin.Survey;
import io.github.sedonagbx.tin.Tolerances;
import io.github.sedonagbx.tin.Triangles;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.GeometryFactory;

/** Triangles, and heights sampled from them. */
@Family("TIN surfaces")
public final class TinFunctions {
  private static final String FINDER =
      "Where 'conforming' splits a breakline: 'NONENCROACHING' or 'MIDPOINT'.";
  private static final String MODE =
      "'constrained' adds a vertex only where breaklines cross; 'conforming' adds more along them,"
          + " so that every edge is Delaunay.";
  private static final String TRIANGLES =
      "Gives the constrained Delaunay triangles of points and breaklines, as polygons with Z that"
          + " fill the convex hull.";
  private static final String TIN = SQUARE + ", " + RIDGE + ", 0, 0, 'MIDPOINT'";
  private static final int LONGEST_SIDE = 250_000;
  private static final int TILE_SIZE = 512;

  private TinFunctions() {}

  /** Whether vertices may be added along breaklines. */
  public enum Mode {
    CONSTRAINED,
    CONFORMING;

    Triangles triangulate(Survey survey, double merge, double snap, Conforming finder) {
      return survey.triangulate(new Tolerances(merge, snap), this == CONFORMING ? finder : null);
    }
  }

  /** A row of triangles. */
  public record Triangle(Geometry triangle) {}

  /** A row of heights. */
  public record Elevation(@Field("elevation_point") Geometry point) {}

  @SqlFunction(
      name = "gbx_st_triangulate",
      summary = TRIANGLES,
      details = "Fewer than three points, or points in line, give no rows.")
  @Example(
      sql =
          "SELECT * FROM gbx_st_triangulate(array(ST_PointZ(0, 0, 1), ST_PointZ(0, 4, 2),"
              + " ST_PointZ(4, 0, 3)))",
      result = "POLYGON Z((0 0 1, 4 0 3, 0 4 2, 0 0 1))")
  public static Iterator<Triangle> triangulate(
      @Arg(POINTS) List<@Nullable Geometry> pointsArray,
      @Arg(value = BREAKLINES, orElse = "NULL")
          @Nullable List<@Nullable Geometry> breaklinesArray) {
    return triangulate(
        pointsArray, breaklinesArray, 0, 0, Conforming.NONENCROACHING, Mode.CONSTRAINED);
  }

  @SqlFunction(
      name = "gbx_st_triangulate",
      summary = TRIANGLES,
      details = "Where breaklines cross, the new vertex has the mean of their heights.")
  @Example(sql = "SELECT count(*) FROM gbx_st_triangulate(" + TIN + ", 'conforming')", result = "4")
  public static Iterator<Triangle> triangulate(
      @Arg(POINTS) List<@Nullable Geometry> pointsArray,
      @Arg(BREAKLINES) @Nullable List<@Nullable Geometry> breaklinesArray,
      @Arg(MERGE) double mergeTolerance,
      @Arg(SNAP) double snapTolerance,
      @Arg(FINDER) Conforming splitPointFinder,
      @Arg(value = MODE, orElse = "'constrained'") Mode mode) {
    Survey survey = Surfaces.survey(pointsArray, breaklinesArray);
    return Lazy.map(
        mode.triangulate(survey, mergeTolerance, snapTolerance, splitPointFinder)
            .polygons(survey.srid()),
        Triangle::new);
  }

  @SqlFunction(
      name = "gbx_st_interpolateelevationbbox",
      summary =
          "Divides a box into cells, and gives the surface's point at each centre that is inside"
              + " the hull.")
  @Example(
      sql =
          "SELECT * FROM gbx_st_interpolateelevationbbox(" + TIN + ", 0, -5, 10, 10, 1, 3, 27700)",
      result = "POINT Z(5 7.5 5)\nPOINT Z(5 2.5 5)")
  public static Iterator<Elevation> inBox(
      @Arg(POINTS) List<@Nullable Geometry> pointsArray,
      @Arg(BREAKLINES) @Nullable List<@Nullable Geometry> breaklinesArray,
      @Arg(MERGE) double mergeTolerance,
      @Arg(SNAP) double snapTolerance,
      @Arg(FINDER) Conforming splitPointFinder,
      @Arg("The west edge.") double xmin,
      @Arg("The south edge.") double ymin,
      @Arg("The east edge.") double xmax,
      @Arg("The north edge.") double ymax,
      @Arg("The number of columns.") int widthPx,
      @Arg("The number of rows.") int heightPx,
      @Arg("The SRID of the input and the result.") int srid,
      @Arg(value = MODE, orElse = "'constrained'") Mode mode) {
    SampleGrid lattice = SampleGrid.inBox(xmin, ymin, xmax, ymax, widthPx, heightPx);
    Survey survey = Surfaces.survey(pointsArray, breaklinesArray);
    survey.agreeOn(srid);
    return sample(
        mode.triangulate(survey, mergeTolerance, snapTolerance, splitPointFinder),
        lattice,
        survey.srid());
  }

  @SqlFunction(
      name = "gbx_st_interpolateelevationgeom",
      summary =
          "Lays cells out from a corner, and gives the surface's point at each centre that is"
              + " inside the hull.")
  @Example(
      sql =
          "SELECT * FROM gbx_st_interpolateelevationgeom(" + TIN + ", ST_Point(0, 0), 1, 2, 10, 2)",
      result = "POINT Z(5 1 2)\nPOINT Z(5 3 6)")
  public static Iterator<Elevation> fromCorner(
      @Arg(POINTS) List<@Nullable Geometry> pointsArray,
      @Arg(BREAKLINES) @Nullable List<@Nullable Geometry> breaklinesArray,
      @Arg(MERGE) double mergeTolerance,
      @Arg(SNAP) double snapTolerance,
      @Arg(FINDER) Conforming splitPointFinder,
      @Arg("The point at the grid's corner, with the result's SRID.") @As(PointType.class)
          StoredPoint gridOrigin,
      @Arg("The number of columns.") int gridCols,
      @Arg("The number of rows.") int gridRows,
      @Arg("The step from column to column.") double cellSizeX,
      @Arg("The step from row to row. A negative one goes south.") double cellSizeY,
      @Arg(value = MODE, orElse = "'constrained'") Mode mode) {
    SampleGrid lattice =
        new SampleGrid(
            new Georeference(gridOrigin.x(), cellSizeX, 0, gridOrigin.y(), 0, cellSizeY),
            gridCols,
            gridRows);
    Survey survey = Surfaces.survey(pointsArray, breaklinesArray);
    survey.agreeOn(gridOrigin.srid());
    return sample(
        mode.triangulate(survey, mergeTolerance, snapTolerance, splitPointFinder),
        lattice,
        survey.srid());
  }

  private static Iterator<Elevation> sample(Triangles surface, SampleGrid lattice, int srid) {
    if (Math.max(lattice.width(), lattice.height()) > LONGEST_SIDE) {
      throw new BadArgumentException(
          "%d x %d cells are more than %d on a side. Use fewer, or the Tin builder.",
          lattice.width(), lattice.height(), LONGEST_SIDE);
    }
    GeometryFactory factory = Shapes.factory(srid);
    Georeference place = lattice.georeference();
    return Lazy.flatMap(
        new Heights(surface, lattice).tiles(TILE_SIZE),
        tile -> {
          Iterator<Integer> inside =
              IntStream.range(0, tile.values().length)
                  .filter(pixel -> !Double.isNaN(tile.values()[pixel]))
                  .iterator();
          return Lazy.map(
              inside,
              pixel -> {
                int column = tile.column() + pixel % tile.width();
                int row = tile.row() + pixel / tile.width();
                return new Elevation(
                    factory.createPoint(
                        new Coordinate(
                            place.x(column + 0.5, 0),
                            place.y(0, row + 0.5),
                            tile.values()[pixel])));
              });
        });
  }
}
