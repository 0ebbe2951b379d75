package io.github.sedonagbx.raster.terrain;

import static io.github.sedonagbx.raster.RasterTrials.random;
import static io.github.sedonagbx.raster.RasterTrials.trials;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.github.sedonagbx.raster.Georeference;
import io.github.sedonagbx.raster.PixelGrid;
import io.github.sedonagbx.raster.PixelType;
import io.github.sedonagbx.raster.Raster;
import io.github.sedonagbx.testing.TestRasters;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Slope and aspect, against planes. */
class GradientTest {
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
}
