package io.github.sedonagbx.binning;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.sedonagbx.geometry.Crs;
import io.github.sedonagbx.grid.Level;
import io.github.sedonagbx.grid.Quadbin;
import io.github.sedonagbx.testing.TestRasters;
import java.util.HashMap;
import java.util.Map;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.locationtech.jts.geom.Envelope;

class CellPainterTest {
  @Test
  void aTableKeepsEachCellsLargestValue() {
    SplittableRandom random = new SplittableRandom(3);
    CellTable table = new CellTable();
    Map<Long, Double> expected = new HashMap<>();
    for (int i = 0; i < 5000; i++) {
      long id = random.nextLong(-900, 900) << 40;
      double value = random.nextDouble();
      assertThat(table.add(id, value)).isEqualTo(!expected.containsKey(id));
      expected.merge(id, value, Math::max);
    }
    expected.forEach((id, value) -> assertThat(table.get(id)).isEqualTo(value));
    assertThat(table.get(1)).isNaN();
  }

  @ParameterizedTest
  @CsvSource({"10, 40", "170, 190"})
  void theBoxOfManyCellsIsThatRoundEachOfThem(double west, double east) {
    SplittableRandom random = new SplittableRandom(5);
    Level level = Quadbin.GRID.level(9);
    long[] ids = new long[200];
    Envelope expected = new Envelope();
    for (int i = 0; i < ids.length; i++) {
      double x = random.nextDouble(west, east);
      ids[i] = level.cellAt(x > 180 ? x - 360 : x, random.nextDouble(-30, 50));
      Envelope box = level.bounds(ids[i]);
      box.translate(x > 180 ? 360 : 0, 0);
      expected.expandToInclude(box);
    }
    assertThat(
            CellPainter.bounds(
                ids,
                new CellGrid.Squares(level),
                CellPainter.Extent.SPATIAL_ENVELOPE,
                0,
                TestRasters.plain(Crs.LON_LAT),
                TestRasters.NO_LIMIT))
        .isEqualTo(expected);
  }
}
