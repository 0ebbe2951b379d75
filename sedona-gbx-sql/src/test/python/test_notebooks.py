"""Runs the Jupyter notebooks in a real kernel, and the Zeppelin note in Spark's own shells."""

import base64
import io
import json

import pytest
from programs import QUIET, ROOT, look_at, only_on, run

pytestmark = only_on("3.5")
NOTEBOOKS = ROOT / "notebooks"


@pytest.mark.parametrize("path", sorted(NOTEBOOKS.glob("*.ipynb")), ids=lambda path: path.stem)
def test_a_notebook_ends_in_a_picture(path, tmp_path):
    import nbformat
    from nbclient import NotebookClient
    from PIL import Image

    (tmp_path / "data").symlink_to(NOTEBOOKS / "data")
    notebook = nbformat.read(path, as_version=4)
    assert not any(cell.get("outputs") for cell in notebook.cells), "Commit it without outputs."
    NotebookClient(notebook, timeout=600, resources={"metadata": {"path": tmp_path}}).execute()
    output = notebook.cells[-1].outputs[-1].data
    if "image/png" in output:
        picture = Image.open(io.BytesIO(base64.b64decode(output["image/png"])))
        picture.save(tmp_path / "map.png")
        assert len(picture.getcolors(1 << 24)) > 1000
    else:
        found = look_at(output["text/html"], tmp_path)
        assert found["drawn"] > 100 and len(found["legend"]) > 3


def test_the_zeppelin_note(tmp_path):
    note = (NOTEBOOKS / "sedona-gbx.zpln").read_text()
    note = note.replace("/path/to/sedona-gbx/target", str(tmp_path))
    note = json.loads(note.replace("/path/to/sedona-gbx", str(ROOT)))
    paragraphs = {"%md": [], "%spark.conf": [], "%spark": [], "%sql": []}
    for paragraph in note["paragraphs"]:
        interpreter, text = paragraph["text"].split("\n", 1)
        paragraphs[interpreter].append(text)
    settings = tmp_path / "note.conf"
    settings.write_text("\n".join([*paragraphs["%spark.conf"], *map(" ".join, QUIET.items())]))
    options = ["--master", "local[2]", "--properties-file", settings]

    pastes = ""
    for number, text in enumerate(paragraphs["%spark"]):
        (tmp_path / f"{number}.scala").write_text(text)
        pastes += f":paste {number}.scala\n"
    shell = run("spark-shell", *options, input=pastes, cwd=tmp_path).stdout
    assert "error" not in shell and "Exception" not in shell and "features kept" in shell, shell
    assert (tmp_path / "zeppelin/elevation.pmtiles").exists()

    printed = run("spark-sql", *options, "-e", ";".join(paragraphs["%sql"]), cwd=tmp_path).stdout
    rows = [line.split("\t") for line in printed.splitlines()]
    assert ["TQ3080"] in rows
    assert sum(int(row[1]) for row in rows if row[0].isdigit()) == 403 * 344
