package io.github.sedonagbx.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.sedonagbx.io.AtomicOutput;
import io.github.sedonagbx.io.Leftovers;
import io.github.sedonagbx.testing.Cli;
import io.github.sedonagbx.testing.GbxProcess;
import io.github.sedonagbx.testing.Programs;
import io.github.sedonagbx.testing.Shared;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A run that is stopped, killed or out of space harms nothing, and leaves nothing for long. */
class InterruptedRunTest {
  @TempDir Path folder;
  private Path out;
  private Path spill;
  private GbxProcess gbx;

  @BeforeEach
  void makeFolders() throws IOException {
    out = Files.createDirectory(folder.resolve("out"));
    spill = Files.createDirectory(folder.resolve("spill"));
    gbx = new GbxProcess(folder);
  }

  private Object[] command(String job, boolean large) {
    Stream<Object> words =
        job.equals("tile")
            ? Stream.of(
                Shared.data(large ? "gb_wards_27700.parquet" : "li_roads.parquet"),
                "--max-zoom",
                large ? 15 : 5)
            : Stream.of(
                Shared.data("dem_ben_nevis_27700.tif"),
                "--grid=h3",
                "--resolution",
                large ? 11 : 5);
    return Stream.of(
            Stream.of(job, "--quiet", "--overwrite", "--spill-dir", spill),
            words,
            Stream.of(output(job)))
        .flatMap(some -> some)
        .toArray();
  }

  private Path output(String job) {
    return out.resolve(job.equals("tile") ? "map.pmtiles" : "cells");
  }

  /** Whether a folder holds a file whose path matches. It may change meanwhile. */
  private static boolean holds(File folder, String pattern) {
    return Stream.of(Objects.requireNonNullElse(folder.listFiles(), new File[0]))
        .anyMatch(file -> file.isFile() ? file.getPath().matches(pattern) : holds(file, pattern));
  }

  @ParameterizedTest
  @CsvSource({"tile, false", "tile, true", "grid, false", "grid, true"})
  void stoppedWhileWriting(String job, boolean killed) throws Exception {
    Path old = Files.writeString(output(job), "old");
    Process run = gbx.start(command(job, true));
    try {
      while (!holds(out.toFile(), ".*\\.gbx-.*")) {
        assertThat(run.waitFor(20, TimeUnit.MILLISECONDS)).as("it ended too soon").isFalse();
      }
      assertThat(spill).isNotEmptyDirectory();
      if (killed) {
        run.toHandle().destroyForcibly();
      } else {
        run.toHandle().destroy();
      }
      assertThat(run.waitFor()).isEqualTo(killed ? 128 + 9 : 128 + 15);
    } finally {
      run.destroyForcibly();
    }
    assertThat(old).hasContent("old");
    assertThat(out.toFile().list().length + spill.toFile().list().length).isEqualTo(killed ? 3 : 1);

    Cli next = Cli.run(command(job, false));
    assertThat(next.status()).as(next.err()).isZero();
    assertThat(out.toFile().listFiles()).containsExactly(old.toFile());
    assertThat(Files.size(old)).isGreaterThan("old".length());
    assertThat(spill).isEmptyDirectory();
  }

  @Test
  void aFolderThatWasMovedAsideWhenItsRunDiedIsPutBack() throws Exception {
    Process ended = new ProcessBuilder(GbxProcess.JAVA, "-version").start();
    ended.waitFor();
    String living = Leftovers.newName(".cells.gbx-");
    String dead =
        living.replace("-" + ProcessHandle.current().pid() + "-", "-" + ended.pid() + "-");
    Files.createDirectory(out.resolve(living));
    Files.writeString(
        Files.createDirectory(out.resolve(dead + "-previous")).resolve("part"), "old");
    assertThatThrownBy(
            () ->
                new AtomicOutput(
                    out + "/cells", AtomicOutput.Kind.FOLDER, new Configuration(), false))
        .hasMessageContaining("already exists");
    assertThat(out.resolve("cells/part")).hasContent("old");
    assertThat(out.toFile().list()).containsExactlyInAnyOrder("cells", living);
  }

  @ParameterizedTest
  @CsvSource({"tile, out", "tile, spill", "grid, out", "grid, spill"})
  void aFullDiskIsNamed(String job, String disk) throws Exception {
    assumeTrue(
        Programs.has("unshare")
            && new ProcessBuilder("unshare", "-Urm", "mount", "-t", "tmpfs", "none", out.toString())
                    .start()
                    .waitFor()
                == 0,
        "needs to mount a small disk of its own");
    String script =
        """
        mount -t tmpfs -o size=64k none %s && echo old > %s && "$@"
        echo "status $?, left:" $(find out spill -mindepth 1) $(cat out/*)
        """;
    Path old = folder.relativize(output(job));
    gbx.wrapper.addAll(List.of("unshare", "-Urm", "sh", "-c", script.formatted(disk, old), "sh"));
    assertThat(gbx.run(0, command(job, true)).lines())
        .satisfiesExactly(
            message -> assertThat(message).startsWith("gbx: The disk is full"),
            after -> assertThat(after).isEqualTo("status 1, left: " + old + " old"));
  }
}
