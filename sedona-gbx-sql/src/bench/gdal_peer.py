"""Times GDAL in memory, on one thread. Runs under the Python that has Debian's python3-gdal.

Takes a regular expression for the cases, a colour table and files of two bands. For each file and
case it prints: file, case, tool, seconds and a digest of the result.
"""

# ruff: noqa: ANN401
import itertools
import sys
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

import numpy as np
from case_timer import time_cases
from osgeo import gdal, ogr, osr

WORLD = 2 * np.pi * 6378137


def in_memory(like: Any, values: Any, nodata: float | None) -> Any:
    kinds = {"uint8": gdal.GDT_Byte, "int16": gdal.GDT_Int16, "float32": gdal.GDT_Float32}
    kind = kinds.get(values.dtype.name, gdal.GDT_Float64)
    data = gdal.GetDriverByName("MEM").Create("", like.RasterXSize, like.RasterYSize, 1, kind)
    data.SetGeoTransform(like.GetGeoTransform())
    data.SetProjection(like.GetProjection())
    if values.size:
        data.GetRasterBand(1).WriteArray(values)
    if nodata is not None:
        data.GetRasterBand(1).SetNoDataValue(nodata)
    return data


def digest(result: Any) -> float:
    if callable(result):
        return float(result())
    elif isinstance(result, int | float):
        return result
    band = result.GetRasterBand(1)
    values = band.ReadAsArray()
    return float(values[values != band.GetNoDataValue()].sum(dtype="f8"))


def on_map(data: Any, across: float, down: float, zoom: int) -> tuple[int, int]:
    """Returns the map tile, counted from the origin, under shares of a raster's sides."""
    west, pixel, _, north, _, _ = data.GetGeoTransform()
    side = pixel * data.RasterXSize
    mercator = osr.SpatialReference()
    mercator.ImportFromEPSG(3857)
    to_map = osr.CoordinateTransformation(data.GetSpatialRef(), mercator)
    x, y, _ = to_map.TransformPoint(west + across * side, north - down * side)
    return int(x * 2**zoom // WORLD), int(y * 2**zoom // WORLD)


def tiles_over(data: Any, zoom: int) -> list[tuple[int, int, int]]:
    xs, ys = zip(*(on_map(data, i, j, zoom) for i in (0, 1) for j in (0, 1)), strict=True)
    return [(zoom, x, y) for x in range(min(xs), max(xs) + 1) for y in range(min(ys), max(ys) + 1)]


def map_tiles(data: Any, tiles: list[tuple[int, int, int]]) -> Callable[[], float]:
    stretch = [[0, 1300, 0, 255]] * 3 + [[0, 1, 0, 255]]
    grey = {"bandList": [1, 1, 1, 2], "scaleParams": stretch, "outputType": gdal.GDT_Byte}
    sheet = {"dstSRS": "EPSG:3857", "width": 256, "height": 256, "dstAlpha": True, "format": "MEM"}
    for number, (zoom, x, y) in enumerate(tiles):
        bounds = [WORLD / 2**zoom * edge for edge in (x, y, x + 1, y + 1)]
        picture = gdal.Warp("", data, resampleAlg="bilinear", outputBounds=bounds, **sheet)
        gdal.Translate(f"/vsimem/{number}.png", picture, creationOptions=["ZLEVEL=1"], **grey)

    def brightness() -> float:
        images = (gdal.Open(f"/vsimem/{n}.png").ReadAsArray() for n in range(len(tiles)))
        return float(sum(red[alpha > 0].sum() for red, _, _, alpha in images))

    return brightness


def memory_layer(shapes: Iterable[Any]) -> Any:
    """Returns a data set of geometries, each with its position among them as its value."""
    data = gdal.GetDriverByName("Memory").Create("", 0, 0, 0, gdal.GDT_Unknown)
    made = data.CreateLayer("shapes")
    made.CreateField(ogr.FieldDefn("value", ogr.OFTReal))
    for number, shape in enumerate(shapes):
        feature = ogr.Feature(made.GetLayerDefn())
        feature.SetGeometry(shape)
        feature.SetField(0, number)
        made.CreateFeature(feature)
    return data


def cases(path: str, colours: str) -> dict[str, Callable[[], Any]]:
    pair = gdal.Open(path)
    values, second = pair.ReadAsArray()
    nodata = pair.GetRasterBand(1).GetNoDataValue()
    dem, other = in_memory(pair, values, nodata), in_memory(pair, second, nodata)
    band, side = dem.GetRasterBand(1), dem.RasterXSize
    step = 10 if values.dtype == "uint8" else 50
    kinds = np.where(values == nodata, -9999, values // (2 * step)).astype("int16")
    classes = in_memory(pair, kinds, -9999)
    holed = np.where((second == nodata) | (np.floor(second) % 16 == 0), nodata, values)
    west, pixel, _, north, _, _ = dem.GetGeoTransform()
    x, y = west + pixel * side / 2 + 25, north - pixel * side / 2 - 25
    disc = ogr.CreateGeometryFromWkt(f"POINT ({x} {y})").Buffer(0.4 * pixel * side, 16)
    cutline = f"/vsimem/disc{side}.csv"
    gdal.FileFromMemBuffer(cutline, f'id,WKT\n1,"{disc.ExportToWkt()}"\n')
    packing = ["COMPRESS=DEFLATE", "ZLEVEL=1", f"PREDICTOR={1 if values.dtype == 'float32' else 2}"]
    gdal.Translate("/vsimem/file.tif", dem, creationOptions=[*packing, "TILED=YES"])
    gaps = in_memory(pair, holed.astype(values.dtype), nodata)

    def fill() -> Any:
        copy = gdal.GetDriverByName("MEM").CreateCopy("", gaps)
        gdal.FillNodata(copy.GetRasterBand(1), None, 10, 0, ["TEMP_FILE_DRIVER=MEM"])
        return copy

    def proximity() -> Any:
        out = in_memory(pair, np.empty(0, "float32"), None)
        gdal.ComputeProximity(classes.GetRasterBand(1), out.GetRasterBand(1), ["VALUES=4"])
        return out

    def contour() -> Any:
        source = memory_layer([])
        gdal.ContourGenerate(band, step, 0.25, [], 1, nodata, source.GetLayer(0), -1, 0)
        return lambda: sum(line.GetGeometryRef().Length() for line in source.GetLayer(0))

    def polygonize() -> Any:
        source = memory_layer([])
        kind = classes.GetRasterBand(1)
        gdal.Polygonize(kind, kind.GetMaskBand(), source.GetLayer(0), 0)
        return source.GetLayer(0).GetFeatureCount()

    def viewshed() -> Any:
        seen = gdal.ViewshedGenerate(band, "MEM", "", [], *view)
        # GDAL takes NoData for a height, and so can see it.
        return lambda: seen.ReadAsArray()[values != nodata].sum(dtype="f8")

    def overviews() -> Any:
        file = gdal.Translate("/vsimem/levels.tif", dem, creationOptions=[*packing, "TILED=YES"])
        file.BuildOverviews("AVERAGE", [2, 4])
        file.FlushCache()
        return file

    def site(at: int) -> Any:
        east, south = 50 * (at % side) + 7, 50 * (at // side) + 9
        return ogr.CreateGeometryFromWkt(f"POINT Z ({west + east} {north - south} {at % 1000})")

    sites = memory_layer(map(site, range(0, side * side if side <= 1024 else 0, 97)))
    plots = memory_layer(site(at).Buffer(500, 4) for at in range(0, side * side, 970))
    zoom = 21 - side.bit_length()  # A tile of about half the raster's width.
    gdal.SetConfigOption("ZLEVEL_OVERVIEW", "1")
    # The radius is the least that holds 12 points everywhere but in the corners.
    nearest = "invdistnn:power=2:max_points=12:radius=1500"
    gdal.SetConfigOption("GDAL_NUM_THREADS", "1")
    calls = itertools.count()
    warp = partial(gdal.Warp, "", format="MEM")
    terrain = partial(gdal.DEMProcessing, "", dem, format="MEM")
    bounds = west, north - pixel * side, west + pixel * side, north
    canvas = {"outputBounds": bounds, "width": side, "height": side, "outputType": gdal.GDT_Float64}
    view = x, y, 5000, 1.6, 255, 0, 0, -1, 0.85714, gdal.GVM_Edge, 0
    cog = ["COMPRESS=DEFLATE", "LEVEL=1", "RESAMPLING=AVERAGE"]
    cog += [] if values.dtype == "float32" else ["PREDICTOR=YES"]
    small = {"width": side * 3 // 8, "height": side * 3 // 8}
    burn = partial(gdal.Rasterize, "", format="MEM", initValues=-9999, noData=-9999, **canvas)
    # gdal_translate resamples faster than gdalwarp, so it is the peer where it has the method.
    methods = "near", "bilinear", "cubic", "cubicspline", "lanczos", "average", "mode"
    return {
        "avg": lambda: band.ComputeStatistics(False)[2],
        "max": lambda: band.ComputeRasterMinMax(False)[1],
        # GDAL remembers a histogram by its range, so each call asks for a slightly different one.
        "histogram": lambda: band.GetHistogram(-0.5, 1599.5 + next(calls) / 1000, 16, 0, 0)[0],
        "merge": lambda: gdal.Translate("", gdal.BuildVRT("", [other, dem]), format="MEM"),
        **{
            name.lower(): partial(terrain, name)
            for name in ("slope", "aspect", "hillshade", "TPI", "roughness")
        },
        "tri": partial(terrain, "TRI", alg="Riley"),
        "color_relief": partial(terrain, "color-relief", colorFilename=colours, addAlpha=True),
        "viewshed": viewshed,
        "proximity": proximity,
        "fillnodata": fill,
        "contour": contour,
        "polygonize": polygonize,
        "clip": partial(warp, dem, cutlineDSName=cutline, cropToCutline=True),
        "rasterize": partial(burn, cutline, burnValues=1),
        "rasterize_agg": partial(burn, plots, attribute="value"),
        "transform": partial(warp, dem, dstSRS="EPSG:3857"),
        "to_webmercator": partial(warp, dem, dstSRS="EPSG:3857", resampleAlg="bilinear"),
        **{
            f"resample {m}": partial(gdal.Translate, "", dem, format="MEM", resampleAlg=m, **small)
            for m in methods
        },
        **{
            f"resample {m}": partial(warp, dem, resampleAlg=m, **small)
            for m in ("max", "min", "med", "q1", "q3")
        },
        "buildoverviews": overviews,
        "cog_convert": partial(
            gdal.Translate, "/vsimem/cog.tif", dem, format="COG", creationOptions=cog
        ),
        "tilexyz": partial(map_tiles, dem, [(zoom, *on_map(dem, 0.5, 0.5, zoom))]),
        "xyzpyramid": partial(map_tiles, dem, tiles_over(dem, 9) + tiles_over(dem, 10)),
        **(
            {
                "gridfrompoints_agg": partial(
                    gdal.Grid, "", sites, format="MEM", algorithm=nearest, **canvas
                )
            }
            if side <= 1024
            else {}
        ),
        "fromcontent": partial(gdal.Translate, "", "/vsimem/file.tif", format="MEM"),
    }


if __name__ == "__main__":
    gdal.UseExceptions()
    for file in sys.argv[3:]:
        time_cases(file, "GDAL", sys.argv[1], cases(file, sys.argv[2]), digest)
