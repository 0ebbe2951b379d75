"""Bytes and time to tile GeoParquet over HTTP, counted at a server on loopback, beside tylertoo."""

import json
import sys
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import shapely

import harness

LONDON = (-0.51, 51.28, 0.33, 51.69)
EDGES = ("xmin", "ymin", "xmax", "ymax")
LATENCY = 0.05
TYLERTOO = """
import json, sys, tylertoo
url, out, box = sys.argv[1:]
box = json.loads(box)
tylertoo.overview(url, out + ".parquet", max_zoom=14, bbox=box and tuple(box))
tylertoo.export_pmtiles(out + ".parquet", out)
"""


class Server(ThreadingHTTPServer):
    """Serves one file under every name, after a delay."""

    request_queue_size = 256

    def __init__(self, content: bytes) -> None:
        super().__init__(("127.0.0.1", 0), Handler)
        self.content = content
        self.requests: list[tuple[float, int]] = []
        self.url = f"http://127.0.0.1:{self.server_port}"
        threading.Thread(target=self.serve_forever, daemon=True).start()


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    server: Server

    def do_GET(self) -> None:
        time.sleep(LATENCY)
        size = len(self.server.content)
        first, last = self.headers.get("Range", "bytes=0-").removeprefix("bytes=").split("-")
        start = int(first) if first else max(0, size - int(last))
        end = min(size, int(last) + 1) if first and last else size
        self.send_response(206 if "Range" in self.headers else 200)
        self.send_header("Content-Range", f"bytes {start}-{end - 1}/{size}")
        self.send_header("Content-Length", str(end - start))
        self.send_header("ETag", '"1"')
        self.send_header("Last-Modified", "Mon, 01 Jan 2024 00:00:00 GMT")
        self.end_headers()
        body = b"" if self.command == "HEAD" else self.server.content[start:end]
        self.server.requests.append((time.perf_counter(), len(body)))
        self.wfile.write(body)

    def do_HEAD(self) -> None:
        self.do_GET()

    def log_message(self, *_: object) -> None:
        pass


def generated(path: Path, count: int) -> Path:
    """Writes points over Britain, from south to north, with a covering."""
    random = np.random.default_rng(1)
    x, y = random.uniform(-4, 1, count), np.sort(random.uniform(50, 56, count))
    covering = {"bbox": {edge: ["bbox", edge] for edge in EDGES}}
    column = {"encoding": "WKB", "geometry_types": ["Point"], "covering": covering}
    geo = {"version": "1.1.0", "primary_column": "geometry", "columns": {"geometry": column}}
    boxes = pa.StructArray.from_arrays([x, y, x, y], EDGES)
    points = shapely.to_wkb(shapely.points(x, y))
    table = pa.table({"n": np.arange(count), "geometry": points, "bbox": boxes})
    table = table.replace_schema_metadata({"geo": json.dumps(geo)})
    pq.write_table(table, path, row_group_size=count // 12 + 1)
    return path


def needed_bytes(path: Path) -> int:
    """Returns the size of the footer, and of the row groups that meet London less the covering."""
    footer = pq.read_metadata(path)
    total: int = footer.serialized_size + 8
    for group in map(footer.row_group, range(footer.num_row_groups)):
        chunks = {c.path_in_schema: c for c in map(group.column, range(group.num_columns))}
        west, south, east, north = (chunks.pop(f"bbox.{edge}").statistics for edge in EDGES)
        if shapely.box(west.min, south.min, east.max, north.max).intersects(shapely.box(*LONDON)):
            total += sum(chunk.total_compressed_size for chunk in chunks.values())
    return total


def one_file(options: harness.Options) -> None:
    if options.data:
        source = options.data / "gb_postcodes.parquet"
    else:
        source = generated(options.scratch / "points.parquet", 5000 if options.quick else 1_000_000)
    server = Server(source.read_bytes())
    columns = ("Selection", "Tiler", "Seconds", "MB fetched", "Over what is needed", "Requests")
    results = harness.Table("One file, 50 ms away", *columns)
    for case, box in (("London", LONDON), ("whole file", None)):
        if not options.wants(f"one file {case}"):
            continue
        needed = needed_bytes(source) if box else len(server.content)
        url, archive = f"{server.url}/points.parquet", options.scratch / "remote.pmtiles"
        flags = ["--quiet", "--overwrite", "--max-zoom=14"]
        flags += [f"--bbox={','.join(map(str, box))}"] if box else []
        commands: dict[str, list[object]] = {
            "gbx": [harness.GBX, "tile", url, archive, *flags],
            "tylertoo": [sys.executable, "-c", TYLERTOO, url, f"{archive}.peer", json.dumps(box)],
        }
        for tiler, command in commands.items():
            server.requests.clear()
            run = harness.process(command)
            if tiler == "gbx" and box:
                local = options.scratch / "local.pmtiles"
                harness.process([harness.GBX, "tile", source, local, "--layer-name=points", *flags])
                harness.agree(local.read_bytes() == archive.read_bytes(), "remote and local")
            fetched = sum(size for _, size in server.requests)
            results.row(
                case, tiler, run.wall, fetched / 1e6, fetched / needed, len(server.requests)
            )


def many_files(options: harness.Options) -> None:
    count = 20 if options.quick else 1000
    server = Server(generated(options.scratch / "part.parquet", 1200).read_bytes())
    manifest = options.scratch / "manifest.txt"
    manifest.write_text("".join(f"{server.url}/{i}.parquet\n" for i in range(count)))
    view = f"CREATE TEMPORARY VIEW parts USING geoparquet_gbx OPTIONS (filesFrom '{manifest}')"
    run = harness.process([harness.GBX, "sql", "--timer", "-e", view])
    harness.agree(len(server.requests) >= count, "some files were not looked at")
    results = harness.Table("Planning, 50 ms away", "Files", "Seconds", "With start-up", "Requests")
    results.row(count, float(run.err.split()[-2]), run.wall, len(server.requests))


def suite(options: harness.Options) -> None:
    if options.wants("one file London") or options.wants("one file whole file"):
        one_file(options)
    if options.wants("many files"):
        many_files(options)


if __name__ == "__main__":
    harness.main(suite)
