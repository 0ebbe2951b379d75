package io.github.sedonagbx.catalog.raster;

import static io.github.sedonagbx.catalog.raster.Help.DEM;
import static io.github.sedonagbx.catalog.raster.Help.FROM_NINE;
import static io.github.sedonagbx.catalog.raster.Help.GEOMETRY_CRS;
import static io.github.sedonagbx.catalog.raster.RasterArguments.bytes;

import io.github.sedonagbx.catalyst.Arg;
import io.github.sedonagbx.catalyst.ArgumentType;
import io.github.sedonagbx.catalyst.As;
import io.github.sedonagbx.catalyst.CallSite;
import io.github.sedonagbx.catalyst.Converter;
import io.github.sedonagbx.catalyst.Example;
import io.github.sedonagbx.catalyst.Family;
import io.github.sedonagbx.catalyst.SessionFiles;
import io.github.sedonagbx.catalyst.Settings;
import io.github.sedonagbx.catalyst.SqlFunction;
import io.github.sedonagbx.error.BadArgumentException;
import io.github.sedonagbx.error.BadDataException;
import io.github.sedonagbx.io.SmallFiles;
import io.github.sedonagbx.io.TextFiles;
import io.github.sedonagbx.raster.PixelType;
import io.github.sedonagbx.raster.Raster;
import io.github.sedonagbx.raster.terrain.ColorTable;
import io.github.sedonagbx.raster.terrain.Gradient;
import io.github.sedonagbx.raster.terrain.Relief;
import io.github.sedonagbx.raster.terrain.Viewshed;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StringType;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Geometry;

/** Measures of the surface in band 1. */
@Family("Terrain")
public final class RasterTerrain {
  private static final String DEM_TILE =
      "Heights in band 1; metres, unless a scale says otherwise.";
  private static final String BORDER =
      "The outermost pixels, and any beside a missing one, are NoData.";
  private static final String FLOAT = "The result is Float32 with NoData -9999. " + BORDER;

  private RasterTerrain() {}

  /** How a slope is given. */
  public enum SlopeUnit {
    DEGREES,
    PERCENT
  }

  /** The measures of {@link Relief}. */
  public enum Measure implements Worded {
    @Gives(
        what =
            "Riley's ruggedness index: the root of the summed squares of the differences from the 8"
                + " neighbours",
        value = "7.746")
    TRI,
    @Gives(
        what = "the topographic position index: each pixel minus the mean of its 8 neighbours",
        value = "0.0")
    TPI,
    @Gives(what = "the highest minus the lowest of each pixel and its 8 neighbours", value = "8.0")
    ROUGHNESS
  }

  /**
   * A colour table, from its path. One that is the same in every row is read once for each task.
   */
  public static final class TableFile implements ArgumentType {
    @Override
    public String sqlName() {
      return "STRING";
    }

    @Override
    public @Nullable Converter reader(DataType type, CallSite site) {
      return type instanceof StringType ? TableFile::read : null;
    }

    private static ColorTable read(Object path) {
      try {
        return ColorTable.parse(
            TextFiles.decode(
                SmallFiles.read(path.toString(), SessionFiles.hadoopConf()), "the colour table"),
            "the colour table");
      } catch (
          BadDataException
              e) { // It is a parameter: a slip in it must not turn every row into NULL.
        throw new BadArgumentException("%s", e.getMessage());
      }
    }
  }

  private static Raster checked(Raster tile, Settings settings) {
    tile.checkResult(PixelType.FLOAT32, 1, bytes(settings));
    return tile;
  }

  @SqlFunction(
      name = "gbx_rst_slope",
      summary = "Returns the steepness by Horn's method.",
      details = "On a lon/lat raster, each row has its own metres per degree. " + FLOAT)
  @Example(sql = "SELECT round(gbx_rst_avg(gbx_rst_slope(r))[0], 3)" + FROM_NINE, result = "17.548")
  public static Raster slope(
      Settings settings,
      @Arg(DEM_TILE) Raster tile,
      @Arg(value = "'degrees' or 'percent'.", orElse = "'degrees'") SlopeUnit unit,
      @Arg(value = "Height units in one unit of x; by default from the CRS.", orElse = "NULL")
          @Nullable Double xscale,
      @Arg(value = "The same for y; by default as for x.", orElse = "NULL")
          @Nullable Double yscale) {
    return new Gradient(checked(tile, settings), xscale, yscale).slope(unit == SlopeUnit.PERCENT);
  }

  @SqlFunction(
      name = "gbx_rst_aspect",
      summary = "Returns the downhill direction in degrees, clockwise from north.",
      details = FLOAT)
  @Example(
      sql = "SELECT round(gbx_rst_avg(gbx_rst_aspect(r))[0], 3)" + FROM_NINE,
      result = "341.565")
  public static Raster aspect(
      Settings settings,
      @Arg(DEM_TILE) Raster tile,
      @Arg(value = "Whether to count anticlockwise from east.", orElse = "false")
          boolean trigonometric,
      @Arg(value = "Whether flat ground is 0 rather than NoData.", orElse = "false")
          boolean zeroForFlat) {
    return new Gradient(checked(tile, settings), null, null).aspect(trigonometric, zeroForFlat);
  }

  @SqlFunction(
      name = "gbx_rst_hillshade",
      summary = "Returns shaded relief from 1 to 255, as Byte with NoData 0.",
      details = BORDER)
  @Example(
      sql = "SELECT gbx_rst_avg(gbx_rst_hillshade(RS_MakeEmptyRaster(1, 3, 3, 0, 0, 1)))",
      result = "[181.0]")
  public static Raster hillshade(
      @Arg(DEM_TILE) Raster tile,
      @Arg(value = "The sun's direction, in degrees clockwise from north.", orElse = "315")
          double azimuth,
      @Arg(value = "Its height, in degrees.", orElse = "45") double altitude,
      @Arg(value = "The vertical exaggeration.", orElse = "1") double zFactor) {
    return new Gradient(tile, null, null).hillshade(azimuth, altitude, zFactor);
  }

  @SqlFunction(name = "gbx_rst_{name}", summary = "Returns {what}.", details = FLOAT)
  @Example(
      sql = "SELECT round(gbx_rst_avg(gbx_rst_{name}(r))[0], 3)" + FROM_NINE,
      result = "{value}")
  public static Raster relief(
      Measure measure, Settings settings, @Arg("Heights in band 1.") Raster tile) {
    return Relief.valueOf(measure.name()).of(checked(tile, settings));
  }

  @SqlFunction(
      name = "gbx_rst_color_relief",
      summary = "Colours band 1 from a table, as Byte RGB, or RGBA if an entry has alpha.",
      details =
          "Each line is `value R G B [A]`, where the value is a number, `n%` of the band's range or"
              + " `nv` for NoData; `#` starts a comment.")
  @Example(
      sql = "SELECT gbx_rst_color_relief(" + DEM + ", 'notebooks/data/terrain_colours.txt')",
      result = "RASTER(403 x 344 x 4, Byte)")
  public static Raster colorRelief(
      Settings settings,
      @Arg("Heights in band 1.") Raster tile,
      @Arg("A UTF-8 file that the executors can reach.") @As(TableFile.class)
          ColorTable colorTablePath) {
    return colorTablePath.paint(tile, bytes(settings));
  }

  @SqlFunction(
      name = "gbx_rst_viewshed",
      summary = "Returns 255 where a target can be seen from a point, and 0 elsewhere.",
      details =
          "It allows for the Earth's curvature and for refraction. NoData is hidden and hides"
              + " nothing.")
  @Example(
      sql = "SELECT gbx_rst_min(gbx_rst_viewshed(r, ST_Point(5, 25), 2))" + FROM_NINE,
      result = "[255.0]")
  public static @Nullable Raster viewshed(
      @Arg("Heights in metres in band 1.") Raster tile,
      @Arg("A point on the raster.") Geometry observerGeom,
      @Arg("The eye's height above the ground.") double observerHeight,
      @Arg(value = "The target's height above the ground.", orElse = "1.6") double targetHeight,
      @Arg(value = "How far to look, in metres.", orElse = "NULL") @Nullable Double maxDistance,
      @Arg(value = GEOMETRY_CRS, orElse = "NULL") @Nullable String crs) {
    Coordinate observer = RasterArguments.position(observerGeom, tile.crs(), crs);
    return observer == null
        ? null
        : Viewshed.of(
            tile,
            observer,
            observerHeight,
            targetHeight,
            maxDistance == null ? Double.POSITIVE_INFINITY : maxDistance);
  }
}
