package io.github.sedonagbx.geometry;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.sedonagbx.testing.RandomShapes;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.LongPredicate;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.locationtech.jts.algorithm.locate.SimplePointInAreaLocator;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.Location;

/** The edge walker and the scanline fill, against a test of every cell. */
class GridScanTest {
  /** Cells of side 2 from 2 to 10, so that whole numbers hit edges, centres and the outside. */
  private static final Axis AXIS = new Axis.Regular(2, 2, 1, 4);

  private static RunConsumer into(List<Long> cells) {
    return (row, from, to) ->
        LongStream.range(from, to).forEach(column -> cells.add(4 * row + column));
  }

  private static List<Long> cellsWhere(LongPredicate test) {
    return LongStream.range(0, 16).filter(test).boxed().toList();
  }

  @Test
  void walkerFindsTheCellsThatHoldAPointOfTheSegment() {
    Random random = new Random(3);
    for (int i = 0; i < 5000; i++) {
      Coordinate[] ends = RandomShapes.points(random, 2, 12, i % 4 > 0);
      Geometry segment = Shapes.factory(0).createLineString(ends).convexHull();
      List<Long> cells = new ArrayList<>();
      new EdgeWalker(AXIS, AXIS).walk(ends[0].x, ends[0].y, ends[1].x, ends[1].y, into(cells));
      assertThat(cells)
          .as("%s", segment)
          .isEqualTo(cellsWhere(cell -> halfOpen(cell % 4, cell / 4).intersects(segment)));
    }
  }

  /** A cell does not own its high sides, so they are drawn in a little. */
  private static Geometry halfOpen(long column, long row) {
    return Shapes.rectangle(
        AXIS.edge(column),
        AXIS.edge(row),
        AXIS.edge(column + 1) - 1e-9,
        AXIS.edge(row + 1) - 1e-9,
        0);
  }

  @Test
  void fillFindsTheCentresInside() {
    Random random = new Random(4);
    for (int i = 0; i < 1500; i++) {
      Geometry area = RandomShapes.polygons(random, 12, i % 4 > 0);
      assertThat(fill(area, ScanlineFill.Border.EXCLUDED))
          .as("%s", area)
          .isEqualTo(inside(area, 0, 0));
      assertThat(fill(area, ScanlineFill.Border.HALF_OPEN))
          .as("%s", area)
          .isEqualTo(inside(area, 1e-7, 1e-11));
    }
  }

  private static List<Long> fill(Geometry area, ScanlineFill.Border border) {
    List<Long> cells = new ArrayList<>();
    new ScanlineFill(Shapes.of(area, Shape.POLYGONS), AXIS, AXIS, border).forEach(into(cells));
    return cells;
  }

  private static List<Long> inside(Geometry area, double dx, double dy) {
    return cellsWhere(
        cell ->
            SimplePointInAreaLocator.locate(
                    new Coordinate(AXIS.centre(cell % 4) + dx, AXIS.centre(cell / 4) + dy), area)
                == Location.INTERIOR);
  }
}
