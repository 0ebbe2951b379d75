"""`gbx tile` beside tylertoo, freestiler and tippecanoe: whole process, zooms 0 to 14.

A case is named `DATA xCOPIES TILER`, so `--only 'postcodes x10 (gbx|tylertoo)'` picks two runs.
On the large inputs a peer is stopped a little past the lead that gbx aims for, unless
GBX_BENCH_PATIENT is set. Start the suite under `taskset` to measure fewer cores.
GBX_BENCH_INPUTS=FOLDER keeps the inputs between runs.
"""

import gzip
import json
import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pyogrio
import shapely
from pmtiles.reader import MmapSource, all_tiles

import harness

MAX_ZOOM = 14
# Each data set's file, its large number of copies, and the degrees between copies.
# Those are no whole number of tiles, or the copies would be stored once.
DATA = {
    "areas": ("ew_output_areas", 10, 11.3),
    "postcodes": ("gb_postcodes", 10, 11.3),
    "buildings": ("li_buildings", 283, 0.37),
    "roads": ("li_roads", 438, 0.37),
}
STOPPED_AT = {"gbx": 0, "tylertoo": 2.1, "freestiler": 2.1, "tippecanoe": 6.1}
GEO = {
    "version": "1.1.0",
    "primary_column": "geometry",
    "columns": {"geometry": {"encoding": "WKB", "geometry_types": []}},
}
TYLERTOO = "import sys, tylertoo; tylertoo.convert(*sys.argv[1:], min_zoom=0, max_zoom=14)"
# Without a drop rate freestiler puts every feature in the tile of zoom 0. This is tippecanoe's.
FREESTILER = (
    "import sys, freestiler; freestiler.freestile_file(*sys.argv[1:], quiet=True, drop_rate=2.5)"
)
# A child starts with its parent's peak memory, so a small process goes between, and keeps time.
SUPERVISOR = """
import os, resource, signal, subprocess, sys
child = subprocess.Popen(sys.argv[2:], start_new_session=True)
try:
    if child.wait(float(sys.argv[1]) or None):
        sys.exit("It failed.")
except (subprocess.TimeoutExpired, KeyboardInterrupt):
    os.killpg(child.pid, signal.SIGKILL)  # tippecanoe's command starts the real program.
    child.wait()
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024)
"""


def generated(name: str, count: int) -> pa.Table:
    """Returns features that gather in towns, as real ones do."""
    random = np.random.default_rng(1)
    towns = random.uniform(0, DATA[name][2] / 3, (40, 2)) + np.array([0, 47])
    spread = DATA[name][2] / 100
    places = towns[random.integers(0, 40, count)] + random.normal(0, spread, (count, 2))
    shapes = shapely.points(places)
    if name == "areas":
        cells = shapely.get_parts(shapely.voronoi_polygons(shapely.multipoints(places)))
        shapes = shapely.intersection(cells, shapely.box(0, 47, 4, 51))
        shapes = shapes[~shapely.is_empty(shapes)]
    elif name == "buildings":
        shapes = shapely.buffer(shapes, 1e-4, quad_segs=2)
    elif name == "roads":
        steps = random.normal(0, 2e-4, (count, 11, 2))
        shapes = shapely.linestrings(places[:, None] + steps.cumsum(axis=1))
    names = [f"{name} {i}" for i in range(len(shapes))]
    kinds = random.integers(0, 9, len(shapes))
    return pa.table({"name": names, "kind": kinds, "geometry": shapely.to_wkb(shapes)})


def write_copies(table: pa.Table, copies: int, step: float, path: Path) -> None:
    """Writes copies side by side, in Snappy because freestiler cannot read Zstandard."""
    shapes = shapely.from_wkb(table["geometry"].to_numpy())
    table = table.drop_columns(
        [name for name in ("geometry", "bbox") if name in table.schema.names]
    )
    schema = table.schema.append(pa.field("geometry", pa.binary()))
    partial = path.with_suffix(".partial")
    with pq.ParquetWriter(partial, schema.with_metadata({"geo": json.dumps(GEO)})) as writer:
        for copy in range(copies):
            moved = shapely.set_coordinates(
                shapes.copy(), shapely.get_coordinates(shapes) + np.array([copy * step, 0])
            )
            wkb = pa.array(shapely.to_wkb(moved), pa.binary())
            rows = max(1000, len(table) // 12 + 1) if len(table) > 50_000 else None
            writer.write_table(table.append_column("geometry", wkb), row_group_size=rows)
    partial.rename(path)


def as_flatgeobuf(source: Path) -> Path:
    """Converts for tippecanoe, which cannot read Parquet. The conversion is not timed."""
    target = source.with_suffix(".fgb")
    if not target.exists():
        pyogrio.write_arrow(
            pq.read_table(source),
            target,
            geometry_name="geometry",
            geometry_type="Unknown",
            crs="EPSG:4326",
            layer_options={"SPATIAL_INDEX": "NO"},
        )
    return target


def command(tiler: str, source: Path, archive: Path) -> list[object]:
    if tiler == "gbx":
        return [harness.GBX, "tile", source, archive, "--max-zoom", MAX_ZOOM, "--quiet"]
    if tiler == "tippecanoe":
        flags = ["-q", f"-z{MAX_ZOOM}", "-r1", "--drop-densest-as-needed"]
        return ["tippecanoe", *flags, "-o", archive, as_flatgeobuf(source)]
    script = TYLERTOO if tiler == "tylertoo" else FREESTILER
    return [sys.executable, "-W", "ignore", "-c", script, source, archive]


def messages(data: bytes, field: int) -> Iterator[bytes]:
    """Yields one length-delimited field of a protobuf message that has no fixed-width fields."""
    at = 0
    while at < len(data):
        key, value, shift = data[at], 0, 0
        while True:
            at += 1
            value |= (data[at] & 127) << shift
            shift += 7
            if data[at] < 128:
                break
        at += 1
        if key & 7 == 2:
            if key >> 3 == field:
                yield data[at : at + value]
            at += value


def features_by_zoom(archive: Path, east: float) -> list[int]:
    """Counts, with the reference reader, the features in the tiles west of a longitude."""
    counts = [0] * (MAX_ZOOM + 1)
    with archive.open("rb") as file:
        tiles = all_tiles(MmapSource(file))  # type: ignore[no-untyped-call, unused-ignore]
        for (zoom, x, _), tile in tiles:
            if x <= (east + 180) / 360 * 2**zoom:
                for layer in messages(gzip.decompress(tile), 3):
                    counts[zoom] += sum(1 for _ in messages(layer, 2))
    return counts


def compare(options: harness.Options, name: str, copies: int, results: harness.Table) -> None:
    case = f"{name} x{copies}"
    peers = [tiler for tiler in list(STOPPED_AT)[1:] if options.wants(f"{case} {tiler}")]
    if not peers and not options.wants(f"{case} gbx"):
        return
    file, _, step = DATA[name]
    if options.data:
        table = pq.read_table(options.data / f"{file}.parquet")
    else:
        table = generated(name, 2000 if options.quick else 1_000_000 // DATA[name][1])
    folder = Path(os.environ.get("GBX_BENCH_INPUTS", options.scratch))
    source = folder / f"{file if options.data else name}-{len(table)}x{copies}.parquet"
    if not source.exists():
        write_copies(table, copies, step, source)
    # The copies are alike, so features are counted in the first.
    east = shapely.total_bounds(shapely.from_wkb(table["geometry"].to_numpy()))[2]

    impatient = copies > 1 and not options.quick and "GBX_BENCH_PATIENT" not in os.environ
    ours, our_counts = 0.0, [0]
    for tiler in ["gbx", *peers]:
        work = Path(tempfile.mkdtemp(dir=options.scratch))
        archive = work / "map.pmtiles"
        words = command(tiler, source, archive)
        patience = STOPPED_AT[tiler] * ours if impatient else 0
        supervised = [sys.executable, "-c", SUPERVISOR, patience, *words]
        os.sync()  # So that no tiler waits for the disk to take another's archive.
        run = harness.process(supervised, {"GBX_JAVA_OPTS": "-Xmx4g", "TMPDIR": str(work)})
        if 0 < patience <= run.wall:
            ratio = f"over {patience / ours:g}"
            results.row(case, tiler, f"stopped at {run.wall:.0f}", "", "", "", "", ratio)
        else:
            counts = features_by_zoom(archive, east)
            if tiler == "gbx":
                ours, our_counts = run.wall, counts
                harness.agree(counts[-1] >= len(table), f"{case}: gbx lost features")
            # Buffers differ, and with them the number of features that are in two tiles.
            similar = 0.7 < counts[-1] / our_counts[-1] < 1.3
            harness.agree(similar, f"{case}: top zooms of {tiler} {counts} and gbx {our_counts}")
            size = archive.stat().st_size / 1e6
            peak = float(run.out.split()[-1])
            figures = (run.wall, run.cpu, peak, size, sum(counts) / 1e6, run.wall / ours)
            results.row(case, tiler, *figures)
        shutil.rmtree(work)


def suite(options: harness.Options) -> None:
    columns = ("Seconds", "CPU seconds", "Peak MB", "Archive MB", "Features in a copy, M")
    results = harness.Table("Tilers", "Input", "Tiler", *columns, "Time over gbx's")
    for name, (_, many, _) in DATA.items():
        for copies in (1, 3 if options.quick else many):
            compare(options, name, copies, results)


if __name__ == "__main__":
    harness.main(suite)
