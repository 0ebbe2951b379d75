"""The job builders. Their keywords are the setters of the Java builders, in snake case.

A keyword that is left out, or None, keeps the Java builder's default.
"""

import re
from collections.abc import Mapping, Sequence
from os import PathLike
from typing import Any, Literal

from pyspark.sql import DataFrame, SparkSession

from sedona_gbx._jvm import Java, Summary, invoke, plugin_class, to_python

Location = str | PathLike[str]
"""A file, folder, glob or URL."""

Box = tuple[float, float, float, float]
"""West, south, east and north."""


def _keywords(arguments: Mapping[str, Any], *positional: str) -> dict[str, Any]:
    """Picks the keywords that were given out of a method's `locals()`."""
    others = {"self", "__class__", *positional}
    return {k: v for k, v in arguments.items() if k not in others and v is not None}


class _Builder:
    """A Java builder."""

    _SPREAD = frozenset({"breaklines", "zooms"})
    """The setters whose several parameters come as one tuple."""

    _FLAGS = frozenset({"merge"})
    """The setters without a parameter."""

    def __init__(self, spark: SparkSession, name: str, factory: str, *arguments: object) -> None:
        self._spark = spark
        invoke(spark, plugin_class(spark, "sedona.Platform"), "check", [])
        self._java = invoke(spark, plugin_class(spark, f"jobs.{name}"), factory, arguments)

    def _call(self, method: str, *arguments: object) -> Java:
        return invoke(self._spark, self._java, method, arguments)

    def _table(self, method: str, *arguments: object) -> DataFrame:
        return DataFrame(self._call(method, *arguments), self._spark)

    def _set(self, keywords: Mapping[str, Any]) -> None:
        for key, value in keywords.items():
            setter = re.sub(r"_(\w)", lambda letter: letter[1].upper(), key)
            if key not in self._FLAGS:
                self._call(setter, *(value if key in self._SPREAD else [value]))
            elif value:
                self._call(setter)


class GridJoin(_Builder):
    """Joins two tables where their geometries intersect, through the cells of a grid.

    It gives exactly the pairs of an `ST_Intersects` join, with the left table's columns first:
    `GridJoin.points(addresses, "geom").to(wards, "geom", grid="bng").inner()`.
    """

    @classmethod
    def points(cls, table: DataFrame, *columns: str) -> "GridJoin":
        """Starts from points: a geometry column, or an x and a y column."""
        if len(columns) not in (1, 2):
            raise TypeError("GridJoin.points takes a geometry column, or an x and a y column.")
        return cls(table.sparkSession, "join.GridJoin", "points", table, *columns)

    @classmethod
    def shapes(cls, table: DataFrame, column: str) -> "GridJoin":
        """Starts from polygons, lines or a mix."""
        return cls(table.sparkSession, "join.GridJoin", "shapes", table, column)

    def to(
        self,
        table: DataFrame,
        column: str,
        *,
        grid: Literal["bng", "irish", "quadbin"] | None = None,
        resolution: int | str | None = None,
    ) -> "GridJoin":
        """Sets the right table and its geometry column.

        :param grid: By default the right table's SRID decides.
        :param resolution: A size such as `1km`, an index or a zoom. It never changes the result,
            and by default is the one estimated to be fastest.
        """
        self._set(_keywords(locals(), "table", "column"))
        self._call("to", table, column)
        return self

    def inner(self) -> DataFrame:
        """Returns a row for each pair that intersects."""
        return self._table("inner")

    def left(self) -> DataFrame:
        """As `inner`, and a row with NULLs for each left row that has no pair."""
        return self._table("left")


class Tin(_Builder):
    """Triangulates any number of points with Z: a geometry column, or an x, a y and a z column.

    :param breaklines: A table and its column of lines or polygons with Z, which become edges.
    :param max_edge: Leaves out triangles with a longer edge, so that gaps are not bridged.
    :param partitions: The number of boxes. By default each has up to a million points.
    :param srid: The SRID of input that has none.
    :param tile_size: The side of a raster tile in pixels, 512 by default.
    :param no_data: The value of pixels that are in no triangle, -9999 by default.
    """

    def __init__(
        self,
        points: DataFrame,
        *columns: str,
        breaklines: tuple[DataFrame, str] | None = None,
        max_edge: float | None = None,
        partitions: int | None = None,
        srid: int | None = None,
        tile_size: int | None = None,
        no_data: float | None = None,
    ) -> None:
        if len(columns) not in (1, 3):
            raise TypeError("Tin takes a geometry column, or an x, a y and a z column.")
        super().__init__(points.sparkSession, "tin.Tin", "of", points, *columns)
        self._set(_keywords(locals(), "points", "columns"))

    def triangles(self) -> DataFrame:
        """Returns a row for each triangle: `triangle`."""
        return self._table("triangles")

    def raster_tiles(self, pixel_size: float) -> DataFrame:
        """Returns `tile_x`, `tile_y` and a raster `tile` of heights, over all the input."""
        return self._table("rasterTiles", pixel_size)

    def raster_tiles_in(self, box: Box, width: int, height: int) -> DataFrame:
        """As `raster_tiles`, for a grid of pixels that fills a box in the points' coordinates."""
        return self._table("rasterTiles", *box, width, height)

    def left_out(self) -> int:
        """Returns how many input rows the last result left out as NULL, empty or bad data."""
        return int(self._call("leftOut"))


class RasterToGrid(_Builder):
    """Bins GeoTIFFs of any size to cells: one row for each source, band and cell.

    :param grid: H3 by default.
    :param resolution: By default the finest at which a cell holds 16 pixels.
    :param statistics: Of count, weight, sum, min, max, mean, median, variance and stddev. By
        default count, sum, min, max and mean.
    :param assignment: `covering` shares each pixel among cells by area. The default is `centroid`.
    :param merge: Pools all files into one source. By default each is its own.
    :param group_by: Pools the files whose paths give the same text to this Java regex.
    :param bbox: Keeps the cells that meet this box in degrees.
    :param files_from: A manifest of more files, one on each line.
    :param overwrite: Lets `write` replace what is at its path.
    """

    def __init__(
        self,
        spark: SparkSession,
        *inputs: Location,
        grid: Literal["h3", "quadbin", "bng", "irish"] | None = None,
        resolution: int | str | None = None,
        statistics: Sequence[str] | None = None,
        assignment: Literal["centroid", "covering"] | None = None,
        merge: bool = False,
        group_by: str | None = None,
        bbox: Box | None = None,
        files_from: Location | None = None,
        overwrite: bool = False,
    ) -> None:
        super().__init__(spark, "raster.RasterToGrid", "of", spark, inputs)
        self._set(_keywords(locals(), "spark", "inputs"))

    def cells(self) -> DataFrame:
        """Returns `source`, `band`, `cellID` and a column for each statistic."""
        return self._table("cells")

    def write(self, path: Location) -> Summary:
        """Writes the cells as a folder of Parquet, whole or not at all."""
        summary: Summary = to_python(self._call("write", path))
        return summary


class RasterTiler(_Builder):
    """Draws GeoTIFFs as one seamless image pyramid, with one colour stretch for all.

    :param min_zoom: 0 by default.
    :param max_zoom: By default the first that shows the finest file's detail.
    :param hillshade: Draws band 1 as shaded relief.
    :param format: PNG by default.
    :param rescale: `auto`, `none` or `min,max`.
    :param bbox: Draws only what lies in this box in degrees.
    :param filter: Keeps the files whose whole path matches this Java regex.
    :param files_from: A manifest of more files, one on each line.
    :param name: The map's name.
    :param attribution: The credit that maps show.
    :param overwrite: Lets `write` replace the file at its path.
    """

    def __init__(
        self,
        spark: SparkSession,
        *inputs: Location,
        min_zoom: int | None = None,
        max_zoom: int | None = None,
        hillshade: bool = False,
        format: Literal["png", "jpeg"] | None = None,
        rescale: str | None = None,
        bbox: Box | None = None,
        filter: str | None = None,
        files_from: Location | None = None,
        name: str | None = None,
        attribution: str | None = None,
        overwrite: bool = False,
    ) -> None:
        super().__init__(spark, "raster.RasterTiler", "of", spark, inputs)
        self._set(_keywords(locals(), "spark", "inputs"))

    def tiles(self) -> DataFrame:
        """Returns `z`, `x`, `y` and `bytes`. Tiles with nothing on them are left out."""
        return self._table("tiles")

    def write(self, path: Location) -> None:
        """Writes a PMTiles archive, whole or not at all."""
        self._call("write", path)


class TileLayer:
    """A layer of a map, from one DataFrame or from GeoParquet, GeoJSON, Shapefile or GeoPackage.

    :param files_from: A manifest of more files, one on each line.
    :param geometry_column: By default the primary or the first one.
    :param crs: A code or WKT, in place of what the input says.
    :param spherical_edges: Takes a DataFrame's edges as great circles.
    :param table: Chooses among a GeoPackage's tables.
    :param filter: Keeps the rows that meet this SQL condition.
    :param zooms: The first and last zoom. By default all the archive's.
    :param include: Keeps only these attributes, which may be nested: `names.primary`.
    :param exclude: Leaves out these attributes.
    :param id: The column of features' ids.
    :param sort_key: The features with the highest values in this column survive thinning.
    :param min_zoom_column: Shows each feature from the zoom in this column.
    :param representation: Bands such as `0-7:point,8-14:geom`.
    :param cluster: Merges nearby points, and gives each a `point_count`.
    """

    def __init__(
        self,
        name: str,
        *source: DataFrame | Location,
        files_from: Location | None = None,
        geometry_column: str | None = None,
        crs: str | None = None,
        spherical_edges: bool = False,
        table: str | None = None,
        filter: str | None = None,
        zooms: tuple[int, int] | None = None,
        include: Sequence[str] | None = None,
        exclude: Sequence[str] | None = None,
        id: str | None = None,
        sort_key: str | None = None,
        min_zoom_column: str | None = None,
        representation: str | None = None,
        cluster: bool = False,
    ) -> None:
        self._keywords = _keywords(locals(), "name", "source")
        self._name, self._source = name, source
        self._is_table = any(isinstance(part, DataFrame) for part in source)
        if self._is_table and len(source) > 1:
            raise TypeError("A layer takes one DataFrame, or paths.")

    def _build(self, spark: SparkSession) -> Java:
        factory, source = ("of", self._source[0]) if self._is_table else ("ofFiles", self._source)
        layer = _Builder(spark, "tiling.TileLayer", factory, self._name, source)
        layer._set(self._keywords)
        return layer._java


class Tiler(_Builder):
    """Makes a PMTiles map of vector tiles. Each layer is drawn above those before it.

    :param min_zoom: 0 by default.
    :param max_zoom: By default it follows from the data's detail.
    :param tile_size_limit: The most compressed bytes in a tile below the top zoom, 500,000 by
        default. 0 turns thinning off.
    :param tile_buffer: How far features run past a tile's edge, in its 4096 units; 64 by default.
    :param bbox: Keeps the features whose box meets this one in degrees.
    :param name: The map's name.
    :param attribution: The credit that maps show.
    :param overwrite: Lets `write` replace the file at its path.
    """

    def __init__(
        self,
        spark: SparkSession,
        *layers: TileLayer,
        min_zoom: int | None = None,
        max_zoom: int | None = None,
        tile_size_limit: int | None = None,
        tile_buffer: int | None = None,
        bbox: Box | None = None,
        name: str | None = None,
        attribution: str | None = None,
        overwrite: bool = False,
    ) -> None:
        super().__init__(spark, "tiling.Tiler", "on", spark)
        self._set(_keywords(locals(), "spark", "layers"))
        for layer in layers:
            self._call("layer", layer._build(spark))

    def write(self, path: Location) -> Summary:
        """Writes the archive, whole or not at all. The summary's `zooms` count what was drawn."""
        summary: Summary = to_python(self._call("write", path))
        return summary
