package io.github.sedonagbx.catalog.raster;

import static io.github.sedonagbx.catalog.raster.Help.FROM_NINE;
import static io.github.sedonagbx.catalog.raster.Help.TILE;
import static io.github.sedonagbx.catalog.raster.RasterArguments.bytes;

import io.github.sedonagbx.catalyst.Arg;
import io.github.sedonagbx.catalyst.Example;
import io.github.sedonagbx.catalyst.Family;
import io.github.sedonagbx.catalyst.Settings;
import io.github.sedonagbx.catalyst.SqlFunction;
import io.github.sedonagbx.error.BadArgumentException;
import io.github.sedonagbx.raster.Raster;
import io.github.sedonagbx.raster.focal.Convolution;
import io.github.sedonagbx.raster.focal.FocalFilter;
import io.github.sedonagbx.raster.focal.GapFiller;
import io.github.sedonagbx.raster.focal.Proximity;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Filters, gap filling and distances. */
@Family("Raster neighbourhoods")
public final class RasterNeighbourhoods {
  private RasterNeighbourhoods() {}

  /** What a distance counts. */
  public enum Units {
    GEO,
    PIXEL
  }

  @SqlFunction(
      name = "gbx_rst_filter",
      summary =
          "Replaces each valid pixel with a statistic of the valid pixels in a square round it.",
      details =
          "The mean is Float32 (Float64 from Float64); the others keep the type. The median is the"
              + " upper middle value, and the mode the smallest of the commonest.")
  @Example(
      sql = "SELECT RS_BandAsArray(gbx_rst_filter(r, 3, 'avg'), 1)" + FROM_NINE,
      result = "[3.0, 3.5, 4.0, 4.5, 5.0, 5.5, 6.0, 6.5, 7.0]")
  public static Raster filter(
      Settings settings,
      @Arg(TILE) Raster tile,
      @Arg("The square's side, an odd number of pixels.") int kernelSize,
      @Arg("avg (or mean), min, max, median or mode.") FocalFilter operation) {
    return operation.apply(tile, kernelSize, bytes(settings));
  }

  @SqlFunction(
      name = "gbx_rst_convolve",
      summary = "Returns a weighted sum round each pixel, as Float64.",
      details =
          "The kernel is neither flipped nor normalised. Edge pixels repeat outward. A missing"
              + " pixel under a weight other than 0 gives NoData.")
  @Example(
      sql = "SELECT RS_BandAsArray(gbx_rst_convolve(r, array(array(-1, 0, 1))), 1)" + FROM_NINE,
      result = "[1.0, 2.0, 1.0, 1.0, 2.0, 1.0, 1.0, 2.0, 1.0]")
  public static Raster convolve(
      Settings settings,
      @Arg(TILE) Raster tile,
      @Arg("Rows of weights from the top; both sizes odd.") double[][] kernel) {
    return Convolution.apply(tile, kernel, bytes(settings));
  }

  @SqlFunction(
      name = "gbx_rst_fillnodata",
      summary =
          "Fills NoData from the nearest valid pixel in each quadrant, weighted by inverse"
              + " distance.",
      details = "Valid pixels do not change.")
  @Example(
      sql =
          "SELECT gbx_rst_pixelcount(gbx_rst_fillnodata(RS_SetBandNoDataValue(r, 5)))" + FROM_NINE,
      result = "[9]")
  public static Raster fillNoData(
      @Arg(TILE) Raster tile,
      @Arg(value = "How far to look, in pixels.", orElse = "100") double maxSearchDist,
      @Arg(value = "Passes of a 3 x 3 mean over the filled pixels, up to 1000.", orElse = "0")
          int smoothingIter) {
    return GapFiller.fill(tile, maxSearchDist, smoothingIter);
  }

  @SqlFunction(
      name = "gbx_rst_proximity",
      summary =
          "Returns the exact distance from each pixel centre to the nearest target in band 1.",
      details = "The result is Float32, with NoData -1 where none is in reach.")
  @Example(
      sql = "SELECT RS_BandAsArray(gbx_rst_proximity(r, '1,2,3', 'GEO', 15), 1)" + FROM_NINE,
      result = "[0.0, 0.0, 0.0, 10.0, 10.0, 10.0, -1.0, -1.0, -1.0]")
  public static Raster proximity(
      Settings settings,
      @Arg(TILE) Raster tile,
      @Arg(
              value =
                  "The targets' values, with commas between; by default every valid pixel but 0.",
              orElse = "NULL")
          @Nullable String targetValues,
      @Arg(value = "'GEO' for CRS units, or 'PIXEL'.", orElse = "'GEO'") Units distUnits,
      @Arg(value = "How far to look, in those units.", orElse = "NULL")
          @Nullable Double maxDistance) {
    return Proximity.of(
        tile,
        numbers(targetValues),
        distUnits == Units.PIXEL,
        maxDistance == null ? Double.POSITIVE_INFINITY : maxDistance,
        bytes(settings));
  }

  private static double[] numbers(@Nullable String list) {
    try {
      return list == null
          ? new double[0]
          : Stream.of(list.split(",", -1))
              .filter(part -> !part.isBlank())
              .mapToDouble(Double::parseDouble)
              .toArray();
    } catch (NumberFormatException e) {
      throw new BadArgumentException(
          "target_values is '%s', but must be numbers with commas between.", list);
    }
  }
}
