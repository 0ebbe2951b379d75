package io.github.sedonagbx.binning;

import static io.github.sedonagbx.testing.TestRasters.NO_LIMIT;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.sedonagbx.grid.NationalGrid;
import io.github.sedonagbx.raster.Band;
import io.github.sedonagbx.raster.Georeference;
import io.github.sedonagbx.raster.PixelGrid;
import io.github.sedonagbx.raster.PixelType;
import io.github.sedonagbx.raster.Raster;
import io.github.sedonagbx.raster.Statistic;
import io.github.sedonagbx.testing.TestRasters;
import java.util.AbstractList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Rows of cells are made a band at a time. */
class BinnedCellsTest {
  @Test
  void generatorsTouchOnlyTheBandsThatTheyHaveGiven() {
    PixelGrid grid =
        new PixelGrid(2000, 2000, Georeference.northUp(0, 2000, 1, 1), TestRasters.plain(27700));
    AtomicInteger made = new AtomicInteger();
    List<Band> bands = new AbstractList<>() { // All 200 would be 6.4 GB, more than the heap.
          @Override
          public Band get(int index) {
            made.incrementAndGet();
            return Band.allocate(PixelType.FLOAT64, 2000 * 2000, Double.NaN);
          }

          @Override
          public int size() {
            return 200;
          }
        };
    CellMap map =
        CellMap.of(
            grid,
            new CellGrid.Squares(NationalGrid.BRITISH.level("1km")),
            Assignment.CENTROID,
            NO_LIMIT);
    Iterator<Integer> cells =
        new BinnedCells<>(
            new Raster(grid, PixelType.FLOAT64, bands),
            map,
            List.of(Statistic.SUM),
            (band, id, binned, cell) -> band);
    assertThat(Stream.generate(cells::next).limit(6)).containsExactly(1, 1, 1, 1, 2, 2);
    assertThat(made).hasValue(2);
  }
}
