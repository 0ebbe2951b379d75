package io.github.sedonagbx.catalog.raster;

import io.github.sedonagbx.catalyst.Arg;
import io.github.sedonagbx.catalyst.Example;
import io.github.sedonagbx.catalyst.Family;
import io.github.sedonagbx.catalyst.SessionFiles;
import io.github.sedonagbx.catalyst.Setting;
import io.github.sedonagbx.catalyst.Settings;
import io.github.sedonagbx.catalyst.SqlFunction;
import io.github.sedonagbx.error.BadDataException;
import io.github.sedonagbx.io.AsciiGridReader;
import io.github.sedonagbx.io.SmallFiles;
import io.github.sedonagbx.io.tiff.Decoding;
import io.github.sedonagbx.io.tiff.GeoTiff;
import io.github.sedonagbx.io.tiff.TiffInput;
import io.github.sedonagbx.raster.Raster;
import io.github.sedonagbx.sedona.netcdf.NetCdf;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Rasters from and to encoded bytes. */
@Family("Raster files")
public final class RasterFiles {
  private static final String DRIVER = "'GTiff', 'COG' or 'AAIGrid'.";
  private static final String UNSCALE =
      "Whether to apply the scale and offset that a file declares, giving Float64.";
  private static final String DECODING =
      "Int8 and UInt32 are widened. NaN NoData, masks and alpha become a NoData value.";

  private static final String NETCDF = " FROM binaryFile.`notebooks/data/jacksboro_summit.nc`";

  private RasterFiles() {}

  /** The formats that can be read. */
  public enum Driver {
    GTIFF,
    COG,
    AAIGRID
  }

  @SqlFunction(
      name = "gbx_rst_fromcontent",
      summary = "Decodes a raster from a file's bytes.",
      details = DECODING)
  @Example(
      sql =
          "SELECT gbx_rst_fromcontent(RS_AsGeoTiff(RS_MakeEmptyRaster(2, 'S', 4, 3, 0, 0, 1, -1, 0,"
              + " 0, 4326)))",
      result = "RASTER(4 x 3 x 2, Int16)")
  public static Raster fromContent(
      Settings settings,
      @Arg("The file's bytes.") byte[] content,
      @Arg(value = DRIVER, orElse = "'GTiff'") Driver driver,
      @Arg(value = UNSCALE, orElse = "true") boolean unscale) {
    return driver == Driver.AAIGRID
        ? AsciiGridReader.read(content, settings.limit(Setting.MAX_RASTER_BYTES))
        : decode(TiffInput.of(content), unscale, settings);
  }

  @SqlFunction(
      name = "gbx_rst_fromfile",
      summary = "Reads a whole raster through Hadoop's file system.",
      details = DECODING + " For large files use the `gtiff_gbx` reader, which gives windows.")
  @Example(
      sql = "SELECT gbx_rst_fromfile('notebooks/data/jacksboro_dem.tif')",
      result = "RASTER(403 x 344 x 1, Int16)")
  public static Raster fromFile(
      Settings settings,
      @Arg("A path or URL that the executors can reach.") String path,
      @Arg(value = DRIVER, orElse = "'GTiff'") Driver driver,
      @Arg(value = UNSCALE, orElse = "true") boolean unscale) {
    return driver == Driver.AAIGRID
        ? fromContent(settings, SmallFiles.read(path, SessionFiles.hadoopConf()), driver, unscale)
        : decode(TiffInput.open(path, SessionFiles.hadoopConf()), unscale, settings);
  }

  @SqlFunction(
      name = "gbx_rst_format",
      summary =
          "Names the format that a file's bytes are in: GTiff, AAIGrid, netCDF, PNG or JPEG. NULL"
              + " for any other.")
  @Example(sql = "SELECT gbx_rst_format(RS_AsGeoTiff(" + Help.EMPTY + "))", result = "GTiff")
  public static @Nullable String format(@Arg("The file's bytes.") byte[] content) {
    String start =
        new String(content, 0, Math.min(64, content.length), StandardCharsets.ISO_8859_1);
    if (GeoTiff.hasSignature(content)) {
      return "GTiff";
    } else if (AsciiGridReader.hasSignature(start)) {
      return "AAIGrid";
    } else if (start.startsWith("CDF") || start.startsWith("\211HDF")) {
      return "netCDF";
    }
    return start.startsWith("\211PNG") ? "PNG" : start.startsWith("\377\330") ? "JPEG" : null;
  }

  @SqlFunction(
      name = "gbx_rst_tryopen",
      summary = "Returns whether a GeoTIFF's or ASCII grid's bytes can be decoded.")
  @Example(sql = "SELECT gbx_rst_tryopen(X'49492A00')", result = "false")
  public static boolean tryOpen(
      Settings settings, @Arg("The file's bytes.") byte @Nullable [] tile) {
    try {
      return tile != null
          && fromContent(
                      settings,
                      tile,
                      "AAIGrid".equals(format(tile)) ? Driver.AAIGRID : Driver.GTIFF,
                      true)
                  .width()
              > 0;
    } catch (BadDataException e) {
      return false;
    }
  }

  @SqlFunction(name = "gbx_rst_tryopen", summary = "Returns whether a raster is not NULL.")
  @Example(sql = "SELECT gbx_rst_tryopen(" + Help.EMPTY + ")", result = "true")
  public static boolean tryOpen(@Arg(Help.TILE) @Nullable Raster tile) {
    return tile != null;
  }

  @SqlFunction(
      name = "gbx_rst_subdatasets",
      summary =
          "Lists a netCDF file's gridded variables, as SUBDATASET_n_NAME and SUBDATASET_n_DESC."
              + " Empty for other formats.")
  @Example(
      sql = "SELECT gbx_rst_subdatasets(content).SUBDATASET_1_NAME" + NETCDF,
      result = "elevation")
  public static Map<String, String> subdatasets(@Arg("The file's bytes.") byte[] content) {
    Map<String, String> entries = new LinkedHashMap<>();
    if ("netCDF".equals(format(content))) {
      NetCdf.describe(content)
          .forEach(
              (name, description) -> {
                String key = "SUBDATASET_" + (entries.size() / 2 + 1);
                entries.put(key + "_NAME", name);
                entries.put(key + "_DESC", description);
              });
    }
    return entries;
  }

  @SqlFunction(
      name = "gbx_rst_getsubdataset",
      summary = "Decodes one variable of a netCDF file, with north at the top.",
      details =
          "Its last two dimensions need evenly spaced coordinates, and each step of the others is a"
              + " band. Fill values, missing values and those outside the valid range are NoData."
              + " Packed values are unpacked to Float64. The result has no CRS; name one with"
              + " `gbx_rst_setsrid`.")
  @Example(
      sql = "SELECT gbx_rst_max(gbx_rst_getsubdataset(content, 'elevation'))" + NETCDF,
      result = "[1076.0]")
  public static Raster subdataset(
      Settings settings,
      @Arg("The file's bytes.") byte[] content,
      @Arg("The variable's name.") String subsetName) {
    return NetCdf.read(content, subsetName, settings.limit(Setting.MAX_RASTER_BYTES));
  }

  private static Raster decode(TiffInput input, boolean unscale, Settings settings) {
    try (GeoTiff tiff = GeoTiff.open(input)) {
      return tiff.read(Decoding.of(unscale, settings));
    }
  }
}
