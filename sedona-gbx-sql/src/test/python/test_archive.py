"""The command-line archive."""

import os

from pmtiles.reader import MemorySource, Reader
from programs import only_on, run


@only_on("3.5")
def test_the_unpacked_archive_runs_the_demo_without_the_checkout(launcher, tmp_path):
    link = tmp_path / "gbx"
    link.symlink_to(launcher)
    assert "138,632 pixels" in run(link, "demo", cwd=tmp_path).stdout
    archive = Reader(MemorySource((tmp_path / "gbx-demo/elevation.pmtiles").read_bytes()))
    assert archive.metadata()["vector_layers"][0]["id"] == "elevation"
    class_path = (launcher.parent / "lib/platform.jsa.classpath").read_text().strip().split(":")
    assert all(jar.startswith(str(launcher.parent)) and os.path.isfile(jar) for jar in class_path)
