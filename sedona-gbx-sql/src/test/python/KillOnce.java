import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.apache.spark.TaskContext;
import org.apache.spark.api.plugin.DriverPlugin;
import org.apache.spark.api.plugin.ExecutorPlugin;
import org.apache.spark.api.plugin.SparkPlugin;

/**
 * Kills one executor at the worst moment of a tiling job: when a task has written its tiles, and
 * has not yet told the driver. The job's property {@code kill.in} names the output's folder.
 */
public final class KillOnce implements SparkPlugin, ExecutorPlugin {
  private final ThreadLocal<String> folder = new ThreadLocal<>();

  @Override
  public DriverPlugin driverPlugin() {
    return null;
  }

  @Override
  public ExecutorPlugin executorPlugin() {
    return this;
  }

  @Override
  public void onTaskStart() {
    folder.set(TaskContext.get().getLocalProperty("kill.in"));
  }

  @Override
  public void onTaskSucceeded() {
    if (folder.get() == null) {
      return;
    }
    Path output = Path.of(folder.get());
    try (Stream<Path> files = Files.walk(output)) {
      if (files.filter(Files::isRegularFile).count() >= 3
          && output.resolve("killed").toFile().createNewFile()) {
        Runtime.getRuntime().halt(137);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
