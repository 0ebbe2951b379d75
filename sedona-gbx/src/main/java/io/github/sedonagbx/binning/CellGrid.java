package io.github.sedonagbx.binning;

import com.uber.h3core.LengthUnit;
import com.uber.h3core.util.LatLng;
import io.github.sedonagbx.error.BadDataException;
import io.github.sedonagbx.geometry.Crs;
import io.github.sedonagbx.geometry.Mercator;
import io.github.sedonagbx.grid.Cells;
import io.github.sedonagbx.grid.Level;
import io.github.sedonagbx.grid.h3.H3;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.locationtech.jts.geom.Coordinate;

/** Any of our grids at one resolution. */
public sealed interface CellGrid extends Serializable {
  int resolution();

  /** Returns the EPSG code of the coordinates that the grid takes. */
  int srid();

  /** Returns the typical length of a cell's edge; for quadbin, on the equator. */
  double edgeMetres();

  /** Returns a cell's typical area at a latitude. */
  double areaSquareMetres(double latitude);

  Coordinate centre(long id);

  /** Returns a cell's corners, in ring order. */
  List<Coordinate> corners(long id);

  /** Returns the cells within k steps of a cell, itself included. */
  List<Long> disc(long id, int k);

  /** H3. */
  record Hexagons(int resolution) implements CellGrid {
    public Hexagons {
      H3.checkResolution(resolution);
    }

    /** Returns the resolution that an id is of. */
    public static Hexagons of(long id) {
      if (!H3.library().isValidCell(id)) {
        throw new BadDataException("%d is not an H3 cell id.", id);
      }
      return new Hexagons((int) (id >> 52) & 15);
    }

    @Override
    public int srid() {
      return Crs.LON_LAT;
    }

    @Override
    public double edgeMetres() {
      return H3.library().getHexagonEdgeLengthAvg(resolution, LengthUnit.m);
    }

    @Override
    public double areaSquareMetres(double latitude) {
      return H3.library().getHexagonAreaAvg(resolution, com.uber.h3core.AreaUnit.m2);
    }

    @Override
    public Coordinate centre(long id) {
      return coordinate(H3.library().cellToLatLng(id));
    }

    @Override
    public List<Coordinate> corners(long id) {
      return H3.library().cellToBoundary(id).stream().map(Hexagons::coordinate).toList();
    }

    @Override
    public List<Long> disc(long id, int k) {
      return H3.library().gridDisk(id, k);
    }

    private static Coordinate coordinate(LatLng point) {
      return new Coordinate(point.lng, point.lat);
    }
  }

  /** Quadbin or a national grid. */
  record Squares(Level level) implements CellGrid {
    @Override
    public int resolution() {
      return level.resolution();
    }

    @Override
    public int srid() {
      return level.grid().srid();
    }

    @Override
    public double edgeMetres() {
      double width = level.cellWidth();
      return srid() == Crs.LON_LAT ? width / 360 * Mercator.WORLD_METRES : width;
    }

    @Override
    public double areaSquareMetres(double latitude) {
      double side = edgeMetres() * (srid() == Crs.LON_LAT ? Math.cos(Math.toRadians(latitude)) : 1);
      return side * side;
    }

    @Override
    public Coordinate centre(long id) {
      return level.bounds(id).centre();
    }

    @Override
    public List<Coordinate> corners(long id) {
      return List.of(level.square(id).getCoordinates()).subList(0, 4);
    }

    @Override
    public List<Long> disc(long id, int k) {
      List<Long> cells = new ArrayList<>();
      Cells.ring(level.grid(), id, k).rows(cell -> cell).forEachRemaining(cells::add);
      return cells;
    }
  }
}
