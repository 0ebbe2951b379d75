"""Turns Python arguments into the columns of a SQL call."""

from collections.abc import Sequence
from types import EllipsisType

from pyspark.sql import Column
from pyspark.sql import functions as sql

Value = Column | str | float | bytes | Sequence["Value"] | EllipsisType | None
"""A column, its name, or a constant. `...` stands for the argument's default."""

Parameter = tuple[bool, str]
"""Whether an argument takes text, and its default as SQL, which is empty if it is required."""


def call(name: str, values: Sequence[Value], overloads: Sequence[Sequence[Parameter]]) -> Column:
    for parameters in overloads:
        if sum(not default for _, default in parameters) <= len(values) <= len(parameters):
            return sql.call_function(name, *map(_column, values, parameters))
    raise TypeError(f"{name} does not take {len(values)} arguments.")


def _column(value: Value, parameter: Parameter) -> Column:
    takes_text, default = parameter
    if isinstance(value, Column):
        return value
    if value is ...:
        return sql.expr(default)
    if isinstance(value, str):
        return sql.lit(value) if takes_text else sql.col(value)
    if isinstance(value, bytes):
        return sql.lit(bytearray(value))
    if isinstance(value, Sequence):
        return sql.array(*(_column(member, (True, "")) for member in value))
    return sql.lit(value)
