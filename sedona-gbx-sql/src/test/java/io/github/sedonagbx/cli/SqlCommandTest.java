package io.github.sedonagbx.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.sedonagbx.testing.Cli;
import io.github.sedonagbx.testing.Sql;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SqlCommandTest {
  private static final String QUERY =
      "SELECT 5209574053332910079 AS id, 'a;\"b\"' AS text, NULL AS nothing, ST_Point(1, 2) AS"
          + " geom";

  @Test
  void printsEachFormat() {
    assertThat(Cli.run("sql", "-e", QUERY).out().lines())
        .containsExactly(
            "id                  | text  | nothing | geom",
            "------------------- | ----- | ------- | -----------",
            "5209574053332910079 | a;\"b\" | NULL    | POINT (1 2)");
    assertThat(Cli.run("sql", "-e", QUERY, "--format", "csv").out().lines())
        .containsExactly(
            "id,text,nothing,geom", "5209574053332910079,\"a;\"\"b\"\"\",,POINT (1 2)");
    assertThat(Cli.run("sql", "-e", QUERY, "--format", "json").out().lines())
        .containsExactly(
            "{\"id\":5209574053332910079,\"text\":\"a;\\\"b\\\"\",\"geom\":\"POINT (1 2)\"}");
  }

  @Test
  void runsAScriptAsWindowsSavesIt(@TempDir Path folder) throws IOException {
    Path script =
        Files.writeString(
            folder.resolve("café 1.sql"),
            String.join(
                "\r\n",
                "\uFEFF-- it's; a comment",
                "CREATE OR REPLACE TEMP VIEW v AS SELECT 'é' AS x;;",
                "/* ; */ SELECT x FROM v; -- end"));
    Cli run = Cli.run("sql", "-f", script, "--format", "csv", "--timer");
    assertThat(run.out().lines()).containsExactly("x", "é");
    assertThat(run.err().lines())
        .hasSize(2)
        .allMatch(line -> line.matches("Time taken: \\d+\\.\\d{3} seconds"));
  }

  @Test
  void failuresAreOneLineWithAStatus() {
    Cli failure = Cli.run("sql", "-e", "SELECT gbx_rst_fromfile('nowhere.tif') FROM range(2)");
    assertThat(failure.status()).isOne();
    assertThat(failure.err().lines())
        .containsExactly("gbx: gbx_rst_fromfile: nowhere.tif does not exist, or is not a file.");
    assertThat(Cli.run("sql", "-f", "nowhere.sql").err()).contains("nowhere.sql does not exist");
    assertThat(Cli.run("sql", "--format", "xml").status()).isEqualTo(2);
    assertThat(Cli.run().status()).isEqualTo(2);
  }

  @ParameterizedTest
  @ValueSource(strings = {"table", "csv", "json"})
  void timesAreInTheSessionsZone(String format) {
    String query = "SELECT timestamp_seconds(0) AS at, array(timestamp_seconds(60)) AS later";
    Sql.with(
        Map.of("spark.sql.session.timeZone", "Asia/Kathmandu"), // It was then 5.5 hours ahead.
        () ->
            assertThat(Cli.run("sql", "-e", query, "--format", format).out())
                .containsSubsequence("05:30:00", "05:31:00"));
  }

  @Test
  void aRawStringMayEndInABackslash() {
    assertThat(SqlScript.statements("select r'\\'; select 'é😀'"))
        .containsExactly("select r'\\'", "select 'é😀'");
  }
}
