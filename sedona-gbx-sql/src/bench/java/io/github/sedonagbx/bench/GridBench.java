package io.github.sedonagbx.bench;

import static org.apache.spark.sql.functions.expr;

import io.github.sedonagbx.grid.Block;
import io.github.sedonagbx.grid.Chip;
import io.github.sedonagbx.grid.Level;
import io.github.sedonagbx.grid.NationalGrid;
import io.github.sedonagbx.grid.Tessellation;
import io.github.sedonagbx.jobs.join.GridJoin;
import io.github.sedonagbx.sedona.Geometries;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.prep.PreparedGeometry;
import org.locationtech.jts.geom.prep.PreparedGeometryFactory;
import org.locationtech.jts.operation.overlayng.OverlayNG;

/** The JVM half of the grids suite. The first argument picks the case. */
public final class GridBench {
  private GridBench() {}

  public static void main(String[] args) throws IOException {
    switch (args[0]) {
      case "cells" -> cells(Long.parseLong(args[1]));
      case "tessellate" -> tessellate(Path.of(args[1]), NationalGrid.BRITISH.level(args[2]));
      case "join" -> join(args[1], args[2], args[3], List.of(args).subList(4, args.length));
      case "explode" -> explode(args[1], args[2]);
      case "layout" -> layout(args[1], args[2]);
      default -> throw new IllegalArgumentException(args[0]);
    }
    System.exit(0);
  }

  private static void cells(long rows) {
    SparkSession spark = Stopwatch.spark();
    Dataset<Row> points =
        spark
            .range(rows)
            .selectExpr("id * 7919 % 699989 + 2.5D AS x", "id * 104729 % 1299709 + 0.5D AS y");
    Function<String, Supplier<Object>> query =
        cell -> () -> points.selectExpr("sum(hash(" + cell + "))").first().get(0);
    Stopwatch.report("floor", 4, query.apply("floor(x / 1000) * 1000000 + floor(y / 1000)"));
    for (String type : List.of("long", "string")) {
      spark.conf().set("spark.gbx.bng.idType", type);
      Stopwatch.report(type, 4, query.apply("gbx_bng_eastnorthasbng(x, y, '1km')"));
    }
  }

  private static void tessellate(Path wkbLines, Level level) throws IOException {
    List<Geometry> areas =
        Files.readAllLines(wkbLines).stream()
            .map(hex -> Geometries.parse(HexFormat.of().parseHex(hex)))
            .toList();
    Stopwatch.report(
        "ours", 15, () -> tally(areas, area -> new Tessellation(area, level).chips(false)));
    Stopwatch.report("JTS", 2, () -> tally(areas, area -> cellByCell(area, level)));
  }

  /**
   * Returns the count of chips, the count of core chips, and the area of the others in hectares.
   */
  private static String tally(List<Geometry> areas, Function<Geometry, Iterator<Chip>> tessellate) {
    long count = 0;
    long core = 0;
    double area = 0;
    for (Geometry whole : areas) {
      for (Iterator<Chip> chips = tessellate.apply(whole); chips.hasNext(); count++) {
        Chip chip = chips.next();
        core += chip.core() ? 1 : 0;
        area += chip.geometry() == null ? 0 : chip.geometry().getArea();
      }
    }
    return count + " " + core + " " + Math.round(area / 1e4);
  }

  private static Iterator<Chip> cellByCell(Geometry area, Level level) {
    PreparedGeometry prepared = PreparedGeometryFactory.prepare(area);
    Block box = Block.around(area.getEnvelopeInternal(), level);
    List<Chip> chips = new ArrayList<>();
    for (long nth = 0; nth < box.width() * box.height(); nth++) {
      long id = box.id(level, nth);
      Geometry square = level.square(id);
      if (prepared.containsProperly(square)) {
        chips.add(new Chip(id, true, null));
      } else if (prepared.intersects(square)) {
        Geometry part = OverlayNG.overlay(area, square, OverlayNG.INTERSECTION);
        boolean core = part.getArea() == square.getArea();
        if (part.getArea() > 0) {
          chips.add(new Chip(id, core, core ? null : part));
        }
      }
    }
    return chips.iterator();
  }

  /**
   * Each way is warmed up on a fiftieth of the points, then timed from the files to the answer.
   * Sedona's partitioned join is stopped once it has taken 11 times as long as the way before it.
   */
  private static void join(String pointFiles, String areaFile, String grid, List<String> ways) {
    SparkSession spark = Stopwatch.spark();
    Dataset<Row> points = spark.read().parquet(pointFiles);
    Dataset<Row> areas = areas(spark, areaFile);
    long previousNanos = 0;
    for (String way : ways) {
      boolean shuffles = way.contains("shuffle");
      spark.conf().set("spark.sql.autoBroadcastJoinThreshold", shuffles ? "-1" : "10m");
      spark.conf().set("sedona.join.autoBroadcastJoinThreshold", shuffles ? "-1" : "10m");
      spark
          .conf()
          .set("sedona.join.numpartition", spark.conf().get("spark.sql.shuffle.partitions"));
      Function<Dataset<Row>, Object> run =
          some ->
              join(way, some.withColumn("point", expr("ST_Point(x, y)")), areas, grid)
                  .selectExpr("count(*) || ' ' || sum(bigint(x * 8) * id)")
                  .first()
                  .get(0);
      boolean capped = way.equals("sedona-shuffle");
      Stopwatch.warmUp(() -> run.apply(points.sample(capped ? 0.002 : 0.02, 1)));
      long patience = capped ? 11 * previousNanos : Long.MAX_VALUE;
      long start = System.nanoTime();
      Stopwatch.report(
          way,
          1,
          () ->
              CompletableFuture.supplyAsync(() -> run.apply(points))
                  .completeOnTimeout("stopped", patience, TimeUnit.NANOSECONDS)
                  .join());
      previousNanos = System.nanoTime() - start;
    }
  }

  private static Dataset<Row> areas(SparkSession spark, String file) {
    return spark.read().parquet(file).selectExpr("id", "ST_GeomFromWKB(wkb) AS geom");
  }

  private static Dataset<Row> join(
      String way, Dataset<Row> points, Dataset<Row> areas, String grid) {
    Column intersects = expr("ST_Intersects(geom, point)");
    return switch (way) {
      case "ours", "ours-shuffle" ->
          GridJoin.points(points, "point").to(areas, "geom").grid(grid).inner();
      case "ours-opaque" ->
          GridJoin.points(points.withColumn("point", expr("coalesce(ST_Point(x, y))")), "point")
              .to(areas, "geom")
              .grid(grid)
              .inner();
      case "sedona" -> points.join(areas.hint("broadcast"), intersects);
      case "sedona-subdivided" ->
          points.join(
              areas.selectExpr("id", "ST_SubDivideExplode(geom, 128) AS geom").hint("broadcast"),
              intersects);
      case "sedona-shuffle" -> points.join(areas, intersects);
      default -> throw new IllegalArgumentException(way);
    };
  }

  /** Reports the most heap that was live after any collection, in megabytes. */
  private static void explode(String areaFile, String resolution) {
    Dataset<Row> chips =
        areas(Stopwatch.spark(), areaFile)
            .selectExpr("gbx_bng_tessellateexplode(geom, '" + resolution + "')");
    Stopwatch.report(
        "explode",
        1,
        () -> {
          var counting =
              CompletableFuture.supplyAsync(
                  () -> chips.selectExpr("count(cellid)").first().getLong(0));
          long live = 0;
          while (!counting.isDone()) {
            System.gc();
            live =
                Math.max(
                    live,
                    ManagementFactory.getMemoryPoolMXBeans().stream()
                        .filter(pool -> pool.getCollectionUsage() != null)
                        .mapToLong(pool -> pool.getCollectionUsage().getUsed())
                        .sum());
            LockSupport.parkNanos(500_000_000);
          }
          return counting.join() + " " + (live >> 20);
        });
  }

  private static void layout(String pointFiles, String folder) {
    Dataset<Row> points =
        Stopwatch.spark()
            .read()
            .parquet(pointFiles)
            .withColumn("cell", expr("gbx_bng_eastnorthasbng(x, y, '100m')"));
    Map.of(
            "zorder",
            "gbx_bng_zorder(cell)",
            "long",
            "gbx_bng_aslong(cell)",
            "string",
            "cell",
            "unsorted",
            "hash(x, y)")
        .forEach(
            (name, key) ->
                points
                    .repartition(1)
                    .sortWithinPartitions(expr(key))
                    .write()
                    .option("maxRecordsPerFile", 50_000)
                    .parquet(folder + "/" + name));
  }
}
