"""A standalone master and two workers on loopback, beside local mode.

Each worker has a mount namespace in which the folder `private` is an empty disk of its own. The
driver keeps its jars, its working folder and its temporary files there, so only `shared` is common.
"""

import json
import os
import shutil
from contextlib import ExitStack
from pathlib import Path
from types import SimpleNamespace

import pytest
from programs import DEM, EXTENSIONS, SPARK_HOME, free_port, jars, only_on, options, run, serving

HERE = Path(__file__).parent
# Spark itself would take executors with one address to share a disk.
APART = {"spark.shuffle.readHostLocalDisk": "false"}
SERIALIZERS = {
    "java": {},
    "kryo": {
        "spark.serializer": "org.apache.spark.serializer.KryoSerializer",
        "spark.kryo.registrator": "org.apache.sedona.core.serde.SedonaKryoRegistrator",
    },
}


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    root = tmp_path_factory.mktemp("cluster")
    shared, private = root / "shared", root / "private"
    shared.mkdir()
    private.mkdir()
    run("javac", "-proc:none", "-cp", SPARK_HOME / "jars/*", "-d", shared, HERE / "KillOnce.java")
    environment = os.environ | {
        "SPARK_LOCAL_DIRS": str(private),
        "SPARK_MASTER_OPTS": "-Dspark.master.rest.enabled=false",
        "JAVA_TOOL_OPTIONS": f"{os.environ['JAVA_TOOL_OPTIONS']} -Djava.io.tmpdir={private}",
    }
    port = free_port()
    url = f"spark://127.0.0.1:{port}"
    loopback = ["--host", "127.0.0.1", "--webui-port", 0]
    master = ["spark-class", "org.apache.spark.deploy.master.Master", "--port", port, *loopback]
    worker = [
        *("unshare", "--map-root-user", "--mount", "sh", "-c"),
        *('mount -t tmpfs tmpfs "$0" && exec "$@"', private),
        *("spark-class", "org.apache.spark.deploy.worker.Worker", "--cores", 1, "--memory", "1g"),
        *("--work-dir", private, *loopback, url),
    ]
    with ExitStack() as servers:

        def start(command, name, ready):
            server = serving(*command, log=root / f"{name}.log", ready=ready, env=environment)
            return servers.enter_context(server)

        start(master, "master", "ALIVE")
        start(worker, "first", "Successfully registered")
        start(worker, "second", "Successfully registered")
        yield SimpleNamespace(
            url=url,
            shared=shared,
            jars=[shutil.copy(jar, private) for jar in jars()],
            driver={"cwd": private, "env": environment},
        )


def submit(cluster, name, master, settings):
    folder = cluster.shared / name
    folder.mkdir()
    settings = {
        "spark.sql.extensions": EXTENSIONS,
        "spark.scheduler.minRegisteredResourcesRatio": 1,
        "spark.cores.max": 2,
        **APART,
        **settings,
    }
    command = ["spark-submit", "--master", master, *options(cluster.jars, settings)]
    script = HERE / "cluster_jobs.py"
    driver = cluster.driver if master == cluster.url else {"cwd": folder.parent}
    run(*command, script, DEM, folder, **driver)
    return folder


def digests(folder):
    return json.loads((folder / "digests.json").read_text())


@pytest.fixture(scope="module")
def local(cluster):
    return digests(submit(cluster, "local", "local[3]", {}))


@pytest.mark.parametrize("serializer", SERIALIZERS)
def test_jobs_give_what_they_give_locally_even_if_an_executor_dies(cluster, local, serializer):
    killer = {"spark.plugins": "KillOnce", "spark.driver.extraClassPath": cluster.shared}
    killer["spark.executor.extraClassPath"] = cluster.shared
    folder = submit(cluster, serializer, cluster.url, SERIALIZERS[serializer] | killer)
    assert digests(folder) == local
    assert local["broadcast join"] == local["shuffled join"] and local["overlay"][0] > 200
    assert local["tiler again"] == local["tiler"]
    assert sorted(path.name for path in (folder / "again").iterdir()) == ["killed", "map.pmtiles"]
    assert not list(folder.glob(".*"))

    refusals = json.loads((folder / "refusals.json").read_text())
    assert refusals.keys() == {"map.pmtiles", "cells", "rows.pmtiles", "rasters"}
    for refusal in refusals.values():
        assert "storage that all machines share" in refusal["message"]
        assert refusal["jobs"] <= 1  # The probe, if Spark's listener has heard of it yet.
    assert not any((cluster.driver["cwd"] / name).exists() for name in refusals)


@only_on("3.5")
def test_the_command_line_under_spark_submit_and_with_master(cluster, local, launcher):
    rings = cluster.shared / "local/rings"
    *platform, plugin = cluster.jars
    maps = [cluster.shared / name for name in ("submitted.pmtiles", "launched.pmtiles")]
    command = ["spark-submit", "--master", cluster.url, *options(platform, APART), plugin]
    run(*command, "tile", rings, maps[0], **cluster.driver)
    apart = [f"--conf={key}={value}" for key, value in APART.items()]
    run(launcher, "tile", rings, maps[1], "--master", cluster.url, *apart, **cluster.driver)
    assert maps[0].read_bytes() == maps[1].read_bytes()
