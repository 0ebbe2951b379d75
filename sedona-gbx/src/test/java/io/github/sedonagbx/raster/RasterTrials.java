package io.github.sedonagbx.raster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.github.sedonagbx.testing.TestRasters;
import java.util.SplittableRandom;
import java.util.function.BiConsumer;
import java.util.function.IntToDoubleFunction;

/** Seeded random rasters, and a comparison with a naive oracle. */
public final class RasterTrials {
  private RasterTrials() {}

  public static Raster random(SplittableRandom random, PixelType type, int bound) {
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

  public static void trials(BiConsumer<SplittableRandom, PixelType> trial) {
    SplittableRandom random = new SplittableRandom(7);
    for (int i = 0; i < 60; i++) {
      trial.accept(random, PixelType.values()[i % 6]);
    }
  }

  public static void assertPixels(Raster raster, IntToDoubleFunction expected, double tolerance) {
    double[] found = TestRasters.values(raster.band(1));
    for (int i = 0; i < found.length; i++) {
      if (!(Double.isNaN(found[i]) && Double.isNaN(expected.applyAsDouble(i)))) {
        assertThat(found[i])
            .as("pixel %d of %s", i, raster.grid())
            .isCloseTo(expected.applyAsDouble(i), within(tolerance));
      }
    }
  }
}
