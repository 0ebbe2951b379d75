package io.github.sedonagbx.testing;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.sedonagbx.cli.Main;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Runs the command line in a process of its own, in a folder, with no way to name another host. */
public final class GbxProcess {
  public static final String JAVA =
      Path.of(System.getProperty("java.home"), "bin", "java").toString();

  public final Map<String, String> environment = new HashMap<>();
  public final List<String> javaOptions = new ArrayList<>();

  /** A command that runs Java's, which it is given as its last arguments. */
  public final List<String> wrapper = new ArrayList<>();

  private final Path folder;

  public GbxProcess(Path folder) {
    this.folder = folder;
  }

  public Process start(Object... args) throws IOException {
    Path hosts =
        Files.writeString(
            folder.resolve("hosts"),
            "127.0.0.1 localhost " + InetAddress.getLocalHost().getHostName());
    List<String> command = new ArrayList<>(wrapper);
    command.addAll(
        List.of(
            JAVA,
            "@" + Shared.project("sedona-gbx-sql/src/main/cli/jvm.options"),
            "-XX:TieredStopAtLevel=1",
            "-Xmx2g",
            "-Djdk.net.hosts.file=" + hosts));
    command.addAll(javaOptions);
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), Main.class.getName()));
    Stream.of(args).forEach(word -> command.add(word.toString()));
    ProcessBuilder builder =
        new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true);
    builder
        .environment()
        .keySet()
        .removeIf(name -> name.matches("(?i)(AWS|GOOGLE|STORAGE|SPARK)_.*|.*_proxy"));
    builder.environment().putAll(environment);
    builder
        .environment()
        .putAll(
            Map.of(
                "AWS_EC2_METADATA_DISABLED",
                "true",
                "DO_NOT_TRACK",
                "true",
                "SPARK_LOCAL_IP",
                "127.0.0.1"));
    return builder.start();
  }

  /** Runs it to its end, which must have a status, and returns all that it printed. */
  public String run(int status, Object... args) throws IOException, InterruptedException {
    Process process = start(args);
    String out = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    assertThat(process.waitFor()).as(out).isEqualTo(status);
    return out;
  }
}
