package io.github.sedonagbx.catalog.raster;

import io.github.sedonagbx.binning.Assignment;
import io.github.sedonagbx.binning.BinnedCells;
import io.github.sedonagbx.binning.CellGrid;
import io.github.sedonagbx.binning.CellMap;
import io.github.sedonagbx.catalyst.Arg;
import io.github.sedonagbx.catalyst.As;
import io.github.sedonagbx.catalyst.Example;
import io.github.sedonagbx.catalyst.Family;
import io.github.sedonagbx.catalyst.Setting;
import io.github.sedonagbx.catalyst.Settings;
import io.github.sedonagbx.catalyst.SqlFunction;
import io.github.sedonagbx.raster.Moments;
import io.github.sedonagbx.raster.Raster;
import io.github.sedonagbx.raster.Statistic;
import java.util.Iterator;
import java.util.List;

/** Statistics of a raster's pixels by cell. */
@Family("Rasters and grids")
public final class RasterToGridFunctions {
  private static final String TILE = "A raster in any CRS.";
  private static final String RULE =
      "Each valid pixel goes to the cell that holds its centre. Pixels outside the grid are left"
          + " out.";
  private static final String ONE_MEASURE =
      RULE
          + " A cell on the seam of two rasters has a row from each; to merge them use"
          + " `gbx_rst_{grid}_rastertogrid`.";

  private RasterToGridFunctions() {}

  /** The statistics that have a function of their own. */
  public enum Measure implements Worded {
    @Gives(what = "mean", value = "3.0")
    AVG(Statistic.MEAN),
    @Gives(what = "largest", value = "6.0")
    MAX(Statistic.MAX),
    @Gives(what = "smallest", value = "1.0")
    MIN(Statistic.MIN),
    @Gives(what = "exact median", value = "2.5")
    MEDIAN(Statistic.MEDIAN),
    @Gives(what = "sum", value = "12.0")
    SUM(Statistic.SUM),
    @Gives(what = "population variance", value = "3.5")
    VARIANCE(Statistic.VARIANCE),
    @Gives(what = "population standard deviation", value = "1.8708286933869707")
    STDDEV(Statistic.STDDEV);

    private final Statistic statistic;

    Measure(Statistic statistic) {
      this.statistic = statistic;
    }
  }

  public record Measured(int band, @As(OnGrid.Id.class) long cellID, double measure) {}

  public record Counted(int band, @As(OnGrid.Id.class) long cellID, long measure) {}

  public record Summarised(
      int band,
      @As(OnGrid.Id.class) long cellID,
      long count,
      double weight,
      double sum,
      double min,
      double max,
      double mean,
      double variance) {}

  @SqlFunction(
      name = "gbx_rst_{grid}_rastertogrid{name}",
      summary = "Gives the {what} of the valid pixels in each {title} cell, band by band.",
      details = ONE_MEASURE)
  @Example(
      sql = "SELECT gbx_rst_{grid}_rastertogrid{name}({tile}, {resolution})",
      result = "1 | {cell} | {value}")
  public static Iterator<Measured> measure(
      OnGrid on,
      Measure measure,
      Settings settings,
      @Arg(TILE) Raster tile,
      @Arg("{resolutions}") @As(OnGrid.Resolution.class) CellGrid resolution) {
    return cells(
        settings,
        tile,
        resolution,
        Assignment.CENTROID,
        measure.statistic,
        (band, id, binned, cell) ->
            new Measured(
                band, id, measure.statistic.of(binned.moments(cell), () -> binned.median(cell))));
  }

  @SqlFunction(
      name = "gbx_rst_{grid}_rastertogridcount",
      summary = "Counts the valid pixels in each {title} cell, band by band.",
      details = ONE_MEASURE)
  @Example(
      sql = "SELECT gbx_rst_{grid}_rastertogridcount({tile}, {resolution})",
      result = "1 | {cell} | 4")
  public static Iterator<Counted> count(
      OnGrid on,
      Settings settings,
      @Arg(TILE) Raster tile,
      @Arg("{resolutions}") @As(OnGrid.Resolution.class) CellGrid resolution) {
    return cells(
        settings,
        tile,
        resolution,
        Assignment.CENTROID,
        Statistic.COUNT,
        (band, id, binned, cell) -> new Counted(band, id, binned.count(cell)));
  }

  @SqlFunction(
      name = "gbx_rst_{grid}_rastertogrid",
      summary =
          "Gives all the statistics of each {title} cell in one pass, in a form that merges across"
              + " rasters.",
      details =
          "Under GROUP BY, the mean is `sum(sum) / sum(weight)`. The variance is the population's."
              + " Pixels outside the grid are left out.")
  @Example(
      sql = "SELECT gbx_rst_{grid}_rastertogrid({tile}, {resolution})",
      result = "1 | {cell} | 4 | 4.0 | 12.0 | 1.0 | 6.0 | 3.0 | 3.5")
  public static Iterator<Summarised> all(
      OnGrid on,
      Settings settings,
      @Arg(TILE) Raster tile,
      @Arg("{resolutions}") @As(OnGrid.Resolution.class) CellGrid resolution,
      @Arg(
              value =
                  "'centroid' gives a pixel to the cell that holds its centre; 'covering' weights"
                      + " it by the share of its area in each cell.",
              orElse = "'centroid'")
          Assignment assignment) {
    return cells(
        settings,
        tile,
        resolution,
        assignment,
        Statistic.VARIANCE,
        (band, id, binned, cell) -> {
          Moments m = binned.moments(cell);
          return new Summarised(
              band, id, m.count(), m.weight(), m.sum(), m.min(), m.max(), m.mean(), m.variance());
        });
  }

  private static <T> Iterator<T> cells(
      Settings settings,
      Raster tile,
      CellGrid grid,
      Assignment assignment,
      Statistic wanted,
      BinnedCells.Maker<T> maker) {
    return new BinnedCells<>(
        tile,
        CellMap.of(tile.grid(), grid, assignment, settings.limit(Setting.MAX_CELLS)),
        List.of(wanted),
        maker);
  }
}
