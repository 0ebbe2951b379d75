"""Every SQL function, on a small input and one ten times as large, beside Sedona or a bare scan."""

import math

import harness
from harness import Options, Table


def suite(options: Options) -> None:
    size = 2 if options.quick else 100
    run = harness.java("io.github.sedonagbx.bench.FunctionBench", options.only, size, heap="12g")
    rows = []
    for line in run.out.splitlines():
        name, table, *seconds = line.split("\t")
        small, large, scan, peer = map(float, seconds)
        lead = "" if math.isnan(peer) else peer / large
        rows.append((large / scan, name, table, 1000 * large, large / small, lead))
    ranking = Table(
        "Every function, the furthest from a bare scan first",
        *("Function", "Input", "ms", "Times the scan", f"Time for {min(size, 10)}x the input"),
        "Times as fast as Sedona",
    )
    for over_scan, name, table, milliseconds, growth, lead in sorted(rows, reverse=True):
        ranking.row(name, table, milliseconds, over_scan, growth, lead)
    failures = [line[:600] for line in run.err.splitlines() if line.startswith("SELECT")]
    harness.agree(not failures, "\n".join(failures))


if __name__ == "__main__":
    harness.main(suite)
