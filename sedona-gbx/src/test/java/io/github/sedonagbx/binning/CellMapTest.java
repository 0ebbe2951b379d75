package io.github.sedonagbx.binning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.uber.h3core.util.LatLng;
import io.github.sedonagbx.geometry.Crs;
import io.github.sedonagbx.grid.Grid;
import io.github.sedonagbx.grid.NationalGrid;
import io.github.sedonagbx.grid.NationalLevel;
import io.github.sedonagbx.grid.Quadbin;
import io.github.sedonagbx.grid.h3.H3;
import io.github.sedonagbx.grid.h3.H3Faces;
import io.github.sedonagbx.raster.Band;
import io.github.sedonagbx.raster.Georeference;
import io.github.sedonagbx.raster.Moments;
import io.github.sedonagbx.raster.PixelGrid;
import io.github.sedonagbx.raster.PixelType;
import io.github.sedonagbx.raster.Raster;
import io.github.sedonagbx.testing.TestRasters;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The tuned paths against the naive loop: transform each centre, then ask the grid's library. */
class CellMapTest {
  private static final Crs DEGREES = TestRasters.plain(Crs.LON_LAT);

  /**
   * An orthographic view of the globe from above a point, in metres, with no image beyond its rim.
   */
  private static Crs seenFrom(LatLng centre) {
    double lat0 = Math.toRadians(centre.lat);
    return new TestRasters.FormulaCrs(
        0,
        false,
        (xy, count) -> {
          for (int at = 0; at < 2 * count; at += 2) {
            double x = xy[at] / 6_371_000;
            double y = xy[at + 1] / 6_371_000;
            double z = Math.sqrt(1 - x * x - y * y);
            double inward = z * Math.cos(lat0) - y * Math.sin(lat0);
            xy[at] = Math.IEEEremainder(centre.lng + Math.toDegrees(Math.atan2(x, inward)), 360);
            xy[at + 1] =
                Math.toDegrees(
                    Math.atan2(z * Math.sin(lat0) + y * Math.cos(lat0), Math.hypot(x, inward)));
          }
        });
  }

  /** Pentagons, face centres and seams, the poles, 180°, and anywhere. */
  private static LatLng awkwardPlace(SplittableRandom random, int kind) {
    H3Faces faces = H3Faces.at(0);
    int face = random.nextInt(H3Faces.COUNT);
    double along = random.nextDouble(2);
    return switch (kind % 7) {
      case 0 ->
          H3.library()
              .cellToLatLng(List.copyOf(H3.library().getPentagons(0)).get(random.nextInt(12)));
      case 1 -> faces.unproject(face, 0, 0);
      case 2 -> faces.unproject(face, along, 2 - along);
      case 3 -> new LatLng(random.nextBoolean() ? 90 : -90, random.nextDouble(-180, 180));
      case 4 -> new LatLng(random.nextDouble(-89, 89), 180);
      case 5 -> faces.unproject(face, -along, 2 - 2 * along);
      default ->
          new LatLng(
              Math.toDegrees(Math.asin(random.nextDouble(-1, 1))), random.nextDouble(-180, 180));
    };
  }

  /**
   * Pixels from a fortieth of a cell to three cells across, sometimes turned, mirrored or oblong.
   */
  private static PixelGrid around(
      SplittableRandom random, double x, double y, double cell, Crs crs) {
    int width = random.nextInt(1, 110);
    int height = random.nextInt(1, 80);
    double size = cell * Math.exp(random.nextDouble(-3.7, 1.1));
    double turn = random.nextBoolean() ? 0 : random.nextDouble(7);
    double high = size * (random.nextBoolean() ? -1 : random.nextDouble(0.3, 2));
    Georeference map =
        new Georeference(
            x,
            size * Math.cos(turn),
            -high * Math.sin(turn),
            y,
            size * Math.sin(turn),
            high * Math.cos(turn));
    // Half the time, the middle pixel's centre is exactly on the place.
    double shift = random.nextBoolean() ? 0.5 : random.nextDouble();
    return new PixelGrid(
        width, height, map.movedTo(-(width >> 1) - shift, -(height >> 1) - shift), crs);
  }

  private static PixelGrid onGlobe(SplittableRandom random, int trial, double cellMetres) {
    LatLng place = awkwardPlace(random, trial);
    return trial % 2 == 0
        ? around(random, place.lng, place.lat, cellMetres / 111_000, DEGREES)
        : around(random, 0, 0, cellMetres, seenFrom(place));
  }

  private static long naive(PixelGrid grid, CellGrid cells, int pixel) {
    int row = pixel / grid.width();
    double column = pixel % grid.width() + 0.5;
    double[] xy = {
      grid.georeference().x(column, row + 0.5), grid.georeference().y(column, row + 0.5)
    };
    grid.crs().transformTo(cells.srid()).apply(xy, 1);
    if (cells.srid() == Crs.LON_LAT) {
      if (!(Math.abs(xy[1]) <= 90)) {
        return Grid.NONE;
      }
      xy[0] = Math.abs(xy[0]) <= 180 ? xy[0] : Math.IEEEremainder(xy[0], 360);
    }
    return cells instanceof CellGrid.Squares squares
        ? squares.level().cellAt(xy[0], xy[1])
        : H3.library().latLngToCell(xy[1], xy[0], cells.resolution());
  }

  private static void check(PixelGrid grid, CellGrid cells) {
    CellMap map = CellMap.of(grid, cells, Assignment.CENTROID, TestRasters.NO_LIMIT);
    long[] found = new long[(int) grid.pixelCount()];
    map.forEach(
        (start, length, cell) -> {
          for (int pixel = start; pixel < start + length; pixel++) {
            found[pixel] +=
                cell == CellMap.OUTSIDE ? Grid.NONE : map.id(cell); // A pixel given twice shows.
          }
        });
    for (int pixel = 0; pixel < found.length; pixel++) {
      if (found[pixel] != naive(grid, cells, pixel)) {
        assertThat(found[pixel])
            .as("pixel %d of %s", pixel, grid)
            .isEqualTo(naive(grid, cells, pixel));
      }
    }
    assertThat(IntStream.range(1, map.size()).mapToLong(map::id).distinct().count())
        .as("one number for each cell")
        .isEqualTo(map.size() - 1);
  }

  static IntStream h3Resolutions() {
    return IntStream.rangeClosed(0, 15);
  }

  @ParameterizedTest
  @MethodSource("h3Resolutions")
  void h3EqualsTheLibraryAllOverTheGlobe(int resolution) {
    SplittableRandom random = new SplittableRandom(resolution);
    CellGrid cells = new CellGrid.Hexagons(resolution);
    for (int trial = 0; trial < Integer.getInteger("trials", 84); trial++) {
      check(onGlobe(random, trial, cells.edgeMetres()), cells);
    }
    check(new PixelGrid(180, 90, Georeference.northUp(0, 90, 2, 2), DEGREES), cells);
  }

  @Test
  void quadbinEqualsTheFormulaAtEveryZoom() {
    SplittableRandom random = new SplittableRandom(1);
    for (int trial = 0; trial < 27 * 28; trial++) {
      CellGrid cells = new CellGrid.Squares(Quadbin.GRID.level(trial % 27));
      check(onGlobe(random, trial, cells.edgeMetres()), cells);
    }
  }

  @ParameterizedTest
  @EnumSource(NationalGrid.class)
  void nationalGridsEqualTheirCodecUpToTheRim(NationalGrid national) {
    SplittableRandom random = new SplittableRandom(2);
    Crs bent =
        new TestRasters.FormulaCrs(
            0,
            false,
            (xy, count) -> {
              for (int at = 0; at < 2 * count; at += 2) {
                xy[at + 1] += 40_000 * Math.sin(xy[at] / 700_000 * Math.PI);
              }
            });
    for (NationalLevel level : national.levels()) {
      for (int trial = 0; trial < 60; trial++) {
        Crs crs = trial % 2 == 0 ? TestRasters.plain(national.srid()) : bent;
        check(
            around(
                random,
                100_000 * random.nextInt(8),
                100_000 * random.nextInt(14),
                level.metres(),
                crs),
            new CellGrid.Squares(level));
      }
    }
  }

  @ParameterizedTest
  @EnumSource(PixelType.class)
  void statisticsEqualAPlainSummary(PixelType type) {
    SplittableRandom random = new SplittableRandom(3);
    for (CellGrid cells :
        List.of(new CellGrid.Hexagons(5), new CellGrid.Squares(Quadbin.GRID.level(11)))) {
      PixelGrid grid = new PixelGrid(300, 70, Georeference.northUp(-2, 53, 0.01, 0.01), DEGREES);
      Band band = TestRasters.random(random, type, 300 * 70, (int) Math.min(type.max(), 1e6));
      Map<Long, List<Double>> expected =
          IntStream.range(0, band.length())
              .filter(i -> !Double.isNaN(band.get(i)))
              .boxed()
              .collect(
                  Collectors.groupingBy(
                      i -> naive(grid, cells, i),
                      Collectors.mapping(band::get, Collectors.toList())));
      CellMap map = CellMap.of(grid, cells, Assignment.CENTROID, TestRasters.NO_LIMIT);
      BinnedBand binned = map.bin(band, true);
      BinnedBand sums = map.bin(band, false);
      for (int cell = binned.next(CellMap.OUTSIDE); cell >= 0; cell = binned.next(cell)) {
        double[] values =
            expected.remove(map.id(cell)).stream().mapToDouble(v -> v).sorted().toArray();
        int n = values.length;
        double mean = DoubleStream.of(values).sum() / n;
        double variance = DoubleStream.of(values).map(v -> (v - mean) * (v - mean)).sum() / n;
        Moments moments = binned.moments(cell);
        assertThat(
                new double[] {
                  (double) moments.count(), moments.min(), moments.max(), binned.median(cell)
                })
            .containsExactly(
                n, values[0], values[n - 1], (values[n / 2] + values[(n - 1) / 2]) / 2);
        assertThat(sums.moments(cell).sum()).isEqualTo(moments.sum());
        assertThat(sums.count(cell)).isEqualTo(n);
        assertThat(moments.mean()).isCloseTo(mean, within(1e-12 * mean));
        assertThat(moments.variance()).isCloseTo(variance, within(1e-12 * variance));
      }
      assertThat(expected).isEmpty();
    }
  }

  @Test
  void aSmallVarianceOnALargeMeanKeepsItsDigits() {
    Raster raster = TestRasters.raster(PixelType.FLOAT64, Double.NaN, 3, 1e9 + 1, 1e9 + 2, 1e9 + 3);
    Moments moments =
        CellMap.of(
                raster.grid(),
                new CellGrid.Squares(NationalGrid.BRITISH.level("1km")),
                Assignment.CENTROID,
                TestRasters.NO_LIMIT)
            .bin(raster.band(1), true)
            .moments(1);
    assertThat(moments.variance()).isCloseTo(2.0 / 3, within(1e-15));
    assertThat(moments.plus(new Moments(1, 1, 1e9 + 6, 1e9 + 6, 1e9 + 6, 0)).variance())
        .isCloseTo(3.5, within(1e-15));
  }

  @Test
  void coveringConservesWeightAndLeavesNoHoles() {
    SplittableRandom random = new SplittableRandom(4);
    for (int trial = 0; trial < 70; trial++) {
      CellGrid cells =
          trial % 3 == 0
              ? new CellGrid.Squares(Quadbin.GRID.level(random.nextInt(12, 24)))
              : new CellGrid.Hexagons(random.nextInt(3, 14));
      LatLng place = awkwardPlace(random, trial % 3 == 0 ? 4 : trial);
      PixelGrid whole =
          around(
              random,
              0,
              0,
              cells.edgeMetres() / 2,
              seenFrom(new LatLng(trial % 3 == 0 ? place.lat * 0.8 : place.lat, place.lng)));
      PixelGrid grid = whole.window(whole.width() / 2 - 6, whole.height() / 2 - 6, 12, 12);
      Band ones = Band.filled(PixelType.BYTE, 144, 1).withNoData(Double.NaN);
      Map<Long, Double> weights = new HashMap<>();
      addWeights(grid, cells, ones, weights);
      assertThat(weights.values().stream().mapToDouble(w -> w).sum()).isCloseTo(144, within(1e-9));
      // The oracle: 200 random points in each pixel, placed by the library. Five sigma apart at
      // most.
      Map<Long, Double> sampled = new HashMap<>();
      for (int round = 0; round < 200; round++) {
        for (int pixel = 0; pixel < 144; pixel++) {
          Georeference moved =
              grid.georeference()
                  .movedTo(random.nextDouble(-0.5, 0.5), random.nextDouble(-0.5, 0.5));
          sampled.merge(
              naive(new PixelGrid(12, 12, moved, grid.crs()), cells, pixel), 0.005, Double::sum);
        }
      }
      assertThat(weights.keySet()).containsAll(sampled.keySet());
      weights.forEach(
          (id, weight) ->
              assertThat(sampled.getOrDefault(id, 0.0))
                  .as("%s in %s", cells, grid)
                  .isCloseTo(weight, within(0.01 + 5 * Math.sqrt(weight / 200))));
    }
  }

  /** Windows of 8 x 8 pixels are too small for a patch, so each of their corners is transformed. */
  @Test
  void coveringSmallPixelsEqualsMeasuringEachOne() {
    SplittableRandom random = new SplittableRandom(9);
    Band ones = Band.filled(PixelType.BYTE, 96 * 96, 1).withNoData(Double.NaN);
    for (int trial = 0; trial < 40; trial++) {
      CellGrid cells =
          trial % 3 == 0
              ? new CellGrid.Squares(Quadbin.GRID.level(random.nextInt(6, 22)))
              : new CellGrid.Hexagons(random.nextInt(2, 12));
      LatLng place = awkwardPlace(random, trial);
      double pixel = cells.edgeMetres() / random.nextDouble(25, 90);
      double turn = random.nextDouble(7);
      double along = pixel * Math.cos(turn);
      double aside = pixel * Math.sin(turn);
      PixelGrid grid =
          new PixelGrid(
              96,
              96,
              new Georeference(0, along, aside, 0, aside, -along).movedTo(-40, -50),
              seenFrom(place));
      Map<Long, Double> whole = new HashMap<>();
      addWeights(grid, cells, ones, whole);
      Map<Long, Double> parts = new HashMap<>();
      for (int window = 0; window < 144; window++) {
        addWeights(grid.window(window % 12 * 8, window / 12 * 8, 8, 8), cells, ones, parts);
      }
      assertThat(whole.keySet()).isEqualTo(parts.keySet());
      whole.forEach(
          (id, weight) ->
              assertThat(weight)
                  .as("%s in %s", cells, grid)
                  .isCloseTo(parts.get(id), within(1e-5)));
    }
  }

  private static void addWeights(
      PixelGrid grid, CellGrid cells, Band ones, Map<Long, Double> weights) {
    CellMap map = CellMap.of(grid, cells, Assignment.COVERING, TestRasters.NO_LIMIT);
    BinnedBand binned = map.bin(ones, false);
    for (int cell = binned.next(CellMap.OUTSIDE); cell >= 0; cell = binned.next(cell)) {
      weights.merge(map.id(cell), binned.moments(cell).weight(), Double::sum);
    }
  }

  @Test
  void coveringSharesAreExactOnASquareGrid() {
    // One 20 m pixel from (5, 5) to (25, 25), over 10 m cells.
    PixelGrid grid =
        new PixelGrid(1, 1, Georeference.northUp(5, 25, 20, 20), TestRasters.plain(27700));
    CellMap map =
        CellMap.of(
            grid,
            new CellGrid.Squares(NationalGrid.BRITISH.level("10m")),
            Assignment.COVERING,
            TestRasters.NO_LIMIT);
    BinnedBand binned = map.bin(TestRasters.band(PixelType.BYTE, Double.NaN, 16), false);
    assertThat(
            IntStream.range(1, map.size())
                .mapToDouble(cell -> binned.moments(cell).sum())
                .toArray())
        .containsExactly(1, 2, 1, 2, 4, 2, 1, 2, 1);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 63, 64, 65, 1000, 1001})
  void aSpilledMedianEqualsASortedOne(int count) {
    double[] values =
        new SplittableRandom(count)
            .doubles(count, -3, 5)
            .map(v -> count % 3 == 0 ? Math.rint(v) : v)
            .toArray();
    try (MedianSpool spool = new MedianSpool(64)) {
      DoubleStream.of(values).forEach(spool::add);
      Arrays.sort(values);
      assertThat(spool.take()).isEqualTo((values[count / 2] + values[(count - 1) / 2]) / 2);
    }
  }

  @Test
  @Timeout(value = 20, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void pixelsTooSmallToTellApartShareACell() {
    for (double size : new double[] {1e-13, 1e-20, 1e-300}) {
      check(
          new PixelGrid(20, 20, Georeference.northUp(5, 50, size, size), DEGREES),
          new CellGrid.Hexagons(9));
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"INT16", "FLOAT32", "FLOAT64"})
  void extremesMayBeNegativeAndFollowRowsOfNoData(PixelType type) {
    double none = Double.NaN;
    Raster raster =
        TestRasters.raster(type, -9999, 3, none, none, none, none, -3, -7, -2, none, -5);
    CellGrid cells = new CellGrid.Squares(NationalGrid.BRITISH.level("1km"));
    Moments moments =
        CellMap.of(raster.grid(), cells, Assignment.CENTROID, TestRasters.NO_LIMIT)
            .bin(raster.band(1), true)
            .moments(1);
    assertThat(moments).isEqualTo(new Moments(4, 4, -17, -7, -2, 14.75));
  }
}
