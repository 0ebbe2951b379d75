"""Draws a table or an archive in a notebook.

Tables are tiled in SQL and collected as one value, so this works on a cluster without shared
storage, and through Spark Connect.
"""

import json
import math
from os import PathLike
from pathlib import Path
from typing import Literal

from pyspark.sql import Column, DataFrame
from pyspark.sql import functions as sql

from sedona_gbx import functions as gbx
from sedona_gbx._jvm import GbxError
from sedona_gbx._page import Map

Grid = Literal["bng", "irish", "quadbin", "h3"]

_MOST_BYTES = 32 << 20
_MOST_ZOOM = 22
# Four zooms above the one that fits the data in a tile, coordinates are 1/65,536 of its extent.
_ZOOMS_IN, _ZOOMS_OUT = 4, 1


def show(
    data: DataFrame | str | PathLike[str] | bytes,
    column: str | None = None,
    *,
    grid: Grid | None = None,
    colour: str | None = None,
    name: str = "features",
    attribution: str = "",
    height: int = 520,
    max_rows: int = 100_000,
) -> Map:
    """Returns a map, which a notebook draws when it is the last value of a cell.

    :param data: A table of geometries or cells, or a PMTiles archive: a local file or its bytes.
    :param column: The table's geometries or cell ids. By default the first GEOMETRY column or,
        with `grid`, `cellid`. Geometries are reprojected from their SRID; 0 is lon/lat.
    :param grid: The grid that the ids belong to.
    :param colour: The attribute to colour by at first. The map has a menu of the others.
    :param name: The name of a table's layer.
    :param attribution: The credit for a table's data.
    :param height: The map's height in pixels.
    :param max_rows: A larger table is refused, since all of it goes in the notebook.
    """
    if isinstance(data, str | PathLike):
        _check_size(Path(data).stat().st_size)
        archive = Path(data).read_bytes()
    elif isinstance(data, bytes | bytearray):
        archive = bytes(data)
    else:
        features = _features(data, column, grid)
        if colour is not None and colour not in _attributes(data):
            raise GbxError(f"There is no {colour!r} to colour by, only {_attributes(data)}.")
        archive = _tile(features, name, attribution, max_rows)
    _check_size(len(archive))
    if not archive.startswith(b"PMTiles"):
        raise GbxError("This is not a PMTiles archive. Read other files into a DataFrame first.")
    return Map(archive, colour, height)


def _check_size(size: int) -> None:
    if size > _MOST_BYTES:
        raise GbxError(
            f"The map has {size:,} bytes, and a notebook takes at most {_MOST_BYTES:,}: open its"
            " archive with gbx view."
        )


def _named(column: str) -> Column:
    return sql.col("`" + column.replace("`", "``") + "`")


def _outline(cell: Column, grid: Grid) -> Column:
    if grid == "h3":
        return sql.call_function("ST_H3ToGeom", sql.array(cell))[0]
    outlines = {"bng": gbx.bng_asgeom, "irish": gbx.irish_asgeom, "quadbin": gbx.quadbin_asgeom}
    if grid not in outlines:
        raise GbxError(f"{grid!r} is not one of bng, irish, quadbin and h3.")
    return outlines[grid](cell)


def _columns_of(table: DataFrame, *types: str) -> list[str]:
    """Takes Sedona's types by name, since importing them here would delay every start."""
    return [field.name for field in table.schema if type(field.dataType).__name__ in types]


def _attributes(table: DataFrame) -> list[str]:
    spatial = _columns_of(table, "GeometryType", "RasterType")
    return [name for name in table.columns if name not in spatial]


def _features(table: DataFrame, column: str | None, grid: Grid | None) -> DataFrame:
    """Returns `shape` in degrees, and the struct `attributes`."""
    geometries = _columns_of(table, "GeometryType")
    if grid is not None:
        shape = _outline(_named(column or "cellid"), grid)
    elif column in geometries or (column is None and geometries):
        shape = _named(column or geometries[0])
    else:
        raise GbxError(
            f"{column or 'No column'} {'is not' if column else 'is'} a GEOMETRY. For cell ids, name"
            " their grid, as in grid='h3'; for rasters, show the archive that RasterTiler writes."
        )
    names = _attributes(table)
    attributes = sql.struct(*map(_named, names)) if names else sql.lit(None)
    return table.select(shape.alias("shape"), attributes.alias("attributes")).selectExpr(
        "if(ST_SRID(shape) IN (0, 4326), shape, ST_Transform(shape, 'EPSG:4326')) AS shape",
        "attributes",
    )


def _tile(features: DataFrame, name: str, attribution: str, max_rows: int) -> bytes:
    features = features.where("NOT ST_IsEmpty(shape)").limit(max_rows + 1).cache()
    try:
        rows, west, south, east, north = features.selectExpr(
            "count(*)",
            "min(ST_XMin(shape))",
            "min(ST_YMin(shape))",
            "max(ST_XMax(shape))",
            "max(ST_YMax(shape))",
        ).collect()[0]
        if rows > max_rows:
            raise GbxError(
                f"The table has more than {max_rows:,} rows: raise max_rows, or show the archive"
                " that Tiler writes, which is thinned."
            )
        if rows and (max(-west, east) > 360 or max(-south, north) > 90):
            raise GbxError("The coordinates are not degrees: name their system with ST_SetSRID.")
        archive = None
        if rows:
            fit = _fitting_zoom(west, south, east, north)
            zooms = max(0, fit - _ZOOMS_OUT), fit + _ZOOMS_IN
            metadata = {"name": name, "attribution": attribution}
            tiles = features.select(gbx.st_asmvt_pyramid("shape", "attributes", *zooms, name))
            packed = gbx.pmtiles_agg("mvt_bytes", "z", "x", "y", json.dumps(metadata))
            archive = tiles.select(packed).collect()[0][0]
    finally:
        features.unpersist()
    if archive is None:
        raise GbxError("The table has nothing to draw.")
    return bytes(archive)


def _fitting_zoom(west: float, south: float, east: float, north: float) -> int:
    """Returns the highest zoom at which a box is no larger than a tile."""
    stretch = 1 / math.cos(math.radians(min(85, abs(south + north) / 2)))
    side = max(east - west, (north - south) * stretch) / 360
    highest = _MOST_ZOOM - _ZOOMS_IN
    return max(0, min(highest, int(-math.log2(side)))) if side > 0 else 12
