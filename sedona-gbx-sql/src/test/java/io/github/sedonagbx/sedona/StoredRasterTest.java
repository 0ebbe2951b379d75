package io.github.sedonagbx.sedona;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.sedonagbx.io.tiff.Compression;
import io.github.sedonagbx.io.tiff.GeoTiffWriter;
import io.github.sedonagbx.raster.Band;
import io.github.sedonagbx.raster.Georeference;
import io.github.sedonagbx.raster.PixelGrid;
import io.github.sedonagbx.raster.PixelType;
import io.github.sedonagbx.raster.Raster;
import io.github.sedonagbx.raster.Reshape;
import io.github.sedonagbx.testing.Mutations;
import io.github.sedonagbx.testing.TestRasters;
import java.awt.image.BufferedImage;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.apache.sedona.common.raster.RasterConstructors;
import org.apache.sedona.common.raster.serde.Serde;
import org.geotools.coverage.grid.GridCoverage2D;
import org.geotools.coverage.grid.GridCoverageFactory;
import org.geotools.geometry.jts.ReferencedEnvelope;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Our reading and writing of RASTER values, against Sedona's own. */
class StoredRasterTest {
  private final SplittableRandom random = new SplittableRandom(5);

  private Raster randomRaster(PixelType type) {
    int width = 1 + random.nextInt(9);
    int height = 1 + random.nextInt(9);
    double skew = random.nextBoolean() ? 0 : random.nextDouble(-0.01, 0.01);
    Georeference map =
        random.nextInt(4) == 0
            ? new Georeference(-0.5, 1, 0, -0.5, 0, random.nextBoolean() ? 1 : -1)
            : new Georeference(
                random.nextDouble(-80, 80),
                random.nextDouble(0.02, 0.3),
                skew,
                random.nextDouble(-80, 80),
                skew / 3,
                -random.nextDouble(0.02, 0.3));
    double[] noData = {Double.NaN, 0, type.defaultNoData(), 99.9};
    return Raster.of(
        new PixelGrid(
            width, height, map, GeoToolsCrs.of(List.of(0, 4326, 27700).get(random.nextInt(3)))),
        Stream.generate(
                () ->
                    TestRasters.random(random, type, width * height, 200)
                        .withNoData(noData[random.nextInt(4)]))
            .limit(1 + random.nextInt(5))
            .toList());
  }

  private static void assertReadAsSedonaDoes(byte[] bytes) throws Exception {
    assertThat(Rasters.read(bytes))
        .usingRecursiveComparison()
        .withEqualsForType(PixelGrid::equals, PixelGrid.class)
        .withEqualsForType(Double::equals, Double.class)
        .isEqualTo(Rasters.read(Serde.deserialize(bytes)));
  }

  @ParameterizedTest
  @EnumSource(PixelType.class)
  void writesSedonasVeryBytesAndReadsThemBack(PixelType type) throws Exception {
    for (int trial = 0; trial < 60; trial++) {
      Raster raster = randomRaster(type);
      byte[] sedonas = Serde.serialize((GridCoverage2D) Rasters.toSedona(raster));
      assertThat(Rasters.serialize(raster)).isEqualTo(sedonas);
      assertThat(StoredRaster.parse(sedonas)).isNotNull();
      assertReadAsSedonaDoes(sedonas);
    }
  }

  @ParameterizedTest
  @EnumSource(PixelType.class)
  void readsWhatSedonasGeoTiffReaderMakes(PixelType type) throws Exception {
    for (int trial = 0; trial < 10; trial++) {
      Raster raster = randomRaster(type);
      PixelGrid grid =
          new PixelGrid(
              raster.width(), raster.height(), raster.georeference(), GeoToolsCrs.of(27700));
      byte[] file =
          new GeoTiffWriter(Compression.NONE, 16, TestRasters.NO_LIMIT)
              .plain(raster.mapBands(grid, band -> band.withNoData(7)));
      assertReadAsSedonaDoes(Serde.serialize(RasterConstructors.fromGeoTiff(file)));
    }
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource({
    "three interleaved bytes in reverse order, 5,  true",
    "four interleaved bytes,                   6,  true",
    "grey shorts,                              11, true",
    "colours packed in an int,                 1,  false",
    "one bit a pixel,                          12, false",
  })
  void readsEachLayoutOfAnImageOrLeavesItToSedona(String why, int imageType, boolean inPlace)
      throws Exception {
    BufferedImage image = new BufferedImage(13, 7, imageType);
    image.setRGB(0, 0, 13, 7, random.ints(13 * 7).toArray(), 0, 13);
    var box = new ReferencedEnvelope(0, 130, 0, 70, ((GeoToolsCrs) GeoToolsCrs.of(27700)).system());
    byte[] bytes = Serde.serialize(new GridCoverageFactory().create("image", image, box));
    assertThat(StoredRaster.parse(bytes) != null).isEqualTo(inPlace);
    List<Band> bands = Rasters.read(bytes).bands();
    for (int band = 0; band < image.getRaster().getNumBands(); band++) {
      assertThat(TestRasters.values(bands.get(band)))
          .isEqualTo(image.getRaster().getSamples(0, 0, 13, 7, band, (double[]) null));
    }
  }

  @Test
  void whatALaterSedonaAppendsIsKept() {
    Raster raster = randomRaster(PixelType.INT16);
    Raster onePixel = Reshape.crop(raster, new java.awt.Rectangle(1, 1));
    byte[] stamp = Rasters.serialize(onePixel);
    byte[] longer = Arrays.copyOf(stamp, stamp.length + 1);
    longer[stamp.length] = 42;
    assertThat(StoredRaster.parse(longer).refilled(raster))
        .startsWith(Rasters.serialize(raster))
        .endsWith(42);
  }

  @Test
  void damagedBytesAreReadWholeOrLeftToSedona() {
    List<byte[]> sound =
        Stream.of(PixelType.values()).map(this::randomRaster).map(Rasters::serialize).toList();
    assertThat(
            Mutations.ofBytes(
                sound,
                5000,
                bytes -> {
                  StoredRaster stored = StoredRaster.parse(bytes);
                  if (stored != null) {
                    stored
                        .toRaster()
                        .bands()
                        .forEach(band -> assertThat(band.length()).isLessThan(bytes.length));
                  }
                }))
        .isPositive();
  }
}
