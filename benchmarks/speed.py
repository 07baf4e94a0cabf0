"""`make bench`: the grader's speed as ratios to other ways of doing the same work, in one run.

Give the names of some of the parts to run those alone: case, build, batch, start, check.
"""

import functools
import itertools
import json
import os
import random
import resource
import shutil
import subprocess
import sys
import tempfile
import venv
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import rivals
from timing import medians

import grader
from grader import cache
from grader.judge import Settings, Toolbox, build_cases, open_session
from grader.judge.checkers import compare
from grader.problem import Checker, CheckerKind
from grader.sandbox import choose_isolation
from grader.source import read_source

CORPUS = Path(__file__).resolve().parents[1] / "tests" / "data" / "corpus"
GRADER = Path(sys.executable).with_name("grader")
DOUBLERS = {
    "double.py": "print(2 * int(input()))\n",
    "double.cpp": "#include <iostream>\nint main() { int n; std::cin >> n; std::cout << 2 * n; }\n",
}
FEW, MANY = 20, 1000


def report(what: str, ours: float, theirs: float, target: str = "") -> None:
    times = " | ".join(f"{t:.1f} s" if t >= 2 else f"{t * 1000:.2f} ms" for t in (ours, theirs))
    print(f"| {what} | {times} | {ours / theirs:.3f} | {target} |", flush=True)


def doubling_problem(work: Path, cases: int) -> Path:
    path = work / f"double{cases}.yaml"
    rows = (f'  - {{stdin: "{n}\\n", stdout: "{2 * n}\\n"}}\n' for n in range(cases))
    path.write_text("cases:\n" + "".join(rows))
    return path


def plain_build(source: Path, program: Path) -> bool:
    return not subprocess.run(["g++", "-O2", source, "-o", program], capture_output=True).returncode


def quietly(*command: object) -> None:
    subprocess.run(list(map(str, command)), check=True, capture_output=True)


def case(work: Path) -> None:
    plain_build(work / "double.cpp", work / "double")
    python = [str(work / "clean/bin/python"), str(work / "double.py")]
    case_in("Python", work / "double.py", python, {"bare spawn": "≤ 0.2"})
    case_in("C++", work / "double.cpp", [str(work / "double")], {"bubblewrap": "≤ 0.3"})


def case_in(language: str, source: Path, argv: list[str], targets: dict[str, str]) -> None:
    work, repeats = source.parent, 50

    def ours(problem: object) -> None:
        assert grader.grade(problem, source).verdict == "AC"

    def theirs(prefix: list[str]) -> None:
        for _ in range(repeats):
            assert rivals.spawn([*prefix, *argv], b"21\n").strip() == b"42"

    few, many = (grader.load_problem(doubling_problem(work, count)) for count in (FEW, MANY))
    ours(few)
    with rivals.isolate(work) as isolate:
        jails = {"bare spawn": [], "bubblewrap": rivals.bubblewrap(work), "isolate": isolate}
        others = {
            name: functools.partial(theirs, jail)
            for name, jail in jails.items()
            if jail is not None
        }
        took = medians(7, few=lambda: ours(few), many=lambda: ours(many), **others)
    slope = (took["many"] - took["few"]) / (MANY - FEW)
    for name in others:
        report(f"a {language} case / {name}", slope, took[name] / repeats, targets.get(name, ""))
    short, long = (rivals.dmoj(work, source, count) for count in (FEW, 10 * FEW))
    if short and long:
        took = medians(1, short=short, long=long)
        report(f"a {language} case / DMOJ", slope, (took["long"] - took["short"]) / (9 * FEW))


def build(work: Path) -> None:
    program, function = CORPUS / "numIslands/s11.cpp", CORPUS / "combine/s03.cpp"
    whole = work / "whole.cpp"
    whole.write_text(
        f"#include <bits/stdc++.h>\nusing namespace std;\n{function.read_text()}"
        "int main() { int n, k; cin >> n >> k; for (auto &row : Solution().combine(n, k)) {"
        " for (int x : row) cout << x << ' '; cout << '\\n'; } }"
    )

    def ours(path: Path) -> None:
        problem = grader.load_problem(path.parent.name)
        toolbox = Toolbox(problem, Settings(choose_isolation(None)))
        with toolbox, open_session(toolbox, read_source(path)):
            pass

    for what, path, plain in (("program", program, program), ("function", function, whole)):
        ours(path)
        took = medians(
            5,
            ours=functools.partial(ours, path),
            plain=functools.partial(plain_build, plain, work / "plain"),
        )
        report(f"building a C++ {what} / `g++ -O2`", took["ours"], took["plain"], "≤ 0.35")


def write_class(folder: Path, size: int) -> None:
    """The corpus's Python and C++ programs in turn, but for those that run into a limit."""
    rows = [line.split("\t") for line in (CORPUS / "expected.tsv").read_text().splitlines()]
    files = [
        CORPUS / name
        for name, _, style, verdict, *_ in rows
        if style == "program" and name.endswith((".py", ".cpp")) and "LE" not in verdict
    ]
    for number, file in zip(range(size), itertools.cycle(files)):
        path = folder / f"s{number:03}" / f"{file.parent.name}{file.suffix}"
        path.parent.mkdir(parents=True)
        comment = b"#" if file.suffix == ".py" else b"//"
        path.write_bytes(file.read_bytes() + b"\n%s %d\n" % (comment, number))


def scripted_batch(work: Path, jail: list[str]) -> functools.partial[None]:
    """What an instructor's own script would do, on just the cases that the grader ran."""
    students = json.loads((work / "out/results.json").read_text())["students"]
    results = [result for student in students for result in student["results"]]
    trials = {}
    for name in {result["problem"] for result in results}:
        problem = grader.load_problem(name)
        with Toolbox(problem, Settings(choose_isolation(None))) as toolbox:
            for group in problem.groups:
                trials |= {(name, trial.name): trial for trial in build_cases(toolbox, group)}

    def judge(result: dict) -> list[bool]:
        source = work / "class" / result["file"]
        argv = [work / "clean/bin/python", source]
        if source.suffix == ".cpp":
            argv = [work / source.parent.name]
            plain_build(source, argv[0])
        passed = []
        for trial in (trials[result["problem"], ran["name"]] for ran in result["cases"]):
            done = subprocess.run([*jail, *argv], input=trial.stdin, capture_output=True, env={})
            passed.append(sorted(done.stdout.splitlines()) == sorted(trial.expected.splitlines()))
        return passed

    def judge_all(jobs: int) -> None:
        with ThreadPoolExecutor(jobs) as pool:
            assert any(map(any, list(pool.map(judge, results))))

    return functools.partial(judge_all, 2)


def batch(work: Path) -> None:
    write_class(work / "class", 100)
    call = [GRADER, "batch", work / "class", "--out", work / "out", "--feedback", "none"]

    def afresh(jobs: int) -> None:
        for folder in (cache.root() / "results", cache.root() / "shingles", work / "out"):
            shutil.rmtree(folder, ignore_errors=True)
        quietly(*call, "--jobs", jobs)

    afresh(2)  # builds the cases and the header, as the script is handed its cases
    works = {"one": lambda: afresh(1), "two": lambda: afresh(2), "again": lambda: quietly(*call)}
    if jail := rivals.bubblewrap(work):
        resource.setrlimit(resource.RLIMIT_STACK, (256 << 20, resource.RLIM_INFINITY))
        works["script"] = scripted_batch(work, jail)
    took = medians(3, **works)
    if jail:
        report("a class of 100 / a bubblewrap script", took["two"], took["script"], "≤ 0.4")
    report("the same with 2 jobs / with 1", took["two"], took["one"], "≤ 0.556")
    report("the same again, unchanged / the first run", took["again"], took["two"], "≤ 0.05")


def start(work: Path) -> None:
    call = [GRADER, "run", work / "double.py", "--problem", doubling_problem(work, 2)]
    quietly(*call)
    took = medians(
        21,
        ours=lambda: quietly(*call),
        python=lambda: quietly(work / "clean/bin/python", "-c", "pass"),
    )
    report("`grader run` on two cases / `python -c pass`", took["ours"], took["python"], "≤ 20")


def check(_: Path) -> None:
    lines = [" ".join(order).encode() for order in itertools.permutations("12345678")]
    expected = b"\n".join(lines) + b"\n"
    outputs = {
        "shuffled": b"\n".join(random.Random(0).sample(lines, len(lines))) + b"\n",
        "reversed, with trailing spaces": b" \n".join(reversed(lines)) + b" \n",
    }

    def ours(got: bytes) -> None:
        assert compare(Checker(CheckerKind.LINES), expected, got, hidden=True) is None

    def sort_both(got: bytes) -> bool:
        return sorted(got.splitlines()) == sorted(expected.splitlines())

    for what, got in outputs.items():
        took = medians(
            21, ours=functools.partial(ours, got), sort=functools.partial(sort_both, got)
        )
        report(f"checking 40,320 lines, {what} / sorting", took["ours"], took["sort"], "≤ 1.5")


def main() -> None:
    parts = {part.__name__: part for part in (case, build, batch, start, check)}
    with tempfile.TemporaryDirectory() as temporary:
        work = Path(temporary, "work")
        os.environ["GRADER_CACHE"] = str(Path(temporary, "cache"))
        venv.create(work / "clean", symlinks=True)
        for name, code in DOUBLERS.items():
            (work / name).write_text(code)
        print(f"Isolation: {choose_isolation(None)}. Cores: {os.cpu_count()}.\n")
        print("| the grader / the other | grader | other | ratio | target |\n|---|--:|--:|--:|--:|")
        for name in sys.argv[1:] or parts:
            parts[name](work)


if __name__ == "__main__":
    main()
