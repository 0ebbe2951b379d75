"""Raster to grid: the kernels, the SQL functions and `gbx grid`."""

# ruff: noqa: ANN401
import os
import re
from functools import partial
from pathlib import Path
from typing import Any

os.environ["RAYON_NUM_THREADS"] = "1"

import numpy as np
import pyarrow.parquet as pq
import rasterio
import rasters
from h3ronpy.vector import coordinates_to_cells
from pyproj import Transformer
from rasterio.windows import Window

import harness
from harness import Options, Table, agree, best

WINDOW = 1201
KERNEL = "io.github.sedonagbx.bench.BinningBenchmark"
CELLS = np.dtype([("id", ">i8"), ("count", ">i8"), ("sum", ">f8")])


def inputs(options: Options) -> dict[str, Path]:
    if options.data:
        names = {
            "projected": "dem_highlands_27700",
            "degrees": "dem_srtm_n55w003_4326",
            "float": "dem_ben_nevis_27700",
            "landsat7": "landsat7_olinda_31985",
            "landsat8": "landsat8_carolina_32617",
        }
        return {role: options.data / f"{name}.tif" for role, name in names.items()}
    files = {}
    for role, side, crs, pixel in ("projected", 4096, 27700, 50), ("degrees", 1201, 4326, 1 / 1200):
        files[role] = options.scratch / f"{role}.tif"
        with rasters.create(files[role], side, crs, pixel, compress="deflate") as file:
            file.write(rasters.terrain(side).astype("int16"), 1)
    return files


def middle(path: Path) -> tuple[Any, Any, Any, Any]:
    """Returns band 1 of the window that the kernel runs on, its transform, NoData and CRS."""
    with rasterio.open(path) as file:
        width, height = min(WINDOW, file.width), min(WINDOW, file.height)
        window = Window((file.width - width) // 2, (file.height - height) // 2, width, height)
        return file.read(1, window=window), file.window_transform(window), file.nodata, file.crs


def run_kernel(options: Options, cases: list[tuple[Path, str, object]]) -> dict[str, float]:
    """Leaves our answers in the scratch folder, and returns each case's seconds by its name."""
    names = [";".join(map(str, case)) for case in cases]
    harness.java(KERNEL, options.scratch, *names)
    times = harness.jmh("BinningBenchmark.ours$", {"input": names})
    return {name: times["ours", name] for name in names}


def h3_kernel(options: Options, files: dict[str, Path]) -> None:
    resolutions = {"landsat7": (9, 11), "landsat8": (5, 8)}
    cases: list[tuple[Path, str, object]] = [
        (files[role], "h3", r) for role in files for r in resolutions.get(role, (8, 11))
    ]
    ours = run_kernel(options, cases)
    jar = harness.BUILD / "h3-peer.jar"
    java = harness.jmh("BinningBenchmark.h3Java", {"input": list(ours)}, seconds=0.1, first=[jar])
    columns = "Resolution", "Pixels a cell", "Ours", "h3ronpy", "h3-java 4.5", "Ratio"
    table = Table("H3 kernel, nanoseconds a pixel", "Raster", *columns)
    for number, name in enumerate(ours):
        path, _, resolution = cases[number]
        values, _, nodata, _ = middle(path)
        centres = np.fromfile(options.scratch / f"{number + 1}.centres", ">f8").reshape(-1, 2)
        lon, lat = (centres[:, axis].astype("f8") for axis in (0, 1))
        index = partial(coordinates_to_cells, lat, lon, resolution)
        ids, counts = np.unique(np.asarray(index())[values.ravel() != nodata], return_counts=True)
        found = np.fromfile(options.scratch / f"{number + 1}.cells", CELLS)
        found = found[np.argsort(found["id"])]
        agree(np.array_equal(ids.astype("i8"), found["id"]), name)
        agree(np.array_equal(counts, found["count"]), name)
        times = [1e9 * t / values.size for t in (ours[name], best(index, 2), java["h3Java", name])]
        table.row(path.stem, resolution, float(counts.mean()), *times, min(times[1:]) / times[0])


def numpy_bins(window: tuple[Any, Any, Any, Any], grid: str, size: int, full: bool) -> Any:
    """Counts and sums by cell; with `full`, also the other statistics that our kernel keeps."""
    values, transform, nodata, crs = window
    x = (transform.c + (np.arange(values.shape[1]) + 0.5) * transform.a)[None, :]
    y = (transform.f + (np.arange(values.shape[0]) + 0.5) * transform.e)[:, None]
    target = 27700 if grid == "bng" else 4326
    if crs.to_epsg() != target:
        x, y = np.broadcast_arrays(x, y)
        x, y = Transformer.from_crs(crs, target, always_xy=True).transform(x, y)
    if grid == "bng":
        column, row = (x // size).astype("i8"), (y // size).astype("i8")
    else:
        column = ((x / 360 + 0.5) * 2**size).astype("i8")
        row = ((0.5 - np.arcsinh(np.tan(np.radians(y))) / (2 * np.pi)) * 2**size).astype("i8")
    index = (row - row.min()) * (np.ptp(column) + 1) + (column - column.min())
    valid = values != nodata
    index, kept = index[valid], values[valid].astype("f8")
    counts, sums = np.bincount(index), np.bincount(index, kept)
    if full:
        np.bincount(index, kept * kept)
        np.minimum.at(np.full(counts.size, np.inf), index, kept)
        np.maximum.at(np.full(counts.size, -np.inf), index, kept)
    return counts[counts > 0], sums[counts > 0]


def square_kernel(options: Options, files: dict[str, Path]) -> None:
    wanted = [
        ("projected", "bng", "1km", 1000),
        ("projected", "bng", "10km", 10_000),
        ("float", "bng", "1km", 1000),
        ("degrees", "bng", "1km", 1000),
        ("degrees", "quadbin", 14, 14),
        ("degrees", "quadbin", 11, 11),
        ("projected", "quadbin", 14, 14),
        ("landsat7", "quadbin", 16, 16),
    ]
    wanted = [case for case in wanted if case[0] in files]
    if not wanted:
        return
    ours = run_kernel(options, [(files[role], grid, label) for role, grid, label, _ in wanted])
    sums_only = harness.jmh("BinningBenchmark.oursSum", {"input": list(ours)})
    columns = "Pixels a cell", "All: ours", "NumPy", "Ratio", "Count and sum: ours", "NumPy"
    table = Table(
        "Quadbin and BNG kernels, nanoseconds a pixel", "Raster", "Grid", *columns, "Ratio"
    )
    for number, (name, seconds) in enumerate(ours.items()):
        role, grid, label, size = wanted[number]
        data = middle(files[role])
        counts, sums = numpy_bins(data, grid, size, False)
        found = np.fromfile(options.scratch / f"{number + 1}.cells", CELLS)
        # PROJ and GeoTools differ by millimetres, which moves a few pixels across an edge.
        agree(len(counts) == len(found), name)
        moved = np.abs(np.sort(counts) - np.sort(found["count"])).sum()
        agree(moved <= 1e-4 * counts.sum() and np.isclose(sums.sum(), found["sum"].sum()), name)
        full, least = (best(partial(numpy_bins, data, grid, size, f)) for f in (True, False))
        scale = 1e9 / data[0].size
        cells = []
        for mine, theirs in (seconds, full), (sums_only["oursSum", name], least):
            cells += [mine * scale, theirs * scale, theirs / mine]
        table.row(files[role].stem, f"{grid} {label}", float(counts.mean()), *cells)


def sql(options: Options, files: dict[str, Path]) -> None:
    columns = "Million pixels", "Ours", "Sedona", "Ratio"
    table = Table(
        "H3 resolution 8 in SQL, seconds, from a cached table of tiles", "Raster", *columns
    )
    for role, copies in ("degrees", 12), ("projected", 1):
        # In lon/lat Sedona needs no transform, so it is given none.
        centre = (
            "p.geom" if role == "degrees" else "ST_Transform(p.geom, 'EPSG:27700', 'EPSG:4326')"
        )
        digest = "SELECT sum(n), sum(cell % 1000003 * n), sum(total) FROM"
        ours = f"""{digest} (SELECT cellID AS cell, sum(count) AS n, sum(sum) AS total
            FROM tiles, LATERAL gbx_rst_h3_rastertogrid(tile, 8) GROUP BY 1);"""
        sedona = f"""{digest} (SELECT ST_H3CellIDs({centre}, 8, false)[0] AS cell,
              count(*) AS n, sum(p.value) AS total
            FROM (SELECT explode(RS_PixelAsCentroids(tile, 1)) AS p FROM {{}})
            WHERE p.value != -32768 GROUP BY 1);"""
        script = f"""
            CREATE TEMP VIEW file USING gtiff_gbx OPTIONS (path '{files[role]}', tileSize 512);
            CACHE TABLE tiles AS SELECT /*+ REPARTITION(2) */ tile FROM file, range({copies})
              WHERE {"tile_x + tile_y = 2" if options.quick else "true"};
            SELECT sum(RS_Width(tile) * RS_Height(tile)) FROM tiles;
            {sedona.format("(SELECT * FROM tiles LIMIT 1)")} {ours * 12} {sedona.format("tiles")}"""
        partitions = "spark.sql.shuffle.partitions=2"
        flags = ["--timer", "--format", "csv", "--conf", partitions]
        run = harness.process([harness.GBX, "sql", "-e", script, *flags])
        results = run.out.splitlines()[1::2]
        times = [float(t) for t in re.findall(r"Time taken: (\S+)", run.err)]
        agree(results[-1] == results[-2], f"{results[-1]} and {results[-2]}")
        fastest = min(times[-4:-1])
        table.row(files[role].stem, int(results[0]) / 1e6, fastest, times[-1], times[-1] / fastest)


def command(options: Options, files: dict[str, Path]) -> None:
    """The projected DEM, and the same repeated to 2 gigapixels of 5 m."""
    with rasterio.open(files["projected"]) as file:
        tile = file.read(1)
    repeats = 2 if options.quick else 11
    large = options.scratch / "large.tif"
    profile = {"compress": "zstd", "zstd_level": 1, "predictor": 2, "bigtiff": "yes"}
    with rasters.create(large, 4096 * repeats, 27700, 5, num_threads="all_cpus", **profile) as file:
        for row, column in np.ndindex(repeats, repeats):
            file.write(tile, 1, window=Window(4096 * column, 4096 * row, 4096, 4096))
    columns = "Million pixels", "Statistics", "Seconds", "CPU seconds", "Peak MB"
    table = Table("`gbx grid` to H3 resolution 8, whole process, 2 GB heap", "Raster", *columns)
    valid = int((tile != -32768).sum())
    runs = (files["projected"], 1, "count,median"), (large, repeats**2, "count,sum,min,max,mean")
    for path, copies, statistics in runs:
        out = options.scratch / "cells"
        flags = ["--grid", "h3", "--resolution", 8, "--stats", statistics, "--overwrite"]
        run = harness.process([harness.GBX, "grid", path, out, *flags], {"GBX_JAVA_OPTS": "-Xmx2g"})
        agree(pq.read_table(out)["count"].to_numpy().sum() == valid * copies, "valid pixels")
        table.row(path.stem, tile.size * copies / 1e6, statistics, run.wall, run.cpu, run.peak_mb)


def suite(options: Options) -> None:
    files = inputs(options)
    for kernel in h3_kernel, square_kernel:
        some = {role: files[role] for role in files if options.wants(f"{kernel.__name__} {role}")}
        if some:
            kernel(options, some)
    for part in sql, command:
        if options.wants(part.__name__):
            part(options, files)


if __name__ == "__main__":
    harness.main(suite)
