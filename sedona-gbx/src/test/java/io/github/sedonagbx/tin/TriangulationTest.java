package io.github.sedonagbx.tin;

import static io.github.sedonagbx.testing.RandomShapes.wkt;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.github.sedonagbx.raster.Georeference;
import io.github.sedonagbx.testing.TinChecker;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleSupplier;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.locationtech.jts.algorithm.locate.SimplePointInAreaLocator;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.GeometryFactory;
import org.locationtech.jts.geom.LineString;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class TriangulationTest {
  private static final GeometryFactory FACTORY = new GeometryFactory();

  /** Ways to place a point, each hard for some part of a triangulator. */
  enum Ground {
    UNIFORM,
    LATTICE,
    MILLIMETRES,
    TURNED_LATTICE,
    CIRCLE,
    TWO_LINES,
    CLUSTERS,
    LAKE;

    Coordinate next(Random random) {
      double u = random.nextInt(9);
      double v = random.nextInt(9);
      double angle = random.nextInt(64) * Math.PI / 32;
      double radius = random.nextDouble(8, 10);
      Coordinate point =
          switch (this) {
            case UNIFORM -> new Coordinate(random.nextDouble(10), random.nextDouble(10));
            case LATTICE -> new Coordinate(u, v);
            case MILLIMETRES -> new Coordinate(530_000 + u * 0.001, 180_000 + v * 0.001);
            case TURNED_LATTICE -> new Coordinate(1 + 0.8 * u - 0.6 * v, 1 + 0.6 * u + 0.8 * v);
            case CIRCLE -> new Coordinate(2 + Math.cos(angle), 2 + Math.sin(angle));
            case TWO_LINES -> new Coordinate(random.nextInt(60), random.nextInt(30) == 0 ? 1 : 0);
            case CLUSTERS ->
                new Coordinate(
                    u % 2 * 1000 + random.nextDouble(1e-3), v % 2 + random.nextDouble(1e-3));
            case LAKE -> new Coordinate(radius * Math.cos(angle + u), radius * Math.sin(angle + u));
          };
      point.z = random.nextInt(100);
      return point;
    }

    List<Coordinate> points(Random random, int count) {
      return Stream.generate(() -> next(random)).limit(count).toList();
    }

    List<LineString> lines(Random random, int count) {
      return Stream.generate(
              () ->
                  FACTORY.createLineString(
                      points(random, 2 + random.nextInt(3)).toArray(Coordinate[]::new)))
          .limit(count)
          .toList();
    }
  }

  private static Survey survey(List<Coordinate> points, List<? extends Geometry> lines) {
    Survey survey = new Survey();
    points.forEach(point -> survey.addPoints(FACTORY.createPoint(point)));
    lines.forEach(survey::addBreaklines);
    return survey;
  }

  private static List<Geometry> list(Triangles triangles) {
    List<Geometry> all = new ArrayList<>();
    triangles.polygons(0).forEachRemaining(all::add);
    return all;
  }

  private static List<String> text(List<Geometry> triangles) {
    return triangles.stream()
        .map(triangle -> Arrays.toString(triangle.getCoordinates()))
        .sorted()
        .toList();
  }

  /** The hub lies in the circle of every triangle that the rim has made before it. */
  @Test
  void aHubIsJoinedToItsWholeRim() {
    for (int spokes = 3; spokes < 400; spokes++) {
      List<Coordinate> points = new ArrayList<>();
      for (int i = 0; i < spokes; i++) {
        double angle = 2 * Math.PI * i / spokes;
        points.add(new Coordinate(Math.cos(angle), Math.sin(angle), 0));
      }
      Coordinate hub = new Coordinate(0, 0, 1);
      points.add(hub);
      assertThat(list(survey(points, List.of()).triangulate(Tolerances.NONE, null)))
          .hasSize(spokes)
          .allMatch(triangle -> List.of(triangle.getCoordinates()).contains(hub));
    }
  }

  @ParameterizedTest
  @EnumSource
  void isConstrainedDelaunayInAnyOrder(Ground ground) {
    Random random = new Random(1);
    for (int i = 0; i < 60; i++) {
      List<Coordinate> points = new ArrayList<>(ground.points(random, random.nextInt(2 * i + 1)));
      List<LineString> lines = new ArrayList<>(ground.lines(random, i % 8));
      List<Geometry> triangles = list(survey(points, lines).triangulate(Tolerances.NONE, null));
      TinChecker.check(triangles, points, lines, false, 1e-7);
      Collections.shuffle(points, random);
      Collections.reverse(lines);
      lines.replaceAll(LineString::reverse);
      assertThat(text(list(survey(points, lines).triangulate(Tolerances.NONE, null))))
          .isEqualTo(text(triangles));
    }
  }

  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "CLUSTERS")
  void conformsEverywhere(Ground ground) {
    Random random = new Random(2);
    for (int i = 0; i < 24; i++) {
      List<Coordinate> points = ground.points(random, 2 * i);
      List<LineString> lines = ground.lines(random, 1 + i % 5);
      TinChecker.check(
          list(survey(points, lines).triangulate(Tolerances.NONE, Conforming.values()[i % 2])),
          points,
          lines,
          true,
          1e-7);
    }
  }

  @ParameterizedTest
  @EnumSource
  void conformsWhereMostPointsAreFarFromTheBreaklines(Conforming mode) {
    Random random = new Random(7);
    List<Coordinate> points = Ground.UNIFORM.points(random, 1500);
    List<LineString> lines = Ground.UNIFORM.lines(random, 2);
    TinChecker.check(
        list(survey(points, lines).triangulate(Tolerances.NONE, mode)), points, lines, true, 1e-7);
  }

  @Test
  void bundlesOfNearlyEqualLinesAreUntangled() {
    Random random = new Random(3);
    for (int i = 0; i < 60; i++) {
      double blur = Math.pow(10, -6 - i % 5);
      DoubleSupplier noise = () -> random.nextGaussian() * blur;
      double turn = i % 2 * 0.1; // Either all through one point, or all along one line.
      List<LineString> lines =
          IntStream.range(0, 12)
              .mapToObj(
                  n ->
                      FACTORY.createLineString(
                          DoubleStream.of(-1, 1)
                              .mapToObj(
                                  end ->
                                      new Coordinate(
                                          530_000
                                              + end * Math.cos(1 + n * turn)
                                              + noise.getAsDouble(),
                                          180_000
                                              + end * Math.sin(1 + n * turn)
                                              + noise.getAsDouble(),
                                          n))
                              .toArray(Coordinate[]::new)))
              .toList();
      TinChecker.check(
          list(survey(List.of(), lines).triangulate(Tolerances.NONE, null)),
          List.of(),
          lines,
          false,
          1e-6);
    }
  }

  @ParameterizedTest
  @EnumSource
  void anyDivisionGivesTheSameTriangles(Ground ground) {
    Random random = new Random(4);
    for (int i = 0; i < 40; i++) {
      List<Coordinate> points = ground.points(random, 1 + 20 * i);
      Survey survey = survey(points, ground.lines(random, i % 4));
      List<Geometry> divided = new ArrayList<>();
      settle(
          1,
          new Boxes(points, i % 5),
          points,
          Breaklines.of(survey.segments(), 0).noded(),
          divided);
      assertThat(text(divided)).isEqualTo(text(list(survey.triangulate(Tolerances.NONE, null))));
    }
  }

  private static Region.Remainder settle(
      int node, Boxes boxes, List<Coordinate> points, Breaklines lines, List<Geometry> settled) {
    Region.Remainder input = Region.Remainder.empty();
    if (node >= boxes.leaves()) {
      points.stream()
          .filter(p -> boxes.leafOf(p.x, p.y) == node)
          .forEach(p -> input.points().add(p.x, p.y, p.z));
      input.segments().addAll(lines.near(boxes.box(node)));
    } else {
      input.addPacked(settle(2 * node, boxes, points, lines, settled).pack());
      input.addPacked(settle(2 * node + 1, boxes, points, lines, settled).pack());
    }
    Region region = new Region(input, boxes.box(node));
    settled.addAll(list(region.settled()));
    return region.remainder();
  }

  @Test
  void mergingIsTheGreedyPassInCoordinateOrder() {
    Random random = new Random(5);
    for (Ground ground : List.of(Ground.UNIFORM, Ground.LATTICE, Ground.LAKE)) {
      List<Coordinate> points = ground.points(random, 400);
      List<Coordinate> kept = new ArrayList<>();
      for (Coordinate point :
          points.stream()
              .sorted(Comparator.<Coordinate>naturalOrder().thenComparingDouble(p -> p.z))
              .toList()) {
        if (kept.stream().allMatch(other -> other.distance(point) > 1)) {
          kept.add(point);
        }
      }
      assertThat(text(list(survey(points, List.of()).triangulate(new Tolerances(1, 0), null))))
          .isEqualTo(text(list(survey(kept, List.of()).triangulate(Tolerances.NONE, null))));
    }
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          a crossing has the mean height | MULTIPOINT EMPTY | MULTILINESTRING Z((0 0 0,2 2 20),(0 2 30,2 0 30)) | 0 | 0 | | 0 0 0, 0 2 30, 1 1 20, 2 0 30, 2 2 20
          a split has the line's height | MULTIPOINT Z(50 1 0,50 -1 0) | LINESTRING Z(0 0 10,100 0 20) | 0 | 0 | MIDPOINT | 0 0 10, 50 -1 0, 50 0 15, 50 1 0, 100 0 20
          a near point snaps | MULTIPOINT Z(40 0.1 99,50 9 0) | LINESTRING Z(0 0 10,100 0 20) | 0 | 0.5 | | 0 0 10, 40 0 14, 50 9 0, 100 0 20
          a breakline's vertex wins a merge | MULTIPOINT Z(-0.1 0 1,100 0 1,50 9 0) | LINESTRING Z(0 0 10,100 0 20) | 0.5 | 0 | | 0 0 10, 50 9 0, 100 0 20
          and a repeat, where else the lowest does | MULTIPOINT Z(0 0 1,50 9 7,50 9 3) | LINESTRING Z(0 0 10,100 0 20) | 0 | 0 | | 0 0 10, 50 9 3, 100 0 20
          a polygon's rings are breaklines | MULTIPOINT EMPTY | POLYGON Z((0 0 1,4 0 2,0 4 3,0 0 1)) | 0 | 0 | | 0 0 1, 0 4 3, 4 0 2
          points in line give nothing | MULTIPOINT Z(0 0 1,1 1 1,2 2 1,3 3 1) | LINESTRING EMPTY | 0 | 0 | | ''
          nor do two | MULTIPOINT Z(0 0 1,1 0 1,1 0 2) | LINESTRING EMPTY | 0.1 | 0.1 | NONENCROACHING | ''
          """)
  void hasTheseVertices(
      String why,
      String points,
      String lines,
      double merge,
      double snap,
      Conforming mode,
      String expected) {
    assertThat(
            list(
                    survey(List.of(wkt(points).getCoordinates()), List.of(wkt(lines)))
                        .triangulate(new Tolerances(merge, snap), mode))
                .stream()
                .flatMap(triangle -> Stream.of(triangle.getCoordinates()))
                .distinct()
                .sorted()
                .map(p -> (p.x + " " + p.y + " " + p.z).replace(".0", ""))
                .collect(joining(", ")))
        .isEqualTo(expected);
  }

  @ParameterizedTest
  @EnumSource(names = {"UNIFORM", "LATTICE", "TURNED_LATTICE", "TWO_LINES", "MILLIMETRES"})
  void planesInterpolateInsideTheHullAndNowhereElse(Ground ground) {
    Random random = new Random(6);
    double unit = ground == Ground.MILLIMETRES ? 0.001 : 1;
    Coordinate origin =
        ground == Ground.MILLIMETRES ? new Coordinate(530_000, 180_000) : new Coordinate(0, 0);
    DoubleBinaryOperator plane = (x, y) -> 100 + (3 * (x - origin.x) - 2 * (y - origin.y)) / unit;
    for (int i = 0; i < 20; i++) {
      List<Coordinate> points = ground.points(random, 5 + 10 * i);
      points.forEach(point -> point.z = plane.applyAsDouble(point.x, point.y));
      Triangles surface = survey(points, List.of()).triangulate(Tolerances.NONE, null);
      Geometry hull =
          FACTORY.createMultiPointFromCoords(points.toArray(Coordinate[]::new)).convexHull();
      double stepX = (i % 2 == 0 ? 0.5 : -0.5) * unit;
      double stepY = (i % 4 < 2 ? 0.5 : -0.5) * unit;
      Georeference grid =
          new Georeference(
              origin.x + 4 * unit - 10.5 * stepX,
              stepX,
              0,
              origin.y + 4 * unit - 10.5 * stepY,
              0,
              stepY);
      double[] heights = new Heights(surface, new SampleGrid(grid, 21, 21)).all().values();
      for (int pixel = 0; pixel < heights.length; pixel++) {
        int row = pixel / 21;
        Coordinate centre = new Coordinate(grid.x(pixel % 21 + 0.5, 0), grid.y(0, row + 0.5));
        boolean inside = SimplePointInAreaLocator.isContained(centre, hull);
        assertThat(heights[pixel])
            .as("%s in %s", centre, hull)
            .isCloseTo(
                inside ? plane.applyAsDouble(centre.x, centre.y) : Double.NaN,
                within(1e-11 + 1e-14 * origin.x / unit));
      }
      new Heights(surface, new SampleGrid(grid, 21, 21))
          .tiles(8)
          .forEachRemaining(
              tile -> {
                for (int pixel = 0; pixel < tile.values().length; pixel++) {
                  assertThat((Object) tile.values()[pixel])
                      .isEqualTo(
                          heights[
                              (tile.row() + pixel / tile.width()) * 21
                                  + tile.column()
                                  + pixel % tile.width()]);
                }
              });
    }
  }
}
