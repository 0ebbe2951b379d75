"""The raster functions beside GDAL, NumPy/SciPy and Sedona. Needs Debian's python3-gdal."""

# ruff: noqa: ANN401
import contextlib
import io
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import rasterio
import rasters
from case_timer import time_cases
from scipy import ndimage

import harness
from harness import Options, Table, agree

TYPES = {"uint8": 255, "int16": -32768, "float32": -9999}
COLOURS = harness.ROOT / "notebooks/data/terrain_colours.txt"

# How far a digest may differ, where the peer treats rims, ties or gaps in its own way.
LOOSE = {"filter median 3", "contour", "proximity", "viewshed", "resample mode", "color_relief"}
LOOSE |= {"tilexyz"}


def write_inputs(options: Options, sides: list[int]) -> list[Path]:
    """Band 1 is the middle of the Highlands, or generated terrain; band 2 is its mirror image."""
    if options.data:
        with rasterio.open(options.data / "dem_highlands_27700.tif") as file:
            whole = file.read(1, masked=True)
    else:
        whole = np.ma.masked_less(rasters.terrain(4096), 200)
    paths = []
    for side in sides:
        start = (4096 - side) // 2
        heights = whole[start : start + side, start : start + side]
        for name, nodata in TYPES.items():
            scaled = {"uint8": (heights // 6).clip(0, 254), "float32": heights * 1.01}
            values = scaled.get(name, heights).astype(name).filled(nodata)
            paths.append(options.scratch / f"{side} {name}.tif")
            with rasters.create(
                paths[-1], side, 27700, 50, count=2, dtype=name, nodata=nodata
            ) as f:
                f.write(np.stack([values, values[:, ::-1]]))
    return paths


def numpy_cases(path: Path) -> dict[str, Callable[[], Any]]:
    """The same jobs, NoData included, in the narrowest arithmetic that is right."""
    with rasterio.open(path) as file:
        a, b = file.read()
        nodata = a.dtype.type(file.nodata)
    step = 10 if a.dtype == "uint8" else 50
    classes = np.where(a == nodata, -9999, a // (2 * step)).astype("int16")
    kernel = np.array([[1.0, 2, 1], [2, 4, 2], [1, 2, 1]])

    def formula(compute: Callable[[Any, Any], Any]) -> Any:
        with np.errstate(all="ignore"):
            out = compute(a.astype("f4", copy=False), b.astype("f4", copy=False))
        out[(a == nodata) | (b == nodata) | ~np.isfinite(out)] = -9999
        return out, -9999

    def mean_of_three() -> Any:
        total, count = np.zeros(a.shape, "f4"), np.zeros(a.shape, "u1")
        for values in a, b, a:
            valid = values != nodata
            total += values * valid
            count += valid
        with np.errstate(all="ignore"):
            mean = total / count if a.dtype == "float32" else np.rint(total / count)
        return np.where(count > 0, mean, nodata).astype(a.dtype), nodata

    def mean_filter() -> Any:
        valid = a != nodata
        total = ndimage.uniform_filter((a * valid).astype("f4"), 5, mode="constant")
        with np.errstate(all="ignore"):
            total /= ndimage.uniform_filter(valid.astype("f4"), 5, mode="constant")
        return np.where(valid, total, -9999), -9999

    def max_filter() -> Any:
        valid = a != nodata
        lowest = np.where(valid, a, 0) if a.dtype == "uint8" else a
        return np.where(valid, ndimage.maximum_filter(lowest, 5, mode="nearest"), nodata), nodata

    def convolve() -> Any:
        return ndimage.correlate(
            np.where(a == nodata, np.float64("nan"), a), kernel, mode="nearest"
        ), None

    return {
        "avg": lambda: a[a != nodata].mean(dtype="f8"),
        "max": lambda: a[a != nodata].max(),
        "median": lambda: np.median(a[a != nodata]),
        "histogram": lambda: np.histogram(a[a != nodata], 16, (-0.5, 1599.5))[0][0],
        "updatetype": lambda: ((np.rint(a) if a.dtype == "float32" else a).astype("i4"), nodata),
        "ndvi": lambda: formula(lambda x, y: (x - y) / (x + y)),
        "mapalgebra": lambda: formula(
            lambda x, y: np.where(x > y, np.sqrt(x * x + y * y), 2 * x + 1)
        ),
        "threshold": lambda: (np.where(a == nodata, np.uint8(255), a > 2 * step), 255),
        "mask": lambda: (np.where((classes == 0) | (classes == -9999), nodata, a), nodata),
        "combineavg": mean_of_three,
        "merge": lambda: (np.where(a == nodata, b, a), nodata),
        "filter avg 5": mean_filter,
        "filter max 5": max_filter,
        "filter median 3": lambda: (np.where(a == nodata, a, ndimage.median_filter(a, 3)), nodata),
        "convolve 3": convolve,
        "proximity": lambda: (ndimage.distance_transform_edt(classes != 4), None),
    }


def digest(result: Any) -> float:
    if isinstance(result, tuple):
        values, nodata = result
        return float(np.nansum(values[values != nodata], dtype="f8"))
    return float(result)


def suite(options: Options) -> None:
    sides = [256, 1024] if options.quick else [256, 1024, 4096]
    paths = write_inputs(options, sides)
    arguments = [options.only, COLOURS, *paths]
    lines = harness.java("io.github.sedonagbx.bench.RasterAnalysis", *arguments, heap="8g").out
    lines += harness.process(
        ["/usr/bin/python3", Path(harness.__file__).with_name("gdal_peer.py"), *arguments]
    ).out
    with contextlib.redirect_stdout(io.StringIO()) as out:
        for path in paths:
            time_cases(str(path), "NumPy/SciPy", options.only, numpy_cases(path), digest)
    results: dict[str, dict[str, dict[str, tuple[float, float]]]] = defaultdict(
        lambda: defaultdict(dict)
    )
    for line in (lines + out.getvalue()).splitlines():
        file, case, tool, seconds, summary = line.split(",")
        results[case][Path(file).stem][tool] = float(seconds), float(summary)

    title = "Raster functions: times as fast as the fastest peer, for Byte / Int16 / Float32"
    table = Table(
        title,
        "Function",
        *(f"{side}²" for side in sides),
        "Ours, ms, Int16 1024²",
        "Fastest peer there",
    )
    disagreements = []
    for case, by_input in results.items():
        ratios, fastest = {}, {}
        for name, tools in by_input.items():
            seconds_ours, expected = tools.pop("ours")
            # NDVI of mirrored bands adds up to about 0, so its digest has an absolute tolerance.
            tolerance = (0.03 if case in LOOSE else 0.003) * abs(expected) + (case == "ndvi")
            wrong = [
                f"{case}, {name}, {t}: {d} and {expected}"
                for t, (_, d) in tools.items()
                if not abs(d - expected) <= tolerance
            ]
            disagreements += wrong
            fastest[name] = seconds_ours, min(tools, key=lambda tool: tools[tool][0])
            ratios[name] = (
                "differs" if wrong else f"{tools[fastest[name][1]][0] / seconds_ours:.1f}"
            )
        columns = [" / ".join(ratios.get(f"{side} {t}", "-") for t in TYPES) for side in sides]
        seconds_ours, peer = fastest["1024 int16"]
        table.row(case, *columns, 1000 * seconds_ours, peer)
    agree(not disagreements, "\n".join(disagreements))


if __name__ == "__main__":
    harness.main(suite)
