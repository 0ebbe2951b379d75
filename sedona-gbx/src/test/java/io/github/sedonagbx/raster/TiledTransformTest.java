package io.github.sedonagbx.raster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class TiledTransformTest {
  private static final double PIXEL = 30;

  /** Gently curved, with a jump along x = 5000 and no image beyond y = 9000. */
  private static void bend(double[] xy, int count) {
    for (int at = 0; at < 2 * count; at += 2) {
      double x = xy[at];
      double y = xy[at + 1];
      xy[at] = 6e6 * Math.sin(x / 6e6) * Math.cos(y / 6e6) + (x > 5000 ? 1e-3 : 0);
      xy[at + 1] = y > 9000 ? Double.NaN : 6e6 * Math.tan(y / 6e6);
    }
  }

  @Test
  void itIsRightEverywhereAndAsksForFewPoints() {
    double[] expected = new SplittableRandom(2).doubles(20_000, -9000, 10_000).toArray();
    double[] found = expected.clone();
    int[] asked = {0};
    new TiledTransform(
            (xy, count) -> {
              asked[0] += count;
              bend(xy, count);
            },
            PIXEL)
        .apply(found, 10_000);
    bend(expected, 10_000);
    for (int at = 0; at < found.length; at++) {
      assertThat(found[at]).isCloseTo(expected[at], within(1e-8 * PIXEL));
    }
    assertThat(asked[0]).isLessThan(5000);
  }
}
