package io.github.sedonagbx.jobs.tiling;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.spark.SparkContext;
import org.apache.spark.api.java.JavaRDDLike;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerStageSubmitted;
import org.apache.spark.scheduler.SparkListenerTaskEnd;

/** Tells a listener how far each phase of a job has come, by counting its stages' tasks. */
final class Progress extends SparkListener implements AutoCloseable {
  private final SparkContext spark;
  private final Tiler.Listener listener;
  private final Map<Integer, String> phaseOfRdd = new ConcurrentHashMap<>();
  private int stage = -1;
  private String phase = "";
  private int tasks;
  private int done;

  Progress(SparkContext spark, Tiler.Listener listener) {
    this.spark = spark;
    this.listener = listener;
    spark.addSparkListener(this);
  }

  /** Names the stage that ends in an RDD. */
  <R extends JavaRDDLike<?, ?>> R phase(String name, R rdd) {
    phaseOfRdd.put(rdd.id(), name);
    return rdd;
  }

  /** Announces a phase that the driver does alone. */
  synchronized void onTheDriver(String name) {
    phaseOfRdd.clear();
    stage = -1;
    listener.update(name, 0);
  }

  @Override
  public synchronized void onStageSubmitted(SparkListenerStageSubmitted event) {
    String name = phaseOfRdd.get(event.stageInfo().rddInfos().head().id());
    if (name != null) {
      stage = event.stageInfo().stageId();
      phase = name;
      tasks = event.stageInfo().numTasks();
      done = 0;
      listener.update(phase, 0);
    }
  }

  @Override
  public synchronized void onTaskEnd(SparkListenerTaskEnd event) {
    if (event.stageId() == stage && event.taskInfo().successful()) {
      listener.update(phase, Math.min(1, (double) ++done / tasks));
    }
  }

  @Override
  public void close() {
    spark.removeSparkListener(this);
  }
}
