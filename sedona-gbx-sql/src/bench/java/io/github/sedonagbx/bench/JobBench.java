package io.github.sedonagbx.bench;

import io.github.sedonagbx.jobs.join.GridJoin;
import io.github.sedonagbx.jobs.raster.RasterToGrid;
import io.github.sedonagbx.jobs.tiling.TileLayer;
import io.github.sedonagbx.jobs.tiling.Tiler;
import io.github.sedonagbx.jobs.tin.Tin;
import java.io.IOException;
import org.apache.spark.sql.SparkSession;

/** Runs one job as a Java program would, and prints its seconds. job_runner.py is its twin. */
public final class JobBench {
  private JobBench() {}

  /** Takes the job's name, the folder of inputs and the output. */
  public static void main(String[] args) throws IOException {
    SparkSession spark = Stopwatch.spark();
    long start = System.nanoTime();
    run(spark, args[0], args[1], args[2]);
    System.out.println((System.nanoTime() - start) / 1e9);
    spark.stop();
  }

  private static void run(SparkSession spark, String job, String inputs, String output)
      throws IOException {
    switch (job) {
      case "tiler" ->
          Tiler.on(spark)
              .layer(TileLayer.ofFiles("stars", inputs + "/stars.parquet"))
              .maxZoom(13)
              .write(output);
      case "raster-to-grid" ->
          RasterToGrid.of(spark, inputs + "/waves.tif").resolution(8).write(output);
      case "join" ->
          GridJoin.points(spark.read().parquet(inputs + "/points.parquet"), "x", "y")
              .to(spark.read().format("geoparquet_gbx").load(inputs + "/zones.parquet"), "geometry")
              .inner()
              .groupBy("id")
              .count()
              .write()
              .parquet(output);
      case "tin" ->
          Tin.of(spark.read().parquet(inputs + "/ground.parquet"), "x", "y", "z")
              .rasterTiles(50)
              .selectExpr("tile_x", "tile_y", "gbx_rst_avg(tile) AS mean")
              .write()
              .parquet(output);
      default -> throw new IllegalArgumentException(job);
    }
  }
}
