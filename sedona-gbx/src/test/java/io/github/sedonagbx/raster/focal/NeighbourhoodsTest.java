package io.github.sedonagbx.raster.focal;

import static io.github.sedonagbx.raster.RasterTrials.assertPixels;
import static io.github.sedonagbx.raster.RasterTrials.random;
import static io.github.sedonagbx.raster.RasterTrials.trials;
import static io.github.sedonagbx.testing.TestRasters.NO_LIMIT;

import io.github.sedonagbx.raster.Georeference;
import io.github.sedonagbx.raster.PixelType;
import io.github.sedonagbx.raster.Raster;
import io.github.sedonagbx.testing.TestRasters;
import java.util.Comparator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The filters and proximity, against a look at every pixel. */
class NeighbourhoodsTest {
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
              filter.apply(raster, 2 * radius + 1, NO_LIMIT),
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
              Proximity.of(raster, new double[] {1}, false, reach, NO_LIMIT),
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
}
