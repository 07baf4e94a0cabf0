"""`make bench`: the grader's speed as ratios to other ways of doing the same work, in one run.

Name parts to run those alone: case, search, start, build, course. Three more run only when they
are named: whole_course, script and check.
"""

import contextlib
import functools
import itertools
import json
import os
import random
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
import venv
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from pathlib import Path

import rivals
from timing import medians, seconds

import grader
from grader import cache
from grader.feedback.inputs import Inputs
from grader.feedback.search import Search
from grader.judge import BuiltCase, Session, Settings, Toolbox, build_cases, open_session
from grader.judge.checkers import compare
from grader.judge.scoring import run_groups
from grader.languages import CompileError, load_languages
from grader.problem import Checker, CheckerKind, Problem
from grader.sandbox import choose_isolation
from grader.source import Source, read_source

ROOT = Path(__file__).resolve().parents[1]
CORPUS = ROOT / "tests" / "data" / "corpus"
GRADER = Path(sys.executable).with_name("grader")
JOBS = 2
# How each language's own tools build a program that doubles a number, and start it.
PLAIN = {
    "python": ("", "{work}/clean/bin/python {file}"),
    "c": ("gcc -O2 {file} -o program", "{folder}/program"),
    "cpp": ("g++ -O2 {file} -o program", "{folder}/program"),
    "java": ("javac {file}", "java -cp {folder} Main"),
    "javascript": ("", "node {file}"),
    "go": ("go build -o program {file}", "{folder}/program"),
    "rust": ("rustc -O {file} -o program", "{folder}/program"),
}
CPP_PROGRAM = "#include <iostream>\nint main() { int n; std::cin >> n; std::cout << 2 * n; }\n"
FUNCTIONS = {
    "python": "def twice(n):\n    return 2 * n\n",
    "c": "int twice(int n) { return 2 * n; }",
    "cpp": "class Solution { public: int twice(int n) { return 2 * n; } };",
    "java": "class Solution { public int twice(int n) { return 2 * n; } }",
    "javascript": "function twice(n) { return 2 * n; }",
    "go": "func twice(n int) int { return 2 * n }",
    "rust": "fn twice(n: i32) -> i32 { 2 * n }",
}
CASE_TARGETS = {
    "python": {"bare": "≤ 0.08"},
    "cpp": {"bubblewrap": "≤ 0.10"},
    "java": {"bare": "≤ 0.6"},
    "javascript": {"bare": "≤ 0.9"},
}
SLOW_STARTERS = ("java", "javascript")
SEARCH_INPUTS = 400
DMOJ_STRIDE = 4  # it would take many minutes for the whole class

Graded = list[tuple[Path, list[BuiltCase]]]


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


@functools.cache
def doubler(work: Path, id: str) -> tuple[Path, list[str]] | None:
    """A program's source, and how to start it with no grader. None without the toolchain."""
    language, folder = load_languages().named(id), work / id
    file = folder / f"Main{language.extensions[0]}"
    build, run = (
        [w.format(work=work, folder=folder, file=file) for w in c.split()] for c in PLAIN[id]
    )
    if not shutil.which((build or run)[0]):
        return None
    folder.mkdir()
    file.write_text(CPP_PROGRAM if id == "cpp" else language.example)
    if build:
        subprocess.run(build, cwd=folder, check=True)
    return file, [shutil.which(run[0]), *run[1:]]


@contextlib.contextmanager
def session_of(problem: Problem, source: Source) -> Iterator[Session]:
    toolbox = Toolbox(problem, Settings(choose_isolation(None)))
    with toolbox, open_session(toolbox, source) as session:
        yield session


def start_often(argv: list[str], times: int) -> None:
    for _ in range(times):
        assert rivals.spawn(argv, b"21\n").strip() == b"42"


def case(work: Path) -> None:
    for id in CASE_TARGETS:
        if found := doubler(work, id):
            case_in(work, id, *found)


def case_in(work: Path, id: str, source: Path, argv: list[str]) -> None:
    cases, starts = (10, 10) if id in SLOW_STARTERS else (400, 30)
    problem, name = (
        grader.load_problem(doubling_problem(work, cases)),
        load_languages().named(id).name,
    )

    def ours() -> None:
        assert run_groups(session, problem.groups).score == 100

    with session_of(problem, read_source(source)) as session, rivals.isolate(work) as isolate:
        jails = {"bare": []}
        if id not in SLOW_STARTERS:
            jails |= {"bubblewrap": rivals.bubblewrap(work), "isolate": isolate}
        others = {
            rival: functools.partial(start_often, [*jail, *argv], starts)
            for rival, jail in jails.items()
            if jail is not None
        }
        ours()
        took = medians(7, ours=ours, **others)
    each = took["ours"] / cases
    for rival in others:
        report(
            f"a {name} case / {rival}", each, took[rival] / starts, CASE_TARGETS[id].get(rival, "")
        )
    if rivals.Dmoj.is_installed() and id not in SLOW_STARTERS:
        report(f"a {name} case / DMOJ", each, case_in_dmoj(work, source))


def case_in_dmoj(work: Path, source: Path) -> float:
    """The slope, which leaves out its start and the build."""
    dmoj, few, many = rivals.Dmoj(work), 1, 41

    def judge(count: int) -> None:
        assert dmoj.judge([(f"double{count}", source)]) == ["AC"] * count

    for count in (few, many):
        dmoj.add_problem(f"double{count}", [(b"21\n", b"42\n")] * count, "standard")
    took = medians(1, few=lambda: judge(few), many=lambda: judge(many))
    return (took["many"] - took["few"]) / (many - few)


def search(work: Path) -> None:
    (work / "twice.py").write_text(FUNCTIONS["python"])
    (work / "twice.yaml").write_text(
        "function: {name: twice, args: {n: int}, returns: int}\n"
        "reference: twice.py\ncases: [{args: [21]}]\n"
    )
    for id in FUNCTIONS:
        if found := doubler(work, id):
            search_in(grader.load_problem(work / "twice.yaml"), id, found[1])


def search_in(problem: Problem, id: str, argv: list[str]) -> None:
    language, starts = load_languages().named(id), 3 if id in SLOW_STARTERS else 30
    inputs = [b"twice(%d)\n" % n for n in range(SEARCH_INPUTS)]

    def ours() -> None:
        search = Search(session, Inputs(session.toolbox), ())
        assert search.run_all(inputs)
        assert [each.verdict for each in search.outcomes.values()] == ["AC"] * len(inputs)

    with session_of(problem, Source(language.source_name, FUNCTIONS[id].encode())) as session:
        ours()  # the reference's answers are cached from here on
        took = medians(5, ours=ours, bare=lambda: start_often(argv, starts))
    what = f"one input of the search, for a function in {language.name} / bare"
    target = "≤ 0.02" if id in ("python", "javascript") else "≤ 0.3"
    report(what, took["ours"] / len(inputs), took["bare"] / starts, target)


def start(work: Path) -> None:
    source, _ = doubler(work, "python")
    calls = {
        "two": [GRADER, "run", source, "--problem", doubling_problem(work, 2)],
        "exist": [GRADER, "run", ROOT / "reference/exist/recursive.py", "--problem", "exist"],
        "python": [work / "clean/bin/python", "-c", "pass"],
    }
    works = {name: functools.partial(quietly, *call) for name, call in calls.items()}
    medians(1, **works)  # builds the cases
    took = medians(11, **works)
    report("`grader run` on two cases / `python -c pass`", took["two"], took["python"], "≤ 8")
    count = sum(map(len, cases_of("exist")))
    what = f"an accepted `exist`, {count} cases / `python -c pass`"
    report(what, took["exist"], took["python"], "≤ 20")


def cases_of(name: str) -> list[list[BuiltCase]]:
    problem = grader.load_problem(name)
    with Toolbox(problem, Settings(choose_isolation(None))) as toolbox:
        return [list(build_cases(toolbox, group)) for group in problem.groups]


def build(work: Path) -> None:
    program, function = CORPUS / "numIslands/s11.cpp", CORPUS / "combine/s03.cpp"
    whole = work / "whole.cpp"
    whole.write_text(
        f"#include <bits/stdc++.h>\nusing namespace std;\n{function.read_text()}"
        "int main() { int n, k; cin >> n >> k; for (auto &row : Solution().combine(n, k)) {"
        " for (int x : row) cout << x << ' '; cout << '\\n'; } }"
    )

    def ours(path: Path) -> None:
        with session_of(grader.load_problem(path.parent.name), read_source(path)):
            pass

    for what, path, plain in (("program", program, program), ("function", function, whole)):
        ours(path)
        took = medians(
            3,
            ours=functools.partial(ours, path),
            plain=functools.partial(plain_build, plain, work / "plain"),
        )
        target = "≤ 0.25" if what == "function" else ""
        report(f"building a C++ {what} / `g++ -O2`", took["ours"], took["plain"], target)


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


def original(source: Path) -> bytes:
    """Without the comment that makes it distinct."""
    return source.read_bytes().rstrip().rpartition(b"\n")[0]


def grade_class(work: Path, jobs: int = JOBS, *, afresh: bool = True) -> None:
    for kept in (cache.root() / "results", cache.root() / "shingles", work / "out") * afresh:
        shutil.rmtree(kept, ignore_errors=True)
    quietly(
        GRADER, "batch", work / "class", "--out", work / "out", "--feedback", "none", "--jobs", jobs
    )


@functools.cache
def prepare_class(work: Path) -> None:
    """Its cases and the headers are made beforehand, as the others are handed their cases."""
    write_class(work / "class", 100)
    with ProcessPoolExecutor(JOBS) as pool:
        list(pool.map(cases_of, {path.stem for path in work.glob("class/*/*")}))
    for path in {original(path): path for path in work.glob("class/*/*.cpp")}.values():
        problem = grader.load_problem(path.stem)
        with contextlib.suppress(CompileError), session_of(problem, read_source(path)):
            pass


def graded_class(work: Path) -> Graded:
    """Each source, with just the cases that the grader ran on it."""
    students = json.loads((work / "out/results.json").read_text())["students"]
    results = [result for student in students for result in student["results"]]
    cases = {
        name: {case.name: case for group in cases_of(name) for case in group}
        for name in {result["problem"] for result in results}
    }
    return [
        (work / "class" / each["file"], [cases[each["problem"]][c["name"]] for c in each["cases"]])
        for each in results
    ]


def in_dmoj(work: Path, graded: Graded) -> float:
    """The mean time of its judges, as in a whole class none would be idle for long."""
    dmoj = rivals.Dmoj(work)
    for source, cases in graded:
        pairs = [(case.stdin, case.expected) for case in cases]
        dmoj.add_problem(source.parent.name, pairs or [(b"", b"")], "sorted")

    def judge(share: Graded) -> None:
        verdicts = dmoj.judge([(source.parent.name, source) for source, _ in share])
        assert "AC" in verdicts, verdicts

    graded = sorted(graded, key=lambda each: -len(each[1]))
    shares = [functools.partial(judge, graded[at::JOBS]) for at in range(JOBS)]
    with ThreadPoolExecutor(JOBS) as pool:
        return statistics.mean(pool.map(seconds, shares))


def estimate_in_dmoj(work: Path, graded: Graded) -> float:
    """From each distinct program, on its first case alone and then on a sample of its cases."""
    distinct = {original(source): (source, cases) for source, cases in graded}.values()
    first = [(source, cases[:1]) for source, cases in distinct]
    sample = [
        (source, cases[:1] + cases[1 + at % DMOJ_STRIDE :: DMOJ_STRIDE])
        for at, (source, cases) in enumerate(distinct)
    ]
    fixed, students = in_dmoj(work, first), len(graded) / len(first)
    each = (in_dmoj(work, sample) - fixed) / (count_cases(sample) - count_cases(first))
    return fixed * students + each * (count_cases(graded) - count_cases(first) * students)


def count_cases(graded: Graded) -> int:
    return sum(len(cases) for _, cases in graded)


def course(work: Path, *, whole: bool = False) -> None:
    if not rivals.Dmoj.is_installed():
        return
    prepare_class(work)
    ours = seconds(lambda: grade_class(work))
    graded = graded_class(work)
    what = f"a class of 100, {count_cases(graded):,} cases / DMOJ"
    if whole:
        report(what, ours, in_dmoj(work, graded), "≤ 0.1")
    else:
        report(f"{what}, estimated from a sample", ours, estimate_in_dmoj(work, graded), "≤ 0.1")


def whole_course(work: Path) -> None:
    course(work, whole=True)


def script(work: Path) -> None:
    """Beside what an instructor's own script would do, with one job, and from the cache."""
    jail = rivals.bubblewrap(work)

    def judge(source: Path, cases: list[BuiltCase]) -> list[bool]:
        argv = [work / "clean/bin/python", source]
        if source.suffix == ".cpp":
            argv = [work / source.parent.name]
            plain_build(source, argv[0])
        passed = []
        for case in cases:
            done = subprocess.run([*jail, *argv], input=case.stdin, capture_output=True, env={})
            passed.append(sorted(done.stdout.splitlines()) == sorted(case.expected.splitlines()))
        return passed

    def theirs() -> None:
        with ThreadPoolExecutor(JOBS) as pool:
            assert any(map(any, list(pool.map(lambda each: judge(*each), graded))))

    prepare_class(work)
    took = medians(
        1,
        one=lambda: grade_class(work, jobs=1),
        two=lambda: grade_class(work),
        again=lambda: grade_class(work, afresh=False),
    )
    if jail:
        resource.setrlimit(resource.RLIMIT_STACK, (256 << 20, resource.RLIM_INFINITY))
        graded = graded_class(work)
        report("a class of 100 / a bubblewrap script", took["two"], seconds(theirs), "≤ 0.4")
    report("a class of 100 with 2 jobs / with 1", took["two"], took["one"], "≤ 0.556")
    report("the same again, unchanged / the first run", took["again"], took["two"], "≤ 0.05")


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
    usual = (case, search, start, build, course)
    parts = {part.__name__: part for part in (*usual, whole_course, script, check)}
    with tempfile.TemporaryDirectory() as temporary:
        work = Path(temporary, "work")
        os.environ["GRADER_CACHE"] = str(Path(temporary, "cache"))
        venv.create(work / "clean", symlinks=True)
        print(f"Isolation: {choose_isolation(None)}. Cores: {os.cpu_count()}.\n")
        print("| the grader / the other | grader | other | ratio | target |\n|---|--:|--:|--:|--:|")
        for part in [parts[name] for name in sys.argv[1:]] or usual:
            part(work)
        if missing := [name for name in ("bwrap", "isolate", "dmoj-cli") if not shutil.which(name)]:
            print(f"\nRows are left out for what is not on the PATH: {', '.join(missing)}.")


if __name__ == "__main__":
    main()
