"""Judges the corpus on other toolchains, and fails where a result is not the expected one.

What has passed is kept in the row's folder until the grader or the files change, so a run that
was stopped goes on where it was.
"""

import argparse
import csv
import json
import os
import re
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path

from grader import cache
from grader.languages import load_languages
from grader.project import read_submission
from tools.matrix import linux, other_systems
from tools.matrix.row import ROOT, Machine, Row, Unavailable, uv

ROWS = {row.name: row for row in (*linux.ROWS, *other_systems.ROWS)}
CORPUS, HABITS = Path("tests/data/corpus"), Path("tests/data/toolchains")
SAMPLE = "double|drawn|guess|permutations"  # the problems that cost least


def expectations(row: Row, problems: str) -> Iterator[tuple[str, dict[str, str]]]:
    """Each task for judge.py, with what it must give."""
    languages, used = load_languages(), {}
    for folder in (HABITS, CORPUS):
        with (folder / "expected.tsv").open(encoding="utf-8") as table:
            entries = list(csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE))
        for entry in entries:
            path, problem = folder / entry["file"], entry["problem"]
            if entry["file"] in row.left_out:
                continue
            source = read_submission(path)
            language = languages.of_source(source).id
            if folder == HABITS:
                problem = (folder / problem).as_posix()
            if language in row.languages and all(
                re.search(each, entry["problem"]) for each in (problems, row.problems)
            ):
                used[problem] = None
                wanted = entry | {"toolchain": row.languages[language], "source": source.sha256}
                wanted["is_sandboxed"] = row in linux.ROWS
                yield f"judge,{problem},{path.as_posix()},{entry.get('line') or ''}", wanted
    if "python" in row.languages and not row.problems:
        yield from ((f"cases,{problem}", {}) for problem in used)


def perform(machine: Machine, own_cache: Path | None, tasks: list[str]) -> Iterator[dict]:
    env = os.environ | ({"GRADER_CACHE": str(own_cache)} if own_cache else {}) | dict(machine.env)
    command = [*machine.python, "-m", "tools.matrix.judge", *tasks]
    with subprocess.Popen(
        command, env=env, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE
    ) as run:
        yield from map(json.loads, run.stdout)
    if run.returncode:
        raise Unavailable(f"the grader ended with status {run.returncode}")


def difference(task: str, found: dict, wanted: dict[str, str]) -> str:
    if found["warnings"]:
        return found["warnings"][0]
    if "digest" in found:
        (ours,) = perform(Machine(), None, [task])
        return "" if ours == found else f"the cases differ from those of {sys.executable}"
    verdict, said = found["verdict"], found["message"][:600]
    if verdict not in wanted["verdict"].split("|"):
        return f"{verdict}, not {wanted['verdict']}: {said}"
    if verdict == "JE":
        return "" if "or newer" in said else f"JE without the remedy: {said}"
    if not re.search(wanted["toolchain"], found["toolchain"]):
        return f"judged by {found['toolchain']}"
    if found["isolation"] == "none" and wanted["is_sandboxed"]:
        return "judged without a sandbox"
    if found["style"] != wanted["style"]:
        return f"judged as a {found['style']}"
    if wanted.get("line") and found["lines"] != [int(wanted["line"])]:
        return f"the faulty lines are {found['lines']}"
    return ""


def try_row(row: Row, folder: Path, problems: str) -> tuple[bool, str]:
    folder.mkdir(parents=True, exist_ok=True)
    machine, record = row.install(folder), folder / "passed.txt"
    passed = record.read_text().split() if record.exists() else []
    tasks = dict(expectations(row, problems))
    keys = {
        task: cache.digest(cache.code_version(), repr(machine), task, wanted)
        for task, wanted in tasks.items()
    }
    waiting, failures = [task for task in tasks if keys[task] not in passed], 0
    # A row with our own Python shares our cache, and so the cases.
    own_cache = None if machine.python == Machine().python else folder / "cache"
    for task, found in zip(waiting, perform(machine, own_cache, waiting), strict=True):
        if why := difference(task, found, tasks[task]):
            failures += 1
            print(f"{row.name}: {task}: {why}", flush=True)
        else:
            with record.open("a") as file:
                print(keys[task], file=file)
    earlier = f" ({len(tasks) - len(waiting)} from an earlier run)" * (len(waiting) < len(tasks))
    summary = f"{len(tasks) - failures} of {len(tasks)} as expected{earlier}"
    if row.tests and not problems:
        uv(
            "pip",
            "install",
            "--quiet",
            "--python",
            *machine.python,
            "hypothesis",
            "httpx",
            "playwright",
        )
        tests = ["pytest", "-q", "--tier=quick", "--tier=standard", *row.tests]
        failures += subprocess.call([*machine.python, "-m", *tests])
    return not failures, summary


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m tools.matrix", description=__doc__)
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"of: {', '.join(ROWS)}")
    parser.add_argument("--problems", default="", metavar="REGEX", help="judge only these")
    parser.add_argument("--sample", action="store_const", const=SAMPLE, dest="problems")
    parser.add_argument("--folder", type=Path, default=ROOT / "build/matrix", help="to install in")
    options = parser.parse_args()
    if unknown := [name for name in options.rows if name not in ROWS]:
        parser.error(f"no row is called {unknown[0]}; there are {', '.join(ROWS)}")
    folder, status = options.folder.resolve(), 0
    os.chdir(ROOT)
    for name in options.rows or ROWS:
        start = time.monotonic()
        try:
            is_good, summary = try_row(ROWS[name], folder / name, options.problems)
        except Unavailable as error:
            is_good, summary = False, str(error)
        status |= not is_good
        seconds = time.monotonic() - start
        print(
            f"{name:14} {'ok' if is_good else 'FAILED':6} {seconds:4.0f} s  {summary}", flush=True
        )
    return status


if __name__ == "__main__":
    sys.exit(main())
