"""Uses the installed wheel with Kryo, on the master that GBX_MASTER names."""

import os
from collections.abc import Iterator
from pathlib import Path

import pytest
import sedona_gbx
from pyspark.sql import SparkSession
from pyspark.sql.functions import col
from sedona_gbx import GridJoin, RasterToGrid, TileLayer, Tiler, Tin
from sedona_gbx import functions as gbx

DEM = Path(__file__).parents[4] / "notebooks/data/jacksboro_dem.tif"


@pytest.fixture(scope="module")
def spark() -> Iterator[SparkSession]:
    config = {
        "spark.master": os.environ.get("GBX_MASTER", "local[2]"),
        "spark.ui.enabled": "false",
        "spark.driver.host": "127.0.0.1",
        "spark.driver.bindAddress": "127.0.0.1",
        "spark.sql.shuffle.partitions": "2",
        "spark.serializer": "org.apache.spark.serializer.KryoSerializer",
        "spark.kryo.registrator": "org.apache.sedona.core.serde.SedonaKryoRegistrator",
    }
    session = sedona_gbx.session(config, sedona_jars=os.environ["SEDONA_JARS"].split())
    yield session
    session.stop()


def test_every_sql_function_has_a_documented_wrapper(spark: SparkSession) -> None:
    names = [row[0] for row in spark.sql("SHOW FUNCTIONS LIKE 'gbx_*|grid_*'").collect()]
    assert len(names) > 100
    assert all(getattr(gbx, name.removeprefix("gbx_")).__doc__ for name in names)


def test_text_is_a_constant_or_a_column_by_the_arguments_type(spark: SparkSession) -> None:
    places = spark.sql("SELECT ST_Point(538825, 179111) AS geom, 'TQ37' AS cell")
    row = places.select(
        gbx.bng_pointascell("geom", "1km"),
        gbx.bng_parent(col("cell")),
        gbx.bng_parent("TQ37", resolution=1),
        gbx.bng_joincell("geom", "1km"),
        gbx.quadbin_pointascell(-3.7038, 40.4168, 4),
        gbx.bng_asgeom("TQ37"),
    ).collect()[0]
    assert row[:5] == ("TQ3879", "TQNW", "TQ", 1050138790, 5207251884775047167)
    assert row[5].bounds == (530000, 170000, 540000, 180000)


def test_grid_join(spark: SparkSession) -> None:
    points = spark.range(5).selectExpr("id", "ST_Point(1000 + id, 1000) AS geom")
    areas = spark.sql("SELECT 'a' AS name, ST_MakeEnvelope(0, 0, 1002, 3000) AS area")
    join = GridJoin.points(points, "geom").to(areas, "area", grid="bng", resolution="10m")
    assert [row.name for row in join.left().orderBy("id").collect()] == [*"aaa", None, None]


def test_tin(spark: SparkSession) -> None:
    lattice = spark.range(100).selectExpr("id % 10 AS x", "id div 10 AS y", "7 AS z")
    line = spark.sql("SELECT ST_GeomFromText('LINESTRING Z (0 0 7, 9 4 7)') AS geom")
    tin = Tin(lattice, "x", "y", "z", breaklines=(line, "geom"), max_edge=20, partitions=4)
    assert tin.triangles().count() == 2 * 9 * 9
    assert tin.raster_tiles(3).selectExpr("RS_BandAsArray(tile, 1)").collect()[0][0] == [7] * 9


def test_raster_to_grid(spark: SparkSession) -> None:
    job = RasterToGrid(spark, DEM, grid="quadbin", resolution=10, statistics=["count"], merge=True)
    pixels = spark.read.format("binaryFile").load(str(DEM))
    expected = pixels.selectExpr("RS_Count(RS_FromGeoTiff(content), 1)").collect()[0][0]
    assert sum(row["count"] for row in job.cells().collect()) == expected


def test_tiler(spark: SparkSession, tmp_path: Path) -> None:
    places = spark.sql("SELECT 'London' AS name, ST_Point(-0.1278, 51.5074) AS geom")
    layer = TileLayer("places", places, include=["name"], crs="EPSG:4326")
    Tiler(spark, layer, max_zoom=2, bbox=(-1, 51, 1, 52)).write(tmp_path / "map.pmtiles")
    tiles = spark.read.format("pmtiles_gbx").load(str(tmp_path / "map.pmtiles"))
    assert {(0, 0, 0), (1, 0, 0), (2, 1, 1)} <= {tuple(t) for t in tiles["z", "x", "y"].collect()}
    with pytest.raises(TypeError, match="no setting top_zoom"):
        Tiler(spark, layer, top_zoom=2)
