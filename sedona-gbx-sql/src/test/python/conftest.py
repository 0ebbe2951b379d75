"""These tests use the installed wheel. .ci/interfaces sets that up and runs them."""

import programs
import pytest
import sedona_gbx


@pytest.fixture(scope="session")
def spark(tmp_path_factory):
    warehouse = {"spark.sql.warehouse.dir": str(tmp_path_factory.mktemp("warehouse"))}
    session = sedona_gbx.session({"spark.master": "local[2]", **programs.QUIET, **warehouse})
    yield session
    session.stop()


@pytest.fixture(scope="session")
def launcher(tmp_path_factory):
    """The `gbx` of the command-line archive, unpacked far from the checkout."""
    folder = tmp_path_factory.mktemp("unpacked") / "a folder"
    folder.mkdir()
    (archive,) = programs.TARGET.glob("gbx-*.tar")
    programs.run("tar", "-xf", archive, "-C", folder)
    return folder / archive.stem / "gbx"
