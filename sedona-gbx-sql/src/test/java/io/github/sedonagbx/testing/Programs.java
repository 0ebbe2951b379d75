package io.github.sedonagbx.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Other programs that tests use where they are installed. */
public final class Programs {
  private Programs() {}

  public static boolean has(String name) {
    return Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
        .anyMatch(folder -> Files.isExecutable(Path.of(folder, name)));
  }

  /** Runs one to its end, and returns what it printed. */
  public static String run(Path folder, Object... command)
      throws IOException, InterruptedException {
    Process process =
        new ProcessBuilder(Stream.of(command).map(Object::toString).toList())
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .start();
    String out = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    assertThat(process.waitFor()).as(out).isZero();
    return out;
  }

  /**
   * Runs an oracle, given as words with spaces between. Without it the test is skipped, except in
   * CI.
   */
  public static String oracle(String command) {
    String[] words = command.strip().split("\\s+", -1);
    org.junit.jupiter.api.Assumptions.assumeTrue(
        has(words[0]) || Boolean.getBoolean("gbx.requireTools"), "needs " + words[0]);
    try {
      return run(Path.of("."), (Object[]) words);
    } catch (IOException | InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }
}
