package io.github.sedonagbx.catalog.raster;

import static io.github.sedonagbx.catalog.raster.Help.FROM_NINE;
import static io.github.sedonagbx.catalog.raster.Help.GEOMETRY_CRS;
import static io.github.sedonagbx.catalog.raster.Help.TILE;

import io.github.sedonagbx.catalyst.Arg;
import io.github.sedonagbx.catalyst.Example;
import io.github.sedonagbx.catalyst.Family;
import io.github.sedonagbx.catalyst.Setting;
import io.github.sedonagbx.catalyst.Settings;
import io.github.sedonagbx.catalyst.SqlFunction;
import io.github.sedonagbx.error.BadArgumentException;
import io.github.sedonagbx.io.Json;
import io.github.sedonagbx.raster.Band;
import io.github.sedonagbx.raster.Distribution;
import io.github.sedonagbx.raster.Georeference;
import io.github.sedonagbx.raster.Moments;
import io.github.sedonagbx.raster.Raster;
import io.github.sedonagbx.raster.Tally;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Geometry;

/** What a raster's pixels hold. */
@Family("Raster accessors")
public final class RasterStatistics {
  private RasterStatistics() {}

  /** The statistics of a whole band. */
  public enum OfBand implements Worded {
    @Gives(what = "mean", value = "5.0")
    AVG,
    @Gives(what = "smallest", value = "1.0")
    MIN,
    @Gives(what = "largest", value = "9.0")
    MAX,
    @Gives(what = "exact median", value = "5.0")
    MEDIAN;

    private @Nullable Double of(Band band) {
      double value =
          switch (this) {
            case AVG -> Distribution.mean(band);
            case MIN, MAX -> Distribution.extreme(band, this == MAX);
            case MEDIAN -> Distribution.median(band);
          };
      return Double.isNaN(value) && Distribution.count(band) == 0 ? null : value;
    }
  }

  @SqlFunction(
      name = "gbx_rst_{name}",
      summary = "Returns the {what} of each band's valid pixels, or NULL where it has none.")
  @Example(sql = "SELECT gbx_rst_{name}(r)" + FROM_NINE, result = "[{value}]")
  public static List<@Nullable Double> statistic(OfBand statistic, @Arg(TILE) Raster tile) {
    return tile.bands().stream().map(statistic::of).toList();
  }

  @SqlFunction(name = "gbx_rst_pixelcount", summary = "Counts each band's valid pixels.")
  @Example(
      sql = "SELECT gbx_rst_pixelcount(RS_SetBandNoDataValue(r, 5))" + FROM_NINE,
      result = "[8]")
  public static long[] pixelCount(@Arg(TILE) Raster tile) {
    return tile.bands().stream().mapToLong(Distribution::count).toArray();
  }

  @SqlFunction(name = "gbx_rst_isempty", summary = "Returns true if no band has a valid pixel.")
  @Example(sql = "SELECT gbx_rst_isempty(r)" + FROM_NINE, result = "false")
  public static boolean isEmpty(@Arg(TILE) Raster tile) {
    return tile.isEmpty();
  }

  @SqlFunction(
      name = "gbx_rst_summary",
      summary = "Returns the size, CRS, geotransform and each band's statistics as JSON.")
  @Example(
      sql = "SELECT get_json_object(gbx_rst_summary(r), '$.bands[0].mean')" + FROM_NINE,
      result = "5.0")
  public static String summary(@Arg(TILE) Raster tile) {
    Georeference map = tile.georeference();
    var json = Json.MAPPER.createObjectNode();
    json.put("width", tile.width())
        .put("height", tile.height())
        .put("crs", RasterAccessors.crs(tile));
    json.putArray("geotransform")
        .add(map.originX())
        .add(map.scaleX())
        .add(map.skewX())
        .add(map.originY())
        .add(map.skewY())
        .add(map.scaleY());
    var bands = json.putArray("bands");
    for (Band band : tile.bands()) {
      Moments moments = Tally.summarise(band, true);
      var entry =
          bands
              .addObject()
              .put("type", tile.type().toString())
              .put("nodata", band.hasNoData() ? (Double) band.noData() : null);
      entry.put("count", moments == null ? 0 : moments.count());
      if (moments != null) {
        entry
            .put("min", moments.min())
            .put("max", moments.max())
            .put("mean", moments.mean())
            .put("stddev", Math.sqrt(moments.variance()));
      }
    }
    return json.toString();
  }

  @SqlFunction(
      name = "gbx_rst_sample",
      summary =
          "Returns each band's value under a point: NULL outside the raster, and a NULL member for"
              + " NoData.")
  @Example(sql = "SELECT gbx_rst_sample(r, ST_Point(25, 15))" + FROM_NINE, result = "[6.0]")
  public static @Nullable List<@Nullable Double> sample(
      @Arg(TILE) Raster tile,
      @Arg("A point.") Geometry geom,
      @Arg(value = GEOMETRY_CRS, orElse = "NULL") @Nullable String crs) {
    Coordinate point = RasterArguments.position(geom, tile.crs(), crs);
    double column = point == null ? -1 : tile.georeference().column(point.x, point.y);
    double row = point == null ? -1 : tile.georeference().row(point.x, point.y);
    if (!(column >= 0 && row >= 0 && column < tile.width() && row < tile.height())) {
      return null;
    }
    return tile.bands().stream()
        .map(band -> band.get(((int) row) * tile.width() + (int) column))
        .map(value -> value.isNaN() ? null : value)
        .toList();
  }

  @SqlFunction(
      name = "gbx_rst_histogram",
      summary =
          "Counts each band's values in equal buckets, under the keys band_1, band_2 and so on.",
      details =
          "The last bucket is closed, and values out of range are dropped. A constant band falls in"
              + " bucket 0.")
  @Example(sql = "SELECT gbx_rst_histogram(r, 4)" + FROM_NINE, result = "{band_1 -> [2, 2, 2, 3]}")
  public static Map<String, long[]> histogram(
      Settings settings,
      @Arg(TILE) Raster tile,
      @Arg(value = "The number of buckets.", orElse = "256") int nBuckets,
      @Arg(value = "The low end; NULL for the band's own.", orElse = "NULL")
          @Nullable Double minVal,
      @Arg(value = "The high end; NULL for the band's own.", orElse = "NULL")
          @Nullable Double maxVal,
      @Arg(value = "Whether to count the NoData value as any other.", orElse = "false")
          boolean includeNodata) {
    if (nBuckets < 1 || (minVal != null && maxVal != null && !(minVal <= maxVal))) {
      throw new BadArgumentException(
          "n_buckets (%d) must be at least 1, and min_val (%s) at most max_val (%s).",
          nBuckets, minVal, maxVal);
    }
    settings
        .limit(Setting.MAX_CELLS)
        .check((double) nBuckets * tile.bands().size(), "buckets", "Use fewer");
    Map<String, long[]> histograms = new LinkedHashMap<>();
    for (Band band : tile.bands()) {
      histograms.put(
          "band_" + (histograms.size() + 1),
          Distribution.histogram(
              includeNodata ? band.withNoData(Double.NaN) : band, nBuckets, minVal, maxVal));
    }
    return histograms;
  }
}
