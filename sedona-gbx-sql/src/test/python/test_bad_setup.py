"""Each bad set-up gives one sentence that names the fix, by every way in."""

import json
from pathlib import Path

import pytest
import sedona_gbx
from programs import DEM, LINE, jars, options, run

SCALA = {"3.5": "2.12", "4.0": "2.13"}[LINE]


def attempts(jar_files, folder):
    script = Path(__file__).with_name("bad_setup_attempts.py")
    run("spark-submit", "--master", "local[1]", *options(jar_files, {}), script, DEM, cwd=folder)
    return json.loads((folder / "outcomes.json").read_text())


def other_plugin():
    (other,) = set(sedona_gbx.jar().parent.glob("*.jar")) - {sedona_gbx.jar()}
    return other


@pytest.mark.parametrize("fault", ["wrong line", "no Sedona"])
def test_nothing_of_ours_runs(fault, tmp_path):
    *platform, plugin = jars()
    jar_files, fix = {
        "wrong line": ([*platform, other_plugin()], f"use {plugin.name} instead."),
        "no Sedona": ([plugin], f"add org.apache.sedona:sedona-spark-shaded-{LINE}_{SCALA}:1.8.0"),
    }[fault]
    outcomes = attempts(jar_files, tmp_path)
    assert outcomes.pop("Spark's own reader") == "ran"
    for way in ["register", "extensions", "Tiler", "RasterToGrid", "RasterTiler", "gtiff_gbx"]:
        assert fix in outcomes[way], way
    assert fix in outcomes["pmtiles"] and fix in outcomes["geoparquet_gbx"]
    assert "\n" not in outcomes["register"] and ". " not in outcomes["register"]

    *others, main = jar_files
    command = ["spark-submit", *(options(others, {}) if others else []), main, "demo"]
    complaint = run(*command, status=1, cwd=tmp_path).stderr
    assert f"gbx: {outcomes['register']}\n" in complaint and "\tat " not in complaint


def test_without_geotools_only_rasters_and_reprojection_are_refused(tmp_path):
    sedona, _, plugin = jars()
    outcomes = attempts([sedona, plugin], tmp_path)
    refused = {
        way: text.partition(" needs GeoTools: add org.datasyslab:geotools-wrapper:1.8.0-33.1")[0]
        for way, text in outcomes.items()
        if text != "ran"
    }
    assert refused == {
        "raster function": "gbx_rst_fromfile",
        "Sedona's raster": "RS_MakeEmptyRaster",
        "Sedona's raster, by extension": "RS_MakeEmptyRaster",
        "RasterToGrid": "RasterToGrid",
        "RasterTiler": "RasterTiler",
        "gtiff_gbx": "gtiff_gbx",
        "terrain": "Tin.rasterTiles",
        "reprojection": "Reprojection",
    }
