package io.github.sedonagbx.catalyst;

import java.util.Collections;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.SparkEnv;
import org.apache.spark.TaskContext;
import org.apache.spark.deploy.SparkHadoopUtil;
import org.apache.spark.sql.internal.SQLConf;

/** Hadoop's settings as a function sees them, on the driver or in a task. */
public final class SessionFiles {
  /** Making one parses XML, which takes longer than reading a small file. */
  private static final Map<TaskContext, Configuration> BY_TASK =
      Collections.synchronizedMap(new java.util.WeakHashMap<>());

  private SessionFiles() {}

  /** Returns the cluster's settings, under any {@code fs.} settings of the session. */
  public static Configuration hadoopConf() {
    TaskContext task = TaskContext.get();
    // In a task, the session's settings travel as local properties.
    return task == null
        ? withSession(Interop.javaMap(SQLConf.get().getAllConfs()))
        : BY_TASK.computeIfAbsent(task, key -> withSession(key.getLocalProperties()));
  }

  private static Configuration withSession(Map<?, ?> session) {
    Configuration conf = SparkHadoopUtil.get().newConfiguration(SparkEnv.get().conf());
    session.forEach(
        (key, value) -> {
          if (key.toString().startsWith("fs.")) {
            conf.set(key.toString(), value.toString());
          }
        });
    return conf;
  }
}
