"""The raster jobs in NumPy, SciPy, rasterio and exactextract, NoData included.

Each uses the narrowest arithmetic that is right. It takes and prints what gdal_peer.py does.
"""

# ruff: noqa: ANN401
import sys
from collections.abc import Callable
from functools import partial
from typing import Any

import h3
import numpy as np
import rasterio
import shapely
from case_timer import time_cases
from exactextract import exact_extract
from exactextract.raster import NumPyRasterSource
from rasterio import features, warp, windows
from scipy import ndimage

Cases = dict[str, Callable[[], Any]]


def digest(result: Any) -> float:
    """Adds up a number, a pair of values and their NoData, or a list of those."""
    if isinstance(result, list):
        return sum(map(digest, result))
    if isinstance(result, tuple):
        values, nodata = result
        return float(np.nansum(values[values != nodata], dtype="f8"))
    return float(result)


def algebra(a: Any, b: Any, third: Any, nodata: Any, classes: Any, step: int) -> Cases:
    def formula(compute: Callable[..., Any], *more: Any) -> Any:
        out = compute(*(band.astype("f4", copy=False) for band in (a, b, *more)))
        missing = (a == nodata) | (b == nodata) | ~np.isfinite(out)
        for band in more:
            missing |= band == nodata
        out[missing] = -9999
        return out, -9999

    return {
        "avg": lambda: a[a != nodata].mean(dtype="f8"),
        "max": lambda: a[a != nodata].max(),
        "min": lambda: a[a != nodata].min(),
        "pixelcount": lambda: np.count_nonzero(a != nodata),
        "median": lambda: np.median(a[a != nodata]),
        "histogram": lambda: np.histogram(a[a != nodata], 16, (-0.5, 1599.5))[0][0],
        "updatetype": lambda: ((np.rint(a) if a.dtype == "float32" else a).astype("i4"), nodata),
        "ndvi": partial(formula, lambda x, y: (x - y) / (x + y)),
        "savi": partial(formula, lambda x, y: 1.5 * (x - y) / (x + y + 0.5)),
        "evi": partial(
            formula, lambda x, y, z: 2.5 * (x - y) / (x + 6 * y - 7.5 * z + 200.25), third
        ),
        "index msavi": partial(
            formula, lambda x, y: ((t := 2 * x + 1) - np.sqrt(t * t - 8 * (x - y))) / 2
        ),
        "mapalgebra": partial(
            formula, lambda x, y: np.where(x > y, np.sqrt(x * x + y * y), 2 * x + 1)
        ),
        "threshold": lambda: (np.where(a == nodata, np.uint8(255), a > 2 * step), 255),
        "mask": lambda: (np.where((classes == 0) | (classes == -9999), nodata, a), nodata),
    }


def combining(a: Any, b: Any, nodata: Any) -> Cases:
    three = [a, b, a]

    def sums(bands: list[Any], kind: str) -> tuple[Any, Any]:
        total, count = np.zeros(a.shape, kind), np.zeros(a.shape, "u1")
        for values in bands:
            valid = values != nodata
            total += values * valid
            count += valid
        return total, count

    def mean(bands: list[Any]) -> Any:
        total, count = sums(bands, "f4")
        total /= count
        means = total if a.dtype == "float32" else np.rint(total)
        return np.where(count > 0, means, nodata).astype(a.dtype, copy=False), nodata

    def in_doubles(bands: list[Any], finish: Callable[[Any, Any], Any]) -> Any:
        total, count = sums(bands, "f8")
        return np.where(count > 0, finish(total, count), -9999), -9999

    def stddev(bands: list[Any]) -> Any:
        def finish(total: Any, count: Any) -> Any:
            means = total / count
            return np.sqrt(sum(((x - means) * (x != nodata)) ** 2 for x in bands) / count)

        return in_doubles(bands, finish)

    def extreme(pick: Any) -> Any:
        best = a
        for values in three[1:]:
            both = np.where(values == nodata, best, pick(best, values))
            best = np.where(best == nodata, values, both)
        return best, nodata

    def median() -> Any:
        # np.nanmedian takes ten times as long as this network.
        x, y, z = (np.where(v == nodata, np.float32("inf"), v) for v in three)
        low, high = np.minimum(x, y), np.maximum(x, y)
        least, middle = np.minimum(low, z), np.maximum(low, np.minimum(high, z))
        some = np.where(middle == np.inf, least, (least + middle) / 2)
        found = np.where(np.maximum(high, z) == np.inf, some, middle)
        found = found if a.dtype == "float32" else np.rint(found)
        return np.where(least == np.inf, nodata, found).astype(a.dtype, copy=False), nodata

    def counts() -> Any:
        x, y, z = ((values != nodata).view("u1") for values in three)
        return (x + y + z).astype("i4"), None

    return {
        "combineavg": partial(mean, three),
        "combinemin": partial(extreme, np.minimum),
        "combinemax": partial(extreme, np.maximum),
        "combinemedian": median,
        "combinesum": partial(in_doubles, three, lambda total, _: total),
        "combinestddev": partial(stddev, three),
        "combinecount": counts,
        "derivedband": partial(in_doubles, [a, b], np.divide),
        "merge": lambda: (np.where(a == nodata, b, a), nodata),
        "combineavg_agg": partial(mean, three * 4),
        "derivedband_agg": partial(stddev, three * 4),
    }


def mosaics(a: Any, nodata: Any) -> Cases:
    side = len(a)
    rows, columns = side // 3 + 1, side // 4
    parts = [
        (np.s_[y : y + rows, x : x + columns], a[y : y + rows, x : x + columns].copy())
        for y in range(0, side, rows)
        for x in range(0, side, columns)
    ]

    def mosaic() -> Any:
        whole = np.full(a.shape, nodata)
        for place, part in parts:
            np.copyto(whole[place], part, where=part != nodata)
        return whole, nodata

    return {"merge_agg": mosaic}


def neighbourhoods(a: Any, nodata: Any, classes: Any) -> Cases:
    kernel = np.array([[1.0, 2, 1], [2, 4, 2], [1, 2, 1]])

    def mean_filter() -> Any:
        valid = a != nodata
        total = ndimage.uniform_filter((a * valid).astype("f4"), 5, mode="constant")
        total /= ndimage.uniform_filter(valid.astype("f4"), 5, mode="constant")
        return np.where(valid, total, -9999), -9999

    def max_filter() -> Any:
        valid = a != nodata
        lowest = np.where(valid, a, 0) if a.dtype == "uint8" else a
        return np.where(valid, ndimage.maximum_filter(lowest, 5, mode="nearest"), nodata), nodata

    def convolve() -> Any:
        values = np.where(a == nodata, np.float64("nan"), a)
        return ndimage.correlate(values, kernel, mode="nearest"), None

    return {
        "filter avg 5": mean_filter,
        "filter max 5": max_filter,
        "filter median 3": lambda: (np.where(a == nodata, a, ndimage.median_filter(a, 3)), nodata),
        "convolve 3": convolve,
        "proximity": lambda: (ndimage.distance_transform_edt(classes != 4), None),
    }


def cells(a: Any, nodata: Any, transform: Any, bounds: Any) -> Cases:
    """The peers are given the H3 cells' outlines, already found and reprojected."""
    frame = shapely.box(*bounds)
    around = warp.transform_geom("EPSG:27700", "EPSG:4326", frame.buffer(6000))
    outlines = {}
    for cell in h3.geo_to_cells(around, 6):
        outline = warp.transform_geom("EPSG:4326", "EPSG:27700", h3.cells_to_geo([cell]))
        if frame.intersects(shapely.geometry.shape(outline)):
            outlines[h3.str_to_int(cell)] = outline
    zones = [{"type": "Feature", "geometry": g, "properties": {}} for g in outlines.values()]
    values = [(outline, cell % 101) for cell, outline in outlines.items()]

    def chips(all_touched: bool) -> Any:
        found = []
        for outline in outlines.values():
            left, top, right, bottom = features.bounds(outline, transform=~transform)
            rows = max(0, int(min(top, bottom))), min(len(a), int(max(top, bottom)) + 1)
            window = windows.Window.from_slices(
                rows, (max(0, int(left)), min(len(a), int(right) + 1))
            )
            part = a[window.toslices()]
            place = windows.transform(window, transform)
            outside = features.geometry_mask([outline], part.shape, place, all_touched)
            found.append((np.where(outside, nodata, part), nodata))
        return found

    def weighted() -> Any:
        source = NumPyRasterSource(a, *bounds, nodata=nodata.item())
        wanted = ["count", "sum", "min", "max", "mean", "variance"]
        return sum(zone["properties"]["sum"] for zone in exact_extract(source, zones, wanted))

    return {
        "h3_tessellate centroid": partial(chips, False),
        "h3_tessellate covering": partial(chips, True),
        "h3_rastertogrid covering": weighted,
        "h3_rasterize_agg": lambda: (
            features.rasterize(values, a.shape, -9999, transform=transform, dtype="float64"),
            -9999,
        ),
    }


def cases(path: str) -> Cases:
    np.seterr(all="ignore")
    with rasterio.open(path) as file:
        a, b = file.read()
        nodata = a.dtype.type(file.nodata)
        step = 10 if a.dtype == "uint8" else 50
        classes = np.where(a == nodata, -9999, (a // (2 * step)).astype("int16"))
        third = np.where(a == nodata, nodata, classes).astype(a.dtype)
        return {
            **algebra(a, b, third, nodata, classes, step),
            **combining(a, b, nodata),
            **mosaics(a, nodata),
            **neighbourhoods(a, nodata, classes),
            **cells(a, nodata, file.transform, file.bounds),
        }


if __name__ == "__main__":
    for name in sys.argv[3:]:
        time_cases(name, "Python", sys.argv[1], cases(name), digest)
