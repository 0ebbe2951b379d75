"""What every benchmark suite shares: options, ways to time things, and the result table."""

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
BUILD = ROOT / "sedona-gbx-sql/target/spark-3.5-bench"
GBX = ROOT / "gbx"


@dataclass(frozen=True)
class Options:
    """The command line of a suite. Without `data`, a suite generates its input."""

    data: Path | None
    only: str
    quick: bool
    scratch: Path

    def wants(self, case: str) -> bool:
        return re.search(self.only, case) is not None


@dataclass(frozen=True)
class Run:
    """One whole process: seconds, CPU seconds, peak resident megabytes, and what it printed."""

    wall: float
    cpu: float
    peak_mb: float
    out: str
    err: str


def main(suite: Callable[[Options], None]) -> None:
    """Parses the command line and runs the suite with a scratch folder that is then removed."""
    parser = argparse.ArgumentParser()
    parser.add_argument("--data", type=Path, help="a folder of real data")
    parser.add_argument("--only", default="", help="a regular expression for the cases to run")
    parser.add_argument("--quick", action="store_true", help="small inputs, to see that it runs")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="gbx-bench-") as scratch:
        suite(Options(args.data and args.data.resolve(), args.only, args.quick, Path(scratch)))


def process(command: Sequence[object], env: Mapping[str, str] | None = None) -> Run:
    """Runs a command to its end. A failure ends the benchmark."""
    words = [str(word) for word in command]
    with tempfile.TemporaryFile("w+") as out, tempfile.TemporaryFile("w+") as err:
        start = time.perf_counter()
        child = subprocess.Popen(words, stdout=out, stderr=err, env={**os.environ, **(env or {})})
        _, status, usage = os.wait4(child.pid, 0)
        wall = time.perf_counter() - start
        child.returncode = os.waitstatus_to_exitcode(status)
        out.seek(0)
        err.seek(0)
        cpu = usage.ru_utime + usage.ru_stime
        run = Run(wall, cpu, usage.ru_maxrss / 1024, out.read(), err.read())
    if child.returncode != 0:
        sys.exit(f"{words[0]} failed:\n{run.out[-2000:]}\n{run.err[-4000:]}")
    return run


def java(
    main_class: str,
    *args: object,
    heap: str = "4g",
    first: Sequence[Path] = (),
    flags: Sequence[str] = (),
) -> Run:
    """Runs a class of src/bench/java. Jars in `first` go before Sedona's on the class path."""
    built = [BUILD / "test-classes", BUILD / "classes", (BUILD / "bench.classpath").read_text()]
    options = ROOT / "sedona-gbx-sql/src/main/cli/jvm.options"
    class_path = os.pathsep.join(str(entry) for entry in [*first, *built])
    flags = [f"@{options}", *flags, f"-Xmx{heap}", f"-Dgbx.root={ROOT}", "-cp", class_path]
    return process(["java", *flags, main_class, *args])


def jmh(
    benchmark: str,
    params: Mapping[str, Sequence[object]],
    *,
    seconds: float = 0.3,
    heap: str = "4g",
    first: Sequence[Path] = (),
) -> dict[tuple[str, ...], float]:
    """Runs JMH. Returns the median seconds a call by (method, parameter values in given order)."""
    span = f"{round(seconds * 1000)}ms"
    flags = ["-f", "1", "-wi", "3", "-w", span, "-i", "3", "-r", span, "-bm", "avgt", "-tu", "s"]
    for name, values in params.items():
        flags += ["-p", f"{name}={','.join(map(str, values))}"]
    with tempfile.NamedTemporaryFile("r", suffix=".json") as report:
        flags += ["-foe", "true", "-rf", "json", "-rff", report.name]
        java("org.openjdk.jmh.Main", benchmark, *flags, heap=heap, first=first)
        results = json.load(report)
    medians = {}
    for result in results:
        method = result["benchmark"].rsplit(".", 1)[1]
        key = (method, *(result["params"][name] for name in params))
        medians[key] = result["primaryMetric"]["scorePercentiles"]["50.0"]
    return medians


def best(call: Callable[[], object], repeats: int = 3) -> float:
    """Returns the fastest of some calls in this process, in seconds."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        call()
        times.append(time.perf_counter() - start)
    return min(times)


def agree(condition: bool, what: str) -> None:
    """Ends the benchmark before it prints a ratio of two different answers."""
    if not condition:
        sys.exit(f"The outputs disagree: {what}")


class Table:
    """A Markdown table, printed row by row."""

    def __init__(self, title: str, *columns: str) -> None:
        print(f"\n### {title}\n")
        self.row(*columns)
        print("|" + "---|" * len(columns), flush=True)

    def row(self, *cells: object) -> None:
        texts = (f"{float(f'{c:.3g}'):g}" if isinstance(c, float) else str(c) for c in cells)
        print("| " + " | ".join(texts) + " |", flush=True)
