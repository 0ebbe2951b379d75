"""Runs every job, and writes a digest of each result to FOLDER/digests.json.

usage: spark-submit cluster_jobs.py DEM FOLDER
"""

import hashlib
import json
import sys
from pathlib import Path

import sedona_gbx
from py4j.protocol import Py4JJavaError
from sedona_gbx import GbxError, GridJoin, RasterTiler, RasterToGrid, TileLayer, Tiler, Tin

dem, folder = map(Path, sys.argv[1:])
spark = sedona_gbx.session()
context = spark.sparkContext
context.setLogLevel("WARN")


def of_file(name):
    return hashlib.sha256((folder / name).read_bytes()).hexdigest()


def of_rows(table, *values):
    """Returns the number of rows, and a sum of their hashes that ignores their order."""
    hashes = f"sum(CAST(xxhash64({', '.join(values)}) AS DECIMAL(38)))"
    return list(map(int, table.selectExpr("count(*)", hashes).first()))


points = spark.range(0, 20_000, 1, 5).selectExpr(
    "id",
    "400000 + pmod(hash(id), 20000) AS x",
    "300000 + pmod(hash(id, 1), 20000) AS y",
    "pmod(hash(id, 2), 90) AS z",
)
discs = points.where("id % 100 = 0").selectExpr(
    "id AS disc", "ST_SetSRID(ST_Buffer(ST_Point(x, y), 900), 27700) AS geom"
)
stream = spark.sql("SELECT ST_GeomFromText('LINESTRING Z (401000 301000 5, 419000 317000 9)') AS g")
rings = discs.selectExpr("disc", "ST_Transform(ST_ExteriorRing(geom), 'EPSG:4326') AS geometry")
rings.coalesce(1).write.format("geoparquet").save(str(folder / "rings"))


def tile(name):
    layers = (
        TileLayer("discs", discs),
        TileLayer("places", points.selectExpr("id", "ST_Point(x, y) AS geom"), crs="EPSG:27700"),
        TileLayer("rings", folder / "rings"),
    )
    Tiler(spark, *layers, max_zoom=15).write(folder / name)
    return of_file(name)


digests = {"tiler": tile("map.pmtiles")}
(folder / "again").mkdir()
context.setLocalProperty("kill.in", str(folder / "again"))  # See KillOnce.java.
digests["tiler again"] = tile("again/map.pmtiles")
context.setLocalProperty("kill.in", None)

join = GridJoin.points(points, "x", "y").to(discs, "geom")
digests["broadcast join"] = of_rows(join.inner(), "id", "disc")
spark.conf.set("spark.gbx.join.maxBroadcastBytes", "1")
digests["shuffled join"] = of_rows(join.inner(), "id", "disc")
others = discs.selectExpr("disc AS other", "geom AS shape")
overlay = GridJoin.shapes(others, "shape").to(discs, "geom").inner()
digests["overlay"] = of_rows(overlay, "other", "disc")

spark.read.format("gtiff_gbx").option("tileSize", 128).load(str(dem)).write.format(
    "gtiff_gbx"
).save(str(folder / "parts"))
statistics = ["count", "sum", "min", "median"]
RasterToGrid(spark, folder / "parts", merge=True, statistics=statistics).write(folder / "cells")
digests["raster to grid"] = of_rows(spark.read.parquet(str(folder / "cells")), "*")
RasterTiler(spark, folder / "parts", min_zoom=7).write(folder / "image.pmtiles")
digests["raster tiler"] = of_file("image.pmtiles")

tin = Tin(points, "x", "y", "z", breaklines=(stream, "g"), partitions=4, srid=27700, tile_size=64)
digests["triangles"] = of_rows(tin.triangles(), "ST_AsText(triangle)")
digests["terrain"] = of_rows(tin.raster_tiles(100), "tile_x", "tile_y", "RS_BandAsArray(tile, 1)")

digests["show"] = hashlib.sha256(sedona_gbx.show(discs).archive).hexdigest()
archive = spark.read.format("pmtiles").load(str(folder / "map.pmtiles"))
digests["reader"] = of_rows(archive, "*")
(folder / "digests.json").write_text(json.dumps(digests))

# The working folder is on a disk that only the driver sees.
windows = spark.read.format("gtiff_gbx").load(str(dem))
refusals = {}
for name, write in {
    "map.pmtiles": Tiler(spark, TileLayer("discs", discs), max_zoom=5).write,
    "cells": RasterToGrid(spark, dem, resolution=5).write,
    "rows.pmtiles": archive.write.format("pmtiles").save,
    "rasters": windows.write.format("gtiff_gbx").save,
}.items():
    context.setJobGroup(name, name)
    try:
        write(name)
    except (GbxError, Py4JJavaError) as error:
        jobs = len(context.statusTracker().getJobIdsForGroup(name))
        refusals[name] = {"message": str(error), "jobs": jobs}
(folder / "refusals.json").write_text(json.dumps(refusals))
