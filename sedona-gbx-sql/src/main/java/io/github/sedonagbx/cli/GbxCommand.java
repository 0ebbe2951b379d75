package io.github.sedonagbx.cli;

import io.github.sedonagbx.Gbx;
import io.github.sedonagbx.catalyst.Setting;
import io.github.sedonagbx.catalyst.Settings;
import io.github.sedonagbx.error.GbxException;
import io.github.sedonagbx.error.Limit;
import io.github.sedonagbx.io.ArchiveFile;
import io.github.sedonagbx.io.Buckets;
import io.github.sedonagbx.io.InputFile;
import io.github.sedonagbx.io.Leftovers;
import io.github.sedonagbx.jobs.tiling.TileSummary;
import io.github.sedonagbx.jobs.tiling.Tiler;
import io.github.sedonagbx.sedona.Platform;
import io.github.sedonagbx.sedona.SedonaSessions;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileUtil;
import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.core.config.Configurator;
import org.apache.spark.SparkConf;
import org.apache.spark.deploy.SparkHadoopUtil;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** What every command shares: the Spark options, the session, and how a failure is reported. */
abstract class GbxCommand implements Callable<Integer> {
  private static final String LOCAL_DIR = "spark.local.dir";
  private static final String SPILL_PREFIX = "gbx-spill-";

  @Spec CommandSpec spec;

  @Option(names = "--master", paramLabel = "URL", description = "Spark master (default: local[*]).")
  private @Nullable String master;

  @Option(names = "--conf", paramLabel = "KEY=VALUE", description = "A Spark or spark.gbx setting.")
  private Map<String, String> settings = new LinkedHashMap<>();

  @Option(
      names = "--anonymous",
      description = "Read public buckets without credentials. The output's bucket still gets them.")
  private boolean anonymous;

  @Option(
      names = "--spill-dir",
      paramLabel = "DIR",
      description = "Where to keep data between phases (default: the temporary folder).")
  private @Nullable File spillFolder;

  @Option(names = "--quiet", description = "Print no progress.")
  boolean quiet;

  @Option(names = "--verbose", description = "Print Spark's log, and a failure's stack trace.")
  private boolean verbose;

  @SuppressWarnings("UnusedVariable")
  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help.")
  private boolean help;

  abstract void run() throws IOException;

  @Override
  public final Integer call() {
    // Spark swaps in its own noisy log set-up unless it finds one already chosen.
    Configurator.initialize(null, "classpath:io/github/sedonagbx/cli/log4j2.properties");
    Configurator.setRootLevel(verbose ? Level.INFO : Level.OFF);
    // The GCS connector and GeoTools log through the JDK.
    java.util.logging.Logger.getLogger("")
        .setLevel(verbose ? java.util.logging.Level.INFO : java.util.logging.Level.OFF);
    try {
      Platform.check();
      run();
      return CommandLine.ExitCode.OK;
    } catch (ParameterException e) {
      throw e;
    } catch (Exception | OutOfMemoryError e) {
      err().println("gbx: " + Failures.explain(e));
      if (verbose) {
        e.printStackTrace(err());
      }
      return CommandLine.ExitCode.SOFTWARE;
    }
  }

  PrintWriter out() {
    return spec.commandLine().getOut();
  }

  PrintWriter err() {
    return spec.commandLine().getErr();
  }

  void progress(String line) {
    if (!quiet) {
      err().println(line);
      err().flush();
    }
  }

  ParameterException wrongCall(String problem) {
    return new ParameterException(spec.commandLine(), problem);
  }

  /**
   * Returns the settings of spark-submit and of the options, over defaults that suit one machine.
   */
  SparkConf sparkConf() {
    SparkConf conf = new SparkConf();
    settings.forEach(conf::set);
    if (master != null) {
      conf.setMaster(master);
    }
    conf.setIfMissing("spark.master", "local[*]")
        .setIfMissing("spark.app.name", spec.qualifiedName())
        .setIfMissing("spark.ui.enabled", "false");
    if (isLocal(conf)) {
      Buckets.settings(System.getenv())
          .forEach((key, value) -> conf.setIfMissing("spark.hadoop." + key, value));
      int cores = Runtime.getRuntime().availableProcessors();
      conf.setIfMissing("spark.driver.host", "127.0.0.1")
          .setIfMissing("spark.driver.bindAddress", "127.0.0.1")
          .setIfMissing("spark.sql.shuffle.partitions", Integer.toString(4 * cores));
    } else {
      // Executors need our jars, unless spark-submit has already seen to them.
      conf.setIfMissing("spark.jars", String.join(",", Platform.jars()));
    }
    if (anonymous) {
      conf.set(
          "spark.hadoop." + Buckets.ANONYMOUS_EXCEPT,
          output().replaceFirst("^(?:\\w+://([^/]*))?.*", "$1"));
    }
    return conf;
  }

  /** Returns where the command writes, if it does. */
  String output() {
    return "";
  }

  /** Starts Spark alone, which is seconds faster than with Sedona's functions. */
  SparkSession spark() {
    SparkConf conf = sparkConf();
    if (spillFolder != null || (isLocal(conf) && !conf.contains(LOCAL_DIR))) {
      conf.set(LOCAL_DIR, ownSpillFolder().getAbsolutePath());
    }
    return SparkSession.builder().config(conf).getOrCreate();
  }

  /**
   * Returns a folder for Spark to make and empty, having removed those of runs that were killed.
   */
  private File ownSpillFolder() {
    File parent =
        spillFolder != null ? spillFolder : new File(System.getProperty("java.io.tmpdir"));
    if (!parent.mkdirs() && !(parent.isDirectory() && parent.canWrite())) {
      throw new GbxException("Cannot write in the spill folder " + parent + ".");
    }
    Leftovers.in(parent, SPILL_PREFIX).forEach(FileUtil::fullyDelete);
    File own = new File(parent, Leftovers.newName(SPILL_PREFIX));
    own.deleteOnExit();
    return own;
  }

  static boolean isLocal(SparkConf conf) {
    return conf.get("spark.master").matches("local(\\[.*])?");
  }

  /** Starts Spark with Sedona's functions and ours. */
  SparkSession sedona() {
    return Gbx.register(SedonaSessions.addSedona(spark()));
  }

  /** Returns the file systems' settings, without starting Spark. */
  Configuration hadoopConf() {
    return SparkHadoopUtil.get().newConfiguration(sparkConf());
  }

  ArchiveFile openArchive(String location) throws IOException {
    Configuration conf = hadoopConf();
    Limit limit = Settings.of(sparkConf()).limit(Setting.MAX_DECOMPRESSED_BYTES);
    return new ArchiveFile(ArchiveFile.find(location, conf), conf, limit);
  }

  /** Runs the tiler with a progress bar, and prints its summary. */
  void writeMap(Tiler tiler, String output) throws IOException {
    TileSummary summary;
    try (ProgressBar bar =
        new ProgressBar(quiet ? new PrintWriter(Writer.nullWriter()) : err(), System::nanoTime)) {
      summary = tiler.progress(bar).write(output);
    }
    out().println(summary);
    out()
        .printf(
            Locale.ROOT,
            "Wrote %,d bytes to %s.%n",
            summary.archiveBytes(),
            InputFile.display(output));
  }
}
