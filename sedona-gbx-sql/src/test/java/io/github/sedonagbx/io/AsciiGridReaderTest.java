package io.github.sedonagbx.io;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.sedonagbx.error.GbxException;
import io.github.sedonagbx.error.Limit;
import io.github.sedonagbx.raster.Georeference;
import io.github.sedonagbx.raster.Raster;
import io.github.sedonagbx.testing.TestRasters;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class AsciiGridReaderTest {
  private static final Limit BYTES = new Limit("bytes", 48);
  private static final String GRID =
      """
      ncols 3
      nrows 2
      xllcorner 100
      yllcorner 200
      cellsize 10
      NODATA_value -9999
      -1 2 3.5
      4 -9999 6
      """;

  static Stream<String> spellings() {
    return Stream.of(
        GRID,
        GRID.strip(),
        "\uFEFF" + GRID.replace("\n", "\r\n"),
        "\n" + GRID.replace(" ", " \t "),
        GRID.toUpperCase(java.util.Locale.ROOT),
        GRID.replace("corner 100", "center 105").replace("corner 200", "center 205"),
        GRID.replace("cellsize 10", "dx 10\ndy 1e1"),
        GRID.replace("3.5\n", "3,5 "),
        GRID.replace("-9999", "nan"));
  }

  @ParameterizedTest
  @MethodSource("spellings")
  void everySpellingGivesTheSameRaster(String text) {
    byte[] content = text.getBytes(UTF_8);
    Raster raster = AsciiGridReader.read(content, BYTES);
    assertThat(AsciiGridReader.hasSignature(new String(content, ISO_8859_1))).isTrue();
    assertThat(raster.georeference()).isEqualTo(Georeference.northUp(100, 220, 10, 10));
    assertThat(raster.width()).isEqualTo(3);
    assertThat(raster.band(1).hasNoData()).isTrue();
    assertThat(TestRasters.values(raster.band(1))).containsExactly(-1, 2, 3.5, 4, Double.NaN, 6);
  }

  @ParameterizedTest
  @CsvSource({
    "3.5,         3.5 7,       has 7 values for 3 x 2 pixels",
    "3.5,         '',          has 5 values for 3 x 2 pixels",
    "ncols 3,     ncols 9e8,   has 6 values for 900000000 x 2 pixels",
    "3.5,         three,       'three'' in the ASCII grid is not a number'",
    "nrows 2,     '',          no number for nrows",
    "cellsize 10, cellsize 0,  must be positive",
  })
  void namesWhatIsWrong(String right, String wrong, String message) {
    assertThatThrownBy(
            () -> AsciiGridReader.read(GRID.replace(right, wrong).getBytes(UTF_8), BYTES))
        .isInstanceOf(GbxException.class)
        .hasMessageContaining(message);
  }

  @Test
  void refusesPastTheLimit() {
    assertThatThrownBy(() -> AsciiGridReader.read(GRID.getBytes(UTF_8), new Limit("bytes", 47)))
        .hasMessageContaining("past the limit of 47");
  }
}
