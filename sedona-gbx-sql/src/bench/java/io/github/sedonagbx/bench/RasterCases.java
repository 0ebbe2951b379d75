package io.github.sedonagbx.bench;

import io.github.sedonagbx.binning.Assignment;
import io.github.sedonagbx.binning.CellGrid;
import io.github.sedonagbx.catalog.raster.BurntCanvas;
import io.github.sedonagbx.catalog.raster.CellValues;
import io.github.sedonagbx.catalog.raster.OnGrid;
import io.github.sedonagbx.catalog.raster.RasterAlgebra;
import io.github.sedonagbx.catalog.raster.RasterCells;
import io.github.sedonagbx.catalog.raster.RasterCombining;
import io.github.sedonagbx.catalog.raster.RasterFiles;
import io.github.sedonagbx.catalog.raster.RasterList;
import io.github.sedonagbx.catalog.raster.RasterNeighbourhoods;
import io.github.sedonagbx.catalog.raster.RasterOutputs;
import io.github.sedonagbx.catalog.raster.RasterReshaping;
import io.github.sedonagbx.catalog.raster.RasterStatistics;
import io.github.sedonagbx.catalog.raster.RasterTerrain;
import io.github.sedonagbx.catalog.raster.RasterToGridFunctions;
import io.github.sedonagbx.catalog.raster.RasterVectors;
import io.github.sedonagbx.catalog.raster.RasterWarping;
import io.github.sedonagbx.catalog.raster.RunningComposite;
import io.github.sedonagbx.catalog.raster.ScatteredValues;
import io.github.sedonagbx.catalyst.Accumulator;
import io.github.sedonagbx.catalyst.Settings;
import io.github.sedonagbx.geometry.Crs;
import io.github.sedonagbx.geometry.Mercator;
import io.github.sedonagbx.geometry.Shapes;
import io.github.sedonagbx.io.tiff.Compression;
import io.github.sedonagbx.raster.PixelType;
import io.github.sedonagbx.raster.Raster;
import io.github.sedonagbx.raster.algebra.SpectralIndex;
import io.github.sedonagbx.raster.focal.FocalFilter;
import io.github.sedonagbx.raster.image.ImageFormat;
import io.github.sedonagbx.raster.terrain.ColorTable;
import io.github.sedonagbx.raster.warp.Resampling;
import io.github.sedonagbx.sedona.Rasters;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.sedona.common.raster.MapAlgebra;
import org.apache.sedona.common.raster.RasterBandAccessors;
import org.apache.sedona.common.raster.RasterEditors;
import org.geotools.coverage.grid.GridCoverage2D;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.Point;

/**
 * The calls that {@link RasterAnalysis} times on a file of two bands. Sedona's end in ",Sedona".
 */
final class RasterCases {
  private static final Settings SETTINGS = Settings.current();
  private static final int GROUP = 12;

  final Map<String, Callable<Object>> cases = new LinkedHashMap<>();
  private final Raster pair;
  private final Raster dem;
  private final Raster other;
  private final Raster classes;
  private final Envelope box;
  private final int side;
  private final double step;
  private final Point middle;

  /** Map tiles, which are decoded only after the clock has stopped. */
  record Pngs(List<byte[]> files) {}

  RasterCases(Raster pair, ColorTable colours) {
    this.pair = pair;
    dem = RasterReshaping.band(pair, 1);
    other = RasterReshaping.band(pair, 2);
    box = dem.grid().envelope();
    side = dem.width();
    step = dem.type() == PixelType.BYTE ? 10 : 50;
    middle = point(box.centre().x + 25, box.centre().y - 25);
    classes =
        RasterReshaping.updateType(
            SETTINGS,
            RasterAlgebra.mapAlgebra(SETTINGS, List.of(dem), "floor(A / " + 2 * step + ")"),
            PixelType.INT16);
    statistics();
    algebra();
    combining();
    neighbourhoods(colours);
    geometries();
    warping();
    cells();
    files();
    sedona();
  }

  private static Point point(double x, double y) {
    return Shapes.factory(0).createPoint(new Coordinate(x, y));
  }

  private static String lower(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }

  private static <T> List<T> all(Iterator<T> items) {
    List<T> list = new ArrayList<>();
    items.forEachRemaining(list::add);
    return list;
  }

  private void statistics() {
    for (RasterStatistics.OfBand of : RasterStatistics.OfBand.values()) {
      cases.put(lower(of), () -> RasterStatistics.statistic(of, dem).get(0));
    }
    cases.put("pixelcount", () -> RasterStatistics.pixelCount(dem)[0]);
    cases.put(
        "histogram",
        () -> RasterStatistics.histogram(SETTINGS, dem, 16, -0.5, 1599.5, false).get("band_1")[0]);
  }

  private void algebra() {
    cases.put("updatetype", () -> RasterReshaping.updateType(SETTINGS, dem, PixelType.INT32));
    cases.put("ndvi", () -> RasterAlgebra.ndvi(SETTINGS, pair, 2, 1));
    cases.put("savi", () -> RasterAlgebra.savi(SETTINGS, pair, 2, 1, 0.5));
    Raster three = RasterReshaping.fromBands(SETTINGS, List.of(pair, classes));
    Raster sameType = RasterReshaping.updateType(SETTINGS, three, dem.type());
    cases.put("evi", () -> RasterAlgebra.evi(SETTINGS, sameType, 2, 1, 3, 200.25, 6, 7.5, 2.5));
    cases.put(
        "index msavi",
        () -> RasterAlgebra.named(SETTINGS, pair, SpectralIndex.MSAVI, Map.of("nir", 1, "red", 2)));
    String formula = "where(A > B, sqrt(A * A + B * B), 2 * A + 1)";
    cases.put("mapalgebra", () -> RasterAlgebra.mapAlgebra(SETTINGS, List.of(dem, other), formula));
    cases.put(
        "threshold",
        () -> RasterAlgebra.threshold(SETTINGS, dem, RasterAlgebra.Comparison.ABOVE, 2 * step));
    cases.put("mask", () -> RasterAlgebra.mask(SETTINGS, dem, classes));
  }

  private void combining() {
    for (RasterCombining.Across across : RasterCombining.Across.values()) {
      cases.put(
          "combine" + lower(across),
          () -> RasterCombining.combine(across, SETTINGS, List.of(dem, other, dem)));
    }
    cases.put("derivedband", () -> RasterCombining.derivedBand(SETTINGS, pair, "mean", null));
    cases.put("merge", () -> RasterCombining.merge(SETTINGS, List.of(other, dem)));
    aggregate(
        "combineavg_agg",
        RunningComposite::new,
        (state, i) -> RasterCombining.averageAggregate(state, SETTINGS, i % 3 == 1 ? other : dem));
    aggregate(
        "derivedband_agg",
        RunningComposite::new,
        (state, i) ->
            RasterCombining.derivedBandAggregate(
                state, SETTINGS, i % 3 == 1 ? other : dem, "stddev", null));
    List<RasterReshaping.Part> parts = all(RasterReshaping.retile(dem, side / 4, side / 3 + 1));
    aggregate(
        "merge_agg",
        RasterList.Merged::new,
        (state, i) -> RasterCombining.mergeAggregate(state, SETTINGS, parts.get(i).tile()));
  }

  private <S extends Accumulator<S, Raster>> void aggregate(
      String name, Supplier<S> start, BiConsumer<S, Integer> addRow) {
    aggregate(name, GROUP, start, addRow);
  }

  private <S extends Accumulator<S, Raster>> void aggregate(
      String name, int rows, Supplier<S> start, BiConsumer<S, Integer> addRow) {
    cases.put(
        name,
        () -> {
          S state = start.get();
          IntStream.range(0, rows).forEach(row -> addRow.accept(state, row));
          return state.result();
        });
  }

  private void neighbourhoods(ColorTable colours) {
    Raster holed =
        RasterAlgebra.mask(
            SETTINGS,
            dem,
            RasterAlgebra.mapAlgebra(SETTINGS, List.of(other), "floor(A) % 16 != 0"));
    double[][] kernel = {{1, 2, 1}, {2, 4, 2}, {1, 2, 1}};
    cases.put("filter avg 5", () -> RasterNeighbourhoods.filter(SETTINGS, dem, 5, FocalFilter.AVG));
    cases.put("filter max 5", () -> RasterNeighbourhoods.filter(SETTINGS, dem, 5, FocalFilter.MAX));
    cases.put(
        "filter median 3", () -> RasterNeighbourhoods.filter(SETTINGS, dem, 3, FocalFilter.MEDIAN));
    cases.put("convolve 3", () -> RasterNeighbourhoods.convolve(SETTINGS, dem, kernel));
    cases.put(
        "slope",
        () -> RasterTerrain.slope(SETTINGS, dem, RasterTerrain.SlopeUnit.DEGREES, null, null));
    cases.put("aspect", () -> RasterTerrain.aspect(SETTINGS, dem, false, false));
    cases.put("hillshade", () -> RasterTerrain.hillshade(dem, 315, 45, 1));
    for (RasterTerrain.Measure measure : RasterTerrain.Measure.values()) {
      cases.put(lower(measure), () -> RasterTerrain.relief(measure, SETTINGS, dem));
    }
    cases.put("color_relief", () -> RasterTerrain.colorRelief(SETTINGS, dem, colours));
    cases.put("viewshed", () -> RasterTerrain.viewshed(dem, middle, 5000, 1.6, null, null));
    cases.put(
        "proximity",
        () ->
            RasterNeighbourhoods.proximity(
                SETTINGS, classes, "4", RasterNeighbourhoods.Units.PIXEL, null));
    cases.put("fillnodata", () -> RasterNeighbourhoods.fillNoData(holed, 10, 0));
  }

  private void geometries() {
    double west = box.getMinX();
    double south = box.getMinY();
    double east = box.getMaxX();
    double north = box.getMaxY();
    Geometry disc = middle.buffer(0.4 * box.getWidth(), 16);
    cases.put(
        "contour", () -> RasterVectors.contour(SETTINGS, dem, new double[0], step, 0.25, null));
    cases.put("polygonize", () -> all(RasterVectors.polygonize(classes, 1, 4)).size());
    cases.put("clip", () -> RasterWarping.clip(SETTINGS, dem, disc, false, null));
    cases.put(
        "rasterize",
        () ->
            RasterVectors.rasterize(
                SETTINGS, disc, 1, west, south, east, north, side, side, 27700));
    List<Point> sites =
        IntStream.iterate(0, at -> at < side * side, at -> at + 97)
            .mapToObj(at -> point(west + 50 * (at % side) + 7, north - 50 * (at / side) - 9))
            .toList();
    List<Geometry> plots =
        IntStream.iterate(0, i -> i < sites.size(), i -> i + 10)
            .mapToObj(i -> sites.get(i).buffer(500, 4))
            .toList();
    aggregate(
        "rasterize_agg",
        plots.size(),
        BurntCanvas::new,
        (state, i) ->
            RasterVectors.rasterizeAggregate(
                state, SETTINGS, plots.get(i), i, west, south, east, north, side, side, 27700));
    if (side <= 1024) {
      aggregate(
          "gridfrompoints_agg",
          sites.size(),
          ScatteredValues::new,
          (state, i) ->
              RasterVectors.gridFromPointsAggregate(
                  state,
                  SETTINGS,
                  sites.get(i),
                  i * 97 % 1000,
                  west,
                  south,
                  east,
                  north,
                  side,
                  side,
                  27700,
                  2,
                  12));
    }
  }

  private void warping() {
    cases.put("transform", () -> RasterWarping.transform(SETTINGS, dem, 3857));
    cases.put(
        "to_webmercator", () -> RasterWarping.toWebMercator(SETTINGS, dem, Resampling.BILINEAR));
    for (Resampling method : Resampling.values()) {
      cases.put(
          "resample " + lower(method),
          () -> RasterWarping.resampleToSize(SETTINGS, dem, side * 3 / 8, side * 3 / 8, method));
    }
  }

  private void cells() {
    CellGrid hexagons = new CellGrid.Hexagons(6);
    for (Assignment mode : Assignment.values()) {
      cases.put(
          "h3_tessellate " + lower(mode),
          () -> all(RasterCells.tessellate(OnGrid.H3, SETTINGS, dem, hexagons, mode)));
    }
    cases.put(
        "h3_rastertogrid covering",
        () ->
            all(RasterToGridFunctions.all(OnGrid.H3, SETTINGS, dem, hexagons, Assignment.COVERING))
                .stream()
                .mapToDouble(RasterToGridFunctions.Summarised::sum)
                .sum());
    Raster ones = RasterAlgebra.mapAlgebra(SETTINGS, List.of(dem), "1");
    List<RasterToGridFunctions.Counted> under =
        all(RasterToGridFunctions.count(OnGrid.H3, SETTINGS, ones, hexagons));
    aggregate(
        "h3_rasterize_agg",
        under.size(),
        CellValues::new,
        (state, i) ->
            RasterCells.rasterize(
                state,
                OnGrid.H3,
                SETTINGS,
                under.get(i).cellID(),
                (double) (under.get(i).cellID() % 101),
                27700,
                null,
                box.getMinX(),
                box.getMinY(),
                box.getMaxX(),
                box.getMaxY(),
                side,
                side,
                null,
                null));
  }

  private void files() {
    RasterOutputs.Overview average = RasterOutputs.Overview.AVERAGE;
    cases.put(
        "cog_convert", () -> RasterOutputs.cog(SETTINGS, dem, Compression.DEFLATE, 512, average));
    cases.put(
        "buildoverviews", () -> RasterOutputs.overviews(SETTINGS, dem, new int[] {2, 4}, average));
    byte[] file = RasterOutputs.asFormat(SETTINGS, dem, RasterOutputs.Format.GTIFF);
    cases.put(
        "fromcontent",
        () -> RasterFiles.fromContent(SETTINGS, file, RasterFiles.Driver.GTIFF, true));
    // The map tile under the middle, of about half the raster's width.
    int zoom = 20 - Integer.numberOfTrailingZeros(side);
    double[] place = {box.centre().x, box.centre().y};
    dem.crs().transformTo(Crs.WEB_MERCATOR).apply(place, 1);
    int column = (int) Math.scalb(0.5 + place[0] / Mercator.WORLD_METRES, zoom);
    int row = (int) Math.scalb(0.5 - place[1] / Mercator.WORLD_METRES, zoom);
    ImageFormat png = ImageFormat.PNG;
    Resampling bilinear = Resampling.BILINEAR;
    cases.put(
        "tilexyz",
        () ->
            new Pngs(
                List.of(
                    RasterOutputs.tileXyz(dem, zoom, column, row, png, 256, bilinear, "0,1300"))));
    cases.put(
        "xyzpyramid",
        () ->
            new Pngs(
                all(RasterOutputs.pyramid(SETTINGS, dem, 9, 10, png, 256, bilinear, "0,1300"))
                    .stream()
                    .map(RasterOutputs.MapTile::bytes)
                    .toList()));
  }

  private void sedona() {
    GridCoverage2D both = (GridCoverage2D) Rasters.toSedona(pair);
    GridCoverage2D one = (GridCoverage2D) Rasters.toSedona(dem);
    String script =
        "a = rast[0]; b = rast[1]; out = (a == N || b == N || a + b == 0) ? -9999 : (a - b) / (a + b);"
            .replace("N", Long.toString((long) pair.band(1).noData()));
    cases.put("avg,Sedona", () -> RasterBandAccessors.getSummaryStats(one, "mean", 1, true));
    cases.put("ndvi,Sedona", () -> MapAlgebra.mapAlgebra(both, "F", script, -9999.0));
    cases.put(
        "resample near,Sedona",
        () -> {
          int small = side * 3 / 8;
          GridCoverage2D lazy = RasterEditors.resample(one, small, small, false, "NearestNeighbor");
          lazy.getRenderedImage().getData(); // Only now does it compute the pixels.
          return lazy;
        });
  }
}
