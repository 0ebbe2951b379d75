"""The generated wrappers. Expected ids are Ordnance Survey's and CARTO's."""

import inspect

import pytest
import sedona_gbx
from pyspark.sql.functions import lit
from sedona_gbx import functions as gbx
from shapely import Point


def test_every_sql_function_has_a_typed_and_documented_wrapper(spark):
    shown = spark.sql("SHOW FUNCTIONS LIKE 'gbx_*|grid_*|st_intersect*_agg'").collect()
    names = {row[0].removeprefix("gbx_") for row in shown} - {"st_intersection_aggr"}
    wrappers = dict(inspect.getmembers(gbx, inspect.isfunction))
    assert len(names) > 250 and names <= wrappers.keys()
    for name, wrapper in wrappers.items():
        parameters = inspect.signature(wrapper).parameters.values()
        assert all(p.annotation is not p.empty for p in parameters), name
        assert all(f":param {p.name}:" in wrapper.__doc__ for p in parameters) or (
            [p.name for p in parameters] == ["arguments"]
        ), name


def test_text_names_a_column_unless_it_is_an_option(spark):
    places = spark.sql("SELECT ST_Point(538825, 179111) AS geom, 'TQ37' AS cell, 4 AS zoom")
    row = places.select(
        gbx.bng_pointascell("geom", "1km"),
        gbx.bng_pointascell(Point(216675, 771275), resolution=2),
        gbx.bng_parent("cell"),
        gbx.bng_parent(lit("TQ37"), "100km"),
        gbx.bng_joincell("geom", "1km"),
        gbx.bng_joincell(538825, 179111, "1km"),
        gbx.quadbin_pointascell(-3.7038, 40.4168, "zoom"),
    ).collect()[0]
    assert row[:6] == ("TQ3879", "NN17", "TQNW", "TQ", 1050138790, 1050138790)
    assert row[6] == 5207251884775047167
    assert places.select(gbx.bng_asgeom("cell")).first()[0].bounds == (53e4, 17e4, 54e4, 18e4)


def test_lists_maps_bytes_and_later_keywords(spark):
    tiles = spark.sql(
        """SELECT RS_AddBandFromArray(blank, array(1d, 1d), 1) AS red,
                  RS_AddBandFromArray(blank, array(3d, 7d), 1) AS nir,
                  RS_MakeEmptyRaster(1, 'D', 3, 3, 0, 0, 1) AS flat
           FROM (SELECT RS_MakeEmptyRaster(1, 'D', 2, 1, 0, 0, 1) AS blank)"""
    )
    ndvi = gbx.rst_index(gbx.rst_frombands(["red", "nir"]), "ndvi", {"red": 1, "nir": 2})
    row = tiles.select(
        ndvi.alias("ndvi"),
        gbx.rst_aspect("flat", zero_for_flat=True).alias("aspect"),
        gbx.rst_tryopen(b"no TIFF").alias("opens"),
    ).selectExpr("RS_BandAsArray(ndvi, 1)", "RS_BandAsArray(aspect, 1)[4]", "opens")
    assert tuple(row.first()) == ([0.5, 0.75], 0, False)


def test_generators_and_aggregates(spark):
    chips = spark.sql("SELECT ST_MakeEnvelope(500, 0, 3000, 1000) AS geom").select(
        gbx.bng_tessellateexplode("geom", "1km")
    )
    found = sorted((chip.cellid, chip.core) for chip in chips.collect())
    assert found == [("SV0000", False), ("SV0100", True), ("SV0200", True)]
    quarters = spark.range(4).select(gbx.quadbin_fromtile(1, 0, 0).alias("cell"))
    assert quarters.agg(gbx.quadbin_cellunion_agg("cell")).first()[0].bounds[0::2] == (-180, 0)


def test_too_many_arguments():
    with pytest.raises(TypeError, match="gbx_bng_joincell does not take 4 arguments"):
        gbx.bng_joincell(1, 2, 3, 4)


def test_register_again_changes_nothing(spark):
    assert sedona_gbx.register(spark) is spark
    assert spark.sql("SELECT gbx_bng_aslong('TQ3879')").first()[0] == 1050138790
