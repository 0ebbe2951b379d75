"""The manual's code runs as it is written, and its links lead somewhere."""

import re
import shutil
import sys
from pathlib import Path

import manual
from programs import DEM, ROOT, only_on, run
from sedona_gbx import jar

pytestmark = only_on("3.5")


def test_sql_python_java_and_gbx(tmp_path):
    run(sys.executable, Path(__file__).with_name("manual_runner.py"), cwd=tmp_path)


def spark_commands(program):
    found = (line for block in manual.blocks("sh") for line in manual.commands(block))
    return [line for line in found if line.startswith(program) and "connect" not in line]


def test_spark_submit(tmp_path):
    shutil.copy(jar(), tmp_path)
    (tmp_path / "job.py").write_text(
        "from pyspark.sql import SparkSession\n"
        "SparkSession.builder.getOrCreate().sql("
        "\"SELECT gbx_bng_pointascell(ST_Point(530034, 180381), '1km')\").show()"
    )
    commands = spark_commands("spark-submit")
    assert commands
    for command in commands:
        assert "TQ3080" in run("bash", "-c", command, cwd=tmp_path).stdout


def test_scala_in_spark_shell(tmp_path):
    shutil.copy(jar(), tmp_path)
    shutil.copy(DEM, tmp_path / "dem.tif")
    code = "\n".join(block.code for block in manual.blocks("scala"))
    (tmp_path / "manual.scala").write_text(code + '\nprintln("Reached" + "TheEnd")')
    (command,) = spark_commands("spark-shell")
    printed = run("bash", "-c", command, input=":paste manual.scala\n", cwd=tmp_path).stdout
    assert "TQ3080" in printed and "ReachedTheEnd" in printed, printed


def test_links():
    for page in [ROOT / "README.md", *ROOT.glob("docs/*.md"), *ROOT.glob("notebooks/**/*.md")]:
        for link in re.findall(r"\]\((?!http|#)([^)#]+)", page.read_text()):
            assert (page.parent / link).exists(), f"{page.name} links to {link}"
