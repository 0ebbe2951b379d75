"""The per-pixel functions in SQL, beside NumPy in a Python UDF on Sedona's rasters.

The UDF returns its array's bare bytes, which is less than making a raster of them.
"""

# ruff: noqa: ANN401
import os
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import numpy_peer
import sedona_gbx
from raster_analysis import TYPES, write_inputs

import harness
from harness import Options, Table, agree, best

# Our call, and the columns that NumPy needs. `abc` has the bands a, b and a third.
CASES = {
    **{name: (f"{name}(a)", "a") for name in ("avg", "min", "max", "pixelcount")},
    "updatetype": ("updatetype(a, 'Int32')", "a"),
    "ndvi": ("ndvi(ab, 2, 1)", "ab"),
    "savi": ("savi(ab, 2, 1)", "ab"),
    "evi": ("evi(abc, 2, 1, 3, 200.25, 6, 7.5, 2.5)", "abc"),
    "index msavi": ("index(ab, 'msavi', map('nir', 1, 'red', 2))", "ab"),
    "mapalgebra": (
        "mapalgebra(array(a, b), 'where(A > B, sqrt(A * A + B * B), 2 * A + 1)')",
        "a, b",
    ),
    "threshold": ("threshold(a, '>', 100)", "a"),
    "mask": ("mask(a, classes)", "a, classes"),
    "merge": ("merge(array(b, a))", "a, b"),
    "combineavg": ("combineavg(array(a, b, a))", "a, b"),
    "combinecount": ("combinecount(array(a, b, a))", "a, b"),
}
PIXELS = 8 << 20


def in_numpy(case: str, finish: Callable[[Any], Any], *rasters: Any) -> Any:
    np.seterr(all="ignore")
    a, b, third = ([band for raster in rasters for band in raster.as_numpy()] * 3)[:3]
    nodata = a.dtype.type(rasters[0].bands_meta[0].nodata)
    cases = numpy_peer.algebra(a, b, third, nodata, b, 50) | numpy_peer.combining(a, b, nodata)
    return finish(cases[case]())


def bare_bytes(result: Any) -> bytes:
    return bytes(np.asarray(result[0] if isinstance(result, tuple) else result).data)


def cache_tiles(spark: Any, path: object, copies: int) -> None:
    spark.catalog.clearCache()
    spark.sql(f"""
        SELECT *, gbx_rst_updatetype(
          gbx_rst_frombands(array(ab, classes)), gbx_rst_type(a)[0]) AS abc
        FROM (SELECT *, gbx_rst_updatetype(
            gbx_rst_mapalgebra(array(a), 'floor(A / 100)'), 'Int16') AS classes
          FROM (SELECT ab, gbx_rst_band(ab, 1) AS a, gbx_rst_band(ab, 2) AS b
            FROM (SELECT gbx_rst_fromfile('{path}') AS ab FROM range(0, {copies}, 1, 2))))
    """).cache().createOrReplaceTempView("tiles")


def seconds(spark: Any, call: str, runs: int) -> float:
    """Leaves out planning, and reads no result."""
    plans = [spark.sql(f"SELECT {call} FROM tiles")._jdf.queryExecution() for _ in range(runs)]
    rows = [plan.toRdd() for plan in plans]
    return best(lambda: rows.pop().count(), runs)


def lead(spark: Any, case: str) -> float:
    call, columns = CASES[case]
    ours = f"gbx_rst_{call}"
    for name, finish, kind in (
        ("work", bare_bytes, "binary"),
        ("digest", numpy_peer.digest, "double"),
    ):
        spark.udf.register(name, partial(in_numpy, case, finish), kind)
    gives_numbers = case in ("avg", "min", "max", "pixelcount")
    total = (
        f"{ours}[0]" if gives_numbers else f"gbx_rst_avg({ours})[0] * gbx_rst_pixelcount({ours})[0]"
    )
    mine, theirs = spark.sql(
        f"SELECT {total}, digest({columns}) FROM (TABLE tiles LIMIT 1)"
    ).first()
    # The ratios add up to about 0 on mirrored bands, so there is an absolute tolerance too.
    agree(abs(mine - theirs) <= 0.003 * abs(theirs) + 1, f"{case}: {mine} and {theirs}")
    return seconds(spark, f"work({columns})", 2) / seconds(spark, ours, 4)


def suite(options: Options) -> None:
    os.environ["PYSPARK_PYTHON"] = "python"
    spark = sedona_gbx.session(
        {
            "spark.ui.enabled": "false",
            "spark.ui.showConsoleProgress": "false",
            "spark.log.level": "ERROR",
            "spark.sql.inMemoryColumnarStorage.compressed": "false",
        }
    )
    sides = [256] if options.quick else [256, 1024]
    leads: dict[str, list[float]] = {case: [] for case in CASES if options.wants(case)}
    for path in write_inputs(options, sides):
        cache_tiles(spark, path, PIXELS // int(path.stem.split()[0]) ** 2)
        for case, found in leads.items():
            found.append(lead(spark, case))
    title = "In SQL: times as fast as NumPy in a UDF, for Byte / Int16 / Float32"
    table = Table(title, "Function", *(f"{side}²" for side in sides))
    for case, found in leads.items():
        by_side = (found[at : at + len(TYPES)] for at in range(0, len(found), len(TYPES)))
        table.row(case, *(" / ".join(f"{ratio:.1f}" for ratio in three) for three in by_side))


if __name__ == "__main__":
    harness.main(suite)
