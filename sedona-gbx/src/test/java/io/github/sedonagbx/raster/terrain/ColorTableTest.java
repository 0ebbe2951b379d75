package io.github.sedonagbx.raster.terrain;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.sedonagbx.raster.PixelType;
import io.github.sedonagbx.raster.Raster;
import io.github.sedonagbx.testing.TestRasters;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ColorTableTest {
  @ParameterizedTest
  @ValueSource(strings = {"10,,0,90,255", ",0,0,90,255", "10; 0; ; 90; 255", "10,\"\",0,90,255"})
  void anEmptyCellDoesNotShiftTheRest(String line) {
    assertThatThrownBy(() -> ColorTable.parse("0,0,0,0,0\n" + line, "table"))
        .hasMessageContaining("line 2");
  }

  @ParameterizedTest
  @ValueSource(strings = {"10,1,2,3,,", "10, 1, 2, 3, ", ",10,1,2,3,255"})
  void emptyColumnsRoundAWholeEntryAreIgnored(String line) {
    Raster one = TestRasters.raster(PixelType.BYTE, 0, 1, 10);
    assertThat(ColorTable.parse(line, "table").paint(one, TestRasters.NO_LIMIT).band(3).get(0))
        .isEqualTo(3);
  }
}
