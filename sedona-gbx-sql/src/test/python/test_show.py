"""Maps in notebooks, opened in Chromium."""

import pytest
from pmtiles.reader import MemorySource, Reader
from programs import DEM, look_at, only_on
from sedona_gbx import GbxError, RasterTiler, show
from sedona_gbx import functions as gbx

MARKUP = """</script></iframe>"'><img src=x onerror=alert(1)>&lt;`.é"""


def holds(shown, longitude, latitude):
    """Whether the map is a small one round the place."""
    header = Reader(MemorySource(shown.archive)).header()
    west, south, east, north = (
        header[f"{side}_e7"] / 1e7 for side in ("min_lon", "min_lat", "max_lon", "max_lat")
    )
    return west < longitude < east < west + 0.2 and south < latitude < north < south + 0.2


@pytest.mark.parametrize(
    ("value", "grid", "place"),
    [
        ("'NN1671'", "bng", (-5.004, 56.797)),  # Ben Nevis.
        ("'O1534'", "irish", (-6.265, 53.348)),  # Dublin.
        ("gbx_quadbin_pointascell(-3.7, 40.4, 14)", "quadbin", (-3.7, 40.4)),
        ("ST_H3CellIDs(ST_Point(139.7, 35.7), 7, false)[0]", "h3", (139.7, 35.7)),
        ("ST_Point(10, 20)", None, (10, 20)),
        ("ST_SetSRID(ST_MakeEnvelope(216e3, 771e3, 217e3, 772e3), 27700)", None, (-5.004, 56.797)),
    ],
)
def test_cells_and_geometries_are_where_they_belong(spark, value, grid, place):
    assert holds(show(spark.sql(f"SELECT {value} AS cellID"), grid=grid), *place)


def test_text_stays_text(spark, tmp_path):
    table = spark.createDataFrame([("TQ3080", MARKUP)], ["cell", MARKUP])
    shown = show(table, "cell", grid="bng", colour=MARKUP, name=MARKUP, attribution=MARKUP)
    found = look_at(shown._repr_html_(), tmp_path)
    assert found["drawn"] > 0 and found["images"] == 0
    assert found["name"] == found["attribution"] == found["layers"] == found["legend"] == [MARKUP]
    assert sorted(found["popup"]) == sorted(["TQ3080", MARKUP])


def test_an_image_archive(spark, tmp_path):
    RasterTiler(spark, DEM, min_zoom=9, hillshade=True).write(tmp_path / "relief.pmtiles")
    assert look_at(show(tmp_path / "relief.pmtiles")._repr_html_(), tmp_path)["colours"] > 50


@pytest.mark.parametrize(
    ("query", "arguments", "message"),
    [
        ("SELECT 'TQ' AS cellid", {}, "name their grid"),
        ("SELECT ST_Point(530034, 180381)", {}, "not degrees"),
        ("SELECT ST_Point(1, 2) WHERE false", {}, "nothing to draw"),
        ("SELECT ST_Point(id, 2) FROM range(3)", {"max_rows": 2}, "more than 2 rows"),
        ("SELECT ST_Point(1, 2), 3 AS a", {"colour": "b"}, r"only \['a'\]"),
    ],
)
def test_refusals(spark, query, arguments, message):
    with pytest.raises(GbxError, match=message):
        show(spark.sql(query), **arguments)


def test_a_file_that_is_no_archive():
    with pytest.raises(GbxError, match="not a PMTiles archive"):
        show(DEM)


@only_on("3.5")
def test_bng_cells_in_sedona_kepler(spark):
    from sedona.spark import SedonaKepler
    from shapely import Point, from_wkt

    cells = spark.sql("SELECT 'NN1671' AS cell").withColumn("geom", gbx.bng_asgeom("cell"))
    kepler = SedonaKepler.create_map(
        cells.selectExpr("cell", "ST_Transform(geom, 'EPSG:4326') AS geom"), "cells"
    )
    ((name, outline),) = kepler.data["cells"]["data"]
    assert name == "NN1671" and from_wkt(outline).contains(Point(-5.004, 56.797))
    assert b"NN1671" in kepler._repr_html_()
