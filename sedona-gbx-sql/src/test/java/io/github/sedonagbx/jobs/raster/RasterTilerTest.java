package io.github.sedonagbx.jobs.raster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.github.sedonagbx.testing.Cli;
import io.github.sedonagbx.testing.Shared;
import io.github.sedonagbx.testing.Sql;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RasterTilerTest {
  private static final String SAMPLE =
      Shared.project("notebooks/data/jacksboro_dem.tif").toString();

  @TempDir Path folder;

  private static Map<String, int[]> images(Dataset<Row> tiles) throws IOException {
    Map<String, int[]> images = new TreeMap<>();
    for (Row row : tiles.collectAsList()) {
      BufferedImage image = ImageIO.read(new ByteArrayInputStream((byte[]) row.get(3)));
      assertThat(
              images.put(
                  row.get(0) + "/" + row.get(1) + "/" + row.get(2),
                  image.getRGB(0, 0, 256, 256, null, 0, 256)))
          .isNull();
    }
    return images;
  }

  /** Equal but for rounding: the same pixels are clear, and no grey level is off by more than 1. */
  private static void assertAlike(int[] found, int[] expected) {
    assertThat(
            IntStream.range(0, found.length)
                .filter(i -> Math.abs(found[i] - expected[i]) > 0x010101)
                .count())
        .isZero();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void manyFilesGiveThePyramidOfOne(boolean hillshade) throws IOException {
    String parts = folder.resolve("parts").toString();
    Sql.spark()
        .read()
        .format("gtiff_gbx")
        .option("tileSize", 150)
        .load(SAMPLE)
        .write()
        .format("gtiff_gbx")
        .save(parts);
    String archive = folder.resolve("map.pmtiles").toString();
    Cli run =
        Cli.run("tile", parts, archive, "--max-zoom", 12, hillshade ? "--hillshade" : "--quiet");
    assertThat(run.status()).as(run.err()).isZero();
    assertThat(Cli.run("tile", parts, archive, "--include", "name").err())
        .contains("--include is for features");
    Map<String, int[]> found = images(Sql.spark().read().format("pmtiles").load(archive));
    assertThat(
            found.keySet().stream().map(key -> Integer.valueOf(key.split("/", -1)[0])).distinct())
        .hasSize(13);

    // The top zoom is what the whole file gives, drawn tile by tile.
    String whole =
        (hillshade ? "gbx_rst_hillshade(%s)" : "%s")
            .formatted("gbx_rst_fromfile('" + SAMPLE + "')");
    Map<String, int[]> top =
        images(Sql.spark().sql("SELECT gbx_rst_xyzpyramid(" + whole + ", 12, 12)"));
    assertThat(top).hasSizeGreaterThan(16);
    top.forEach((key, image) -> assertAlike(found.getOrDefault(key, new int[image.length]), image));

    // Each pixel of a lower zoom is the mean of the four under it.
    int[] parent = found.get("9/136/199");
    int checked = 0;
    for (int at = 0; at < parent.length; at++) {
      int[] child = found.get("10/" + (272 + at % 256 / 128) + "/" + (398 + at / 256 / 128));
      int corner = at / 256 % 128 * 512 + at % 128 * 2;
      int[] under =
          child == null
              ? new int[1]
              : new int[] {
                child[corner], child[corner + 1], child[corner + 256], child[corner + 257]
              };
      if (IntStream.of(under).allMatch(colour -> colour != 0)) {
        assertThat((double) (parent[at] & 255))
            .isCloseTo(
                IntStream.of(under).map(colour -> colour & 255).average().orElseThrow(),
                within(0.5));
        checked++;
      }
    }
    assertThat(checked).isGreaterThan(1000);
  }

  @Test
  void theReaderDrawsAFolder() throws IOException {
    Supplier<org.apache.spark.sql.DataFrameReader> reader =
        () -> Sql.spark().read().format("pmtiles_gbx").option("minZoom", 3).option("maxZoom", 4);
    String data = Shared.project("notebooks/data").toString();
    assertThat(images(reader.get().load(data)).keySet()).containsExactly("3/2/3", "4/4/6");
    assertThat(reader.get().option("bbox", "0,0,1,1").load(data).count()).isZero();
  }

  @ParameterizedTest
  @CsvSource({
    "antimeridian_utm60, 2/0/2 2/3/2",
    "lon_0_360, 2/0/0 2/0/1 2/0/2 2/0/3 2/1/0 2/1/1 2/1/2 2/1/3 2/2/0 2/2/1 2/2/2 2/2/3 2/3/0 2/3/1"
        + " 2/3/2 2/3/3"
  })
  void rastersThatPass180AppearOnBothSides(String name, String tiles) throws IOException {
    Dataset<Row> drawn =
        RasterTiler.of(Sql.spark(), Shared.conformance("geotiff/made/" + name + ".tif").toString())
            .minZoom(2)
            .maxZoom(2)
            .tiles();
    assertThat(String.join(" ", images(drawn).keySet())).isEqualTo(tiles);
  }

  @Test
  void anInputIsNeverReplaced() throws IOException {
    Path input = Files.copy(Path.of(SAMPLE), folder.resolve("dem.tif"));
    RasterTiler tiler = RasterTiler.of(Sql.spark(), folder.toString()).overwrite(true);
    assertThatThrownBy(() -> tiler.write(input.toString()))
        .hasMessageContaining("would replace the input");
    assertThat(input).hasSameBinaryContentAs(Path.of(SAMPLE));
  }
}
