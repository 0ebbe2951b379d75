package io.github.sedonagbx.raster.warp;

import static io.github.sedonagbx.raster.RasterTrials.assertPixels;
import static io.github.sedonagbx.raster.RasterTrials.random;
import static io.github.sedonagbx.raster.RasterTrials.trials;
import static io.github.sedonagbx.testing.TestRasters.NO_LIMIT;

import io.github.sedonagbx.geometry.Crs;
import io.github.sedonagbx.raster.Georeference;
import io.github.sedonagbx.raster.PixelGrid;
import io.github.sedonagbx.raster.PixelType;
import io.github.sedonagbx.raster.Raster;
import io.github.sedonagbx.testing.TestRasters;
import java.util.SplittableRandom;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Resampling, against the kernels' definitions and the general path. */
class WarpTest {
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
          Warp.to(row, TargetGrids.sized(row, width, 1, NO_LIMIT), method, NO_LIMIT),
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
              crs -> Warp.to(raster, new PixelGrid(13, 11, map, crs), method, NO_LIMIT);
          assertPixels(
              warp.apply(new TestRasters.FormulaCrs(0, false, (xy, count) -> {})),
              warp.apply(raster.crs()).band(1)::get,
              1e-8);
        });
  }
}
