package io.github.sedonagbx.jobs.raster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.sedonagbx.io.DegreeBox;
import io.github.sedonagbx.raster.Statistic;
import io.github.sedonagbx.testing.Cli;
import io.github.sedonagbx.testing.RangeServer;
import io.github.sedonagbx.testing.Shared;
import io.github.sedonagbx.testing.Sql;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RasterToGridTest {
  private static final Path SAMPLE = Shared.project("notebooks/data/jacksboro_dem.tif");

  @TempDir Path folder;

  private static Dataset<Row> read(Path output) {
    return Sql.spark().read().parquet(output.toString());
  }

  /**
   * Sedona alone: a row for each pixel, transformed and indexed one by one. The last column is the
   * variance times the count squared, a whole number.
   */
  private static Dataset<Row> naive(
      Path file, String centre, int band, int resolution, String noData) {
    return Sql.spark()
        .sql(
            """
            SELECT ST_H3CellIDs(%s, %d, false)[0] AS cellID,
              count(*) AS count, sum(p.value) AS sum, min(p.value) AS min, max(p.value) AS max, median(p.value) AS median,
              count(*) * sum(bigint(p.value * p.value)) - bigint(sum(p.value)) * bigint(sum(p.value))
            FROM (SELECT  explode(RS_PixelAsCentroids(r, %d)) AS p
                  FROM (SELECT RS_FromGeoTiff(content) AS r FROM binaryFile.`%s`))
            WHERE p.value != %s GROUP BY 1 ORDER BY 1
            """
                .formatted(centre, resolution, band, file, noData));
  }

  private static String comparable(Dataset<Row> cells) {
    return Sql.text(
        cells
            .selectExpr(
                "cellID",
                "count",
                "sum",
                "min",
                "max",
                "median",
                "bigint(round(variance * count * count))")
            .orderBy("cellID"));
  }

  @Test
  void aProjectedSceneEqualsSedonasPixelByPixelAnswer() {
    Path scene = Shared.data("landsat8_carolina_32617.tif");
    Path output = folder.resolve("cells");
    Cli run =
        Cli.run(
            "grid",
            scene,
            output,
            "--grid",
            "h3",
            "--resolution",
            5,
            "--stats",
            "count,sum,min,max,median,variance");
    assertThat(run.status()).as(run.err()).isZero();
    assertThat(comparable(read(output).where("band = 4")))
        .isEqualTo(
            Sql.text(naive(scene, "ST_Transform(p.geom, 'EPSG:32617', 'EPSG:4326')", 4, 5, "0")));
  }

  @Test
  void cellsOnTheSeamsOfPooledFilesAreMergedWithAnExactMedian() throws IOException {
    List<Row> quarters =
        Sql.rows(
            "SELECT RS_AsGeoTiff(tile) FROM (SELECT RS_TileExplode(gbx_rst_fromfile('%s'), 210, 180))"
                .formatted(SAMPLE));
    for (int i = 0; i < quarters.size(); i++) {
      Files.write(
          folder.resolve("day" + i % 2 + "_part" + i + ".tif"), (byte[]) quarters.get(i).get(0));
    }
    Supplier<RasterToGrid> job =
        () ->
            RasterToGrid.of(Sql.spark(), folder.toString())
                .resolution(7)
                .statistics(Statistic.values());
    assertThat(comparable(job.get().merge().cells()))
        .isEqualTo(Sql.text(naive(SAMPLE, "p.geom", 1, 7, "-32768")));
    assertThat(job.get().cells().select("source").distinct().count()).isEqualTo(4);
    assertThat(
            Sql.text(
                job.get()
                    .groupBy("(day\\d)_")
                    .cells()
                    .select("source")
                    .distinct()
                    .orderBy("source")))
        .isEqualTo("day0\nday1");
  }

  @ParameterizedTest
  @CsvSource({
    "h3, 8, centroid",
    "quadbin, 14, centroid",
    "bng, 1km, centroid",
    "bng, 5km, covering"
  })
  void countsOverManyWindowsAddUpToTheValidPixels(
      String grid, String resolution, String assignment) {
    Path output = folder.resolve("cells");
    Cli run =
        Cli.run(
            "grid",
            Shared.data("dem_highlands_27700.tif"),
            output,
            "--grid",
            grid,
            "--resolution",
            resolution,
            "--assignment",
            assignment,
            "--stats",
            "weight,sum");
    assertThat(run.err()).contains("16 window(s)");
    // The count and sum of GDAL's valid pixels.
    assertThat(
            Sql.text(
                read(output)
                    .selectExpr(
                        "bigint(round(sum(weight)))",
                        "bigint(round(sum(sum)))",
                        "count(*) = count(DISTINCT cellID)")))
        .isEqualTo("15839616 | 4558993056 | true");
  }

  @Test
  void theDefaultsFollowFromThePixelSize() {
    // 3 seconds at 36.6 N is 6,900 square metres; 16 of them fit resolution 8 (737,000) but not 9
    // (105,000).
    Cli run = Cli.run("grid", SAMPLE, folder.resolve("cells"), "--grid", "h3");
    assertThat(run.err()).contains("h3 resolution 8");
    assertThat(read(folder.resolve("cells")).columns())
        .containsExactly("source", "band", "cellID", "count", "sum", "min", "max", "mean");
  }

  @Test
  void aBoxKeepsWholeCells() throws IOException {
    Supplier<RasterToGrid> job =
        () ->
            RasterToGrid.of(Sql.spark(), Shared.data("dem_highlands_27700.tif").toString())
                .grid(GridKind.BNG)
                .resolution("1km");
    RasterToGrid.Plan plan = job.get().bbox(DegreeBox.parse("-5.01, 56.79, -5.0, 56.8")).plan();
    // Ben Nevis, 1345 m, is in NN1671.
    assertThat(
            Sql.text(
                plan.cells()
                    .selectExpr("max_by(cellID, max)", "max(max)", "min(count)", "count(*) < 10")))
        .isEqualTo("NN1671 | 1345.0 | 400 | true");
    assertThat(plan.summary().get().windows()).isLessThan(3);
  }

  @Test
  void pixelsOffTheGridAreCounted() {
    assertThat(Cli.run("grid", SAMPLE, folder.resolve("cells"), "--grid", "bng").err())
        .contains("Left out 138,632 valid pixels");
  }

  private void refused(Path input, int status, String message, Object... options)
      throws IOException {
    Path parent = Files.createTempDirectory(folder, "out");
    Cli run =
        Cli.run(
            Stream.concat(
                    Stream.of("grid", input, parent.resolve("cells"), "--quiet"),
                    Stream.of(options))
                .toArray());
    assertThat(run.status()).isEqualTo(status);
    assertThat(run.err()).contains(message).doesNotContain("Exception");
    assertThat(run.err().lines()).hasSizeLessThan(3);
    assertThat(parent).isEmptyDirectory();
  }

  @Test
  void badInputGetsOneMessageAndLeavesNothing() throws IOException {
    byte[] whole = Files.readAllBytes(SAMPLE);
    for (int length : new int[] {6, 100, whole.length / 2, whole.length - 1}) {
      refused(
          Files.write(folder.resolve("cut.tif"), Arrays.copyOf(whole, length)),
          1,
          "cut.tif is truncated",
          "--grid",
          "h3");
    }
    Arrays.fill(whole, 20_000, 30_000, (byte) 7);
    refused(
        Files.write(folder.resolve("bad.tif"), whole),
        1,
        "bad.tif is truncated or corrupt",
        "--grid",
        "h3");
    refused(
        Files.writeString(folder.resolve("text.tif"), "hello"),
        1,
        "text.tif is not a TIFF",
        "--grid",
        "h3");
    refused(folder.resolve("none.tif"), 1, "none.tif does not exist", "--grid", "h3");
    refused(
        SAMPLE,
        2,
        "resolution is 16, but must be from 0 to 15",
        "--grid",
        "h3",
        "--resolution",
        16);
    refused(SAMPLE, 1, "does not match", "--grid", "h3", "--group-by", "(B\\d\\d)");
    refused(
        Shared.conformance("geotiff/rasterio/rotated.tif"),
        1,
        "rotated.tif has no CRS",
        "--grid",
        "h3");
  }

  @Test
  void anExistingOutputIsReplacedOnlyWhenAsked() throws IOException {
    Path output = Files.writeString(folder.resolve("cells"), "mine");
    Cli refusal = Cli.run("grid", SAMPLE, output, "--grid", "h3");
    assertThat(refusal.status()).isOne();
    assertThat(refusal.err()).contains("already exists");
    assertThat(output).hasContent("mine");
    assertThat(Cli.run("grid", SAMPLE, output, "--grid", "h3", "--overwrite").status()).isZero();
    assertThat(Sql.text(read(output).selectExpr("sum(count)")))
        .isEqualTo(Integer.toString(403 * 344));
  }

  @Test
  void anOutputThatHoldsAnInputIsRefusedEvenWithOverwrite() throws IOException {
    Path input = Files.copy(SAMPLE, folder.resolve("dem.tif"));
    assertThat(Cli.run("grid", input, folder, "--grid", "h3", "--overwrite").err())
        .contains("would replace the input");
    assertThat(input).exists();
  }

  @Test
  void aFileThatIsListedTwiceCountsOnce() throws IOException {
    Path manifest = Files.writeString(folder.resolve("list.txt"), SAMPLE + "\n" + SAMPLE);
    Dataset<Row> cells =
        RasterToGrid.of(Sql.spark(), SAMPLE.toString()).filesFrom(manifest.toString()).cells();
    assertThat(Sql.text(cells.selectExpr("sum(count)"))).isEqualTo(Integer.toString(403 * 344));
  }

  @Test
  void urlsThatDifferOnlyInTheirQueriesNeverBlendUnasked() throws IOException {
    try (RangeServer server = new RangeServer(SAMPLE.getParent())) {
      String url = server.url(SAMPLE.getFileName() + "?day=");
      RasterToGrid job = RasterToGrid.of(Sql.spark(), url + 1, url + 2);
      assertThatThrownBy(job::plan).hasMessageContaining("--merge");
      assertThat(job.merge().plan().inputs()).hasSize(2);
    }
  }
}
