"""Helpers shared by the tests."""

import csv
import os
import subprocess
import sys
import time
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
CORPUS = ROOT / "tests" / "data" / "corpus"

DOUBLE = """\
title: Double it
limits: {time: 1, memory: 128}
cases:
  - {stdin: "2\\n", stdout: "4\\n"}
  - {stdin: "21\\n", stdout: "42\\n"}
"""


def require(condition, hint):
    """Skip on a user's machine that lacks a tool; in CI, where all are installed, fail."""
    if condition:
        return
    if os.environ.get("CI"):
        pytest.fail(f"missing in CI: {hint}")
    pytest.skip(hint)


def eventually(check, seconds=120):
    deadline = time.monotonic() + seconds
    while not (value := check()):
        assert time.monotonic() < deadline, "it did not happen in time"
        time.sleep(0.05)
    return value


def corpus_rows():
    with (CORPUS / "expected.tsv").open(encoding="utf-8") as table:
        return list(csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE))


def write_tree(folder, files):
    """Write `{relative path: text or bytes}` under `folder`, and return it."""
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def run_grader(*args, cwd=None, env=None, timeout=600):
    """Run the command in a process of its own, as a user does. It never shows a traceback."""
    done = subprocess.run(
        [sys.executable, "-m", "grader", *map(str, args)],
        cwd=cwd,
        env=os.environ | (env or {}),
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        timeout=timeout,
    )
    assert "Traceback (most recent call last)" not in done.stderr, done.stderr
    return done
