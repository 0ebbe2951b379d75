"""Times GDAL in memory, on one thread. Runs under the Python that has Debian's python3-gdal.

Takes a regular expression for the cases, a colour table and files of two bands. For each file and
case it prints: file, case, tool, seconds and a digest of the result.
"""

# ruff: noqa: ANN401
import itertools
import sys
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from case_timer import time_cases
from osgeo import gdal, ogr, osr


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


def layer() -> tuple[Any, Any]:
    source = ogr.GetDriverByName("Memory").CreateDataSource("")
    made = source.CreateLayer("out")
    made.CreateField(ogr.FieldDefn("value", ogr.OFTReal))
    return source, made


def digest(result: Any) -> float:
    if callable(result):
        return float(result())
    elif isinstance(result, int | float):
        return result
    band = result.GetRasterBand(1)
    values = band.ReadAsArray()
    return float(values[values != band.GetNoDataValue()].sum(dtype="f8"))


def tile_under(data: Any) -> tuple[float, float, float, float]:
    """Returns the bounds of the map tile under the middle, of about half the raster's width."""
    west, pixel, _, north, _, _ = data.GetGeoTransform()
    half = pixel * data.RasterXSize / 2
    mercator = osr.SpatialReference()
    mercator.ImportFromEPSG(3857)
    to_map = osr.CoordinateTransformation(data.GetSpatialRef(), mercator)
    x, y, _ = to_map.TransformPoint(west + half, north - half)
    size = 2 * np.pi * 6378137 * data.RasterXSize / 2**20
    return x // size * size, y // size * size, (x // size + 1) * size, (y // size + 1) * size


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
        source, lines = layer()
        gdal.ContourGenerate(band, step, 0.25, [], 1, nodata, lines, -1, 0)
        return lambda: sum(line.GetGeometryRef().Length() for line in source.GetLayer(0))

    def polygonize() -> Any:
        source, polygons = layer()
        kind = classes.GetRasterBand(1)
        gdal.Polygonize(kind, kind.GetMaskBand(), polygons, 0)
        return source.GetLayer(0).GetFeatureCount()

    def viewshed() -> Any:
        seen = gdal.ViewshedGenerate(band, "MEM", "", [], *view)
        # GDAL takes NoData for a height, and so can see it.
        return lambda: seen.ReadAsArray()[values != nodata].sum(dtype="f8")

    def map_tile() -> Any:
        picture = warp(dem, dstSRS="EPSG:3857", resampleAlg="bilinear", dstAlpha=True, **sheet)
        stretch = [[0, 1300, 0, 255]] * 3 + [[0, 1, 0, 255]]
        grey = {"bandList": [1, 1, 1, 2], "scaleParams": stretch, "outputType": gdal.GDT_Byte}
        gdal.Translate("/vsimem/tile.png", picture, creationOptions=["ZLEVEL=2"], **grey)

        def brightness() -> float:
            red, _, _, alpha = gdal.Open("/vsimem/tile.png").ReadAsArray()
            return float(red[alpha > 0].sum())

        return brightness

    sheet = {"outputBounds": tile_under(pair), "width": 256, "height": 256}
    at = np.arange(0, side * side if side <= 1024 else 0, 97)
    spots = zip(west + 50 * (at % side) + 7, north - 50 * (at // side) - 9, at % 1000, strict=True)
    sites = gdal.GetDriverByName("Memory").Create("", 0, 0, 0, gdal.GDT_Unknown)
    site_layer = sites.CreateLayer("sites")
    for spot in spots:
        feature = ogr.Feature(site_layer.GetLayerDefn())
        feature.SetGeometry(ogr.CreateGeometryFromWkt("POINT Z ({} {} {})".format(*spot)))
        site_layer.CreateFeature(feature)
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
    # gdal_translate resamples faster than gdalwarp, so it is the peer.
    methods = "near", "bilinear", "cubic", "average", "mode"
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
        "rasterize": partial(
            gdal.Rasterize,
            "",
            cutline,
            format="MEM",
            burnValues=1,
            initValues=-9999,
            noData=-9999,
            **canvas,
        ),
        "transform": partial(warp, dem, dstSRS="EPSG:3857"),
        "to_webmercator": partial(warp, dem, dstSRS="EPSG:3857", resampleAlg="bilinear"),
        **{
            f"resample {m}": partial(gdal.Translate, "", dem, format="MEM", resampleAlg=m, **small)
            for m in methods
        },
        "cog_convert": partial(
            gdal.Translate, "/vsimem/cog.tif", dem, format="COG", creationOptions=cog
        ),
        "tilexyz": map_tile,
        **(
            {
                "gridfrompoints": partial(
                    gdal.Grid, "", sites, format="MEM", algorithm=nearest, **canvas
                )
            }
            if at.size
            else {}
        ),
        "fromcontent": partial(gdal.Translate, "", "/vsimem/file.tif", format="MEM"),
    }


if __name__ == "__main__":
    gdal.UseExceptions()
    for file in sys.argv[3:]:
        time_cases(file, "GDAL", sys.argv[1], cases(file, sys.argv[2]), digest)
