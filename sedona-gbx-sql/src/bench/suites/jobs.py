"""Each job through the command line, Java and Python, on an input and on one ten times as large.

The inputs are unlike those of the other suites: crowded round a few centres, with spiky polygons,
and in other coordinate systems and pixel types.
"""

import json
import sys
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import rasterio
import shapely
from pmtiles.reader import MemorySource, all_tiles
from rasterio.transform import from_origin

import harness

SMALL = {"tiler": 50_000, "raster-to-grid": 4_000_000, "join": 1_000_000, "tin": 200_000}
UNITS = {"tiler": "polygons", "raster-to-grid": "pixels", "join": "points", "tin": "points"}
RUNNER = Path(__file__).parents[1] / "job_runner.py"


def crowded(random: np.random.Generator, count: int) -> Any:  # noqa: ANN401
    """Returns points near the unit square. Half of them are round the first of 30 centres."""
    centres = random.random((30, 2))
    nearest = np.minimum(random.geometric(0.5, count), 30) - 1
    return centres[nearest] + random.normal(0, 0.05, (count, 2))


def write_stars(path: Path, count: int, origin: list[float], side: float, epsg: int) -> None:
    """Writes 24-pointed stars whose sizes are log-normal, as GeoParquet."""
    random = np.random.default_rng(1)
    centres = crowded(random, count)
    angles = np.linspace(0, 2 * np.pi, 24, endpoint=False)
    radii = random.lognormal(0, 0.7, (count, 1)) * random.uniform(0.3, 1, (count, 24))
    offsets = np.stack([np.cos(angles), np.sin(angles)], -1) * radii[..., None] * 0.1 / count**0.5
    shapes = shapely.polygons(origin + side * (centres[:, None] + offsets))
    crs = {"id": {"authority": "EPSG", "code": epsg}}
    column = {"encoding": "WKB", "geometry_types": ["Polygon"], "crs": crs}
    geo = {"version": "1.1.0", "primary_column": "geometry", "columns": {"geometry": column}}
    table = pa.table({"id": np.arange(count), "geometry": shapely.to_wkb(shapes)})
    table = table.replace_schema_metadata({"geo": json.dumps(geo)})
    pq.write_table(table, path, row_group_size=25_000)


def write_inputs(job: str, count: int, folder: Path) -> None:
    if job == "tiler":
        write_stars(folder / "stars.parquet", count, [400_000, 4_400_000], 200_000, 32630)
    elif job == "raster-to-grid":
        side = round(count**0.5)
        waves = np.sin(np.arange(side, dtype="float32") / 37)
        grid = {"crs": "EPSG:3035", "transform": from_origin(4e6, 3e6, 30, 30), "tiled": True}
        with rasterio.open(
            folder / "waves.tif", "w", "GTiff", side, side, 1, dtype="float32", **grid
        ) as file:
            file.write(np.round(np.outer(waves, waves) * 1000), 1)
    elif job == "join":
        write_stars(folder / "zones.parquet", 2000, [135, 33], 4, 4326)
        x, y = ([135, 33] + 4 * crowded(np.random.default_rng(1), count)).T
        pq.write_table(pa.table({"x": x, "y": y}), folder / "points.parquet", 250_000)
    else:
        x, y = 50_000 * crowded(np.random.default_rng(2), count).T
        ground = pa.table({"x": x, "y": y, "z": np.sin(x / 900) * np.cos(y / 700)})
        pq.write_table(ground, folder / "ground.parquet", 100_000)


def command_line(job: str, inputs: Path, output: Path) -> harness.Run | None:
    words: dict[str, list[object]] = {
        "tiler": ["tile", inputs / "stars.parquet", output, "--max-zoom", 13],
        "raster-to-grid": ["grid", inputs / "waves.tif", output, "--grid=h3", "--resolution=8"],
    }
    return harness.process([harness.GBX, *words[job], "--quiet"]) if job in words else None


def content(output: Path) -> object:
    """Returns what must be equal. Compressors differ, but a gzip member ends in its text's CRC."""
    if output.is_file():
        return [(tile, data[-8:]) for tile, data in all_tiles(MemorySource(output.read_bytes()))]
    table = pq.read_table(output)
    return sorted(zip(*table.to_pydict().values(), strict=True))


def suite(options: harness.Options) -> None:
    table = harness.Table(
        "Whole process, seconds (the job alone)", "Job", "Input", "Command line", "Java", "Python"
    )
    for job, small in SMALL.items():
        for count in [small // 20] if options.quick else [small, 10 * small]:
            if not options.wants(f"{job} {count}"):
                continue
            folder = options.scratch / f"{job}-{count}"
            folder.mkdir()
            write_inputs(job, count, folder)
            suffix = ".pmtiles" if job == "tiler" else ""
            outputs = [folder / f"{way}{suffix}" for way in ("gbx", "java", "python")]
            gbx = command_line(job, folder, outputs[0])
            programs = [
                harness.java("io.github.sedonagbx.bench.JobBench", job, folder, outputs[1]),
                harness.process([sys.executable, RUNNER, job, folder, outputs[2]]),
            ]
            first, *others = (content(output) for output in outputs[0 if gbx else 1 :])
            harness.agree(bool(first) and all(other == first for other in others), job)
            table.row(
                job,
                f"{count:,} {UNITS[job]}",
                f"{gbx.wall:.1f}" if gbx else "",
                *(f"{run.wall:.1f} ({float(run.out.split()[-1]):.1f})" for run in programs),
            )


if __name__ == "__main__":
    harness.main(suite)
