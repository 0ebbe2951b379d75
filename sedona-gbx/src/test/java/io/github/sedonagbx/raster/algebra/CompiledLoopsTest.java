package io.github.sedonagbx.raster.algebra;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.github.sedonagbx.error.Limit;
import io.github.sedonagbx.raster.Band;
import io.github.sedonagbx.raster.PixelLoop;
import io.github.sedonagbx.raster.PixelType;
import io.github.sedonagbx.raster.Statistic;
import io.github.sedonagbx.testing.TestRasters;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.DoubleBinaryOperator;
import java.util.function.IntToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** The generated loops, for every mix of types, against arithmetic on one pixel at a time. */
class CompiledLoopsTest {
  private static final int LENGTH = 5000;
  private static final Limit DEPTH = new Limit("depth", 200);
  private static final PixelType[] TYPES = PixelType.values();

  private final SplittableRandom random = new SplittableRandom(11);

  /** A formula's text and what it means. */
  private record Sum(String text, DoubleBinaryOperator value) {}

  /** Has gaps, and values at both ends of the type and on the NoData values used here. */
  private Band awkward(PixelType type, double noData) {
    double[] special = {Double.NaN, type.min(), type.max(), 0, 7, -9999, 0.5, 1e300, 1 / 0.0};
    double[] values = new double[LENGTH];
    Arrays.setAll(
        values,
        i ->
            random.nextBoolean()
                ? special[random.nextInt(special.length)]
                : random.nextDouble(-300, 300));
    return TestRasters.band(type, noData, values);
  }

  private static void assertStored(Band found, IntToDoubleFunction expected) {
    Band wanted = Band.allocate(found.type(), LENGTH, found.noData());
    IntStream.range(0, LENGTH).forEach(i -> wanted.set(i, expected.applyAsDouble(i)));
    assertThat(found.samples()).isEqualTo(wanted.samples());
  }

  @ParameterizedTest
  @EnumSource(PixelType.class)
  void conversionsStoreAsSinglePixelsDo(PixelType from) {
    for (PixelType to : TYPES) {
      for (double noData : new double[] {7, from.defaultNoData()}) {
        Band band = awkward(from, noData);
        double most = to.max();
        assertStored(
            PixelLoop.convert(band, Band.allocate(to, LENGTH, 7)),
            i ->
                Double.isFinite(band.get(i))
                    ? Math.max(to.min(), Math.min(most, band.get(i)))
                    : band.get(i));
      }
    }
  }

  private Sum randomSum(int depth) {
    if (depth == 0) {
      double number = random.nextInt(4);
      return List.of(
              new Sum("A", (a, b) -> a),
              new Sum("B", (a, b) -> b),
              new Sum("" + number, (a, b) -> number))
          .get(random.nextInt(3));
    }
    Sum left = randomSum(depth - 1);
    Sum right = randomSum(random.nextInt(depth));
    List<Sum> operations =
        List.of(
            new Sum("(%s + %s)", (x, y) -> x + y),
            new Sum("(%s - %s)", (x, y) -> x - y),
            new Sum("(%s * -%s)", (x, y) -> x * -y),
            new Sum("(%s / (1 + abs(%s)))", (x, y) -> x / (1 + Math.abs(y))),
            new Sum("minimum(%s, %s)", Math::min),
            new Sum("(%s >= %s)", (x, y) -> x >= y ? 1 : 0),
            new Sum("(%s & ~%s)", (x, y) -> x != 0 && y == 0 ? 1 : 0),
            new Sum("where(%s, %s, 5)", (x, y) -> x != 0 ? y : 5));
    Sum operation = operations.get(random.nextInt(operations.size()));
    return new Sum(
        operation.text.formatted(left.text, right.text),
        (a, b) ->
            operation.value.applyAsDouble(
                left.value.applyAsDouble(a, b), right.value.applyAsDouble(a, b)));
  }

  @Test
  void formulasOfAnySizeMeanWhatTheySay() {
    for (int trial = 0; trial < 36; trial++) {
      Sum sum = randomSum(1 + trial / 3);
      List<Band> bands =
          List.of(awkward(TYPES[trial % 6], 7), awkward(TYPES[trial / 6], Double.NaN));
      PixelType type = random.nextBoolean() ? PixelType.FLOAT32 : PixelType.FLOAT64;
      assertStored(
          Formula.parse(sum.text, DEPTH).evaluate(bands::get, Band.allocate(type, LENGTH, -9999)),
          i -> {
            double a = sum.text.contains("A") ? bands.get(0).get(i) : 0;
            double b = sum.text.contains("B") ? bands.get(1).get(i) : 0;
            double value = sum.value.applyAsDouble(a, b);
            boolean valid = !Double.isNaN(a) && !Double.isNaN(b) && Math.abs(value) <= type.max();
            return valid ? value : Double.NaN;
          });
    }
  }

  @ParameterizedTest
  @CsvSource({"<, 0", "<=, 0", ">, 0", ">=, 0", "==, 0", "!=, 1"})
  void aComparisonWithNaNIsAsInNumPy(String sign, int holds) {
    Band one = TestRasters.band(PixelType.BYTE, 0, 1);
    for (String form : List.of("C", "1 - ~C", "where(C, 1, 0)", "where(~C, 0, 1)", "C | C")) {
      for (String comparison : List.of("(A " + sign + " nan)", "(sqrt(-A) " + sign + " A)")) {
        Formula formula = Formula.parse(form.replace("C", comparison), DEPTH);
        assertThat(
                formula
                    .evaluate(variable -> one, Band.allocate(PixelType.FLOAT32, 1, -9999))
                    .get(0))
            .as(form + comparison)
            .isEqualTo(holds);
      }
    }
  }

  @Test
  void aFormulaHasALongestLength() {
    String longest = "-1" + "+1".repeat(24_999);
    Band result = Band.allocate(PixelType.FLOAT32, 1, -9999);
    assertThat(Formula.parse(longest, DEPTH).evaluate(variable -> result, result).get(0))
        .isEqualTo(24_998);
    assertThatThrownBy(() -> Formula.parse("-" + longest, DEPTH)).hasMessageContaining("50000");
  }

  @ParameterizedTest
  @EnumSource(Statistic.class)
  void reductionsDoNotDependOnFoldingSavingOrMerging(Statistic statistic) {
    for (int count : new int[] {1, 3, 21}) {
      List<Band> bands =
          IntStream.range(0, count)
              .mapToObj(i -> TestRasters.random(random, TYPES[i * i % 17 % 6], 1500, 200))
              .toList();
      Reducer first = new Reducer(statistic, 1500);
      Reducer second = new Reducer(statistic, 1500);
      bands.forEach(band -> (random.nextBoolean() ? first : second).add(band));
      if (random.nextBoolean()) {
        second.compact();
      }
      Reducer restored = new Reducer(statistic, 1500, second.planes());
      second.waiting().forEach(restored::add);
      first.merge(restored);
      Band merged = first.result(Band.allocate(PixelType.FLOAT64, 1500, -1));
      Band direct = Reducer.reduce(bands, statistic, Band.allocate(PixelType.FLOAT64, 1500, -1));
      double[] expected =
          IntStream.range(0, 1500).mapToDouble(i -> naive(statistic, bands, i)).toArray();
      for (Band found : List.of(merged, direct)) {
        assertThat((double[]) found.samples()).containsExactly(expected, within(1e-9));
      }
    }
  }

  @ParameterizedTest
  @EnumSource(PixelType.class)
  void extremesAndCountsInTheirOwnTypesAreTheNaiveOnes(PixelType type) {
    List<Band> bands =
        Stream.generate(() -> TestRasters.random(random, type, LENGTH, 200)).limit(2).toList();
    for (Statistic statistic : List.of(Statistic.MIN, Statistic.MAX)) {
      assertStored(
          Reducer.reduce(bands, statistic, Band.allocate(type, LENGTH, bands.get(0).noData())),
          i -> naive(Statistic.COUNT, bands, i) == 0 ? Double.NaN : naive(statistic, bands, i));
    }
    assertStored(
        Reducer.reduce(bands, Statistic.COUNT, Band.allocate(PixelType.INT32, LENGTH, Double.NaN)),
        i -> naive(Statistic.COUNT, bands, i));
  }

  private static double naive(Statistic statistic, List<Band> bands, int pixel) {
    double[] values =
        bands.stream()
            .mapToDouble(band -> band.get(pixel))
            .filter(Double::isFinite)
            .sorted()
            .toArray();
    int n = values.length;
    double sum = DoubleStream.of(values).sum();
    double variance = DoubleStream.of(values).map(v -> Math.pow(v - sum / n, 2)).sum() / n;
    if (n == 0) {
      return statistic == Statistic.COUNT || statistic == Statistic.WEIGHT ? 0 : -1;
    }
    return switch (statistic) {
      case COUNT, WEIGHT -> n;
      case SUM -> sum;
      case MIN -> values[0];
      case MAX -> values[n - 1];
      case MEAN -> sum / n;
      case MEDIAN -> (values[(n - 1) / 2] + values[n / 2]) / 2;
      case VARIANCE -> variance;
      case STDDEV -> Math.sqrt(variance);
    };
  }
}
