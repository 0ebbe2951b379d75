package io.github.sedonagbx.mvt;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.sedonagbx.error.BadDataException;
import io.github.sedonagbx.geometry.Shape;
import io.github.sedonagbx.geometry.Shapes;
import java.util.OptionalInt;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.locationtech.jts.algorithm.Distance;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.io.ParseException;
import org.locationtech.jts.io.WKTReader;

class PolygonRepairTest {
  private final PolygonRepair repair = new PolygonRepair();

  static Paths round(Shape shape) {
    Paths paths = new Paths().reset(shape.dimension());
    for (int path = 0; path < shape.pathCount(); path++) {
      for (int v = shape.start(path); v < shape.end(path); v++) {
        paths.add((int) Math.round(shape.x(v)), (int) Math.round(shape.y(v)));
      }
      paths.endPath();
    }
    return paths;
  }

  private Geometry repaired(Shape shape) {
    return Shapes.toGeometry(repair.valid(round(shape)).toShape(), Shapes.factory(0));
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          touches itself once rounded | POLYGON((0 0,100 0,100 100,50.2 0.3,0 100,0 0))                       | 2 | 0 | 5000
          bow tie keeps both lobes    | POLYGON((0 0,200 200,200 0,0 200,0 0))                                | 2 | 0 | 20000
          wound the other way         | POLYGON((0 0,0 9,9 9,9 0,0 0),(1 1,2 1,2 2,1 2,1 1))                  | 1 | 1 | 80
          hole rounds onto the shell  | POLYGON((0 0,9 0,9 9,0 9,0 0),(1 0.3,3 0.3,3 2,1 2,1 0.3))            | 1 | 0 | 77
          hole cuts the inside in two | POLYGON((0 0,8 0,8 8,0 8,0 0),(4 0,6 4,4 8,2 4,4 0))                  | 2 | 0 | 48
          shell pinches off a hole    | POLYGON((0 0,4 0,2 4,6 4,4 0,8 0,8 8,0 8,0 0))                        | 1 | 1 | 56
          spike                       | POLYGON((0 0,4 0,4 2,9 2,4 2,4 4,0 4,0 0))                            | 1 | 0 | 16
          overlapping parts           | MULTIPOLYGON(((0 0,4 0,4 4,0 4,0 0)),((2 2,6 2,6 6,2 6,2 2)))         | 1 | 0 | 28
          part within a part          | MULTIPOLYGON(((0 0,9 0,9 9,0 9,0 0)),((2 2,6 2,6 6,2 6,2 2)))         | 1 | 0 | 81
          island in a lake            | MULTIPOLYGON(((0 0,9 0,9 9,0 9,0 0),(1 1,8 1,8 8,1 8,1 1)),((2 2,6 2,6 6,2 2))) | 2 | 1 | 40
          """)
  void repairs(String why, String wkt, int parts, int holes, double area) throws ParseException {
    Shape shape = Shapes.of(new WKTReader().read(wkt), Shape.POLYGONS);
    shape.orient();
    Geometry result = repaired(shape);
    assertThat(result.isValid()).isTrue();
    assertThat(result.getNumGeometries()).isEqualTo(parts);
    assertThat(result.getBoundary().getNumGeometries() - parts).isEqualTo(holes);
    assertThat(result.getArea()).isEqualTo(area);
  }

  /** Small grids make every degenerate case common; large ones make crossings round. */
  @ParameterizedTest
  @CsvSource({
    "3, 8, 20000",
    "6, 10, 20000",
    "20, 14, 10000",
    "300, 9, 5000",
    "60, 90, 200",
    "200000000, 9, 1000"
  })
  void anyScribbleBecomesValidAndCoversWhatItWoundRound(int grid, int maxVertices, int trials) {
    Random random = new Random(grid);
    for (int trial = 0; trial < trials; trial++) {
      Shape shape = new Shape().reset(Shape.POLYGONS);
      for (int ring = random.nextInt(3); ring >= 0; ring--) {
        for (int v = 3 + random.nextInt(maxVertices - 2); v > 0; v--) {
          shape.add(random.nextInt(grid + 1) - grid / 2, random.nextInt(grid + 1) - grid / 2);
        }
        shape.endPath(false);
      }
      Geometry result = repaired(shape);
      assertThat(result.isValid()).as("trial %d: %s", trial, result).isTrue();
      Coordinate probe =
          new Coordinate((random.nextDouble() - 0.5) * grid, (random.nextDouble() - 0.5) * grid);
      winding(shape, probe)
          .ifPresent(
              turns ->
                  assertThat(result.intersects(result.getFactory().createPoint(probe)))
                      .isEqualTo(turns != 0));
    }
  }

  private static void addSquare(Shape shape, int x, int y, int side, boolean hole) {
    shape.add(x, y);
    shape.add(x + side, y);
    shape.add(x + side, y + side);
    shape.add(x, y + side);
    shape.endPath(hole);
  }

  /** Each lake has an island with a pond. The larger size is past what the check takes. */
  @ParameterizedTest
  @ValueSource(ints = {2, 60})
  void everyHoleFindsItsShell(int lakesAcross) {
    Shape shape = new Shape().reset(Shape.POLYGONS);
    addSquare(shape, -1, -1, 9 * lakesAcross + 1, false);
    int lakes = lakesAcross * lakesAcross;
    for (int lake = 0; lake < lakes; lake++) {
      addSquare(shape, lake % lakesAcross * 9, lake / lakesAcross * 9 + lake % 2, 7, true);
    }
    for (int lake = 0; lake < lakes; lake++) {
      addSquare(shape, lake % lakesAcross * 9 + 1, lake / lakesAcross * 9 + 2, 4, false);
      addSquare(shape, lake % lakesAcross * 9 + 2, lake / lakesAcross * 9 + 3, 1, true);
    }
    shape.orient();
    Geometry given = Shapes.toGeometry(shape, Shapes.factory(0));
    assertThat(given.isValid()).isTrue();
    assertThat(repaired(shape).norm()).isEqualTo(given.norm());
  }

  @Test
  void spikesFinerThanTheGridStayInTheirBand() {
    Shape shape = new Shape().reset(Shape.POLYGONS);
    for (int v = 0; v < 20_000; v++) {
      double radius = 100 + 20 * Math.sin(v * 2 * Math.PI / 8);
      shape.add(radius * Math.cos(v * Math.PI / 10_000), radius * Math.sin(v * Math.PI / 10_000));
    }
    shape.endPath(false);
    Geometry result = repaired(shape);
    Geometry middle = result.getFactory().createPoint(new Coordinate(0, 0));
    assertThat(result.isValid()).isTrue();
    assertThat(result.covers(middle.buffer(78, 90))).isTrue();
    assertThat(middle.buffer(122, 90).covers(result)).isTrue();
  }

  /** A star of n points that skips half of them has n (n - 3) / 2 crossings. */
  @ParameterizedTest
  @CsvSource({"1401, false", "1421, true", "100001, true"})
  void refusesOverAMillionCrossings(int points, boolean refused) {
    Shape shape = new Shape().reset(Shape.POLYGONS);
    for (int v = 0; v < points; v++) {
      double angle = Math.PI * v * (points - 1) / points;
      shape.add(1e8 * Math.cos(angle), 1e8 * Math.sin(angle));
    }
    shape.endPath(false);
    if (refused) {
      assertThatThrownBy(() -> repaired(shape))
          .isInstanceOf(BadDataException.class)
          .hasMessageContaining("crosses itself more than 1,000,000 times");
    } else {
      assertThat(repaired(shape).isValid()).isTrue();
    }
  }

  /**
   * Sums the angles that the edges span, unless one is near enough to have moved past the point.
   */
  private static OptionalInt winding(Shape shape, Coordinate point) {
    double angle = 0;
    for (int path = 0; path < shape.pathCount(); path++) {
      for (int v = shape.start(path); v < shape.end(path); v++) {
        Coordinate a = new Coordinate(shape.x(v), shape.y(v));
        Coordinate b = new Coordinate(shape.x(shape.next(path, v)), shape.y(shape.next(path, v)));
        if (Distance.pointToSegment(point, a, b) < 2) {
          return OptionalInt.empty();
        }
        angle += org.locationtech.jts.algorithm.Angle.angleBetweenOriented(a, point, b);
      }
    }
    return OptionalInt.of((int) Math.round(angle / (2 * Math.PI)));
  }
}
