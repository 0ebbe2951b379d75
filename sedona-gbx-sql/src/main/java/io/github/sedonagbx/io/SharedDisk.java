package io.github.sedonagbx.io;

import io.github.sedonagbx.error.GbxException;
import java.io.File;
import java.io.Serializable;
import java.util.Collections;
import org.apache.spark.SparkContext;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.api.java.function.MapPartitionsFunction;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.jspecify.annotations.Nullable;

/**
 * Makes sure that executors see a folder of the driver's. One that did not would write to a disk of
 * its own, and Spark would not notice that the output is incomplete.
 */
public final class SharedDisk implements Serializable {
  /** For local mode, and for file systems that every machine reaches. It checks nothing. */
  static final SharedDisk CERTAIN = new SharedDisk(null);

  private final @Nullable String folder;

  private SharedDisk(@Nullable String folder) {
    this.folder = folder;
  }

  /** Looks for a folder that the driver has just made, with a task for each core. */
  static SharedDisk probe(String folder, SparkContext spark) {
    SharedDisk disk = new SharedDisk(folder);
    int tasks = spark.defaultParallelism();
    if (!JavaSparkContext.fromSparkContext(spark)
        .parallelize(Collections.nCopies(tasks, 0), tasks)
        .map(task -> disk.isSeen())
        .reduce(Boolean::logicalAnd)) {
      throw notShared();
    }
    return disk;
  }

  /** In a task, before it writes: its executor may have missed the probe, or joined since. */
  public void check() {
    if (!isSeen()) {
      throw notShared();
    }
  }

  /** Returns the same rows, from tasks that first {@link #check}. */
  public Dataset<Row> checkingEachTask(Dataset<Row> rows) {
    MapPartitionsFunction<Row, Row> checked =
        some -> {
          check();
          return some;
        };
    return folder == null ? rows : rows.mapPartitions(checked, rows.encoder());
  }

  private boolean isSeen() {
    return folder == null || new File(folder).isDirectory();
  }

  private static GbxException notShared() {
    return new GbxException(
        "An executor cannot see the output's folder. On a cluster, write to storage that all"
            + " machines share.");
  }
}
