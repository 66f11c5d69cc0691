#!/usr/bin/env python3
"""Print the tables of docs/performance.md, and the README's.

Run it from the project's root. It needs Linux, g++ and bench/requirements.txt.
"""

import argparse
import json
import os
import resource
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

import dijkstra3d
import numba
import numpy as np

DUNGEON = "target/release/dungeon"
ROUNDS = 7
FOUR = ("--moves", "four")
WALL = "--wall=-9999"


@dataclass(frozen=True)
class Job:
    """A random grid in a file, and the flags that it is solved with."""

    rows: int
    cols: int
    form: str
    """A NumPy type, `fortran` for column-major int32, `json`, or the number format of a CSV."""
    flags: tuple[str, ...] = ("-q",)

    def __str__(self) -> str:
        names = {"fortran": "column-major `.npy`", "json": "JSON", "%d": "CSV"}
        name = f"CSV as `{self.form}`" if "%" in self.form else f"`{self.form}` `.npy`"
        flags = " ".join(self.flags)
        return f"{self.rows:,} x {self.cols:,} {names.get(self.form, name)}, `{flags}`"

    def is_text(self) -> bool:
        return "%" in self.form or self.form == "json"

    def rival_mode(self) -> str:
        if self.is_text():
            return "floats" if "." in self.form else "text"
        if WALL in self.flags:
            return "walls"
        return "four" if "four" in self.flags else self.form.replace("fortran", "int32")

    def write(self, folder: Path) -> Path:
        most = -1 if "four" in self.flags else 1000 if self.is_text() else 400
        random = np.random.default_rng(174)
        grid = random.integers(-1000, most + 1, (self.rows, self.cols), dtype=np.int32)
        if WALL in self.flags:
            inside = grid[8:-8]
            inside[random.integers(0, 20, inside.shape, dtype=np.int8) == 0] = -9999
        path = folder / ("grid.txt" if self.is_text() else "grid.npy")
        path.unlink(missing_ok=True)
        if self.form == "json":
            path.write_text(json.dumps(grid.tolist(), separators=(",", ":")))
        elif self.is_text():
            np.savetxt(path, grid, fmt=self.form, delimiter=",")
        else:
            np.save(path, grid.T if self.form == "fortran" else grid.astype(self.form))
        return path

    def command(self, path: Path) -> list[str]:
        return [DUNGEON, "solve", str(path), *self.flags]


# The jobs of the first table, each with its label in the README if it has a row there.
FILE_JOBS = {
    Job(10_000, 10_000, "int32"): "10,000 x 10,000, NumPy `int32`",
    Job(10_000, 10_000, "int32", ("-q", WALL)): "the same, with walls",
    Job(10_000, 10_000, "int32", ("--json",)): None,
    Job(7000, 7000, "int64"): "7,000 x 7,000, NumPy `int64`",
    Job(7000, 7000, "float64"): None,
    Job(10_000, 10_000, "int16"): None,
    Job(10_000, 10_000, "fortran"): None,
    Job(100, 500_000, "int32"): None,
    Job(500_000, 100, "int32"): None,
    Job(4000, 4000, "%d"): "4,000 x 4,000, CSV",
    Job(4000, 4000, "json"): None,
    Job(2500, 2500, "%.1f"): "2,500 x 2,500, CSV of `3.0` as pandas writes it",
    Job(1500, 1500, "%.18e"): None,
    Job(3000, 3000, "int32", ("-q", *FOUR)): "3,000 x 3,000, moving in four directions",
}


@dataclass(frozen=True)
class Rival:
    """A C++ program that takes `MODE FILE ROWS COLS` and prints the answer."""

    source: Path
    program: Path
    modes: dict[str, str] = field(default_factory=dict)
    """Its own names for the modes that it does not call what bench/rival.cpp does."""

    def build(self) -> None:
        flags = ["-O3", "-march=native", "-std=c++20", "-pthread"]
        subprocess.run(["g++", *flags, "-o", str(self.program), str(self.source)], check=True)

    def command(self, mode: str, job: Job, path: Path) -> list[str]:
        mode = self.modes.get(mode, mode)
        return [str(self.program), mode, str(path), str(job.rows), str(job.cols)]


@numba.njit
def rolling_row(grid: np.ndarray, has_walls: bool = False) -> int:
    border = 1 << 62
    needs = np.full(grid.shape[1], border)
    needs[-1] = 1
    for row in range(grid.shape[0] - 1, -1, -1):
        need = border
        for col in range(grid.shape[1] - 1, -1, -1):
            room = int(grid[row, col])
            need = max(1, min(need, needs[col]) - room)
            if has_walls and room == -9999:
                need = border
            needs[col] = need
    return needs[0]


def in_python(job: Job, path: Path) -> int:
    """The answer from inside a Python that is already running, with Numba already compiled."""
    if "%" in job.form:
        dtype = np.int32 if job.form == "%d" else np.float64
        return rolling_row(np.loadtxt(path, dtype=dtype, delimiter=","))
    if job.form == "json":
        return rolling_row(np.array(json.loads(path.read_bytes()), dtype=np.int32))
    grid = np.load(path, mmap_mode="r")
    if "four" not in job.flags:
        return rolling_row(grid.T if job.form == "fortran" else grid, WALL in job.flags)
    damage = np.asfortranarray(-grid)
    route = dijkstra3d.dijkstra(damage, (0, 0), (job.rows - 1, job.cols - 1), connectivity=4)
    return 1 + int(damage[route[:, 0], route[:, 1]].sum())


def output_of(command: list[str]) -> bytes:
    return subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout


def best_times(runs: list[Callable[[], object]], rounds: int = ROUNDS) -> list[float]:
    """The runs take turns, so that all meet the same machine."""
    best = [float("inf")] * len(runs)
    for _ in range(rounds):
        for index, run in enumerate(runs):
            started = time.perf_counter()
            run()
            best[index] = min(best[index], time.perf_counter() - started)
    return best


def print_table(heading: list[str], rows: Iterable[list[object]]) -> None:
    for row in [heading, ["---"] * len(heading)]:
        print("|", " | ".join(row), "|")
    for cells in rows:
        print("|", " | ".join(map(str, cells)), "|", flush=True)
    print()


def files(folder: Path, rivals: list[Rival]) -> None:
    for rival in rivals:
        rival.build()
    readme_rows: list[list[object]] = []

    def row(job: Job) -> list[object]:
        path = job.write(folder)
        printed = json.loads(output_of(job.command(path)))
        answer = printed["answer"] if "--json" in job.flags else printed
        in_cpp = [rival.command(job.rival_mode(), job, path) for rival in rivals]
        for rival, command in zip(rivals, in_cpp):
            if int(output_of(command)) != answer:
                sys.exit(f"{rival.source} gives another answer in mode {command[1]}, on {job}")
        if in_python(job, path) != answer:
            sys.exit(f"Python gives another answer on {job}")

        commands = [job.command(path), rivals[0].command("read", job, path), *in_cpp]
        ours, read, *cpp = best_times([partial(output_of, command) for command in commands])
        [python] = best_times([partial(in_python, job, path)], rounds=3)
        cells = [f"{ours * 1e3:.0f} ms", f"{min(cpp) / ours:.1f}"]
        if label := FILE_JOBS[job]:
            readme_rows.append([label, *cells])
        return [job, *cells, f"{python / ours:.1f}", f"{read / ours:.2f}"]

    ratios = [f"{other} / `dungeon`" for other in ("C++", "Python", "bare read")]
    print_table(["input and flags", "time of `dungeon`", *ratios], map(row, FILE_JOBS))
    print("For the README, from the same measurements:\n")
    print_table(["grid", "time", "times as fast as C++"], readme_rows)

    small = Job(200, 200, "%d")
    # The system's Python has fewer packages, and starts sooner, than one with Numba installed.
    bare_python = shutil.which("python3", path=os.defpath) or sys.executable
    commands = [small.command(small.write(folder)), [bare_python, "-c", "pass"]]
    ours, python = best_times([partial(output_of, command) for command in commands], rounds=50)
    print(f"{small}: {ours * 1e3:.1f} ms, {ours / python:.2f} of Python's start\n")


def scaling(folder: Path) -> None:
    def seconds(job: Job) -> float:
        return best_times([partial(output_of, job.command(job.write(folder)))])[0]

    def row(job: Job) -> list[object]:
        tenth = Job(round(job.rows / 10**0.5), round(job.cols / 10**0.5), job.form, job.flags)
        return [job, f"{seconds(job) / seconds(tenth):.1f}"]

    jobs = [
        Job(10_000, 10_000, "int32"),
        Job(10_000, 10_000, "int32", ("--json",)),
        Job(4000, 4000, "%d"),
        Job(3000, 3000, "int32", ("-q", *FOUR)),
    ]
    print_table(["input and flags", "time at 10x the size"], map(row, jobs))


def memory(folder: Path) -> None:
    def fits(command: list[str], mebibytes: int) -> bool:
        limit = partial(resource.setrlimit, resource.RLIMIT_DATA, (mebibytes << 20,) * 2)
        done = subprocess.run(command, capture_output=True, preexec_fn=limit, check=False)
        return done.returncode == 0

    def least(command: list[str]) -> str:
        return f"{next(size for size in range(2, 256, 2) if fits(command, size))} MiB"

    def row(job: Job) -> list[object]:
        command = job.command(job.write(folder))
        return [job, *(least([*command, "--threads", threads]) for threads in ("1", "2", "64"))]

    jobs = [
        Job(10_000, 10_000, "int32"),
        Job(10_000, 10_000, "int32", ("--json",)),
        Job(7000, 7000, "float64", ("--json",)),
        Job(3000, 3000, "%d"),
        Job(3000, 3000, "int32", ("--json", *FOUR)),
    ]
    print_table(["input and flags", "1 thread", "2 threads", "64 threads"], map(row, jobs))


def kernel() -> None:
    output_of(["cargo", "bench", "-q", "-p", "dungeon", "--bench", "solve", "--", "kernel"])
    distributions = ["losses", "mixed", "zero", "huge"]
    headings = ["rooms of -1000 to -1", "-1000 to 1000", "all 0", "any 32-bit number"]

    def nanoseconds(side: int, distribution: str, function: str) -> float:
        results = Path(f"target/criterion/kernel_{side}_{distribution}/{function}/new")
        return json.loads((results / "estimates.json").read_text())["median"]["point_estimate"]

    def row(side: int) -> list[object]:
        times = ([nanoseconds(side, d, f) for f in ("scalar", "auto")] for d in distributions)
        return [f"{side:,} x {side:,}", *(f"{scalar / auto:.1f}" for scalar, auto in times)]

    print_table(["grid", *headings], map(row, [200, 2000]))


def options(tables: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", nargs="*", metavar="TABLE", help=f"any of {', '.join(tables)}")
    parser.add_argument(
        "--rival",
        type=Path,
        metavar="FILE.cpp",
        help="a further C++ program with the arguments of bench/rival.cpp; the faster counts",
    )
    parser.add_argument(
        "--mode",
        nargs=2,
        action="append",
        default=[],
        metavar=("OURS", "THEIRS"),
        help="what that program calls one of the modes; may be repeated",
    )
    chosen = parser.parse_args()
    if unknown := set(chosen.tables) - set(tables):
        parser.error(f"no table is called {unknown.pop()}; there are {', '.join(tables)}")
    if chosen.mode and not chosen.rival:
        parser.error("--mode needs --rival")
    if chosen.rival and not chosen.rival.is_file():
        parser.error(f"{chosen.rival} is not a file")
    return chosen


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        rivals = [Rival(Path("bench/rival.cpp"), folder / "rival")]
        tables: dict[str, Callable[[], None]] = {
            "files": lambda: files(folder, rivals),
            "scaling": lambda: scaling(folder),
            "memory": lambda: memory(folder),
            "kernel": kernel,
        }
        chosen = options(list(tables))
        if chosen.rival:
            rivals.append(Rival(chosen.rival, folder / "further", dict(chosen.mode)))
        subprocess.run(["cargo", "build", "-q", "--release"], check=True)
        for table in chosen.tables or tables:
            tables[table]()


if __name__ == "__main__":
    main()
