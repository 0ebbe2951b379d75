"""The page of `gbx view`, with an archive inside it."""

import base64
import html
import json
import zipfile
from dataclasses import dataclass, field
from pathlib import Path

from sedona_gbx._session import jar


@dataclass(frozen=True)
class Map:
    """A map that a notebook draws when it is a cell's value.

    :param archive: The PMTiles archive.
    :param colour: The attribute that features are first coloured by.
    :param height: The height in pixels.
    """

    archive: bytes = field(repr=False)
    colour: str | None = None
    height: int = 520

    def page(self) -> str:
        """Returns the map as one HTML page, which needs no server."""
        with zipfile.ZipFile(jar()) as plugin:
            page, style, script = (
                plugin.read(f"io/github/sedonagbx/cli/view/{name}").decode()
                for name in ("index.html", "view.css", "view.js")
            )
        embedded = {"archive": base64.b64encode(self.archive).decode(), "colour": self.colour}
        data = json.dumps(embedded).replace("<", "\\u003c")  # Or a name could end the script.
        page = page.replace('<link rel="stylesheet" href="view.css" />', f"<style>{style}</style>")
        return page.replace(
            '<script type="module" src="view.js"></script>',
            f'<script>window.gbxEmbedded = {data}</script><script type="module">{script}</script>',
        )

    def save(self, path: str | Path) -> None:
        """Writes `page` to a file."""
        Path(path).write_text(self.page(), encoding="utf-8")

    def _repr_html_(self) -> str:
        return (
            f'<iframe title="Map" style="width: 100%; height: {int(self.height)}px; border: 0"'
            f' srcdoc="{html.escape(self.page())}"></iframe>'
        )
