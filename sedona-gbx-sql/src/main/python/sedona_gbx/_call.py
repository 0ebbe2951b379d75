"""Turns Python arguments into the columns of a SQL call."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from pyspark.sql import Column
from pyspark.sql import functions as sql
from shapely import get_srid, to_wkb
from shapely.geometry.base import BaseGeometry

Reader = Callable[[Any], Column]


def column(value: object) -> Column:
    """Reads an argument that is data, where a str is the name of a column."""
    return sql.col(value) if isinstance(value, str) else _constant(value, column)


def text(value: object) -> Column:
    """Reads an argument that is an option, where a str is itself."""
    return _constant(value, text)


def _constant(value: object, member: Reader) -> Column:
    match value:
        case bytes():
            return sql.lit(bytearray(value))
        case BaseGeometry():
            return text(to_wkb(value, include_srid=bool(get_srid(value))))
        case list() | tuple() | range():
            return sql.array(*map(member, value))
        case Mapping():
            return sql.create_map(
                *(part for k, v in value.items() for part in (text(k), member(v)))
            )
    return sql.lit(value)


def overload(name: str, values: Sequence[object], *forms: Sequence[Reader]) -> Column:
    """Calls the shortest form that has room for the values. Spark checks their types."""
    for readers in sorted(forms, key=len):
        if len(values) <= len(readers):
            return sql.call_function(name, *(readers[i](value) for i, value in enumerate(values)))
    raise TypeError(f"{name} does not take {len(values)} arguments.")
