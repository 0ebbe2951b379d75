package io.github.sedonagbx.tiling;

import io.github.sedonagbx.bytes.ByteReader;
import io.github.sedonagbx.bytes.ByteWriter;
import io.github.sedonagbx.bytes.Gzip;
import io.github.sedonagbx.geometry.Shape;
import io.github.sedonagbx.mvt.Attributes;
import io.github.sedonagbx.mvt.BytePool;
import io.github.sedonagbx.mvt.LayerWriter;
import io.github.sedonagbx.mvt.Paths;
import io.github.sedonagbx.tiling.Census.Sample;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** What can be told of a data set from its {@link Census}. */
public final class Estimates {
  private static final int HIGHEST_GUESS = 16;
  private static final int LONE_POINT_ZOOM = 14;
  private static final int LEAST_POINT_ZOOM = 6;
  private static final double HEAVY_TILE_BYTES = 4 << 20;

  private static final double SAMPLED_POINTS_IN_A_TILE = 1500;

  /** Where all the data is in a few tiles, their share alone would hardly show its outline. */
  private static final double SAMPLED_POINTS_IN_A_ZOOM = 5000;

  private Estimates() {}

  /**
   * Returns the zoom that shows the data's detail: the median step between vertices spans at least
   * 32 tile units, the median gap between points 64, and no tile is very heavy.
   */
  public static int maxZoom(Census census) {
    int zoom =
        Math.min(
            HIGHEST_GUESS,
            Math.max(0, Math.max(zoomForSteps(census.steps), zoomForPoints(census))));
    while (zoom < HIGHEST_GUESS && heaviestTile(census, zoom) > HEAVY_TILE_BYTES) {
      zoom++;
    }
    return Math.max(zoom, census.lastFirstZoom());
  }

  private static int zoomForSteps(long[] stepsByBits) {
    long half = Arrays.stream(stepsByBits, 1, stepsByBits.length).sum() / 2;
    for (int bits = 1; bits < stepsByBits.length; bits++) {
      half -= stepsByBits[bits];
      if (half < 0) {
        return Math.getExponent(Feature.UNITS) - (bits - 1) + 5 - TileRules.EXTENT_BITS;
      }
    }
    return 0;
  }

  private static int zoomForPoints(Census census) {
    List<Sample> points =
        census.samples.values().stream()
            .filter(sample -> sample.point() && !sample.style().dots())
            .toList();
    double[] gaps =
        points.stream().limit(256).mapToDouble(point -> gap(point, points)).sorted().toArray();
    if (gaps.length == 0 || gaps[gaps.length / 2] > 2) {
      return gaps.length == 0 ? 0 : LONE_POINT_ZOOM;
    }
    // Gaps shrink with the square root of the number of points.
    double gap =
        gaps[gaps.length / 2] * Math.sqrt((double) census.samples.size() / census.features());
    return Math.max(LEAST_POINT_ZOOM, 6 - Math.getExponent(gap) - TileRules.EXTENT_BITS);
  }

  private static double gap(Sample point, List<Sample> others) {
    double least = Double.POSITIVE_INFINITY;
    for (Sample other : others) {
      double distance = Math.max(Math.abs(other.x() - point.x()), Math.abs(other.y() - point.y()));
      least = distance > 0 ? Math.min(least, distance) : least;
    }
    return least;
  }

  private static double heaviestTile(Census census, int zoom) {
    long most = Collections.max(countByTile(census.samples.values(), zoom));
    return (most - 1.0) / census.samples.size() * census.bytes;
  }

  private static Collection<Long> countByTile(Collection<Sample> samples, int zoom) {
    Map<Long, Long> counts = new HashMap<>();
    samples.forEach(
        sample -> counts.merge(Contest.cell(sample.x(), sample.y(), zoom), 1L, Long::sum));
    return counts.values();
  }

  /** Describes a layer for the rules. */
  public static TileRules.Layer layer(
      Census census, int layer, String name, List<String> keys, int sizeLimit) {
    List<Sample> samples =
        census.samples.values().stream().filter(sample -> sample.style().layer() == layer).toList();
    double featuresForEach = (double) census.features() / census.samples.size();
    return new TileRules.Layer(
        name,
        keys,
        compression(samples, keys, sizeLimit),
        pointShares(samples.stream().filter(Sample::point).toList(), featuresForEach));
  }

  /** Returns the shares that leave the tile of a typical point with a set number of them. */
  private static double[] pointShares(List<Sample> points, double featuresForEach) {
    return IntStream.range(0, TileRules.MAX_ZOOM)
        .mapToDouble(
            zoom ->
                countByTile(points, zoom).stream()
                    .mapToDouble(count -> count * (count - 1.0))
                    .sum())
        .map(pairs -> SAMPLED_POINTS_IN_A_TILE * points.size() / (pairs * featuresForEach))
        .map(share -> Math.max(share, SAMPLED_POINTS_IN_A_ZOOM / (points.size() * featuresForEach)))
        .takeWhile(share -> share < 1)
        .toArray();
  }

  /**
   * Returns what a byte of a layer's attributes takes in a compressed tile, by compressing some.
   * They come from all over the data, so they are less alike than those of any real tile.
   */
  private static double compression(List<Sample> all, List<String> keys, int sizeLimit) {
    BytePool pool = new BytePool();
    int[] keyNumbers = Attributes.intern(keys, pool);
    LayerWriter writer = new LayerWriter("sample", LayerWriter.DEFAULT_EXTENT, pool);
    Paths point = new Paths().reset(Shape.POINTS);
    point.add(0, 0);
    point.endPath();
    List<Sample> samples = new ArrayList<>();
    long packed = 0;
    for (Sample sample : all) {
      if (packed <= sizeLimit) {
        samples.add(sample);
        packed += sample.attributes().length + Feature.ATTRIBUTE_OVERHEAD;
      }
    }
    samples.sort(Comparator.comparingLong(Sample::order));
    for (Sample sample : samples) {
      writer.add(
          LayerWriter.NO_ID,
          Attributes.tags(new ByteReader(sample.attributes()), keyNumbers, pool),
          point);
    }
    ByteWriter tile = writer.finish(new ByteWriter());
    return packed == 0 ? 1 : (double) Gzip.JDK.compress(tile.array(), tile.size()).length / packed;
  }
}
