package io.github.sedonagbx.sources;

import static org.assertj.core.api.Assertions.assertThat;

import ch.poole.geo.pmtiles.Reader;
import io.github.sedonagbx.testing.Cli;
import io.github.sedonagbx.testing.Shared;
import io.github.sedonagbx.testing.Sql;
import io.github.sedonagbx.testing.Tiles;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PmtilesSourceTest {
  private static final String TILES =
      """
      SELECT z, x, y, mvt_bytes AS bytes
      FROM range(40), LATERAL gbx_st_asmvt_pyramid(ST_Buffer(ST_Point(id * 8 - 160, id - 20), 6), struct(id), 0, 6, 'dots')\
      """;

  @TempDir Path folder;

  private static Dataset<Row> tiles() {
    return Sql.spark().sql(TILES);
  }

  private static Dataset<Row> read(Path path) {
    return Sql.spark()
        .read()
        .format("pmtiles_gbx")
        .option("source", "archive")
        .load(path.toString());
  }

  @Test
  void theWriterAndTheAggregateGiveTheSameBytesForAnyPartitioning() throws IOException {
    byte[] expected =
        (byte[])
            Sql.rows("SELECT gbx_pmtiles_agg(bytes, z, x, y) FROM (" + TILES + ")").get(0).get(0);
    for (String partitions : List.of("1", "7")) {
      Sql.with(
          Map.of("spark.sql.shuffle.partitions", partitions, "spark.sql.adaptive.enabled", "false"),
          () ->
              tiles()
                  .repartition(3)
                  .write()
                  .format("pmtiles")
                  .mode("overwrite")
                  .save(folder + "/map"));
      assertThat(folder.resolve("map.pmtiles")).hasBinaryContent(expected);
    }
    Sql.rows(
        "CREATE TABLE written_map USING pmtiles LOCATION '%s/sql.pmtiles' AS %s"
            .formatted(folder, TILES));
    assertThat(folder.resolve("sql.pmtiles")).hasBinaryContent(expected);
    assertThat(
            Sql.text(
                "SELECT count(*) FROM written_map, LATERAL gbx_st_frommvt(bytes, z, x, y) WHERE z ="
                    + " 0"))
        .isEqualTo("40");
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("map.pmtiles", "sql.pmtiles");
  }

  @Test
  void anotherReaderReadsBackMoreThan100000Tiles() throws IOException {
    Sql.spark()
        .sql(
            "SELECT 15 z, int(id * 7919 % 32768) x, int(id % 997) y, binary(string(id)) bytes FROM"
                + " range(110000)")
        .write()
        .format("pmtiles_gbx")
        .option("fileName", "big")
        .save(folder.toString());
    try (Reader other = new Reader(folder.resolve("big.pmtiles").toFile())) {
      other.setLeafDirectoryCacheSize(100);
      for (long id = 0; id < 110_000; id++) {
        assertThat(other.getTile(15, (int) (id * 7919 % 32_768), (int) (id % 997)))
            .asString(StandardCharsets.UTF_8)
            .isEqualTo(Long.toString(id));
      }
    }
  }

  @Test
  void theReaderFollowsLeavesAndExpandsRuns() {
    Dataset<Row> tiles = read(Shared.conformance("pmtiles/leaf_directories.pmtiles"));
    assertThat(tiles.rdd().getNumPartitions()).isEqualTo(20);
    assertThat(
            Sql.text(
                tiles.selectExpr("count(*)", "count(DISTINCT z, x, y)", "count(DISTINCT bytes)")))
        .isEqualTo("39896 | 39896 | 6");
  }

  @ParameterizedTest
  @CsvSource({"stac, /features/0/assets/pmtiles/href", "tilejson, /shards/0/href"})
  void shardsHoldEveryTileOnce(String catalog, String firstShard) throws IOException {
    tiles().write().format("pmtiles").save(folder + "/whole.pmtiles");
    for (int run = 0; run < 2; run++) {
      tiles()
          .write()
          .format("pmtiles")
          .mode("overwrite")
          .option("shardZoom", 2)
          .option("catalog", catalog)
          .save(folder + "/set");
    }
    Path set = folder.resolve("set/tileset");
    assertThat(Sql.text(read(folder.resolve("set")).orderBy("z", "x", "y")))
        .isEqualTo(Sql.text(read(folder.resolve("whole.pmtiles")).orderBy("z", "x", "y")));
    assertThat(Tiles.open(set.resolve("overview.pmtiles")).header().maxZoom()).isEqualTo(1);
    assertThat(
            Sql.text(
                read(set.resolve("2/0/2.pmtiles"))
                    .selectExpr("shiftright(x, z - 2)", "shiftright(y, z - 2)")
                    .distinct()))
        .isEqualTo("0 | 2");
    assertThat(set.resolve(Shared.json(set.resolve("catalog.json")).at(firstShard).asText()))
        .isRegularFile();
  }

  @Test
  void aRefusedOrFailedWriteLeavesWhatWasThere() throws IOException {
    Path old = Files.writeString(folder.resolve("map.pmtiles"), "old");
    BiFunction<Dataset<Row>, String, String> write =
        (rows, mode) ->
            Sql.error(() -> rows.write().format("pmtiles").mode(mode).save(old.toString()));
    assertThat(write.apply(tiles(), "error")).contains("already exists");
    assertThat(write.apply(tiles(), "append")).contains("cannot be appended");
    assertThat(write.apply(tiles().drop("y"), "overwrite")).contains("must be exactly");
    assertThat(write.apply(tiles().where("z > 9"), "overwrite")).contains("no tiles");
    assertThat(write.apply(tiles().selectExpr("z", "x + 1 x", "y", "bytes"), "overwrite"))
        .contains("there is no tile");
    tiles().write().format("pmtiles").mode("ignore").save(old.toString());
    assertThat(old).hasContent("old");
    assertThat(folder.toFile().list()).containsExactly("map.pmtiles");
  }

  @Test
  void badOptionsAndSettingsAreNamed() {
    assertThat(
            Sql.error(
                () ->
                    Sql.spark()
                        .read()
                        .format("pmtiles")
                        .option("filterRegex", "*.tif")
                        .load("dem")))
        .contains("'*.tif' is not a regular expression");
    assertThat(Cli.run("inspect", "a.pmtiles", "--conf", "spark.gbx.maxDecompressedBytes=1g").err())
        .contains("is '1g', but must be a whole number");
  }

  @Test
  void inspectDescribesAnArchiveAndRefusesABrokenOne() throws IOException {
    Path countries = Shared.conformance("pmtiles/countries_z0-3.pmtiles");
    assertThat(Cli.run("inspect", countries).out())
        .contains("78 in 77 entries, 75 distinct", "countries: name (String)", "0 to 3", "19,028");
    Path cut =
        Files.write(
            folder.resolve("cut.pmtiles"), Arrays.copyOf(Files.readAllBytes(countries), 50_000));
    Cli run = Cli.run("inspect", cut);
    assertThat(run.status()).isEqualTo(1);
    assertThat(run.out()).isEmpty();
    assertThat(run.err()).hasLineCount(1).contains(cut.toString(), "cut short");
  }
}
