package io.github.sedonagbx.catalog.raster;

import static io.github.sedonagbx.catalog.raster.Help.BAND;
import static io.github.sedonagbx.catalog.raster.Help.DEM;
import static io.github.sedonagbx.catalog.raster.Help.EMPTY;
import static io.github.sedonagbx.catalog.raster.Help.FROM_NINE;
import static io.github.sedonagbx.catalog.raster.Help.TILE;

import io.github.sedonagbx.catalyst.Arg;
import io.github.sedonagbx.catalyst.Example;
import io.github.sedonagbx.catalyst.Family;
import io.github.sedonagbx.catalyst.SqlFunction;
import io.github.sedonagbx.error.BadDataException;
import io.github.sedonagbx.geometry.Shapes;
import io.github.sedonagbx.raster.Georeference;
import io.github.sedonagbx.raster.PixelType;
import io.github.sedonagbx.raster.Raster;
import java.math.BigDecimal;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Geometry;

/** What a raster knows of itself, without looking at its pixels. */
@Family("Raster accessors")
public final class RasterAccessors {
  private static final String COLUMN = "A column, from 0.";
  private static final String ROW = "A row, from 0.";
  private static final String X = "An x in the raster's CRS.";
  private static final String Y = "A y in the raster's CRS.";

  private RasterAccessors() {}

  /** The whole numbers that describe a raster. */
  public enum Count implements Worded {
    @Gives(what = "the number of columns", value = "4")
    WIDTH,
    @Gives(what = "the number of rows", value = "3")
    HEIGHT,
    @Gives(what = "the number of bands", value = "2")
    NUMBANDS,
    @Gives(what = "the EPSG code of the CRS, or 0 if it has none", value = "27700")
    SRID
  }

  /** The numbers that place a raster. */
  public enum Term implements Worded {
    @Gives(what = "the x of the outer corner of the first pixel", value = "530000.0")
    UPPERLEFTX,
    @Gives(what = "the y of the outer corner of the first pixel", value = "180000.0")
    UPPERLEFTY,
    @Gives(what = "the change in x for each column", value = "10.0")
    SCALEX,
    @Gives(
        what = "the change in y for each row, which is negative when north is up",
        value = "-20.0")
    SCALEY,
    @Gives(what = "the change in x for each row", value = "0.0")
    SKEWX,
    @Gives(what = "the change in y for each column", value = "0.0")
    SKEWY,
    @Gives(what = "the length of a pixel's side along a row", value = "10.0")
    PIXELWIDTH,
    @Gives(what = "the length of a pixel's side along a column", value = "20.0")
    PIXELHEIGHT,
    @Gives(what = "atan(skewY / scaleX), in radians", value = "0.0")
    ROTATION
  }

  public record World(double x, double y) {}

  public record Pixel(int x, int y) {}

  @SqlFunction(name = "gbx_rst_{name}", summary = "Returns {what}.")
  @Example(sql = "SELECT gbx_rst_{name}(" + EMPTY + ")", result = "{value}")
  public static int count(Count count, @Arg(TILE) Raster tile) {
    return switch (count) {
      case WIDTH -> tile.width();
      case HEIGHT -> tile.height();
      case NUMBANDS -> tile.bands().size();
      case SRID -> tile.crs().srid();
    };
  }

  @SqlFunction(name = "gbx_rst_{name}", summary = "Returns {what}.")
  @Example(sql = "SELECT gbx_rst_{name}(" + EMPTY + ")", result = "{value}")
  public static double term(Term term, @Arg(TILE) Raster tile) {
    Georeference map = tile.georeference();
    return switch (term) {
      case UPPERLEFTX -> map.originX();
      case UPPERLEFTY -> map.originY();
      case SCALEX -> map.scaleX();
      case SCALEY -> map.scaleY();
      case SKEWX -> map.skewX();
      case SKEWY -> map.skewY();
      case PIXELWIDTH -> map.pixelWidth();
      case PIXELHEIGHT -> map.pixelHeight();
      case ROTATION -> Math.atan(map.skewY() / map.scaleX());
    };
  }

  @SqlFunction(
      name = "gbx_rst_georeference",
      summary = "Returns the six terms that place a raster.")
  @Example(
      sql = "SELECT gbx_rst_georeference(" + EMPTY + ")",
      result =
          "{scaleX -> 10.0, scaleY -> -20.0, skewX -> 0.0, skewY -> 0.0, upperLeftX -> 530000.0,"
              + " upperLeftY -> 180000.0}")
  public static Map<String, Double> georeference(@Arg(TILE) Raster tile) {
    Georeference map = tile.georeference();
    Map<String, Double> terms = new LinkedHashMap<>();
    terms.put("upperLeftX", map.originX());
    terms.put("upperLeftY", map.originY());
    terms.put("scaleX", map.scaleX());
    terms.put("scaleY", map.scaleY());
    terms.put("skewX", map.skewX());
    terms.put("skewY", map.skewY());
    return terms;
  }

  @SqlFunction(
      name = "gbx_rst_boundingbox",
      summary = "Returns the rectangle round the four corners, in the raster's CRS.")
  @Example(
      sql = "SELECT gbx_rst_boundingbox(r)" + FROM_NINE,
      result = "POLYGON ((0 0, 30 0, 30 30, 0 30, 0 0))")
  public static Geometry boundingBox(@Arg(TILE) Raster tile) {
    Envelope box = tile.grid().envelope();
    return Shapes.rectangle(
        box.getMinX(), box.getMinY(), box.getMaxX(), box.getMaxY(), tile.crs().srid());
  }

  @SqlFunction(
      name = "gbx_rst_crs",
      summary =
          "Returns the CRS as an EPSG code or, if it has none, as WKT. NULL if it is unknown.")
  @Example(sql = "SELECT gbx_rst_crs(" + EMPTY + ")", result = "EPSG:27700")
  public static @Nullable String crs(@Arg(TILE) Raster tile) {
    return tile.crs().isKnown() ? tile.crs().toString() : null;
  }

  @SqlFunction(name = "gbx_rst_type", summary = "Returns each band's pixel type.")
  @Example(sql = "SELECT gbx_rst_type(" + EMPTY + ")", result = "[Int16, Int16]")
  public static List<String> type(@Arg(TILE) Raster tile) {
    return Collections.nCopies(tile.bands().size(), tile.type().toString());
  }

  @SqlFunction(
      name = "gbx_rst_getnodata",
      summary = "Returns each band's NoData value, or NULL where it has none.")
  @Example(
      sql = "SELECT gbx_rst_getnodata(RS_SetBandNoDataValue(" + EMPTY + ", 2, -1))",
      result = "[NULL, -1.0]")
  public static List<@Nullable Double> noData(@Arg(TILE) Raster tile) {
    return tile.bands().stream()
        .map(band -> band.hasNoData() ? (Double) band.noData() : null)
        .toList();
  }

  @SqlFunction(name = "gbx_rst_memsize", summary = "Returns the bytes of pixel data.")
  @Example(sql = "SELECT gbx_rst_memsize(" + EMPTY + ")", result = "48")
  public static long memorySize(@Arg(TILE) Raster tile) {
    return tile.grid().pixelCount() * tile.bytesPerPixel();
  }

  @SqlFunction(
      name = "gbx_rst_metadata",
      summary = "Returns the size, SRID and georeference as text.",
      details = "A RASTER does not keep its file's tags.")
  @Example(sql = "SELECT gbx_rst_metadata(" + EMPTY + ").srid", result = "27700")
  public static Map<String, String> metadata(@Arg(TILE) Raster tile) {
    Map<String, String> entries = new LinkedHashMap<>();
    for (Count count : Count.values()) {
      entries.put(
          count == Count.NUMBANDS ? "numBands" : count.name().toLowerCase(Locale.ROOT),
          Integer.toString(count(count, tile)));
    }
    georeference(tile)
        .forEach((key, value) -> entries.put(key, BigDecimal.valueOf(value).toPlainString()));
    return entries;
  }

  @SqlFunction(
      name = "gbx_rst_bandmetadata",
      summary = "Returns a band's name, type and, if it has one, NoData value.")
  @Example(
      sql = "SELECT gbx_rst_bandmetadata(" + DEM + ", 1)",
      result = "{name -> band_1, nodata -> -32768.0, type -> Int16}")
  public static Map<String, String> bandMetadata(@Arg(TILE) Raster tile, @Arg(BAND) int band) {
    Map<String, String> entries =
        new TreeMap<>(Map.of("name", "band_" + band, "type", tile.type().toString()));
    if (tile.band(band).hasNoData()) {
      entries.put("nodata", Double.toString(tile.band(band).noData()));
    }
    return entries;
  }

  @SqlFunction(
      name = "gbx_rst_rastertoworldcoord",
      summary = "Returns the position of a pixel's centre.")
  @Example(
      sql = "SELECT gbx_rst_rastertoworldcoord(" + EMPTY + ", 0, 1)",
      result = "{530005.0, 179970.0}")
  public static World toWorld(@Arg(TILE) Raster tile, @Arg(COLUMN) int x, @Arg(ROW) int y) {
    return new World(
        tile.georeference().x(x + 0.5, y + 0.5), tile.georeference().y(x + 0.5, y + 0.5));
  }

  @SqlFunction(name = "gbx_rst_rastertoworldcoordx", summary = "Returns the x of a pixel's centre.")
  @Example(sql = "SELECT gbx_rst_rastertoworldcoordx(" + EMPTY + ", 0, 1)", result = "530005.0")
  public static double toWorldX(@Arg(TILE) Raster tile, @Arg(COLUMN) int x, @Arg(ROW) int y) {
    return toWorld(tile, x, y).x();
  }

  @SqlFunction(name = "gbx_rst_rastertoworldcoordy", summary = "Returns the y of a pixel's centre.")
  @Example(sql = "SELECT gbx_rst_rastertoworldcoordy(" + EMPTY + ", 0, 1)", result = "179970.0")
  public static double toWorldY(@Arg(TILE) Raster tile, @Arg(COLUMN) int x, @Arg(ROW) int y) {
    return toWorld(tile, x, y).y();
  }

  @SqlFunction(
      name = "gbx_rst_worldtorastercoord",
      summary =
          "Returns the column and row, from 0, that hold a position. They may be outside the"
              + " raster.")
  @Example(
      sql = "SELECT gbx_rst_worldtorastercoord(" + EMPTY + ", 529999, 179970)",
      result = "{-1, 1}")
  public static Pixel toPixel(@Arg(TILE) Raster tile, @Arg(X) double x, @Arg(Y) double y) {
    double column = Math.floor(tile.georeference().column(x, y));
    double row = Math.floor(tile.georeference().row(x, y));
    if (!PixelType.INT32.holds(column) || !PixelType.INT32.holds(row)) {
      throw new BadDataException("(%s, %s) is not a position near the raster.", x, y);
    }
    return new Pixel((int) column, (int) row);
  }

  @SqlFunction(
      name = "gbx_rst_worldtorastercoordx",
      summary = "Returns the column, from 0, that holds a position.")
  @Example(sql = "SELECT gbx_rst_worldtorastercoordx(" + EMPTY + ", 530025, 179970)", result = "2")
  public static int toColumn(@Arg(TILE) Raster tile, @Arg(X) double x, @Arg(Y) double y) {
    return toPixel(tile, x, y).x();
  }

  @SqlFunction(
      name = "gbx_rst_worldtorastercoordy",
      summary = "Returns the row, from 0, that holds a position.")
  @Example(sql = "SELECT gbx_rst_worldtorastercoordy(" + EMPTY + ", 530025, 179970)", result = "1")
  public static int toRow(@Arg(TILE) Raster tile, @Arg(X) double x, @Arg(Y) double y) {
    return toPixel(tile, x, y).y();
  }
}
