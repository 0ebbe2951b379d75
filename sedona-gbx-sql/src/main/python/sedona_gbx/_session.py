"""Starts a session with Sedona and the plugin, or adds the plugin to one."""

import os
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from pathlib import Path

import pyspark
from pyspark.sql import SparkSession

from sedona_gbx._jvm import GbxError, Java, is_connect, plain_errors, plugin_class

_SEDONA = "1.8.0"
_SCALA_OF_SPARK = {"3.5": "2.12", "4.0": "2.13"}
_EXTENSIONS = ["org.apache.sedona.sql.SedonaSqlExtensions", "io.github.sedonagbx.GbxExtensions"]


def _lines() -> str:
    spark = ".".join(pyspark.__version__.split(".")[:2])
    if spark not in _SCALA_OF_SPARK:
        raise GbxError(f"sedona-gbx runs on PySpark 3.5 or 4.0, not {pyspark.__version__}.")
    return f"{spark}_{_SCALA_OF_SPARK[spark]}"


def jar() -> Path:
    """Returns the plugin jar for the installed PySpark, to put in `spark.jars`."""
    return next((Path(__file__).parent / "jars").glob(f"sedona-gbx-{_lines()}-*.jar"))


def _local_settings() -> dict[str, str]:
    """Returns what suits one machine better than Spark's defaults, which are for a cluster."""
    settings = {
        "spark.master": "local[*]",
        "spark.driver.host": "127.0.0.1",
        "spark.driver.bindAddress": "127.0.0.1",
        "spark.sql.shuffle.partitions": str(4 * (os.cpu_count() or 1)),
    }
    if "GC" not in os.environ.get("JAVA_TOOL_OPTIONS", ""):  # Java refuses two collectors.
        settings["spark.driver.defaultJavaOptions"] = "-XX:+UseParallelGC"
    if hasattr(os, "sysconf"):
        megabytes = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") >> 20
        settings["spark.driver.memory"] = f"{max(1024, megabytes // 4)}m"
    return settings


def session(
    config: Mapping[str, str] | None = None, *, sedona_jars: Sequence[str | Path] = ()
) -> SparkSession:
    """Starts a session with Sedona, GeoTools and sedona-gbx, and Sedona's telemetry off.

    Unless `config` or spark-submit names a master, it is local, listens only on loopback, and may
    use a quarter of the machine's memory.

    :param config: Spark settings. Jars, packages and extensions are added to ours.
    :param sedona_jars: Sedona's and GeoTools' jars. Without them, Spark fetches both from Maven
        Central, once.
    """
    os.environ["DO_NOT_TRACK"] = "true"
    given = dict(config or {})
    submitted = "PYSPARK_GATEWAY_PORT" in os.environ
    local = not submitted and given.get("spark.master", "local").startswith("local")
    settings = (_local_settings() if local else {}) | given
    packages = [
        f"org.apache.sedona:sedona-spark-shaded-{_lines()}:{_SEDONA}",
        f"org.datasyslab:geotools-wrapper:{_SEDONA}-33.1",
    ]
    if local:
        packages.append("com.fulcrumgenomics:jlibdeflate:0.1.0")  # Compresses map tiles faster.
        os.environ.setdefault("SPARK_LOCAL_IP", "127.0.0.1")  # The web UI binds to this.
    lists = {
        "spark.jars": [Path(path).absolute().as_uri() for path in [*sedona_jars, jar()]],
        "spark.jars.packages": [] if sedona_jars else packages,
        "spark.sql.extensions": _EXTENSIONS,
    }
    for key, ours in lists.items():
        members = dict.fromkeys(filter(None, [*ours, *given.get(key, "").split(",")]))
        # Under spark-submit the JVM is already running, with the jars of the command line.
        if members and not submitted:
            settings[key] = ",".join(members)
    with plain_errors(), ThreadPoolExecutor(1) as meanwhile:
        meanwhile.submit(import_module, "sedona.spark")  # It takes a second, as Java starts.
        spark = SparkSession.builder.config(map={**settings}).getOrCreate()
    if not is_connect(spark):
        jvm: Java = spark._jvm
        jvm.System.setProperty("DO_NOT_TRACK", "true")  # It may have started before this call.
    return register(spark)


def register(spark: SparkSession) -> SparkSession:
    """Adds the functions to a session that was started with the plugin jar, and returns it.

    Sedona's own are added too if they are missing. Under Spark Connect only the server can add
    them, so this checks that it has.
    """
    if is_connect(spark):
        if not spark.catalog.functionExists("gbx_bng_pointascell"):
            raise GbxError(
                "The Spark Connect server lacks the plugin: start it with the jar, and with"
                f" spark.sql.extensions={','.join(_EXTENSIONS)}."
            )
        return spark
    with plain_errors():
        plugin_class(spark, "sedona.Platform").check()
        spark.sql("SELECT 1")  # Sedona's extension, if it is named, waits for the first query.
        if not spark.catalog.functionExists("ST_Point"):
            plugin_class(spark, "sedona.SedonaSessions").addSedona(spark._jsparkSession)
        plugin_class(spark, "Gbx").register(spark._jsparkSession)
    from sedona.spark.register.geo_registrator import PackageImporter

    PackageImporter.import_jvm_lib(spark._jvm)  # For Sedona's own Python functions.
    return spark
