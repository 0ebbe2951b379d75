package io.github.sedonagbx.raster;

import static io.github.sedonagbx.raster.RasterTrials.random;
import static io.github.sedonagbx.raster.RasterTrials.trials;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.sedonagbx.testing.TestRasters;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;

/** The median and histogram of a band, against a sort. */
class DistributionTest {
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
}
