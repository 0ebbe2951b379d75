"""Runs the manual's SQL, Python, Java and gbx commands, in a working folder of small inputs."""

import re
import shlex
import shutil
from itertools import groupby
from pathlib import Path

import manual
import sedona_gbx
from programs import DEM, QUIET, SPARK_HOME, jars, run

DELTA = {
    "spark.jars.packages": "io.delta:delta-spark_2.12:3.3.2",
    "spark.sql.extensions": "io.delta.sql.DeltaSparkSessionExtension",
    "spark.sql.catalog.spark_catalog": "org.apache.spark.sql.delta.catalog.DeltaCatalog",
    "spark.databricks.delta.snapshotPartitions": "1",
}
spark = sedona_gbx.session({"spark.master": "local[2]", **QUIET, **DELTA})
here = Path.cwd()

PLACES = """SELECT id, 530000 + 90 * id AS x, 180000 + id * id % 700 AS y, 1 AS sheet,
    530000 AS xmin, 180000 AS ymin FROM range(40)"""
POINTS = f"SELECT *, ST_Point(x, y) AS geom FROM ({PLACES})"
WARDS = """SELECT 'E1' AS code, 'Strand' AS name, geom, geom AS geometry
    FROM (SELECT ST_SetSRID(ST_MakeEnvelope(530000, 180000, 532000, 181000), 27700) AS geom)"""
BLOCKS = """SELECT 'a' AS name, 1 AS area, 20 AS height, id AS importance, 'primary' AS highway,
    named_struct('primary', 'b') AS names, ST_Buffer(ST_Point(id / 1e3 - 0.1, 51.5), 2e-4) AS geom
    FROM range(9)"""
TABLES = {
    "addresses": POINTS,
    "points": POINTS,
    "source": PLACES,
    "ward": WARDS,
    "wards": WARDS,
    "ground": f"SELECT *, ST_PointZ(x, y, id) AS geom FROM ({PLACES})",
    "streams": "SELECT ST_GeomFromText('LINESTRING Z (530100 180100 1, 530500 180200 2)') AS geom",
    "parks": BLOCKS,
    "roads": BLOCKS,
}
JAVA = """
import static io.github.sedonagbx.functions.*;
import static org.apache.spark.sql.functions.*;
import io.github.sedonagbx.*;
import io.github.sedonagbx.jobs.join.*;
import io.github.sedonagbx.jobs.raster.*;
import io.github.sedonagbx.jobs.tiling.*;
import io.github.sedonagbx.jobs.tin.*;
import org.apache.sedona.spark.SedonaContext;
import org.apache.spark.sql.*;
public class %s {
  public void run(SparkSession spark) throws Exception {
    Dataset<Row> %s;
    %s
  }
}"""


def make_inputs():
    for name in ["dem.tif", "dem/a.tif", "scenes/a_B04.tif"]:
        (here / name).parent.mkdir(exist_ok=True)
        shutil.copy(DEM, name)
    spark.sql(BLOCKS).coalesce(1).write.format("geoparquet").save("buildings")
    for name in ["buildings.parquet", "roads.parquet"]:
        shutil.copy(next(here.glob("buildings/*.parquet")), name)


def local(code):
    """Points the examples' buckets, URLs and absolute paths at the working folder."""
    code = re.sub(r"s3://bucket/|https://example\.org/|(?<=['\"])/data/", f"{here}/", code)
    assert "://" not in code, "An example must not reach the network."
    return code


def run_sql(code):
    # A comment after a statement is its result.
    for statement, result in re.findall(r"([^;]+)(?:;(?: +-- (.*))?|$)", code.strip()):
        rows = spark.sql(statement)._jdf.collectAsList()
        assert not result or str(rows[0].get(0)) == result


def run_java(code):
    tables = ", ".join(f'{name} = spark.table("{name}")' for name in TABLES)
    folder = here / "classes"
    folder.mkdir()
    name = f"Example{abs(hash(code))}"  # py4j remembers methods by their class's name.
    (folder / f"{name}.java").write_text(JAVA % (name, tables, code))
    class_path = ":".join(map(str, [SPARK_HOME / "jars/*", *jars()]))
    run("javac", "-proc:none", "-cp", class_path, f"{name}.java", cwd=folder)
    net = spark._jvm.java.net
    urls = spark.sparkContext._gateway.new_array(net.URL, 1)
    urls[0] = net.URL(folder.as_uri() + "/")
    parent = spark._jvm.io.github.sedonagbx.Gbx._java_lang_class.getClassLoader()
    net.URLClassLoader(urls, parent).loadClass(name).newInstance().run(spark._jsparkSession)


def run_commands(block):
    """Runs `gbx` in this JVM. `gbx view` would serve until it was stopped."""
    java = spark._jvm.java
    for command in manual.commands(block):
        program, *words = shlex.split(command, comments=True) or [""]
        if program == "./gbx" and words[0] != "view":
            arguments = spark.sparkContext._gateway.new_array(java.lang.String, len(words))
            for index, word in enumerate(words):
                arguments[index] = local(word)
            printed = java.io.StringWriter()
            out = java.io.PrintWriter(printed)
            status = spark._jvm.io.github.sedonagbx.cli.Main.run(out, out, arguments)
            assert status == 0, printed.toString()


def remove_all_but(kept):
    for path in set(here.iterdir()) - kept:
        shutil.rmtree(path) if path.is_dir() else path.unlink()


make_inputs()
inputs = set(here.iterdir())
for _, page in groupby(manual.blocks("sql", "python", "java", "sh"), lambda block: block.page):
    for name, query in TABLES.items():
        spark.sql(query).createOrReplaceTempView(name)
    variables = {"spark": spark, **{name: spark.table(name) for name in TABLES}}
    for block in page:
        print(f"Running, from {block.page}:\n{block.code}", flush=True)
        before = set(here.iterdir())
        match block.language:
            case "sql":
                run_sql(local(block.code))
            case "python" if "sc://" not in block.code:
                exec(local(block.code), variables)
            case "java":
                run_java(local(block.code))
            case "sh":
                run_commands(block)
        if block.language != "sql":
            remove_all_but(before)
    for table in spark.sql("SHOW TABLES").collect():
        if table.isTemporary:
            spark.catalog.dropTempView(table.tableName)
        else:
            spark.sql(f"DROP TABLE default.{table.tableName}")
    remove_all_but(inputs)
