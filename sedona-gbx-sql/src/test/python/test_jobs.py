"""The job builders, against Sedona's own functions and the pmtiles package."""

import inspect
import re

import pytest
from pmtiles.reader import MemorySource, Reader
from programs import DEM
from sedona_gbx import GbxError, GridJoin, RasterTiler, RasterToGrid, TileLayer, Tiler, Tin

NOT_KEYWORDS = {"layer", "progress", "to"}


@pytest.mark.parametrize(
    ("java", "python"),
    [
        ("join.GridJoin", GridJoin.to),
        ("raster.RasterTiler", RasterTiler),
        ("raster.RasterToGrid", RasterToGrid),
        ("tiling.TileLayer", TileLayer),
        ("tiling.Tiler", Tiler),
        ("tin.Tin", Tin),
    ],
)
def test_keywords_are_the_java_setters(spark, java, python):
    name = f"io.github.sedonagbx.jobs.{java}"
    methods = getattr(spark._jvm, name)._java_lang_class.getMethods()
    found = [re.match(rf"public {name} {name}\.(\w+)", method.toString()) for method in methods]
    setters = {re.sub("([A-Z])", r"_\1", match[1]).lower() for match in found if match}
    parameters = inspect.signature(python).parameters.values()
    assert {p.name for p in parameters if p.kind is p.KEYWORD_ONLY} == setters - NOT_KEYWORDS


def test_grid_join(spark):
    points = spark.range(5).selectExpr("id", "1000 + id AS x", "1000 AS y")
    shapes = points.selectExpr("id", "ST_Point(x, y) AS geom")
    areas = spark.sql("SELECT 'a' AS name, ST_MakeEnvelope(0, 0, 1002, 3000) AS area")
    join = GridJoin.points(shapes, "geom").to(areas, "area", grid="bng", resolution="10m")
    assert [row.name for row in join.left().orderBy("id").collect()] == [*"aaa", None, None]
    by_numbers = GridJoin.points(points, "x", "y").to(areas, "area", grid="bng", resolution=3)
    assert by_numbers.inner().count() == 3
    assert GridJoin.shapes(shapes, "geom").to(areas, "area", grid="bng").inner().count() == 3


def test_tin(spark):
    lattice = spark.range(100).selectExpr("id % 10 AS x", "id div 10 AS y", "7 AS z")
    line = spark.sql("SELECT ST_GeomFromText('LINESTRING Z (0 0 7, 9 4 7)') AS geom")
    tin = Tin(lattice, "x", "y", "z", breaklines=(line, "geom"), max_edge=20, partitions=4)
    assert tin.triangles().count() == 2 * 9 * 9
    assert tin.left_out() == 0
    assert tin.raster_tiles(3).selectExpr("RS_BandAsArray(tile, 1)").first()[0] == [7] * 9
    beyond = Tin(lattice, "x", "y", "z", no_data=-1).raster_tiles_in((0, 0, 20, 9), 2, 1)
    assert beyond.selectExpr("RS_BandAsArray(tile, 1)").first()[0] == [7, -1]


def test_raster_to_grid(spark, tmp_path):
    job = RasterToGrid(spark, DEM, grid="quadbin", resolution=10, statistics=["count"], merge=True)
    assert sum(row["count"] for row in job.cells().collect()) == 403 * 344
    summary = job.write(tmp_path / "cells")
    written = spark.read.parquet(str(tmp_path / "cells"))
    assert written.columns == ["source", "band", "cellID", "count"]
    assert (summary.files, summary.rows, summary.pixels_outside) == (1, written.count(), 0)


def test_raster_tiler(spark, tmp_path):
    job = RasterTiler(
        spark, DEM, min_zoom=8, max_zoom=9, format="jpeg", filter=".*dem.tif", name="a"
    )
    job.write(tmp_path / "dem.pmtiles")
    archive = Reader(MemorySource((tmp_path / "dem.pmtiles").read_bytes()))
    assert archive.metadata()["name"] == "a"
    tiles = job.tiles().collect()
    assert {tile.z for tile in tiles} == {8, 9}
    assert all(
        archive.get(z, x, y) == image and image[:2] == b"\xff\xd8" for z, x, y, image in tiles
    )


def test_tiler(spark, tmp_path):
    places = spark.sql(
        """SELECT name, 1 AS rank, ST_Point(x, y) AS geom
           FROM VALUES ('London', -0.1278, 51.5074), ('Lima', -77.04, -12.05) AS t(name, x, y)"""
    )
    layer = TileLayer("places", places, include=["name"], zooms=(1, 2))
    path = tmp_path / "map.pmtiles"
    summary = Tiler(spark, layer, min_zoom=1, tile_buffer=0, bbox=(-1, 51, 1, 52)).write(path)
    assert [(zoom.zoom, zoom.tiles, zoom.kept) for zoom in summary.zooms] == [(1, 1, 1), (2, 1, 1)]
    archive = Reader(MemorySource(path.read_bytes()))
    assert archive.get(2, 1, 1) and summary.archive_bytes == path.stat().st_size
    assert archive.metadata()["vector_layers"][0]["fields"] == {"name": "String"}
    with pytest.raises(GbxError, match="map.pmtiles already exists"):
        Tiler(spark, layer).write(path)


def test_a_bad_choice_is_one_sentence(spark):
    with pytest.raises(GbxError, match=r"^'s2' is not one of h3, quadbin, bng, irish\.$"):
        RasterToGrid(spark, DEM, grid="s2")
