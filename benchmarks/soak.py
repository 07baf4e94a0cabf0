"""Long checks that verdicts are steady and that a large batch leaks nothing.

Give the name of one part to run it alone: steady, leaks.
"""

import contextlib
import csv
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil

CORPUS = Path(__file__).resolve().parents[1] / "tests" / "data" / "corpus"
ROUNDS = 5
STUDENTS, CASES = 200, 100


def start_batch(work: Path, *options: str) -> psutil.Popen:
    for stale in (work / "out", *work.glob("cache/*/results")):
        shutil.rmtree(stale, ignore_errors=True)
    (work / "tmp").mkdir(exist_ok=True)
    command = [sys.executable, "-m", "grader", "batch", "class", "--out", "out", *options]
    env = os.environ | {"GRADER_CACHE": str(work / "cache"), "TMPDIR": str(work / "tmp")}
    return psutil.Popen(command, cwd=work, env=env, stdout=subprocess.DEVNULL)


def results_of(work: Path) -> dict[str, dict]:
    students = json.loads((work / "out/results.json").read_text())["students"]
    return {student["id"]: student["results"][0] for student in students}


def steady(work: Path) -> bool:
    with (CORPUS / "expected.tsv").open(encoding="utf-8") as table:
        rows = list(csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE))
    fair = {}
    for row in rows:
        file = CORPUS / row["file"]
        student = work / "class" / f"{row['problem']}-{file.stem}"
        student.mkdir(parents=True)
        shutil.copy(file, student / f"{row['problem']}{file.suffix}")
        fair[student.name] = row["verdict"].split("|")
    seen: dict[str, set] = {student: set() for student in fair}
    for jobs in ("1", "8") * ROUNDS:
        start_batch(work, "--jobs", jobs, "--feedback", "none").wait()
        for student, result in results_of(work).items():
            seen[student].add((result["verdict"], result["score"]))
    odd = {id: got for id, got in seen.items() if len(got) > 1 or min(got)[0] not in fair[id]}
    print(f"{len(fair)} files, {ROUNDS} times with 1 job and with 8. Unsteady or wrong: {odd}")
    return not odd


def leaks(work: Path) -> bool:
    cases = (f'  - {{stdin: "{n}\\n", stdout: "{2 * n}\\n"}}\n' for n in range(CASES))
    (work / "double.yaml").write_text("cases:\n" + "".join(cases))
    for number in range(STUDENTS):
        (work / f"class/s{number}").mkdir(parents=True)
        code = f"open('litter', 'w').write('{number}')\nprint(2 * int(input()))\n"
        (work / f"class/s{number}/double.py").write_text(code)
    mounts = len(psutil.disk_partitions(all=True))
    batch = start_batch(work, "--problem", "double.yaml", "--jobs", "2")
    family, readings = set(), []
    while batch.poll() is None:
        with contextlib.suppress(psutil.Error):
            family.update(batch.children(recursive=True))
            graders = [batch, *batch.children()]
            memory = sum(each.memory_info().rss for each in graders) / 2**20
            readings.append((memory, sum(each.num_fds() for each in graders)))
        time.sleep(0.2)
    fifth = len(readings) // 5
    for name, part in (
        ("second", readings[fifth : 2 * fifth]),
        ("fourth", readings[3 * fifth : -fifth]),
    ):
        memory, descriptors = map(max, zip(*part, strict=True))
        print(f"In the {name} fifth of the run: {memory:.0f} MiB, {descriptors} descriptors")
    left = {
        "processes": len(psutil.wait_procs(family, timeout=5)[1]),
        "mounts": len(psutil.disk_partitions(all=True)) - mounts,
        "files": len(list((work / "tmp").iterdir())),
    }
    passed = sum(len(one["cases"]) for one in results_of(work).values() if one["verdict"] == "AC")
    print(f"{passed:,} cases passed. Left behind: {left}")
    return passed == STUDENTS * CASES and not any(left.values())


def main() -> None:
    parts = {part.__name__: part for part in (steady, leaks)}
    for name in sys.argv[1:] or parts:
        with tempfile.TemporaryDirectory() as work:
            if not parts[name](Path(work)):
                sys.exit(1)


if __name__ == "__main__":
    main()
