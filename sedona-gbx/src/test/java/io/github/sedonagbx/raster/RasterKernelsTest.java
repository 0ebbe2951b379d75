package io.github.sedonagbx.raster;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.github.sedonagbx.binning.Assignment;
import io.github.sedonagbx.binning.BinnedCells;
import io.github.sedonagbx.binning.CellGrid;
import io.github.sedonagbx.binning.CellMap;
import io.github.sedonagbx.error.BadArgumentException;
import io.github.sedonagbx.error.Limit;
import io.github.sedonagbx.geometry.Crs;
import io.github.sedonagbx.geometry.Shapes;
import io.github.sedonagbx.grid.NationalGrid;
import io.github.sedonagbx.raster.algebra.Formula;
import io.github.sedonagbx.raster.focal.FocalFilter;
import io.github.sedonagbx.raster.focal.Proximity;
import io.github.sedonagbx.raster.terrain.Gradient;
import io.github.sedonagbx.raster.vectorize.Contours;
import io.github.sedonagbx.raster.vectorize.InverseDistance;
import io.github.sedonagbx.raster.vectorize.Polygonizer;
import io.github.sedonagbx.raster.vectorize.Stencil;
import io.github.sedonagbx.raster.warp.Resampling;
import io.github.sedonagbx.raster.warp.TargetGrids;
import io.github.sedonagbx.raster.warp.Warp;
import io.github.sedonagbx.testing.TestRasters;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.LineString;

/** Seeded random rasters against naive oracles. */
class RasterKernelsTest {
  private static final Limit NONE = TestRasters.NO_LIMIT;

  private static Raster random(SplittableRandom random, PixelType type, int bound) {
    int width = random.nextInt(1, 40);
    int height = random.nextInt(1, 30);
    PixelGrid grid =
        new PixelGrid(
            width,
            height,
            Georeference.northUp(0, 0, random.nextInt(1, 4), random.nextInt(1, 4)),
            TestRasters.plain(27700));
    return Raster.of(grid, TestRasters.random(random, type, width * height, bound));
  }

  private static void trials(BiConsumer<SplittableRandom, PixelType> trial) {
    SplittableRandom random = new SplittableRandom(7);
    for (int i = 0; i < 60; i++) {
      trial.accept(random, PixelType.values()[i % 6]);
    }
  }

  private static void assertPixels(Raster raster, IntToDoubleFunction expected, double tolerance) {
    double[] found = TestRasters.values(raster.band(1));
    for (int i = 0; i < found.length; i++) {
      if (!(Double.isNaN(found[i]) && Double.isNaN(expected.applyAsDouble(i)))) {
        assertThat(found[i])
            .as("pixel %d of %s", i, raster.grid())
            .isCloseTo(expected.applyAsDouble(i), within(tolerance));
      }
    }
  }

  @ParameterizedTest
  @EnumSource(FocalFilter.class)
  void filtersEqualASortOfEachWindow(FocalFilter filter) {
    trials(
        (random, type) -> {
          Raster raster = random(random, type, 6);
          int radius = random.nextInt(4);
          int width = raster.width();
          double[] values = TestRasters.values(raster.band(1));
          assertPixels(
              filter.apply(raster, 2 * radius + 1, NONE),
              pixel -> {
                double[] near =
                    IntStream.range(0, values.length)
                        .filter(
                            i ->
                                Math.abs(i % width - pixel % width) <= radius
                                    && Math.abs(i / width - pixel / width) <= radius
                                    && !Double.isNaN(values[i]))
                        .mapToDouble(i -> values[i])
                        .sorted()
                        .toArray();
                return Double.isNaN(values[pixel])
                    ? Double.NaN
                    : switch (filter) {
                      case AVG, MEAN -> DoubleStream.of(near).sum() / near.length;
                      case MIN -> near[0];
                      case MAX -> near[near.length - 1];
                      case MEDIAN -> near[near.length / 2];
                      case MODE ->
                          DoubleStream.of(near)
                              .boxed()
                              .max(
                                  Comparator.comparingLong(
                                      v -> DoubleStream.of(near).filter(w -> w == v).count()))
                              .orElseThrow();
                    };
              },
              1e-6);
        });
  }

  @Test
  void proximityEqualsASearchOfEveryTarget() {
    trials(
        (random, type) -> {
          Raster raster = random(random, PixelType.INT16, random.nextInt(2, 200));
          Georeference map = raster.georeference();
          int width = raster.width();
          double reach = random.nextBoolean() ? Double.POSITIVE_INFINITY : 7.5;
          int[] targets =
              IntStream.range(0, raster.band(1).length())
                  .filter(i -> raster.band(1).get(i) == 1)
                  .toArray();
          assertPixels(
              Proximity.of(raster, new double[] {1}, false, reach, NONE),
              pixel ->
                  IntStream.of(targets)
                      .mapToDouble(
                          i ->
                              Math.hypot(
                                  (i % width - pixel % width) * map.scaleX(),
                                  (i / width - pixel / width) * map.scaleY()))
                      .filter(distance -> distance <= reach)
                      .min()
                      .orElse(Double.NaN),
              1e-5);
        });
  }

  @Test
  void theMedianAndHistogramEqualThoseOfASort() {
    trials(
        (random, type) -> {
          Band band = random(random, type, 250).band(1);
          double[] sorted =
              DoubleStream.of(TestRasters.values(band))
                  .filter(v -> !Double.isNaN(v))
                  .sorted()
                  .toArray();
          assertThat(Distribution.median(band))
              .isEqualTo(
                  sorted.length == 0
                      ? null
                      : (sorted[sorted.length / 2] + sorted[(sorted.length - 1) / 2]) / 2);
          assertThat(Distribution.histogram(band, 2, 50.0, 150.0))
              .containsExactly(
                  DoubleStream.of(sorted).filter(v -> v >= 50 && v < 100).count(),
                  DoubleStream.of(sorted).filter(v -> v >= 100 && v <= 150).count());
        });
  }

  @ParameterizedTest
  @ValueSource(ints = {4, 8})
  void regionsAreValidMaximalAndBurnBackToTheRaster(int connectedness) {
    trials(
        (random, type) -> {
          Raster raster = random(random, PixelType.BYTE, random.nextInt(1, 4));
          Band burnt = Band.filled(PixelType.BYTE, raster.band(1).length(), 255);
          List<Polygonizer.Region> regions = new ArrayList<>();
          Polygonizer.regions(raster, 1, connectedness).forEachRemaining(regions::add);
          for (Polygonizer.Region region : regions) {
            assertThat(region.geom().isValid()).as("%s", region.geom()).isTrue();
            new Stencil(region.geom(), raster.grid()).burn(burnt, region.value(), false);
            for (Polygonizer.Region other : regions) {
              if (!other.equals(region)
                  && other.value() == region.value()
                  && other.geom().intersects(region.geom())) {
                assertThat(connectedness == 4 && other.geom().relate(region.geom(), "F***0****"))
                    .as("regions of one value meet only at corners")
                    .isTrue();
              }
            }
          }
          assertPixels(Raster.of(raster.grid(), burnt), raster.band(1)::get, 0);
          assertThat(regions.stream().mapToDouble(region -> region.geom().getArea()).sum())
              .isEqualTo(-raster.georeference().determinant() * Distribution.count(burnt));
        });
  }

  @Test
  void aConeHasOneClosedCircleAtEachLevel() {
    double[] heights =
        IntStream.range(0, 101 * 101)
            .mapToDouble(i -> Math.hypot(i % 101 - 50, (i - i % 101) / 101.0 - 50))
            .toArray();
    List<Contours.Contour> contours =
        Contours.at(
            TestRasters.raster(PixelType.FLOAT64, Double.NaN, 101, heights),
            new double[] {40, 10, 25, 25.1},
            NONE);
    assertThat(contours)
        .extracting(Contours.Contour::value)
        .containsExactly(10.0, 25.0, 25.1, 40.0);
    for (Contours.Contour contour : contours) {
      assertThat(((LineString) contour.geom()).isRing()).isTrue();
      assertThat(contour.geom().getLength())
          .isCloseTo(2 * Math.PI * contour.value(), withinPercentage(0.2));
    }
  }

  @Test
  void contoursNeverCrossAndEndOnlyAtGapsOrTheRim() {
    trials(
        (random, type) -> {
          Raster raster = random(random, PixelType.FLOAT64, 10);
          List<Contours.Contour> contours = Contours.at(raster, new double[] {2, 5, 5.5, 8}, NONE);
          Geometry all =
              Shapes.factory(0)
                  .buildGeometry(contours.stream().map(Contours.Contour::geom).toList());
          assertThat(all.isSimple()).isTrue();
          Rows rows = Rows.padded(raster.band(1), raster.width(), 4, 2, false);
          for (Coordinate end :
              contours.isEmpty() ? new Coordinate[0] : all.getBoundary().getCoordinates()) {
            int x = (int) (raster.georeference().column(end.x, end.y) - 0.499999);
            int y = (int) (raster.georeference().row(end.x, end.y) - 0.499999);
            assertThat(
                    IntStream.range(0, 9)
                        .anyMatch(i -> Double.isNaN(rows.get(y - 1 + i / 3)[x + 1 + i % 3])))
                .isTrue();
          }
        });
  }

  @Test
  void inverseDistanceEqualsASortOfAllPoints() {
    trials(
        (random, type) -> {
          PixelGrid grid = random(random, type, 2).grid();
          int count = random.nextInt(1, 200);
          int wanted = random.nextInt(1, 15);
          double[] points = random.doubles(3L * count, -60, 90).toArray();
          assertPixels(
              InverseDistance.grid(points, grid, 2, wanted),
              pixel -> {
                int row = pixel / grid.width();
                ToDoubleFunction<Integer> distance =
                    i ->
                        Math.hypot(
                            points[3 * i] - grid.georeference().x(pixel % grid.width() + 0.5, 0),
                            points[3 * i + 1] - grid.georeference().y(0, row + 0.5));
                List<Integer> near =
                    IntStream.range(0, count)
                        .boxed()
                        .sorted(Comparator.comparingDouble(distance))
                        .limit(wanted)
                        .toList();
                return near.stream()
                        .mapToDouble(
                            i -> points[3 * i + 2] / Math.pow(distance.applyAsDouble(i), 2))
                        .sum()
                    / near.stream().mapToDouble(i -> Math.pow(distance.applyAsDouble(i), -2)).sum();
              },
              1e-9);
        });
  }

  @Test
  void slopeAndAspectOfAPlaneDoNotDependOnHowThePixelsLie() {
    trials(
        (random, type) -> {
          Georeference map =
              new Georeference(
                  5,
                  random.nextDouble(-9, 9),
                  random.nextDouble(-9, 9),
                  7,
                  random.nextDouble(-9, 9),
                  random.nextDouble(-9, 9));
          double east = random.nextGaussian() * Math.exp(random.nextDouble(-4, 4));
          double north = random.nextGaussian();
          double[] heights =
              IntStream.range(0, 9)
                  .mapToDouble(
                      i ->
                          east * map.x(i % 3, (i - i % 3) / 3.0)
                              + north * map.y(i % 3, (i - i % 3) / 3.0))
                  .toArray();
          Raster plane =
              Raster.of(
                  new PixelGrid(3, 3, map, TestRasters.plain(27700)),
                  TestRasters.band(PixelType.FLOAT64, Double.NaN, heights));
          assertThat(new Gradient(plane, null, null).slope(false).band(1).get(4))
              .isCloseTo(Math.toDegrees(Math.atan(Math.hypot(east, north))), within(1e-5));
          assertThat(new Gradient(plane, null, null).aspect(false, false).band(1).get(4))
              .isCloseTo((Math.toDegrees(Math.atan2(-east, -north)) + 360) % 360, within(3e-5));
        });
  }

  @ParameterizedTest
  @EnumSource(names = {"CUBICSPLINE", "LANCZOS"})
  void reductionsByAnyFactorFollowTheKernelsDefinition(Resampling method) {
    DoubleUnaryOperator sinc = x -> x == 0 ? 1 : Math.sin(Math.PI * x) / (Math.PI * x);
    DoubleUnaryOperator kernel =
        method == Resampling.LANCZOS
            ? x -> x < 3 ? sinc.applyAsDouble(x) * sinc.applyAsDouble(x / 3) : 0
            : x -> Math.pow(Math.max(0, 2 - x), 3) - 4 * Math.pow(Math.max(0, 1 - x), 3);
    double[] values = new SplittableRandom(9).doubles(60).toArray();
    Raster row = TestRasters.raster(PixelType.FLOAT64, Double.NaN, 60, values);
    for (int width : new int[] {7, 12, 20, 23, 30}) {
      assertPixels(
          Warp.to(row, TargetGrids.sized(row, width, 1, NONE), method, NONE),
          pixel -> {
            double[] weights =
                IntStream.range(0, 60)
                    .mapToDouble(
                        i -> kernel.applyAsDouble(Math.abs((i + 0.5) * width / 60 - pixel - 0.5)))
                    .toArray();
            return IntStream.range(0, 60).mapToDouble(i -> weights[i] * values[i]).sum()
                / DoubleStream.of(weights).sum();
          },
          1e-7);
    }
  }

  /** A transform that is not the identity object sends the same job down the general path. */
  @ParameterizedTest
  @EnumSource(Resampling.class)
  void theTwoWarpPathsAgree(Resampling method) {
    trials(
        (random, type) -> {
          Raster raster = random(random, PixelType.FLOAT64, 100);
          Georeference map =
              raster
                  .georeference()
                  .movedTo(random.nextDouble(-2, 2), random.nextDouble(-2, 2))
                  .scaled(random.nextDouble(0.3, 3), random.nextDouble(0.3, 3));
          Function<Crs, Raster> warp =
              crs -> Warp.to(raster, new PixelGrid(13, 11, map, crs), method, NONE);
          assertPixels(
              warp.apply(new TestRasters.FormulaCrs(0, false, (xy, count) -> {})),
              warp.apply(raster.crs()).band(1)::get,
              1e-8);
        });
  }

  @Test
  void generatorsTouchOnlyTheBandsThatTheyHaveGiven() {
    PixelGrid grid =
        new PixelGrid(2000, 2000, Georeference.northUp(0, 2000, 1, 1), TestRasters.plain(27700));
    AtomicInteger made = new AtomicInteger();
    List<Band> bands = new AbstractList<>() { // All 200 would be 6.4 GB, more than the heap.
          @Override
          public Band get(int index) {
            made.incrementAndGet();
            return Band.allocate(PixelType.FLOAT64, 2000 * 2000, Double.NaN);
          }

          @Override
          public int size() {
            return 200;
          }
        };
    CellMap map =
        CellMap.of(
            grid,
            new CellGrid.Squares(NationalGrid.BRITISH.level("1km")),
            Assignment.CENTROID,
            NONE);
    Iterator<Integer> cells =
        new BinnedCells<>(
            new Raster(grid, PixelType.FLOAT64, bands),
            map,
            List.of(Statistic.SUM),
            (band, id, binned, cell) -> band);
    assertThat(Stream.generate(cells::next).limit(6)).containsExactly(1, 1, 1, 1, 2, 2);
    assertThat(made).hasValue(2);
  }

  @Test
  void randomTextIsAFormulaOrOurOwnError() {
    String[] words =
        "A B ( ) ( ) + - * / ** % , where sqrt np. 1 .5 2e 1e9 . < == & | ~ é \u00a0 ٣"
            .split(" ", -1);
    SplittableRandom random = new SplittableRandom(8);
    Band band = TestRasters.band(PixelType.BYTE, 0, 0, 1, 2);
    int parsed = 0;
    for (int trial = 0; trial < 20_000; trial++) {
      String text =
          random
              .ints(random.nextInt(7), 0, words.length)
              .mapToObj(i -> words[i])
              .collect(joining());
      try {
        Formula.parse(text, new Limit("depth", 5))
            .evaluate(variable -> band, Band.allocate(PixelType.FLOAT32, 3, -9999));
        parsed++;
      } catch (BadArgumentException e) {
        assertThat(e.getMessage())
            .containsAnyOf("does not parse at character", "levels of nesting");
      }
    }
    assertThat(parsed).isGreaterThan(100);
  }
}
