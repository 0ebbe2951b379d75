package io.github.sedonagbx.geometry;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.sedonagbx.testing.RandomShapes;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.GeometryFactory;
import org.locationtech.jts.geom.LinearRing;
import org.locationtech.jts.geom.Polygon;

class ValiditySweepTest {
  private static final GeometryFactory FACTORY = new GeometryFactory();

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          repeated and aligned vertices | POLYGON((0 0,0 0,0 2,0 4,4 4,4 4,4 0,2 0,0 0,0 0))                            | true
          island in a lake              | MULTIPOLYGON(((0 0,9 0,9 9,0 9,0 0),(1 1,8 1,8 8,1 8,1 1)),((2 2,6 2,6 6,2 2))) | true
          hole above a hole             | POLYGON((0 0,9 0,9 9,0 9,0 0),(1 1,8 1,8 2,1 1),(2 5,6 5,6 6,2 5))             | true
          hole in a hole                | POLYGON((0 0,9 0,9 9,0 9,0 0),(1 1,8 1,8 8,1 8,1 1),(2 2,6 2,6 6,2 2))         | false
          hole in another polygon       | MULTIPOLYGON(((0 0,9 0,9 9,0 9,0 0)),((10 0,11 0,11 1,10 0),(2 2,6 2,6 6,2 2))) | false
          one ends where another starts | MULTIPOLYGON(((0 0,2 1,0 2,0 0)),((2 1,4 0,4 2,2 1)))                          | false
          no area                       | POLYGON((0 0,1 1,2 2,0 0))                                                     | false
          two points                    | POLYGON((0 0,1 1,1 1,0 0))                                                     | false
          not a number                  | POLYGON((0 0,9 0,9 NaN,0 9,0 0))                                               | false
          """)
  void proves(String why, String wkt, boolean proved) {
    assertThat(ValiditySweep.proves(RandomShapes.wkt(wkt))).isEqualTo(proved);
  }

  /** Returns a ring of any size somewhere in the square, so that some lie within others. */
  private static LinearRing ring(Random random, int size, boolean whole, int mostVertices) {
    int span = Math.max(2, size >> random.nextInt(4));
    Coordinate[] ring =
        RandomShapes.points(random, random.nextInt(4, mostVertices + 2), span, whole);
    Coordinate corner = RandomShapes.points(random, 1, size - span + 1, whole)[0];
    for (Coordinate point : ring) {
      point.setCoordinate(new Coordinate(point.x + corner.x, point.y + corner.y));
    }
    ring[ring.length - 1] = ring[0];
    return FACTORY.createLinearRing(ring);
  }

  private static boolean areApart(Geometry rings) {
    return IntStream.range(0, rings.getNumGeometries())
        .allMatch(
            a ->
                IntStream.range(0, a)
                    .allMatch(b -> rings.getGeometryN(a).disjoint(rings.getGeometryN(b))));
  }

  @ParameterizedTest
  @CsvSource({
    "3, true, 1, 8",
    "9, true, 1, 11",
    "16, true, 2, 4",
    "64, true, 3, 3",
    "64, false, 2, 5"
  })
  void provesAllThatJtsFindsValidWithRingsApart(int size, boolean whole, int rings, int vertices) {
    Random random = new Random(size);
    int proved = 0;
    for (int trial = 0; trial < 30_000; trial++) {
      Geometry polygons =
          FACTORY.createMultiPolygon(
              Stream.generate(
                      () ->
                          FACTORY.createPolygon(
                              ring(random, size, whole, vertices),
                              Stream.generate(() -> ring(random, size, whole, vertices))
                                  .limit(random.nextInt(rings))
                                  .toArray(LinearRing[]::new)))
                  .limit(1 + random.nextInt(rings))
                  .toArray(Polygon[]::new));
      boolean expected = polygons.isValid() && areApart(polygons.getBoundary());
      assertThat(ValiditySweep.proves(polygons)).as("%s", polygons).isEqualTo(expected);
      proved += expected ? 1 : 0;
    }
    assertThat(proved).isGreaterThan(1000);
  }
}
