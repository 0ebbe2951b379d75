package io.github.sedonagbx.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.sedonagbx.catalog.raster.RasterFiles;
import io.github.sedonagbx.catalyst.Settings;
import io.github.sedonagbx.error.Limit;
import io.github.sedonagbx.grid.NationalGrid;
import io.github.sedonagbx.grid.join.JoinChip;
import io.github.sedonagbx.grid.join.JoinChips;
import io.github.sedonagbx.io.AsciiGridReader;
import io.github.sedonagbx.io.tiff.Compression;
import io.github.sedonagbx.io.tiff.GeoTiffWriter;
import io.github.sedonagbx.raster.Band;
import io.github.sedonagbx.raster.Georeference;
import io.github.sedonagbx.raster.PixelGrid;
import io.github.sedonagbx.raster.PixelType;
import io.github.sedonagbx.raster.Raster;
import io.github.sedonagbx.raster.algebra.Formula;
import io.github.sedonagbx.raster.terrain.ColorTable;
import io.github.sedonagbx.sedona.GeoToolsCrs;
import io.github.sedonagbx.sedona.Geometries;
import io.github.sedonagbx.sedona.Rasters;
import io.github.sedonagbx.testing.Mutations;
import io.github.sedonagbx.testing.Sql;
import io.github.sedonagbx.testing.TestRasters;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Damaged copies of what users hand to functions give a value or an error of ours. */
class ParserFuzzTest {
  private static final Limit SMALL = new Limit("limit", 1 << 20);
  private static final Raster RASTER =
      Raster.of(
          new PixelGrid(
              3, 2, Georeference.northUp(530_000, 180_000, 10, 10), GeoToolsCrs.of(27700)),
          TestRasters.band(PixelType.INT16, -1, 1, 2, Double.NaN, 400, 500, 600));
  private static final List<String> SHAPES =
      List.of(
          "SRID=27700;POINT Z (1 2 3)",
          "GEOMETRYCOLLECTION (LINESTRING (0 0, 1e3 1), MULTIPOINT ((1 1)), GEOMETRYCOLLECTION"
              + " EMPTY)",
          "MULTIPOLYGON (((0 0, 900 0, 900 900, 0 0), (500 100, 800 100, 800 400, 500 100)))");

  @Test
  void gridReferences() {
    for (NationalGrid grid : NationalGrid.values()) {
      List<String> sound =
          grid == NationalGrid.BRITISH
              ? List.of("TQ3879", "se 12345 67890", "SESE", "S")
              : List.of("O1534", "j 3 7 ne");
      assertThat(
              Mutations.ofText(
                  sound,
                  5000,
                  text -> {
                    long id = grid.parse(text);
                    assertThat(grid.parse(grid.format(id))).isEqualTo(id);
                  }))
          .isPositive();
    }
  }

  @Test
  void formulas() {
    List<String> sound =
        List.of("where(A > 1.5e2, np.sqrt(A) ** -2, ~(A == B) & (B % 3))", "(A - B) / (A + B)");
    assertThat(
            Mutations.ofText(
                sound,
                3000,
                text ->
                    Formula.parse(text, new Limit("depth", 200))
                        .evaluate(
                            variable -> RASTER.band(1),
                            Band.allocate(PixelType.FLOAT32, 6, -9999))))
        .isPositive();
  }

  @Test
  void colourTables() {
    List<String> sound =
        List.of("0 0 0 0\n50% 10,20,30,40 # half\n1000:255:255:255\nnv 0 0 0 0\n", "0,5;1;2;3\r\n");
    assertThat(
            Mutations.ofText(
                sound, 2000, text -> ColorTable.parse(text, "table").paint(RASTER, SMALL)))
        .isPositive();
  }

  @Test
  void asciiGrids() {
    List<String> sound =
        List.of(
            "ncols 2\nnrows 1\nxllcenter 0\nyllcorner 1e3\ncellsize 5\nNODATA_value -1\n-1 2.5");
    assertThat(
            Mutations.ofText(
                sound,
                2000,
                text -> Rasters.serialize(AsciiGridReader.read(text.getBytes(UTF_8), SMALL))))
        .isPositive();
  }

  @Test
  void wellKnownTextAndBinary() {
    assertThat(Mutations.ofText(SHAPES, 3000, Geometries::parse)).isPositive();
    assertThatThrownBy(() -> Geometries.parse("ß".repeat(1_000_000)))
        .hasMessageContaining("U+00DF");
    List<byte[]> sound =
        SHAPES.stream()
            .map(Geometries::parse)
            .map(new org.locationtech.jts.io.WKBWriter(3, true)::write)
            .toList();
    assertThat(Mutations.ofBytes(sound, 5000, Geometries::parse)).isPositive();
  }

  @Test
  void coordinateSystems() {
    List<String> sound =
        List.of(
            "+proj=tmerc +lat_0=49 +lon_0=-2 +k=0.9996 +x_0=400000 +y_0=-100000 +ellps=airy"
                + " +units=m +towgs84=1,2,3",
            "+proj=utm +zone=30 +south +datum=WGS84");
    assertThat(Mutations.ofText(sound, 500, GeoToolsCrs::parse)).isPositive();
  }

  @Test
  void joinChips() {
    List<byte[]> sound = new ArrayList<>();
    JoinChips.forPoints(NationalGrid.BRITISH.level("1km"))
        .of(Geometries.parse("POINT (500 500)").buffer(400, 16), 0, 1)
        .forEachRemaining(entry -> sound.add(entry.chip()));
    assertThat(
            Mutations.ofBytes(
                sound,
                5000,
                bytes -> {
                  for (int x = 0; x < 1000; x += 100) {
                    JoinChip.of(bytes).intersects(x, 1000 - x);
                  }
                }))
        .isPositive();
  }

  @Test
  void geoTiffs() {
    List<byte[]> sound =
        Stream.of(Compression.NONE, Compression.LZW, Compression.DEFLATE, Compression.ZSTD)
            .map(method -> new GeoTiffWriter(method, 16, SMALL).plain(RASTER))
            .toList();
    Sql.with(
        Map.of("spark.gbx.maxRasterBytes", "1000000", "spark.gbx.maxDecompressedBytes", "1000000"),
        () -> {
          Settings settings = Settings.of(Sql.spark());
          assertThat(
                  Mutations.ofBytes(
                      sound,
                      4000,
                      bytes ->
                          Rasters.serialize(
                              RasterFiles.fromContent(
                                  settings, bytes, RasterFiles.Driver.GTIFF, true))))
              .isPositive();
        });
  }
}
