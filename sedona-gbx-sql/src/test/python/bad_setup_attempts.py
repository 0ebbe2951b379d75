"""Tries each way into the plugin, and writes "ran" or the failure's message to outcomes.json."""

import json
import sys
from pathlib import Path

import sedona_gbx
from py4j.java_gateway import JavaClass
from pyspark.sql import SparkSession
from sedona_gbx import GridJoin, RasterTiler, RasterToGrid, TileLayer, Tiler, Tin
from sedona_gbx._jvm import plain_errors

dem = sys.argv[1]
spark = SparkSession.builder.getOrCreate()
spark.sparkContext.setLogLevel("OFF")


SLOPE = "SELECT gbx_rst_slope(RS_MakeEmptyRaster(1, 3, 3, 0, 0, 1))"


def with_extensions():
    """Returns another Java session on this context, built with Sedona's extensions and ours."""
    builder = spark._jvm.org.apache.spark.sql.SparkSession.builder()
    if isinstance(sedonas := spark._jvm.org.apache.sedona.sql.SedonaSqlExtensions, JavaClass):
        builder.withExtensions(sedonas())
    builder.withExtensions(spark._jvm.io.github.sedonagbx.GbxExtensions())
    sessions = spark._jvm.org.apache.spark.sql.SparkSession
    sessions.clearActiveSession()
    sessions.clearDefaultSession()
    return builder.getOrCreate()


def points():
    return spark.sql("SELECT ST_PointZ(id, id % 2, 1) AS geometry FROM range(3)")


def tile(path, **settings):
    layer = TileLayer("points", "points", **settings)
    tiler = Tiler(spark, layer, max_zoom=1)
    points().write.format("geoparquet").mode("overwrite").save("points")
    tiler.write(path)


def join():
    others = points().toDF("other")
    return GridJoin.points(points(), "geometry").to(others, "other", grid="quadbin").inner().count()


ways = {
    "Spark's own reader": lambda: spark.read.format("binaryFile").load(dem).count(),
    "register": lambda: sedona_gbx.register(spark),
    "Sedona's raster": lambda: spark.sql(SLOPE),
    "grid function": lambda: spark.sql("SELECT gbx_bng_asgeom('TQ')").collect(),
    "raster function": lambda: spark.sql("SELECT gbx_rst_slope(gbx_rst_fromfile('a'))").collect(),
    "Tiler": lambda: tile("map.pmtiles"),
    "reprojection": lambda: tile("projected.pmtiles", crs="EPSG:27700"),
    "GridJoin": join,
    "triangles": lambda: Tin(points(), "geometry").triangles().count(),
    "terrain": lambda: Tin(points(), "geometry").raster_tiles(1),
    "RasterToGrid": lambda: RasterToGrid(spark, dem).cells(),
    "RasterTiler": lambda: RasterTiler(spark, dem).tiles(),
    "gtiff_gbx": lambda: spark.read.format("gtiff_gbx").load(dem),
    "pmtiles": lambda: spark.read.format("pmtiles").load("map.pmtiles").count(),
    "geoparquet_gbx": lambda: spark.read.format("geoparquet_gbx").load("points").collect(),
    "extensions": with_extensions,
    "Sedona's raster, by extension": lambda: with_extensions().sql(SLOPE),
}
outcomes = dict.fromkeys(ways, "ran")
for name, way in ways.items():
    try:
        with plain_errors():
            way()
    except Exception as error:
        outcomes[name] = str(error)[:1000]
Path("outcomes.json").write_text(json.dumps(outcomes))
