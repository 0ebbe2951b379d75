"""Starts a session with Sedona and the plugin, or adds the plugin to one."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import pyspark
from py4j.java_gateway import JavaClass
from pyspark.sql import SparkSession

Java = Any
"""An object in the JVM, whose members py4j finds only when they are used."""

_SCALA_LINES = {"3.5": "2.12", "4.0": "2.13"}
_EXTENSIONS = "org.apache.sedona.sql.SedonaSqlExtensions,io.github.sedonagbx.GbxExtensions"


def _lines() -> str:
    spark = ".".join(pyspark.__version__.split(".")[:2])
    if spark not in _SCALA_LINES:
        raise RuntimeError(f"sedona-gbx runs on PySpark 3.5 or 4.0, not {pyspark.__version__}.")
    return f"{spark}_{_SCALA_LINES[spark]}"


def jar() -> Path:
    """Returns the plugin jar for the installed PySpark, to put in `spark.jars`."""
    return next((Path(__file__).parent / "jars").glob(f"sedona-gbx-{_lines()}-*.jar"))


def session(
    config: Mapping[str, str] | None = None, *, sedona_jars: Sequence[str | Path] = ()
) -> SparkSession:
    """Starts a session with Sedona, GeoTools and sedona-gbx, and Sedona's telemetry off.

    :param config: Spark settings. Jars, packages and extensions are added to ours.
    :param sedona_jars: Sedona's and GeoTools's jars. Without them, Spark fetches both from Maven.
    """
    os.environ["DO_NOT_TRACK"] = "true"
    packages = [
        f"org.apache.sedona:sedona-spark-shaded-{_lines()}:1.8.0",
        "org.datasyslab:geotools-wrapper:1.8.0-33.1",
    ]
    settings = dict(config or {})
    for key, ours in {
        "spark.jars": [str(path) for path in [*sedona_jars, jar()]],
        "spark.jars.packages": [] if sedona_jars else packages,
        "spark.sql.extensions": [_EXTENSIONS],
    }.items():
        if members := [*ours, *filter(None, [settings.get(key)])]:
            settings[key] = ",".join(members)
    return register(SparkSession.builder.config(map=dict(settings)).getOrCreate())


def register(spark: SparkSession) -> SparkSession:
    """Adds the functions to a session that has Sedona and the plugin jar, and returns it."""
    jvm_class(spark, "Gbx").register(spark._jsparkSession)
    return spark


def jvm_class(spark: SparkSession, name: str) -> Java:
    """Returns one of the plugin's classes, by its name within the root package."""
    if type(spark).__module__.startswith("pyspark.sql.connect"):
        raise RuntimeError("This needs the driver's JVM, which Spark Connect does not offer.")
    found = getattr(spark._jvm, f"io.github.sedonagbx.{name}")
    if not isinstance(found, JavaClass):
        raise RuntimeError(
            f"The session was started without the plugin: put {jar()} in spark.jars."
        )
    return found
