"""The blocks of code in the README and the manual."""

import re
from typing import NamedTuple

from programs import ROOT

# The generated reference runs in ExamplesTest, and ndvi.md in NdviGuideTest. The commands of
# performance.md are the benchmarks.
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
PAGES = [page for page in PAGES if page.name not in ("ndvi.md", "performance.md")]


class Block(NamedTuple):
    page: str
    language: str
    code: str


def blocks(*languages):
    found = (
        Block(page.name, *match)
        for page in PAGES
        for match in re.findall(r"^```(\w+)\n(.*?)^```$", page.read_text(), re.M | re.S)
    )
    return [block for block in found if block.language in languages]


def commands(block):
    """Returns the commands of a shell block, each on one line."""
    return [line for line in block.code.replace("\\\n", " ").splitlines() if line.strip()]
