package io.github.sedonagbx.bench;

import io.github.sedonagbx.catalog.FunctionCase;
import io.github.sedonagbx.catalog.FunctionTables;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.spark.sql.SparkSession;

/**
 * Times every function through SQL, on cached tables. Prints, between tabs: the name, its table,
 * and the seconds for the small input, the large, merely reading the large, and Sedona on the
 * large.
 */
public final class FunctionBench {
  private static final double ENOUGH_SECONDS = 10;

  private FunctionBench() {}

  /** Takes a regular expression for the functions, and the large size; the small is a tenth. */
  public static void main(String[] args) throws IOException {
    SparkSession spark = Stopwatch.spark();
    spark.conf().set("spark.sql.shuffle.partitions", 2);
    spark.conf().set("spark.sql.inMemoryColumnarStorage.compressed", false);
    int large = Integer.parseInt(args[1]);
    int small = Math.max(1, large / 10);
    List<FunctionCase> cases =
        FunctionCase.all().stream()
            .filter(one -> Pattern.compile(args[0]).matcher(one.function().name()).find())
            .toList();
    for (int size : IntStream.of(1, small, large).distinct().toArray()) {
      for (String table : FunctionTables.create(spark, size)) {
        if (cases.stream().anyMatch(one -> table.startsWith(one.table()))) {
          spark.sql("CACHE TABLE " + table).collect();
        }
      }
    }
    Map<String, Double> scans = new HashMap<>();
    for (FunctionCase one : cases) {
      double scan =
          scans.computeIfAbsent(one.select(one.arguments(), large), sql -> seconds(spark, sql, 2));
      seconds(spark, one.query(1), 1);
      double onLarge = seconds(spark, one.query(large), 3);
      double peer = Double.NaN;
      if (!one.peer().isEmpty()) {
        SedonaAnswers.compare(spark, one);
        // Whichever runs first warms the code that they share, so each has two turns.
        peer = seconds(spark, one.select(one.peer(), large), 2);
        onLarge = Math.min(onLarge, seconds(spark, one.query(large), 3));
        peer = Math.min(peer, seconds(spark, one.select(one.peer(), large), 3));
      }
      double onSmall = seconds(spark, one.query(small), 3);
      System.out.println(
          String.join(
              "\t",
              one.function().name(),
              one.table(),
              "" + onSmall,
              "" + onLarge,
              "" + scan,
              "" + peer));
    }
    System.exit(0);
  }

  /** Returns the fastest of some runs; a slow query is run once. Planning is not timed. */
  private static double seconds(SparkSession spark, String sql, int runs) {
    double fastest = Double.POSITIVE_INFINITY;
    for (int run = 0; run == 0 || (run < runs && fastest < ENOUGH_SECONDS); run++) {
      var execution = spark.sql(sql).queryExecution();
      execution.executedPlan();
      long start = System.nanoTime();
      try {
        execution.toRdd().count();
      } catch (Exception e) { // Spark's own are checked.
        System.err.println(sql + ": " + e.getMessage().lines().findFirst().orElse(""));
        return Double.NaN;
      }
      fastest = Math.min(fastest, (System.nanoTime() - start) / 1e9);
    }
    return fastest;
  }
}
