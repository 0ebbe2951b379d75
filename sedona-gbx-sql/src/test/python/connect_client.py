"""Uses the functions, wrappers and data sources through Spark Connect.

It has a process of its own, because a Connect session changes how PySpark makes every Column.
usage: python connect_client.py URL DEM FOLDER
"""

import sys

import pytest
import sedona_gbx
import test_functions
from pyspark import SparkContext
from pyspark.sql import SparkSession
from sedona_gbx import functions as gbx

url, dem, folder = sys.argv[1:]
spark = sedona_gbx.register(SparkSession.builder.remote(url).getOrCreate())

test_functions.test_every_sql_function_has_a_typed_and_documented_wrapper(spark)
test_functions.test_text_names_a_column_unless_it_is_an_option(spark)
test_functions.test_lists_maps_bytes_and_later_keywords(spark)
test_functions.test_generators_and_aggregates(spark)

windows = spark.read.format("gtiff_gbx").option("tileSize", 256).load(dem)
windows.write.format("gtiff_gbx").save(f"{folder}/parts")
spark.read.format("gtiff_gbx").load(f"{folder}/parts").createTempView("dem")
pixels = spark.sql("SELECT sum(count) FROM dem, LATERAL gbx_rst_h3_rastertogrid(tile, 7)")
assert pixels.first()[0] == 403 * 344

places = spark.sql("SELECT 'Lima' AS name, ST_Point(-77.04, -12.05) AS geometry")
places.write.format("geoparquet").save(f"{folder}/places")
places = spark.read.format("geoparquet_gbx").load(f"{folder}/places")
tiles = places.select(gbx.st_asmvt_pyramid("geometry", None, 2, 2))
tiles.withColumnRenamed("mvt_bytes", "bytes").write.format("pmtiles").save(f"{folder}/a.pmtiles")
read = spark.read.format("pmtiles").load(f"{folder}/a.pmtiles")
assert [tuple(tile) for tile in read.select("z", "x", "y").collect()] == [(2, 1, 2)]

assert sedona_gbx.show(places, colour="name").archive.startswith(b"PMTiles")
with pytest.raises(sedona_gbx.GbxError, match="Spark Connect does not offer"):
    sedona_gbx.RasterToGrid(spark, dem)
assert SparkContext._gateway is None
spark.stop()
