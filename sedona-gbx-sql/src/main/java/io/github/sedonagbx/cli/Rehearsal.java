package io.github.sedonagbx.cli;

import java.io.PrintWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import org.apache.spark.sql.SparkSession;

/**
 * Runs the commands once on a few rows, so that the launcher can note which classes they load and
 * have the JVM keep those ready. That takes seconds off every later start.
 */
public final class Rehearsal {
  private Rehearsal() {}

  /** Takes an empty folder to work in. */
  public static void main(String[] args) {
    String table = Path.of(args[0], "table").toString();
    String map = Path.of(args[0], "map.pmtiles").toString();
    run("demo", "--out", Path.of(args[0], "demo").toString());
    SparkSession.active()
        .sql(
            "SELECT id, 'a' || id AS name, current_date() AS day, ST_Buffer(ST_SetSRID(ST_Point(3e5"
                + " + id, 3e5), 27700), 9) AS geometry FROM range(99)")
        .write()
        .format("geoparquet")
        .option("compression", "zstd")
        .save(table);
    run("tile", table, map, "--crs", "EPSG:27700", "--filter", "id > 1");
    run("inspect", map);
    run("sql", "-e", "SELECT ST_Point(1, 2), count(*) FROM range(3) JOIN range(4) USING (id)");
    System.exit(0);
  }

  private static void run(String... args) {
    if (Main.run(
            new PrintWriter(Writer.nullWriter()),
            new PrintWriter(System.err, true, StandardCharsets.UTF_8),
            args)
        != 0) {
      System.exit(1);
    }
  }
}
