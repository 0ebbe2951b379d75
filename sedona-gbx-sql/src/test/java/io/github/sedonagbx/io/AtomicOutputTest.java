package io.github.sedonagbx.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.sedonagbx.jobs.raster.RasterTiler;
import io.github.sedonagbx.jobs.tiling.TileLayer;
import io.github.sedonagbx.jobs.tiling.Tiler;
import io.github.sedonagbx.testing.Cli;
import io.github.sedonagbx.testing.Shared;
import io.github.sedonagbx.testing.Sql;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The probe on a real cluster is in test_cluster.py. */
class AtomicOutputTest {
  private static final Path SAMPLE = Shared.project("notebooks/data/jacksboro_dem.tif");

  @TempDir Path folder;

  @Test
  void localModeRunsNoProbe() throws IOException {
    SparkContext spark = Sql.spark().sparkContext();
    Dataset<Row> rows = Sql.spark().range(3).toDF();
    try (AtomicOutput output =
        new AtomicOutput(folder + "/out", AtomicOutput.Kind.FOLDER, new Configuration(), false)) {
      int before = spark.newRddId();
      assertThat(output.shareWith(spark).checkingEachTask(rows)).isSameAs(rows);
      assertThat(spark.newRddId()).isEqualTo(before + 1);
    }
  }

  @Test
  void aFolderThatTasksCannotSeeStopsTheProbeAndEachLaterTask() throws IOException {
    SparkContext spark = Sql.spark().sparkContext();
    Path scratch = Files.createDirectory(folder.resolve("scratch"));
    Dataset<Row> rows =
        SharedDisk.probe(scratch.toString(), spark).checkingEachTask(Sql.spark().range(2).toDF());
    assertThat(Sql.text(rows)).isEqualTo("0\n1");

    Files.delete(scratch);
    assertThat(Sql.error(() -> SharedDisk.probe(scratch.toString(), spark)))
        .contains("storage that all machines share");
    assertThat(Sql.error(() -> rows.write().parquet(folder + "/out")))
        .contains("storage that all machines share");
  }

  @Test
  void anInputIsSparedUnderAnyOfItsNames() throws IOException {
    Path real = Files.createDirectory(folder.resolve("real"));
    Path input = Files.copy(SAMPLE, real.resolve("dem.tif"));
    Path link = Files.createSymbolicLink(folder.resolve("link"), real);
    assertThat(Cli.run("grid", link, real, "--grid", "h3", "--overwrite").err())
        .contains("would replace the input");
    assertThat(input).exists();
  }

  @Test
  void anArchiveNeverReplacesAFolder() throws IOException {
    Path input = Files.copy(SAMPLE, folder.resolve("dem.tif"));
    String path = folder.toString();
    TileLayer dot = TileLayer.of("a", Sql.spark().sql("SELECT ST_Point(1, 2)"));
    assertThatThrownBy(() -> RasterTiler.of(Sql.spark(), path).overwrite(true).write(path))
        .hasMessageContaining("is a folder");
    assertThatThrownBy(() -> Tiler.on(Sql.spark()).layer(dot).overwrite(true).write(path))
        .hasMessageContaining("is a folder");
    assertThat(input).exists();
  }
}
