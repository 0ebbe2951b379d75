"""A Spark Connect server with the jars, and a client that has no JVM."""

import sys
from pathlib import Path

from programs import DEM, EXTENSIONS, free_port, jars, only_on, options, run, serving


@only_on("4.0")
def test_a_connect_client(tmp_path):
    port = free_port()
    settings = {
        "spark.sql.extensions": EXTENSIONS,
        "spark.connect.grpc.binding.address": "127.0.0.1",
        "spark.connect.grpc.binding.port": port,
    }
    server = [
        *("spark-submit", "--master", "local[2]", *options(jars(), settings)),
        *("--class", "org.apache.spark.sql.connect.service.SparkConnectServer"),
    ]
    ready = "Spark Connect server started"
    with serving(*server, log=tmp_path / "server.log", ready=ready, cwd=tmp_path):
        client = Path(__file__).with_name("connect_client.py")
        run(sys.executable, client, f"sc://127.0.0.1:{port}", DEM, tmp_path, cwd=tmp_path)
