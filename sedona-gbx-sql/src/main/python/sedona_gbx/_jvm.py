"""The way to the plugin's classes in the driver's JVM, and back."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from os import PathLike, fspath
from types import SimpleNamespace
from typing import Any

from py4j.java_collections import JavaList, JavaMap
from py4j.java_gateway import JavaClass, JavaObject
from py4j.protocol import Py4JJavaError
from pyspark.sql import DataFrame, SparkSession

Java = Any
"""An object in the JVM, whose members py4j finds only when they are used."""


class GbxError(RuntimeError):
    """A failure whose message is written for the user."""


class Summary(SimpleNamespace):
    """What a job did: the fields of its Java summary, in snake case."""


def is_connect(spark: SparkSession) -> bool:
    return type(spark).__module__.startswith("pyspark.sql.connect")


def plugin_class(spark: SparkSession, name: str) -> Java:
    """Returns one of the plugin's classes, by its name within the root package."""
    if is_connect(spark):
        raise GbxError(
            "The job builders need the driver's JVM, which Spark Connect does not offer: use the"
            " SQL functions and data sources, or run the job with spark-submit."
        )
    found = getattr(spark._jvm, f"io.github.sedonagbx.{name}")
    if not isinstance(found, JavaClass):
        raise GbxError(
            "Spark was started without the plugin: restart Python, and put sedona_gbx.jar() in"
            " spark.jars before the first session."
        )
    return found


@contextmanager
def plain_errors() -> Iterator[None]:
    """Raises the plugin's message in place of a page of Java stack trace."""
    try:
        yield
    except Py4JJavaError as error:
        cause = error.java_exception
        while cause is not None:
            if cause.getClass().getName().startswith("io.github.sedonagbx.error."):
                raise GbxError(cause.getMessage()) from None
            cause = cause.getCause()
        raise


def invoke(spark: SparkSession, target: Java, name: str, values: Sequence[object]) -> Java:
    """Calls a method of a class or an object, with values converted to its parameters' types."""
    kind = target._java_lang_class if isinstance(target, JavaClass) else target.getClass()
    signatures = " ".join(method.toString() for method in kind.getMethods())
    forms = [form.split(",") for form in re.findall(rf"\.{name}\(([^)]+)\)", signatures)]
    fitting = [form for form in forms if len(form) == len(values)]
    with plain_errors():
        if fitting:
            values = [_to_java(spark, *pair) for pair in zip(fitting[0], values, strict=True)]
        return getattr(target, name)(*values)


def _to_java(spark: SparkSession, kind: str, value: Any) -> Java:  # noqa: ANN401
    gateway: Java = spark.sparkContext._gateway
    if kind.endswith("[]"):
        members = [value] if isinstance(value, str | PathLike) else list(value)
        array = gateway.new_array(getattr(gateway.jvm, kind[:-2]), len(members))
        for index, member in enumerate(members):
            array[index] = _to_java(spark, kind[:-2], member)
        return array
    match value:
        case JavaObject():
            return value
        case DataFrame():
            return value._jdf
        case SparkSession():
            return value._jsparkSession
        case PathLike():
            return fspath(value)
    if kind == "double":
        return float(value)
    if kind == "java.util.regex.Pattern":
        return gateway.jvm.java.util.regex.Pattern.compile(value)
    if kind.endswith(".DegreeBox"):
        return plugin_class(spark, "io.DegreeBox").parse(",".join(map(str, value)))
    if kind.startswith("io.github.sedonagbx."):
        choices = getattr(gateway.jvm, kind)._java_lang_class
        return plugin_class(spark, "catalyst.ArgumentTypes").choice(choices, value)
    return value


def to_python(value: Java) -> Any:  # noqa: ANN401
    """Copies a record, with the lists, maps and records in it. Other objects become their text."""
    if isinstance(value, JavaList):
        return [to_python(member) for member in value]
    if isinstance(value, JavaMap):
        return {to_python(key): to_python(value[key]) for key in value}
    if not isinstance(value, JavaObject):
        return value
    if not value.getClass().isRecord():
        return value.toString()
    names = [part.getName() for part in value.getClass().getRecordComponents()]
    return Summary(
        **{re.sub("([A-Z])", r"_\1", n).lower(): to_python(getattr(value, n)()) for n in names}
    )
