package io.github.sedonagbx.catalog.raster;

import static io.github.sedonagbx.catalog.raster.Help.FROM_NINE;
import static io.github.sedonagbx.catalog.raster.Help.FROM_PIXEL;
import static io.github.sedonagbx.catalog.raster.Help.FROM_TWO;
import static io.github.sedonagbx.catalog.raster.Help.TILE;
import static io.github.sedonagbx.catalog.raster.Help.TILES;
import static io.github.sedonagbx.catalog.raster.RasterArguments.bytes;

import io.github.sedonagbx.catalyst.Arg;
import io.github.sedonagbx.catalyst.Example;
import io.github.sedonagbx.catalyst.Family;
import io.github.sedonagbx.catalyst.Setting;
import io.github.sedonagbx.catalyst.Settings;
import io.github.sedonagbx.catalyst.SqlFunction;
import io.github.sedonagbx.error.BadArgumentException;
import io.github.sedonagbx.raster.Band;
import io.github.sedonagbx.raster.PixelType;
import io.github.sedonagbx.raster.Raster;
import io.github.sedonagbx.raster.Statistic;
import io.github.sedonagbx.raster.algebra.Composite;
import io.github.sedonagbx.raster.algebra.Formula;
import io.github.sedonagbx.raster.algebra.Reducer;
import io.github.sedonagbx.raster.warp.Mosaic;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One raster from several. */
@Family("Combining rasters")
public final class RasterCombining {
  private static final String MOSAIC =
      "The result spans them all, at the finest of their resolutions. They must have one CRS and"
          + " the same number of bands.";
  private static final String REDUCERS = "sum, mean, min, max, median, count or stddev";
  private static final String UNUSED =
      "Not used. It lets a call written for a Python function get an error that says what to"
          + " write.";

  private RasterCombining() {}

  /** The statistics across rasters. */
  public enum Across implements Worded {
    @Gives(what = "mean", value = "2.0")
    AVG(Statistic.MEAN),
    @Gives(what = "smallest", value = "1.0")
    MIN(Statistic.MIN),
    @Gives(what = "largest", value = "3.0")
    MAX(Statistic.MAX),
    @Gives(what = "median", value = "2.0")
    MEDIAN(Statistic.MEDIAN),
    @Gives(what = "sum, as Float64,", value = "4.0")
    SUM(Statistic.SUM),
    @Gives(what = "population standard deviation, as Float64,", value = "1.0")
    STDDEV(Statistic.STDDEV),
    @Gives(what = "number, as Int32,", value = "2.0")
    COUNT(Statistic.COUNT);

    private final Statistic statistic;

    Across(Statistic statistic) {
      this.statistic = statistic;
    }
  }

  @SqlFunction(
      name = "gbx_rst_merge",
      summary = "Makes a mosaic in which the last valid pixel wins.",
      details = MOSAIC)
  @Example(
      sql =
          "SELECT gbx_rst_merge(collect_list(tile))"
              + FROM_NINE
              + ", LATERAL gbx_rst_retile(r, 2, 2)",
      result = "RASTER(3 x 3 x 1, Float64)")
  public static @Nullable Raster merge(
      Settings settings, @Arg("The rasters. NULL members are skipped.") List<Raster> tiles) {
    return tiles.isEmpty() ? null : Mosaic.of(tiles, bytes(settings));
  }

  @SqlFunction(
      name = "gbx_rst_merge_agg",
      summary = "Makes a mosaic of a group.",
      details =
          MOSAIC
              + " They are laid in order of georeference and then of pixel values, so row order"
              + " does not matter.")
  @Example(sql = "SELECT gbx_rst_avg(gbx_rst_merge_agg(r))" + FROM_TWO, result = "[3.0]")
  public static void mergeAggregate(
      RasterList.Merged state, Settings settings, @Arg(TILE) Raster tile) {
    state.add(0, tile, bytes(settings));
  }

  @SqlFunction(
      name = "gbx_rst_frombands_agg",
      summary = "Stacks a group's rasters in order of an index.")
  @Example(
      sql = "SELECT gbx_rst_avg(gbx_rst_frombands_agg(r, -id))" + FROM_TWO,
      result = "[3.0, 1.0]")
  public static void fromBandsAggregate(
      RasterList.Stacked state,
      Settings settings,
      @Arg(TILE) Raster tile,
      @Arg("Its place in the order.") int bandIndex) {
    state.add(bandIndex, tile, bytes(settings));
  }

  @SqlFunction(
      name = "gbx_rst_combine{name}",
      summary = "Returns the {what} of the valid values at each pixel, band by band.",
      details =
          "Unless stated, the result has the inputs' type. Where no value is valid it is NoData, or"
              + " a count of 0.")
  @Example(
      sql = "SELECT gbx_rst_avg(gbx_rst_combine{name}(collect_list(r)))" + FROM_TWO,
      result = "[{value}]")
  public static @Nullable Raster combine(
      Across across, Settings settings, @Arg(TILES) List<Raster> tiles) {
    return tiles.isEmpty() ? null : Composite.of(tiles, across.statistic, bytes(settings));
  }

  @SqlFunction(
      name = "gbx_rst_combineavg_agg",
      summary =
          "Returns the mean of a group's valid values at each pixel, band by band, in the inputs'"
              + " type.")
  @Example(sql = "SELECT gbx_rst_avg(gbx_rst_combineavg_agg(r))" + FROM_TWO, result = "[2.0]")
  public static void averageAggregate(
      RunningComposite state,
      Settings settings,
      @Arg("A raster on the group's grid.") Raster tile) {
    state.add(tile, Statistic.MEAN, false, bytes(settings));
  }

  @SqlFunction(
      name = "gbx_rst_derivedband",
      summary = "Makes one Float64 band of all a raster's bands, by a reducer or a formula.")
  @Example(
      sql =
          "SELECT gbx_rst_avg(gbx_rst_derivedband(r, 'sum')), gbx_rst_avg(gbx_rst_derivedband(r, 'B"
              + " / C'))"
              + FROM_PIXEL,
      result = "[4.5] | [6.0]")
  public static Raster derivedBand(
      Settings settings,
      @Arg(TILE) Raster tile,
      @Arg(
              "One of "
                  + REDUCERS
                  + ", over the valid values; or a formula in which A is band 1, B band 2 and so"
                  + " on.")
          String formula,
      @Arg(value = UNUSED, orElse = "NULL") @Nullable String funcName) {
    Statistic reducer = reducer(formula);
    if (reducer == null) {
      Formula parsed = Formula.parse(formula, settings.limit(Setting.MAX_FORMULA_DEPTH));
      return RasterAlgebra.evaluate(
          settings, tile, parsed, variable -> tile.band(variable + 1), PixelType.FLOAT64);
    }
    tile.checkResult(PixelType.FLOAT64, 1, bytes(settings));
    return Raster.of(
        tile.grid(),
        Reducer.reduce(
            tile.bands(),
            reducer,
            Band.allocate(PixelType.FLOAT64, tile.width() * tile.height(), Band.COMPUTED_NO_DATA)));
  }

  @SqlFunction(
      name = "gbx_rst_derivedband_agg",
      summary = "Makes one Float64 band of all the bands of a group's rasters, by a reducer.")
  @Example(
      sql = "SELECT gbx_rst_avg(gbx_rst_derivedband_agg(r, 'stddev'))" + FROM_TWO,
      result = "[1.0]")
  public static void derivedBandAggregate(
      RunningComposite state,
      Settings settings,
      @Arg("A raster on the group's grid.") Raster tile,
      @Arg("One of " + REDUCERS + ", over the valid values.") String formula,
      @Arg(value = UNUSED, orElse = "NULL") @Nullable String funcName) {
    Statistic reducer = reducer(formula);
    if (reducer == null) {
      throw new BadArgumentException(
          "a group has no order to give letters by, so '%.60s' must be one of %s.",
          formula, REDUCERS);
    }
    state.add(tile, reducer, true, bytes(settings));
  }

  private static @Nullable Statistic reducer(String formula) {
    if (formula.matches("(?s).*\\b(def|import|lambda)\\b.*")) {
      throw new BadArgumentException(
          "Python is not run here. Write one of %s, or a formula such as '(A + B) / 2'.", REDUCERS);
    }
    return Stream.of(Statistic.values())
        .filter(statistic -> statistic.toString().equalsIgnoreCase(formula.strip()))
        .findFirst()
        .orElse(null);
  }
}
