"""The checkout, Spark's launchers and other programs, for tests that start their own processes."""

import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import pyspark
import pytest
import sedona_gbx

ROOT = Path(__file__).parents[4]
DATA = ROOT / "notebooks/data"
DEM = DATA / "jacksboro_dem.tif"
BROWSER = ROOT / "sedona-gbx-sql/src/test/browser"
SPARK_HOME = Path(pyspark.__file__).parent
LINE = pyspark.__version__[:3]
TARGET = ROOT / f"sedona-gbx-sql/target/spark-{LINE}"
EXTENSIONS = "org.apache.sedona.sql.SedonaSqlExtensions,io.github.sedonagbx.GbxExtensions"
QUIET = {
    "spark.ui.enabled": "false",
    "spark.ui.showConsoleProgress": "false",
    "spark.sql.shuffle.partitions": "4",
}

os.environ.update(
    DO_NOT_TRACK="true",
    SPARK_LOCAL_IP="127.0.0.1",
    SPARK_HOME=str(SPARK_HOME),
    PYSPARK_PYTHON=sys.executable,
    PATH=f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
    # These JVMs live for seconds, so the optimising compiler costs more than it saves.
    JAVA_TOOL_OPTIONS=os.environ.get("JAVA_TOOL_OPTIONS", "") + " -XX:TieredStopAtLevel=1",
)


def only_on(line):
    return pytest.mark.skipif(LINE != line, reason=f"runs with PySpark {line}")


def platform_jar(name):
    """Returns a jar that Maven fetched."""
    (jar,) = (p for p in (TARGET / "platform.classpath").read_text().split(":") if name in p)
    return Path(jar)


def jars():
    """Returns Sedona, GeoTools and the plugin."""
    return [platform_jar("sedona-spark-shaded"), platform_jar("geotools-wrapper"), sedona_gbx.jar()]


def options(jar_files, settings):
    """Returns the options of spark-submit and the shells."""
    pairs = [f"--conf={key}={value}" for key, value in (QUIET | settings).items()]
    return ["--jars", ",".join(map(str, jar_files)), *pairs]


def without_chatter(log):
    return "\n".join(line for line in log.splitlines() if " INFO " not in line)


def run(*command, status=0, **arguments):
    """Runs a program to its end, and returns the finished process."""
    done = subprocess.run(
        list(map(str, command)), capture_output=True, text=True, timeout=900, **arguments
    )
    assert done.returncode == status, done.stdout[-4000:] + without_chatter(done.stderr)[-8000:]
    return done


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


@contextmanager
def serving(*command, log, ready, **arguments):
    """Runs a server until its log holds `ready`, and at the end stops it and its children."""
    with log.open("w") as out:
        process = subprocess.Popen(
            list(map(str, command)), stdout=out, stderr=out, start_new_session=True, **arguments
        )
    try:
        deadline = time.monotonic() + 300
        while ready not in log.read_text():
            assert process.poll() is None and time.monotonic() < deadline, log.read_text()[-8000:]
            time.sleep(0.2)
        yield process
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


def look_at(html, folder):
    """Opens a notebook's output in Chromium, and returns what is on the map."""
    assert shutil.which("chromium") and (BROWSER / "node_modules").exists(), (
        f"This needs Chromium, and npm install in {BROWSER}."
    )
    page = folder / "output.html"
    page.write_text(f'<!doctype html><meta charset="utf-8"><body style="margin: 0">{html}')
    found = json.loads(run("node", "notebook.mjs", page, folder / "map.png", cwd=BROWSER).stdout)
    assert found["errors"] == [] and found["problem"] == [""]
    return found
