"""Runs one job as a Python program would, and prints its seconds. JobBench.java is its twin."""

import sys
import time

import sedona_gbx
from sedona_gbx import GridJoin, RasterToGrid, TileLayer, Tiler, Tin

job, inputs, output = sys.argv[1:]
spark = sedona_gbx.session({"spark.ui.enabled": "false"})
start = time.perf_counter()
match job:
    case "tiler":
        Tiler(spark, TileLayer("stars", f"{inputs}/stars.parquet"), max_zoom=13).write(output)
    case "raster-to-grid":
        RasterToGrid(spark, f"{inputs}/waves.tif", resolution=8).write(output)
    case "join":
        points = spark.read.parquet(f"{inputs}/points.parquet")
        zones = spark.read.format("geoparquet_gbx").load(f"{inputs}/zones.parquet")
        pairs = GridJoin.points(points, "x", "y").to(zones, "geometry").inner()
        pairs.groupBy("id").count().write.parquet(output)
    case "tin":
        tiles = Tin(spark.read.parquet(f"{inputs}/ground.parquet"), "x", "y", "z").raster_tiles(50)
        tiles.selectExpr("tile_x", "tile_y", "gbx_rst_avg(tile) AS mean").write.parquet(output)
print(time.perf_counter() - start)
spark.stop()
