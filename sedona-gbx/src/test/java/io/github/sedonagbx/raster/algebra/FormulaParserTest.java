package io.github.sedonagbx.raster.algebra;

import static io.github.sedonagbx.raster.RasterTrials.random;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.sedonagbx.error.BadArgumentException;
import io.github.sedonagbx.error.Limit;
import io.github.sedonagbx.raster.Band;
import io.github.sedonagbx.raster.PixelType;
import io.github.sedonagbx.testing.TestRasters;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

/** Any text parses or is refused. */
class FormulaParserTest {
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
