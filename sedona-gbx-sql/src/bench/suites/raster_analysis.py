"""The raster functions beside GDAL, Python's libraries and Sedona. Needs Debian's python3-gdal."""

import sys
from collections import defaultdict
from pathlib import Path

import numpy as np
import rasterio
import rasters

import harness
from harness import Options, Table, agree

TYPES = {"uint8": 255, "int16": -32768, "float32": -9999}
COLOURS = harness.ROOT / "notebooks/data/terrain_colours.txt"

# How far a digest may differ, where the peer treats rims, ties or gaps in its own way.
LOOSE = {"filter median 3", "contour", "proximity", "viewshed", "resample mode", "color_relief"}
LOOSE |= {"tilexyz", "xyzpyramid"}


def write_inputs(options: Options, sides: list[int]) -> list[Path]:
    """Band 1 is the middle of the Highlands, or generated terrain; band 2 is its mirror image."""
    if options.data:
        with rasterio.open(options.data / "dem_highlands_27700.tif") as file:
            whole = file.read(1, masked=True)
    else:
        whole = np.ma.masked_less(rasters.terrain(4096), 200)
    paths = []
    for side in sides:
        start = (4096 - side) // 2
        heights = whole[start : start + side, start : start + side]
        for name, nodata in TYPES.items():
            scaled = {"uint8": (heights // 6).clip(0, 254), "float32": heights * 1.01}
            values = scaled.get(name, heights).astype(name).filled(nodata)
            paths.append(options.scratch / f"{side} {name}.tif")
            with rasters.create(
                paths[-1], side, 27700, 50, count=2, dtype=name, nodata=nodata
            ) as f:
                f.write(np.stack([values, values[:, ::-1]]))
    return paths


def suite(options: Options) -> None:
    sides = [256, 1024] if options.quick else [256, 1024, 4096]
    paths = write_inputs(options, sides)
    arguments = [options.only, COLOURS, *paths]
    # Every tool reuses memory, as in a long job. Touching fresh pages would swamp the short cases.
    warm = ["-Xms4g", "-XX:+AlwaysPreTouch"]
    lines = harness.java("io.github.sedonagbx.bench.RasterAnalysis", *arguments, flags=warm).out
    reuse = {"MALLOC_MMAP_MAX_": "0", "MALLOC_TRIM_THRESHOLD_": str(2**33)}
    for python, peer in ("/usr/bin/python3", "gdal_peer.py"), (sys.executable, "numpy_peer.py"):
        script = Path(harness.__file__).with_name(peer)
        lines += harness.process([python, script, *arguments], reuse).out
    results: dict[str, dict[str, dict[str, tuple[float, float]]]] = defaultdict(
        lambda: defaultdict(dict)
    )
    for line in lines.splitlines():
        file, case, tool, seconds, summary = line.split(",")
        results[case][Path(file).stem][tool] = float(seconds), float(summary)

    title = "Raster functions: times as fast as the fastest peer, for Byte / Int16 / Float32"
    table = Table(
        title,
        "Function",
        *(f"{side}²" for side in sides),
        "Ours, ms, Int16 1024²",
        "Fastest peer there",
    )
    disagreements = []
    for case, by_input in results.items():
        ratios, fastest = {}, {}
        for name, tools in by_input.items():
            seconds_ours, expected = tools.pop("ours")
            # These add up to about 0 on mirrored bands, so they have an absolute tolerance.
            slack = case in ("ndvi", "savi")
            tolerance = (0.03 if case in LOOSE else 0.003) * abs(expected) + slack
            wrong = [
                f"{case}, {name}, {t}: {d} and {expected}"
                for t, (_, d) in tools.items()
                if not abs(d - expected) <= tolerance
            ]
            disagreements += wrong
            fastest[name] = seconds_ours, min(tools, key=lambda tool: tools[tool][0])
            ratios[name] = (
                "differs" if wrong else f"{tools[fastest[name][1]][0] / seconds_ours:.1f}"
            )
        columns = [" / ".join(ratios.get(f"{side} {t}", "-") for t in TYPES) for side in sides]
        seconds_ours, peer = fastest["1024 int16"]
        table.row(case, *columns, 1000 * seconds_ours, peer)
    agree(not disagreements, "\n".join(disagreements))


if __name__ == "__main__":
    harness.main(suite)
