package io.github.sedonagbx.raster;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.sedonagbx.testing.TestRasters;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.DoublePredicate;
import java.util.function.IntToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The kernels that work on packed samples, against plain loops over {@link Band#get}. */
class PackedSamplesTest {
  private static final double INFINITY = Double.POSITIVE_INFINITY;
  private static final double[] EDGES = {
    0,
    -0.0,
    1,
    -1,
    0.5,
    0.1,
    127,
    128,
    255,
    256,
    -32768,
    32767,
    32768,
    65535,
    Integer.MIN_VALUE,
    Integer.MAX_VALUE,
    Float.MIN_VALUE,
    -Double.MIN_VALUE,
    Float.MAX_VALUE,
    -Double.MAX_VALUE,
    INFINITY,
    -INFINITY,
    Double.NaN
  };
  private static final int[] LENGTHS = {1, 3, 8, 63, 4096, 8193, 16_397};

  private final SplittableRandom random = new SplittableRandom(11);

  private double edge() {
    return EDGES[random.nextInt(EDGES.length)];
  }

  private Band band(PixelType type, int length) {
    double[] values = new double[length];
    int plain = random.nextInt(3) * 50;
    Arrays.setAll(values, i -> random.nextInt(100) < plain ? random.nextDouble(-300, 300) : edge());
    return TestRasters.band(type, Double.NaN, values).withNoData(edge());
  }

  private void forBands(PixelType type, Consumer<Band> check) {
    for (int round = 0; round < 70; round++) {
      check.accept(band(type, LENGTHS[round % LENGTHS.length]));
    }
  }

  private static void assertValues(Band band, IntToDoubleFunction expected) {
    assertThat(
            Arrays.mismatch(
                TestRasters.values(band),
                IntStream.range(0, band.length()).mapToDouble(expected).toArray()))
        .as("the first sample that differs")
        .isEqualTo(-1);
  }

  private static Raster row(Band band) {
    return Raster.of(
        new PixelGrid(band.length(), 1, Georeference.northUp(0, 1, 1, 1), TestRasters.plain(27700)),
        band);
  }

  @ParameterizedTest
  @EnumSource(PixelType.class)
  void rangesAreExact(PixelType type) {
    forBands(
        type,
        band -> {
          double min = edge();
          double max = random.nextBoolean() ? edge() : min;
          boolean inside = random.nextBoolean();
          DoublePredicate within = value -> value >= min && value <= max;
          assertValues(
              Masks.test(band, min, max, inside),
              i ->
                  Double.isNaN(band.get(i))
                      ? Double.NaN
                      : within.test(band.get(i)) == inside ? 1 : 0);
          assertThat(band.hasValueIn(min, max))
              .isEqualTo(DoubleStream.of(TestRasters.values(band)).anyMatch(within));
        });
  }

  @ParameterizedTest
  @EnumSource(PixelType.class)
  void masksOfEveryTypeHideZerosAndGaps(PixelType type) {
    forBands(
        type,
        band -> {
          Band mask = band(PixelType.values()[random.nextInt(6)], band.length());
          assertValues(
              Masks.mask(row(band), row(mask), TestRasters.NO_LIMIT).band(1),
              i -> Math.abs(mask.get(i)) > 0 ? band.get(i) : Double.NaN);
        });
  }

  @ParameterizedTest
  @EnumSource(PixelType.class)
  void anUnderlayKeepsTheFirstValidSampleAndMarksTheRest(PixelType type) {
    for (int round = 0; round < 60; round++) {
      int stride = LENGTHS[round % LENGTHS.length];
      Band target =
          Band.allocate(type, 3 * stride, round % 2 == 0 && type.isFloating() ? edge() : 0);
      double[] expected = new double[target.length()];
      Arrays.fill(expected, Double.NaN);
      Underlay underlay = new Underlay(target, stride);
      for (int layers = random.nextInt(5); layers > 0; layers--) {
        int width = random.nextBoolean() ? stride : 1 + random.nextInt(stride);
        int rows = 1 + random.nextInt(3);
        int start = random.nextInt(4 - rows) * stride + random.nextInt(stride - width + 1);
        Band layer = band(type, width * rows).withNoData(target.noData());
        underlay.add(layer, width, start);
        for (int i = 0; i < layer.length(); i++) {
          int at = start + i / width * stride + i % width;
          expected[at] = Double.isNaN(expected[at]) ? layer.get(i) : expected[at];
        }
      }
      underlay.finish();
      assertValues(target, i -> expected[i]);
      Band bare = target.withNoData(Double.NaN);
      assertValues(
          bare,
          i -> Double.isNaN(expected[i]) && target.hasNoData() ? target.noData() : expected[i]);
    }
  }

  @ParameterizedTest
  @EnumSource(PixelType.class)
  void wideningKeepsEveryValue(PixelType type) {
    forBands(
        type,
        band -> {
          PixelType wider = type.union(PixelType.values()[random.nextInt(6)]);
          assertValues(Reshape.retype(row(band), wider, TestRasters.NO_LIMIT).band(1), band::get);
        });
  }

  @ParameterizedTest
  @EnumSource(PixelType.class)
  void statisticsAreThoseOfTheSortedValues(PixelType type) {
    forBands(
        type,
        band -> {
          double[] sorted =
              DoubleStream.of(TestRasters.values(band))
                  .filter(value -> !Double.isNaN(value))
                  .sorted()
                  .toArray();
          int count = sorted.length;
          assertThat(Distribution.count(band)).isEqualTo(count);
          assertThat(Distribution.extreme(band, false) + 0.0)
              .isEqualByComparingTo(count == 0 ? Double.NaN : sorted[0] + 0.0);
          assertThat(Distribution.extreme(band, true) + 0.0)
              .isEqualByComparingTo(count == 0 ? Double.NaN : sorted[count - 1] + 0.0);
          if (count > 0 && !type.isFloating()) {
            assertThat(Distribution.mean(band)).isEqualTo(DoubleStream.of(sorted).sum() / count);
            assertThat(Distribution.median(band))
                .isEqualTo((sorted[(count - 1) / 2] + sorted[count / 2]) / 2);
            assertThat(Distribution.histogram(band, 2, 0.0, 256.0)[0])
                .isEqualTo(
                    DoubleStream.of(sorted).filter(value -> value >= 0 && value < 128).count());
          }
        });
  }
}
