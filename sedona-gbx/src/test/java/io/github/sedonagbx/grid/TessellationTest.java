package io.github.sedonagbx.grid;

import static io.github.sedonagbx.testing.RandomShapes.wkt;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.github.sedonagbx.error.Limit;
import io.github.sedonagbx.geometry.Shape;
import io.github.sedonagbx.testing.RandomShapes;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.LineSegment;
import org.locationtech.jts.geom.Polygonal;
import org.locationtech.jts.geom.util.AffineTransformation;
import org.locationtech.jts.geom.util.GeometryFixer;
import org.locationtech.jts.operation.relateng.RelateNG;

class TessellationTest {
  private static final Level HUNDREDS = NationalGrid.BRITISH.level("100m");
  private static final Limit LIMIT = new Limit("the.limit", 1_000_000);

  private static List<Chip> chips(Geometry geometry, Level level) {
    return new Tessellation(geometry, level).toList(true, LIMIT, "");
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          touching is not overlapping | POLYGON((100 100,200 100,200 200,100 300,100 100)) | SV001001 core 10000, SV001002 5000
          a line on a grid line | LINESTRING(453900 340637,453900 340674) | SK539406 37
          a line on the far rim | LINESTRING(700000 10,700000 90) | ''
          a point on a corner | POINT(200 300) | SV002003 0
          a polygon far smaller than a cell | POLYGON((110 110,120 110,120 120,110 120,110 110)) | SV001001 100
          a bow tie keeps both lobes | POLYGON((0 0,200 200,200 0,0 200,0 0)) | SV000000 5000, SV000001 5000, SV001000 5000, SV001001 5000
          overlapping members count once | GEOMETRYCOLLECTION(POLYGON((0 0,70 0,70 100,0 100,0 0)),POLYGON((30 0,100 0,100 100,30 100,30 0))) | SV000000 core 10000
          a collection gives one chip a cell | GEOMETRYCOLLECTION(POINT(50 50),POINT(150 50),LINESTRING(110 10,130 10),POLYGON((0 0,100 0,100 100,0 100,0 0)),POINT(550 50)) | SV000000 core 10000, SV001000 20, SV005000 0
          what is off the grid is left out | POLYGON((-50 -50,100 -50,100 100,-50 100,-50 -50)) | SV000000 core 10000
          nothing | POLYGON EMPTY | ''
          """)
  void givesTheseChips(String why, String geometry, String expected) {
    assertThat(
            chips(wkt(geometry), HUNDREDS).stream()
                .map(
                    chip ->
                        NationalGrid.BRITISH.format(chip.id())
                            + (chip.core() ? " core " : " ")
                            + Math.round(measure(chip.geometry())))
                .sorted()
                .collect(joining(", ")))
        .isEqualTo(expected);
  }

  private static double measure(Geometry geometry) {
    return geometry.getDimension() == 2 ? geometry.getArea() : geometry.getLength();
  }

  /** Shapes 12 units across, placed so that whole units fall on the lines of some cells. */
  static Stream<Arguments> placements() {
    return Stream.of(
        Arguments.of(HUNDREDS, new AffineTransformation(50, 0, 530_000, 0, 50, 180_000)),
        Arguments.of(
            NationalGrid.IRISH.level("5m"), new AffineTransformation(5, 0, 99_970, 0, 5, 199_970)),
        Arguments.of(Quadbin.GRID.level(5), new AffineTransformation(5.625, 0, -33.75, 0, 5, -30)));
  }

  @ParameterizedTest
  @MethodSource("placements")
  void polygonChipsAreWhatEachCellHolds(Level level, AffineTransformation place) {
    Random random = new Random(1);
    for (int i = 0; i < 250; i++) {
      Geometry area = place.transform(RandomShapes.polygons(random, 12, i % 3 > 0));
      var exact = RelateNG.prepare(area);
      List<Chip> chips = chips(area, level);
      Block box = Block.around(Tessellation.onAxes(area, Shape.POLYGONS, level).envelope(), level);
      assertThat(chips.stream().map(Chip::id).sorted())
          .as("%s", area)
          .containsExactlyElementsOf(
              LongStream.range(0, (long) box.size())
                  .map(nth -> box.id(level, nth))
                  .filter(id -> exact.evaluate(level.square(id), "T********"))
                  .sorted()
                  .boxed()
                  .toList());
      for (Chip chip : chips) {
        Geometry square = level.square(chip.id());
        assertThat(chip.core()).as("%s", area).isEqualTo(exact.evaluate(square, "******FF*"));
        assertThat(chip.geometry())
            .as("%s", area)
            .matches(part -> part instanceof Polygonal && chip.geometry().isValid());
        assertThat(square.getEnvelopeInternal().covers(chip.geometry().getEnvelopeInternal()))
            .isTrue();
      }
      assertThat(chips.stream().mapToDouble(chip -> chip.geometry().getArea()).sum())
          .isCloseTo(area.getArea(), withinPercentage(1e-7));
    }
  }

  @ParameterizedTest
  @MethodSource("placements")
  void linesAndScribblesLoseNothing(Level level, AffineTransformation place) {
    Random random = new Random(2);
    for (int i = 0; i < 500; i++) {
      Geometry line = place.transform(RandomShapes.line(random, 12, i % 3 > 0));
      List<Chip> chips = chips(line, level);
      assertThat(chips.stream().map(Chip::id)).doesNotHaveDuplicates();
      assertThat(chips.stream().mapToDouble(chip -> chip.geometry().getLength()).sum())
          .isCloseTo(line.getLength(), within(1e-7));
      for (Chip chip : chips) {
        assertThat(chip.core() || chip.geometry().getLength() < 1e-7).as("%s", line).isFalse();
        Coordinate[] path = chip.geometry().getCoordinates();
        Coordinate on =
            IntStream.range(1, path.length)
                .mapToObj(v -> new LineSegment(path[v - 1], path[v]))
                .filter(step -> step.getLength() > 0)
                .findFirst()
                .orElseThrow()
                .midPoint();
        assertThat(level.cellAt(on.x, on.y)).as("%s", line).isEqualTo(chip.id());
      }
      Geometry scribble = place.transform(RandomShapes.scribble(random, 12, i % 3 > 0));
      assertThat(
              chips(scribble, level).stream().mapToDouble(chip -> chip.geometry().getArea()).sum())
          .isCloseTo(GeometryFixer.fix(scribble).getArea(), within(1e-5));
    }
  }

  @Test
  void ringsAroundAGeometryAreTheRingsOfItsCells() {
    Random random = new Random(3);
    for (int i = 0; i < 200; i++) {
      Geometry shape =
          AffineTransformation.scaleInstance(170, 170)
              .transform(
                  i % 2 == 0
                      ? RandomShapes.line(random, 12, true)
                      : RandomShapes.polygons(random, 12, true));
      long[] cover = Cells.cover(shape, HUNDREDS).toArray(LIMIT, "");
      Set<Long> inner = Set.of();
      for (int k = 0; k < 3; k++) {
        Set<Long> ring = new TreeSet<>();
        for (long cell : cover) {
          Cells.ring(NationalGrid.BRITISH, cell, k).rows(id -> id).forEachRemaining(ring::add);
        }
        assertThat(sorted(Cells.ring(shape, HUNDREDS, k))).isEqualTo(List.copyOf(ring));
        assertThat(sorted(Cells.loop(shape, HUNDREDS, k)))
            .isEqualTo(ring.stream().filter(Predicate.not(inner::contains)).toList());
        inner = ring;
      }
    }
  }

  private static List<Long> sorted(Cells cells) {
    return LongStream.of(cells.toArray(LIMIT, "")).sorted().boxed().toList();
  }

  @Test
  @Timeout(20)
  void hugeTessellationsStartAtOnceOrAreRefusedAtOnce() {
    Geometry world = wkt("POLYGON((-170 -80,170 -70,0 80,-170 -80))");
    Level finest = Quadbin.GRID.level(26);
    assertThat(new Tessellation(world, finest).chips(false).hasNext()).isTrue();
    for (Geometry huge : List.of(world, world.getBoundary())) {
      assertThatThrownBy(() -> Cells.cover(huge, finest).toArray(LIMIT, "Explode"))
          .hasMessageEndingWith("Explode, or raise the.limit.");
    }
  }

  @Test
  void aLimitBeyondAnyArrayStillRefusesClearly() {
    Cells ring =
        Cells.ring(NationalGrid.BRITISH, NationalGrid.BRITISH.parse("TQ3882579111"), 40_000);
    assertThatThrownBy(() -> ring.toArray(new Limit("the.limit", 1L << 40), "Explode"))
        .hasMessage("6,400,160,001 cells are more than any array holds. Explode.");
  }
}
