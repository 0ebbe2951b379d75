package io.github.sedonagbx.bench;

import io.github.sedonagbx.catalog.raster.RasterAlgebra;
import io.github.sedonagbx.catalog.raster.RasterCombining;
import io.github.sedonagbx.catalog.raster.RasterFiles;
import io.github.sedonagbx.catalog.raster.RasterNeighbourhoods;
import io.github.sedonagbx.catalog.raster.RasterOutputs;
import io.github.sedonagbx.catalog.raster.RasterReshaping;
import io.github.sedonagbx.catalog.raster.RasterStatistics;
import io.github.sedonagbx.catalog.raster.RasterTerrain;
import io.github.sedonagbx.catalog.raster.RasterVectors;
import io.github.sedonagbx.catalog.raster.RasterWarping;
import io.github.sedonagbx.catalyst.Settings;
import io.github.sedonagbx.geometry.Crs;
import io.github.sedonagbx.geometry.Mercator;
import io.github.sedonagbx.geometry.Shapes;
import io.github.sedonagbx.raster.PixelType;
import io.github.sedonagbx.raster.Raster;
import io.github.sedonagbx.raster.Tally;
import io.github.sedonagbx.raster.focal.FocalFilter;
import io.github.sedonagbx.raster.image.ImageFormat;
import io.github.sedonagbx.raster.terrain.ColorTable;
import io.github.sedonagbx.raster.vectorize.Contours;
import io.github.sedonagbx.raster.vectorize.Polygonizer;
import io.github.sedonagbx.raster.warp.Resampling;
import io.github.sedonagbx.sedona.Rasters;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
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
 * Times the methods behind the raster functions, and Sedona's where it has one, on one thread and
 * in memory. For each file and case it prints: file, case, tool, seconds and a digest of the
 * result.
 */
public final class RasterAnalysis {
  private static final Settings SETTINGS = Settings.current();

  private RasterAnalysis() {}

  private record Png(byte[] bytes) {}

  /** Takes a regular expression for the cases, a colour table, and files of two bands. */
  public static void main(String[] args) throws Exception {
    ColorTable colours = ColorTable.parse(Files.readString(Path.of(args[1])), args[1]);
    // The first three files are gone through twice, and the later times stand: the JIT has warmed
    // up.
    for (int i :
        IntStream.concat(IntStream.range(2, 5), IntStream.range(2, args.length)).toArray()) {
      Raster pair = BenchRasters.middle(args[i], Integer.MAX_VALUE);
      Map<String, Callable<Object>> cases = ours(pair, colours);
      cases.putAll(sedona(pair));
      for (Map.Entry<String, Callable<Object>> entry : cases.entrySet()) {
        if (Pattern.compile(args[0]).matcher(entry.getKey().replace(",Sedona", "")).find()) {
          time(
              args[i] + "," + entry.getKey() + (entry.getKey().contains(",") ? "" : ",ours"),
              entry.getValue(),
              0.08);
        }
      }
    }
  }

  private static void time(String label, Callable<Object> work, double seconds) throws Exception {
    double best = Double.POSITIVE_INFINITY;
    Object result = null;
    long end = System.nanoTime() + (long) (seconds * 1e9);
    for (int run = 0; run < (best < 0.3 ? 3 : 1) || run == 0 || System.nanoTime() < end; run++) {
      long start = System.nanoTime();
      result = work.call();
      best = Math.min(best, (System.nanoTime() - start) / 1e9);
    }
    System.out.println(label + "," + best + "," + digest(result));
  }

  /** The sum of a raster's first band, the length of contours, or a number itself. */
  private static double digest(Object result) throws IOException {
    if (result instanceof Png png) {
      int[] red =
          javax.imageio.ImageIO.read(new ByteArrayInputStream(png.bytes()))
              .getRaster()
              .getSamples(0, 0, 256, 256, 0, (int[]) null);
      return IntStream.of(red).sum();
    } else if (result instanceof byte[] file) {
      return digest(RasterFiles.fromContent(SETTINGS, file, RasterFiles.Driver.GTIFF, true));
    } else if (result instanceof List<?> lines) {
      return lines.stream().mapToDouble(line -> ((Contours.Contour) line).geom().getLength()).sum();
    }
    return result instanceof Number number
        ? number.doubleValue()
        : Tally.summarise(Rasters.read(result).band(1), false).sum();
  }

  private static Map<String, Callable<Object>> ours(Raster pair, ColorTable colours) {
    Raster dem = RasterReshaping.band(pair, 1);
    Raster other = RasterReshaping.band(pair, 2);
    Envelope box = dem.grid().envelope();
    int side = dem.width();
    Point middle =
        Shapes.factory(0).createPoint(new Coordinate(box.centre().x + 25, box.centre().y - 25));
    Geometry disc = middle.buffer(0.4 * box.getWidth(), 16);
    double step = dem.type() == PixelType.BYTE ? 10 : 50;
    Raster classes =
        RasterReshaping.updateType(
            SETTINGS,
            RasterAlgebra.mapAlgebra(SETTINGS, List.of(dem), "floor(A / " + 2 * step + ")"),
            PixelType.INT16);
    Raster holed =
        RasterAlgebra.mask(
            SETTINGS,
            dem,
            RasterAlgebra.mapAlgebra(SETTINGS, List.of(other), "floor(A) % 16 != 0"));
    byte[] file = RasterOutputs.asFormat(SETTINGS, dem, RasterOutputs.Format.GTIFF);
    // The map tile under the middle, of about half the raster's width.
    int zoom = 20 - Integer.numberOfTrailingZeros(side);
    double[] place = {box.centre().x, box.centre().y};
    dem.crs().transformTo(Crs.WEB_MERCATOR).apply(place, 1);
    int column = (int) Math.scalb(0.5 + place[0] / Mercator.WORLD_METRES, zoom);
    int row = (int) Math.scalb(0.5 - place[1] / Mercator.WORLD_METRES, zoom);
    double[][] kernel = {{1, 2, 1}, {2, 4, 2}, {1, 2, 1}};
    Map<String, Callable<Object>> cases = new LinkedHashMap<>();
    cases.put("avg", () -> RasterStatistics.statistic(RasterStatistics.OfBand.AVG, dem).get(0));
    cases.put("max", () -> RasterStatistics.statistic(RasterStatistics.OfBand.MAX, dem).get(0));
    cases.put(
        "median", () -> RasterStatistics.statistic(RasterStatistics.OfBand.MEDIAN, dem).get(0));
    cases.put(
        "histogram",
        () -> RasterStatistics.histogram(SETTINGS, dem, 16, -0.5, 1599.5, false).get("band_1")[0]);
    cases.put("updatetype", () -> RasterReshaping.updateType(SETTINGS, dem, PixelType.INT32));
    cases.put("ndvi", () -> RasterAlgebra.ndvi(SETTINGS, pair, 2, 1));
    cases.put(
        "mapalgebra",
        () ->
            RasterAlgebra.mapAlgebra(
                SETTINGS, List.of(dem, other), "where(A > B, sqrt(A * A + B * B), 2 * A + 1)"));
    cases.put(
        "threshold",
        () -> RasterAlgebra.threshold(SETTINGS, dem, RasterAlgebra.Comparison.ABOVE, 2 * step));
    cases.put("mask", () -> RasterAlgebra.mask(SETTINGS, dem, classes));
    cases.put(
        "combineavg",
        () ->
            RasterCombining.combine(
                RasterCombining.Across.AVG, SETTINGS, List.of(dem, other, dem)));
    cases.put("merge", () -> RasterCombining.merge(SETTINGS, List.of(other, dem)));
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
      cases.put(
          measure.name().toLowerCase(Locale.ROOT),
          () -> RasterTerrain.relief(measure, SETTINGS, dem));
    }
    cases.put("color_relief", () -> RasterTerrain.colorRelief(SETTINGS, dem, colours));
    cases.put("viewshed", () -> RasterTerrain.viewshed(dem, middle, 5000, 1.6, null, null));
    cases.put(
        "proximity",
        () ->
            RasterNeighbourhoods.proximity(
                SETTINGS, classes, "4", RasterNeighbourhoods.Units.PIXEL, null));
    cases.put("fillnodata", () -> RasterNeighbourhoods.fillNoData(holed, 10, 0));
    cases.put(
        "contour", () -> RasterVectors.contour(SETTINGS, dem, new double[0], step, 0.25, null));
    cases.put(
        "polygonize",
        () -> {
          long count = 0;
          for (Iterator<Polygonizer.Region> regions = RasterVectors.polygonize(classes, 1, 4);
              regions.hasNext();
              regions.next()) {
            count++;
          }
          return count;
        });
    cases.put("clip", () -> RasterWarping.clip(SETTINGS, dem, disc, false, null));
    cases.put(
        "rasterize",
        () ->
            RasterVectors.rasterize(
                SETTINGS,
                disc,
                1,
                box.getMinX(),
                box.getMinY(),
                box.getMaxX(),
                box.getMaxY(),
                side,
                side,
                27700));
    cases.put("transform", () -> RasterWarping.transform(SETTINGS, dem, 3857));
    cases.put(
        "to_webmercator", () -> RasterWarping.toWebMercator(SETTINGS, dem, Resampling.BILINEAR));
    for (Resampling method :
        List.of(
            Resampling.NEAR,
            Resampling.BILINEAR,
            Resampling.CUBIC,
            Resampling.AVERAGE,
            Resampling.MODE)) {
      cases.put(
          "resample " + method.name().toLowerCase(Locale.ROOT),
          () -> RasterWarping.resampleToSize(SETTINGS, dem, side * 3 / 8, side * 3 / 8, method));
    }
    cases.put(
        "cog_convert",
        () ->
            RasterOutputs.cog(
                SETTINGS,
                dem,
                io.github.sedonagbx.io.tiff.Compression.DEFLATE,
                512,
                RasterOutputs.Overview.AVERAGE));
    cases.put(
        "tilexyz",
        () ->
            new Png(
                RasterOutputs.tileXyz(
                    dem, zoom, column, row, ImageFormat.PNG, 256, Resampling.BILINEAR, "0,1300")));
    if (side <= 1024) {
      List<Geometry> sites = new ArrayList<>();
      List<Double> heights = new ArrayList<>();
      for (int at = 0; at < side * side; at += 97) {
        sites.add(
            middle
                .getFactory()
                .createPoint(
                    new Coordinate(
                        box.getMinX() + 50 * (at % side) + 7,
                        box.getMaxY() - 50 * (at / side) - 9)));
        heights.add((double) (at % 1000));
      }
      cases.put(
          "gridfrompoints",
          () ->
              RasterVectors.gridFromPoints(
                  SETTINGS,
                  sites,
                  heights,
                  box.getMinX(),
                  box.getMinY(),
                  box.getMaxX(),
                  box.getMaxY(),
                  side,
                  side,
                  27700,
                  2,
                  12));
    }
    cases.put(
        "fromcontent",
        () -> RasterFiles.fromContent(SETTINGS, file, RasterFiles.Driver.GTIFF, true));
    return cases;
  }

  private static Map<String, Callable<Object>> sedona(Raster pair) {
    GridCoverage2D both = (GridCoverage2D) Rasters.toSedona(pair);
    GridCoverage2D dem = (GridCoverage2D) Rasters.toSedona(RasterReshaping.band(pair, 1));
    String ndvi =
        "a = rast[0]; b = rast[1]; out = (a == N || b == N || a + b == 0) ? -9999 : (a - b) / (a +"
            + " b);";
    String script = ndvi.replace("N", Long.toString((long) pair.band(1).noData()));
    int side = pair.width() * 3 / 8;
    return Map.of(
        "avg,Sedona", () -> RasterBandAccessors.getSummaryStats(dem, "mean", 1, true),
        "ndvi,Sedona", () -> MapAlgebra.mapAlgebra(both, "F", script, -9999.0),
        "resample near,Sedona",
            () -> {
              GridCoverage2D lazy =
                  RasterEditors.resample(dem, side, side, false, "NearestNeighbor");
              lazy.getRenderedImage().getData(); // Only now does it compute the pixels.
              return lazy;
            });
  }
}
