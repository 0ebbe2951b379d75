"""Puts what Maven builds into the wheel: the plugin jars and the generated functions."""

import os
import shutil
import subprocess
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

PROFILES = {"3.5": [], "4.0": ["-Pspark-4.0"]}


def maven(project: Path, *arguments: str) -> None:
    program = shutil.which("mvn")
    if program is None:
        raise RuntimeError("Building sedona-gbx needs JDK 17 and Maven, and mvn was not found.")
    options = ["-B", "-q", "-Dmaven.test.skip", "-Dassembly.skipAssembly"]
    subprocess.run([program, *options, *arguments], cwd=project, check=True)


class MavenOutput(BuildHookInterface):  # type: ignore[misc,type-arg,unused-ignore]
    """Runs Maven first, unless GBX_JARS_BUILT says that it has just run for both Spark lines."""

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        module = Path(self.root).parents[2]
        files = build_data["force_include"]
        for line, profile in PROFILES.items():
            if "GBX_JARS_BUILT" not in os.environ:
                maven(module.parent, *profile, "package")
            target = module / "target" / f"spark-{line}"
            (jar,) = target.glob(f"sedona-gbx-{line}_*-{self.metadata.version}.jar")
            files[str(jar)] = f"sedona_gbx/jars/{jar.name}"
        files[str(module.parent / "LICENSE")] = "sedona_gbx/LICENSE"
        files[str(target / "wrappers" / "functions.py")] = "sedona_gbx/functions.py"
