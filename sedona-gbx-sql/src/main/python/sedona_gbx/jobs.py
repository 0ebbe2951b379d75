"""The job builders. Each takes the settings of its Java builder as keyword arguments.

`max_edge=50` calls `maxEdge(50)`, and a list or tuple gives several arguments.
"""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from pyspark.sql import DataFrame, SparkSession

from sedona_gbx._session import Java, jvm_class

Setting = str | float | Path | DataFrame | Sequence["Setting"]


class _Builder:
    """A Java builder. Values are converted to the types that its methods declare."""

    def __init__(self, spark: SparkSession, name: str, factory: str, *arguments: Java) -> None:
        self._spark = spark
        self._gateway: Java = spark.sparkContext._gateway
        self._java = getattr(jvm_class(spark, f"jobs.{name}"), factory)(*arguments)

    def _set(self, settings: Mapping[str, Setting]) -> None:
        for key, value in settings.items():
            name = re.sub(r"_(\w)", lambda letter: letter[1].upper(), key)
            values = list(value) if isinstance(value, list | tuple) else [value]
            methods = [m for m in self._java.getClass().getMethods() if m.getName() == name]
            if not methods:
                raise TypeError(f"{type(self).__name__} has no setting {key}.")
            if methods[0].getParameterCount() > 0:
                getattr(self._java, name)(*self._arguments(methods, values))
            elif value:
                getattr(self._java, name)()

    def _arguments(self, methods: list[Java], values: list[Java]) -> list[Java]:
        kind = methods[0].getParameterTypes()[0]
        if kind.getSimpleName() == "DegreeBox":
            return [jvm_class(self._spark, "io.DegreeBox").parse(",".join(map(str, values)))]
        if kind.isArray():
            member = kind.getComponentType()
            array = self._gateway.jvm.java.lang.reflect.Array.newInstance(member, len(values))
            for index, value in enumerate(values):
                array[index] = self._convert(member, value)
            return [array]
        return [self._convert(kind, value) for value in values]

    def _convert(self, kind: Java, value: Java) -> Java:
        if kind.isEnum():
            return jvm_class(self._spark, "catalyst.ArgumentTypes").choice(kind, value)
        if kind.getName() == "double":
            return float(value)
        if isinstance(value, DataFrame):
            return value._jdf
        return str(value) if isinstance(value, Path) else value

    def _table(self, java: Java) -> DataFrame:
        return DataFrame(java, self._spark)


def _texts(spark: SparkSession, paths: Sequence[str | Path]) -> Java:
    gateway: Java = spark.sparkContext._gateway
    array = gateway.new_array(gateway.jvm.java.lang.String, len(paths))
    for index, path in enumerate(paths):
        array[index] = str(path)
    return array


class GridJoin(_Builder):
    """Joins two tables where their geometries intersect. Settings: grid, resolution."""

    @classmethod
    def points(cls, table: DataFrame, *columns: str) -> "GridJoin":
        """Starts from points: a geometry column, or an x and a y column."""
        return cls(table.sparkSession, "join.GridJoin", "points", table._jdf, *columns)

    @classmethod
    def shapes(cls, table: DataFrame, column: str) -> "GridJoin":
        """Starts from polygons, lines or a mix."""
        return cls(table.sparkSession, "join.GridJoin", "shapes", table._jdf, column)

    def to(self, table: DataFrame, column: str, **settings: Setting) -> "GridJoin":
        """Sets the right table."""
        self._set({"to": (table, column), **settings})
        return self

    def inner(self) -> DataFrame:
        """Returns a row for each pair that intersects."""
        return self._table(self._java.inner())

    def left(self) -> DataFrame:
        """Also keeps the left rows that have no pair."""
        return self._table(self._java.left())


class Tin(_Builder):
    """Triangulates points with Z: a geometry column, or an x, a y and a z column.

    Settings: breaklines=(table, column), max_edge, partitions, srid, tile_size, no_data.
    """

    def __init__(self, points: DataFrame, *columns: str, **settings: Setting) -> None:
        super().__init__(points.sparkSession, "tin.Tin", "of", points._jdf, *columns)
        self._set(settings)

    def triangles(self) -> DataFrame:
        """Returns a row for each triangle."""
        return self._table(self._java.triangles())

    def raster_tiles(self, pixel_size: float) -> DataFrame:
        """Returns tile_x, tile_y and a raster tile, over all the input."""
        return self._table(self._java.rasterTiles(float(pixel_size)))

    def raster_tiles_in(self, box: Sequence[float], width: int, height: int) -> DataFrame:
        """The same, for pixels that divide xmin, ymin, xmax, ymax."""
        return self._table(self._java.rasterTiles(*map(float, box), width, height))


class RasterToGrid(_Builder):
    """Summarises GeoTIFFs by cell.

    Settings: grid, resolution, statistics, assignment, merge, group_by, bbox, files_from,
    overwrite.
    """

    def __init__(self, spark: SparkSession, *inputs: str | Path, **settings: Setting) -> None:
        files = _texts(spark, inputs)
        super().__init__(spark, "raster.RasterToGrid", "of", spark._jsparkSession, files)
        self._set(settings)

    def cells(self) -> DataFrame:
        """Returns a row for each source, band and cell."""
        return self._table(self._java.cells())

    def write(self, path: str | Path) -> None:
        """Writes the cells as Parquet."""
        self._java.write(str(path))


class TileLayer:
    """A layer of a map, from a DataFrame or from GeoParquet files.

    Settings: geometry_column, crs, filter, zooms, include, exclude, id, sort_key, and the others
    of the Java TileLayer.
    """

    def __init__(self, name: str, *source: DataFrame | str | Path, **settings: Setting) -> None:
        self._name, self._source, self._settings = name, source, settings

    def _build(self, spark: SparkSession) -> Java:
        tables = [table._jdf for table in self._source if isinstance(table, DataFrame)]
        if tables and len(self._source) > 1:
            raise TypeError("A layer takes one DataFrame, or paths.")
        source = tables[0] if tables else _texts(spark, [str(path) for path in self._source])
        layer = _Builder(
            spark, "tiling.TileLayer", "of" if tables else "ofFiles", self._name, source
        )
        layer._set(self._settings)
        return layer._java


class Tiler(_Builder):
    """Makes a PMTiles archive of vector tiles.

    Settings: min_zoom, max_zoom, tile_size_limit, tile_buffer, bbox, name, attribution, overwrite.
    """

    def __init__(self, spark: SparkSession, *layers: TileLayer, **settings: Setting) -> None:
        super().__init__(spark, "tiling.Tiler", "on", spark._jsparkSession)
        self._set(settings)
        for layer in layers:
            self._java.layer(layer._build(spark))

    def write(self, path: str | Path) -> None:
        """Writes the archive."""
        self._java.write(str(path))
