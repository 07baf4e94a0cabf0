"""The time that feedback adds to each wrong Python and C++ file of the corpus."""

import csv
import statistics
from functools import partial
from pathlib import Path

from timing import seconds

from grader import load_problem
from grader.feedback import explain
from grader.judge import Settings, Toolbox, open_session
from grader.judge.scoring import run_groups
from grader.languages import detect_style
from grader.sandbox import choose_isolation
from grader.source import read_source

CORPUS = Path(__file__).resolve().parents[1] / "tests" / "data" / "corpus"
TARGET_SECONDS = 0.5


def wrong_files() -> list[tuple[str, str]]:
    with (CORPUS / "expected.tsv").open(encoding="utf-8") as table:
        rows = csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE)
        return [
            (row["problem"], row["file"])
            for row in rows
            if row["verdict"] not in ("AC", "CE") and row["file"].endswith((".py", ".cpp"))
        ]


def added_seconds(problem_id: str, file: str) -> float:
    """With the reference's answers cached, and the start of the feedback program counted."""
    problem, source = load_problem(problem_id), read_source(CORPUS / file)
    isolation = choose_isolation(None)
    style = detect_style(source, Settings(isolation).languages.of(source.name), problem.signature)
    readings = []
    for _ in range(2):
        with (
            Toolbox(problem, Settings(isolation, style=style, find_fault=False)) as toolbox,
            open_session(toolbox, source) as session,
        ):
            failures = run_groups(session, problem.groups).failures
            readings.append(seconds(partial(explain, session, failures)))
    return readings[-1]


def main() -> None:
    added = []
    for problem_id, file in wrong_files():
        added.append(added_seconds(problem_id, file))
        print(f"{file:<24} {added[-1]:6.2f} s", flush=True)
    median = statistics.median(added)
    print(f"median of {len(added)}: {median:.2f} s (target: under {TARGET_SECONDS} s)")


if __name__ == "__main__":
    main()
