package io.github.sedonagbx.raster.vectorize;

import static io.github.sedonagbx.raster.RasterTrials.assertPixels;
import static io.github.sedonagbx.raster.RasterTrials.random;
import static io.github.sedonagbx.raster.RasterTrials.trials;
import static io.github.sedonagbx.testing.TestRasters.NO_LIMIT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.github.sedonagbx.geometry.Shapes;
import io.github.sedonagbx.raster.Band;
import io.github.sedonagbx.raster.Distribution;
import io.github.sedonagbx.raster.PixelGrid;
import io.github.sedonagbx.raster.PixelType;
import io.github.sedonagbx.raster.Raster;
import io.github.sedonagbx.raster.Rows;
import io.github.sedonagbx.testing.TestRasters;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.LineString;

/** Regions, contours and gridded points, against their definitions. */
class VectorizingTest {
  @ParameterizedTest
  @ValueSource(ints = {4, 8})
  void regionsAreValidMaximalAndBurnBackToTheRaster(int connectedness) {
    trials(
        (random, type) -> {
          Raster raster = random(random, PixelType.BYTE, random.nextInt(1, 4));
          Band burnt = Band.filled(PixelType.BYTE, raster.band(1).length(), 255);
          List<Polygonizer.Region> regions = new ArrayList<>();
          Polygonizer.regions(raster, 1, connectedness).forEachRemaining(regions::add);
          for (Polygonizer.Region region : regions) {
            assertThat(region.geom().isValid()).as("%s", region.geom()).isTrue();
            new Stencil(region.geom(), raster.grid()).burn(burnt, region.value(), false);
            for (Polygonizer.Region other : regions) {
              if (!other.equals(region)
                  && other.value() == region.value()
                  && other.geom().intersects(region.geom())) {
                assertThat(connectedness == 4 && other.geom().relate(region.geom(), "F***0****"))
                    .as("regions of one value meet only at corners")
                    .isTrue();
              }
            }
          }
          assertPixels(Raster.of(raster.grid(), burnt), raster.band(1)::get, 0);
          assertThat(regions.stream().mapToDouble(region -> region.geom().getArea()).sum())
              .isEqualTo(-raster.georeference().determinant() * Distribution.count(burnt));
        });
  }

  @Test
  void aConeHasOneClosedCircleAtEachLevel() {
    double[] heights =
        IntStream.range(0, 101 * 101)
            .mapToDouble(i -> Math.hypot(i % 101 - 50, (i - i % 101) / 101.0 - 50))
            .toArray();
    List<Contours.Contour> contours =
        Contours.at(
            TestRasters.raster(PixelType.FLOAT64, Double.NaN, 101, heights),
            new double[] {40, 10, 25, 25.1},
            NO_LIMIT);
    assertThat(contours)
        .extracting(Contours.Contour::value)
        .containsExactly(10.0, 25.0, 25.1, 40.0);
    for (Contours.Contour contour : contours) {
      assertThat(((LineString) contour.geom()).isRing()).isTrue();
      assertThat(contour.geom().getLength())
          .isCloseTo(2 * Math.PI * contour.value(), withinPercentage(0.2));
    }
  }

  @Test
  void contoursNeverCrossAndEndOnlyAtGapsOrTheRim() {
    trials(
        (random, type) -> {
          Raster raster = random(random, PixelType.FLOAT64, 10);
          List<Contours.Contour> contours =
              Contours.at(raster, new double[] {2, 5, 5.5, 8}, NO_LIMIT);
          Geometry all =
              Shapes.factory(0)
                  .buildGeometry(contours.stream().map(Contours.Contour::geom).toList());
          assertThat(all.isSimple()).isTrue();
          Rows rows = Rows.padded(raster.band(1), raster.width(), 4, 2, false);
          for (Coordinate end :
              contours.isEmpty() ? new Coordinate[0] : all.getBoundary().getCoordinates()) {
            int x = (int) (raster.georeference().column(end.x, end.y) - 0.499999);
            int y = (int) (raster.georeference().row(end.x, end.y) - 0.499999);
            assertThat(
                    IntStream.range(0, 9)
                        .anyMatch(i -> Double.isNaN(rows.get(y - 1 + i / 3)[x + 1 + i % 3])))
                .isTrue();
          }
        });
  }

  @Test
  void inverseDistanceEqualsASortOfAllPoints() {
    trials(
        (random, type) -> {
          PixelGrid grid = random(random, type, 2).grid();
          int count = random.nextInt(1, 200);
          int wanted = random.nextInt(1, 15);
          double[] points = random.doubles(3L * count, -60, 90).toArray();
          assertPixels(
              InverseDistance.grid(points, grid, 2, wanted),
              pixel -> {
                int row = pixel / grid.width();
                ToDoubleFunction<Integer> distance =
                    i ->
                        Math.hypot(
                            points[3 * i] - grid.georeference().x(pixel % grid.width() + 0.5, 0),
                            points[3 * i + 1] - grid.georeference().y(0, row + 0.5));
                List<Integer> near =
                    IntStream.range(0, count)
                        .boxed()
                        .sorted(Comparator.comparingDouble(distance))
                        .limit(wanted)
                        .toList();
                return near.stream()
                        .mapToDouble(
                            i -> points[3 * i + 2] / Math.pow(distance.applyAsDouble(i), 2))
                        .sum()
                    / near.stream().mapToDouble(i -> Math.pow(distance.applyAsDouble(i), -2)).sum();
              },
              1e-9);
        });
  }
}
