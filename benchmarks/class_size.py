"""How the time and memory of `grader batch` grow with the class.

Each student sends a file of their own for each exercise, in a Canvas download with its gradebook.
Memory is the peak of the grader's own process; workers and jails do not grow with the class.
"""

import argparse
import contextlib
import os
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path

import psutil

from grader import load_problem

MEMORY_TARGET_MIB = 500
RERUN_TARGET = 0.05


def write_class(folder: Path, size: int, exercises: list[str]) -> None:
    answers = {
        id: next(each for each in load_problem(id).references if each.name.endswith(".py")).text
        for id in exercises
    }
    rows = ["Student,ID,SIS Login ID,Section,Lab (1)", "Points Possible,,,,100"]
    with zipfile.ZipFile(folder / "download.zip", "w", zipfile.ZIP_DEFLATED) as download:
        for number in range(size):
            user = 100_000 + number
            rows.append(f'"Number{number}, Student",{user},s{number},A,')
            for at, (id, answer) in enumerate(answers.items()):
                text = answer if (number + at) % 10 else "print(0)\n"
                name = f"number{number}student_{user}_{user}{at}_{id}.py"
                download.writestr(name, f"{text}# {size} {number}\n")
    (folder / "export.csv").write_text("\n".join(rows))


def run_batch(folder: Path, cache: Path) -> tuple[float, float]:
    """Seconds, and peak MiB."""
    command = [sys.executable, "-m", "grader", "batch", "download.zip", "--out", "out"]
    command += ["--gradebook", "export.csv", "--column", "Lab"]
    start, peak = time.perf_counter(), 0
    batch = psutil.Popen(
        command,
        cwd=folder,
        env=os.environ | {"GRADER_CACHE": str(cache)},
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )
    while batch.poll() is None:
        with contextlib.suppress(psutil.NoSuchProcess):
            peak = max(peak, batch.memory_info().rss)
        time.sleep(0.02)
    if batch.returncode:
        raise SystemExit(f"the batch ended with status {batch.returncode}")
    return time.perf_counter() - start, peak / 2**20


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", type=int, nargs="+", default=[300, 3000])
    parser.add_argument("--exercises", nargs="+", default=["exist"])
    parser.add_argument("--keep", type=Path, help="a new folder for the classes and their reports")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        root, seconds = (options.keep or Path(scratch)).resolve(), {}
        for size in (2, *options.sizes):  # the class of 2 builds the cases
            folder = root / str(size)
            folder.mkdir(parents=True)
            write_class(folder, size, options.exercises)
            seconds[size], peak = run_batch(folder, root / "cache")
            if size in options.sizes:
                rerun, rerun_peak = run_batch(folder, root / "cache")
                page = (folder / "out" / "index.html").stat().st_size / 2**20
                print(
                    f"{size:,} students: {seconds[size]:.1f} s; "
                    f"rerun {rerun / seconds[size]:.3f} x (target {RERUN_TARGET}); "
                    f"peak {max(peak, rerun_peak):.0f} MiB (target {MEMORY_TARGET_MIB}); "
                    f"class page {page:.1f} MiB"
                )
    small, large = min(options.sizes), max(options.sizes)
    print(f"{large / small:.1f} x the class took {seconds[large] / seconds[small]:.1f} x the time")


if __name__ == "__main__":
    main()
