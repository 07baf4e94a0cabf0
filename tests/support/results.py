"""Results built by hand, so that a page can be tried on states that are slow or hard to provoke."""

from dataclasses import replace

from grader.result import (
    CaseResult,
    Counterexample,
    Feedback,
    GroupResult,
    Result,
    Style,
    Transcript,
    Verdict,
)
from grader.result.classroom import (
    ClassResult,
    Copy,
    Exercise,
    ExerciseScore,
    GradeChange,
    SimilarPair,
    Status,
    StudentResult,
    Ungraded,
)
from grader.result.feedback import (
    BugGroup,
    GraphPicture,
    GridPicture,
    Mark,
    Stroke,
    Timing,
    Wording,
)
from grader.sandbox import Isolation
from grader.source import Source

SOURCE = Source(
    "main.py", b'def main():\n    # read it\n    print(int(input()) * 2, "<b>")\n\nmain()\n'
)
SOURCES = {SOURCE.sha256: SOURCE}
EXERCISES = (Exercise("first", "The first one", 100), Exercise("second", "The second one", 100))

BOARD = GridPicture(
    (".Q..", "...Q", "Q...", ".Q.."),
    (Mark((1, 3), bad=True), Mark((3, 1), bad=True)),
    (Stroke(((1, 3), (3, 1)), bad=True),),
    "Two queens on a diagonal.",
)
PATH = GridPicture(
    ("AAA", "aAb"),
    tuple(Mark(cell, str(n)) for n, cell in enumerate([(1, 2), (1, 1), (1, 0), (0, 0)], 1)),
    (Stroke(((1, 2), (1, 1), (1, 0), (0, 0))),),
)
_LAND = {(r, c) for r in range(15) for c in range(20) if r % 4 < 3 and c % 5 < 3 + r % 2}
ISLANDS = GridPicture(
    tuple("".join("01"[(r, c) in _LAND] for c in range(20)) for r in range(15)),
    tuple(Mark((r, c), chr(65 + r // 4 * 4 + c // 5)) for r, c in sorted(_LAND)),
)
GRAPH = GraphPicture(
    tuple(str(v % 3) for v in range(30)),
    (*((v, (v + step) % 30) for v in range(30) for step in (1, 2)), (3, 18), (7, 26)),
    ((3, 18),),
    "Each square holds a color.",
)
FEEDBACK = Feedback(
    counterexample=Counterexample("4\n", "1 2\n2 1\n", "2 1\n2 2\n"),
    explanation="Two of them meet.",
    mistake_id="one-diagonal",
    mistake="Only one diagonal is tested.",
    hint="How many diagonals cross a cell?",
    zh=Wording("两个皇后相遇。", "只检查了一条对角线。", "一个格子有几条对角线？"),
    picture=BOARD,
)
GROWTH = Feedback(
    explanation="The time doubles with each step.",
    growth=(*(Timing(n, 2 ** (n - 12), 1 + n / 20) for n in range(12, 23, 2)), Timing(24, None, 2)),
    size_label="n",
)


def result(verdict=Verdict.AC, **changes):
    """A sample passes, and then a hidden case gets the verdict."""
    score = {Verdict.AC: 100, Verdict.CE: 0, Verdict.JE: None}.get(verdict, 40)
    ran = verdict not in (Verdict.CE, Verdict.JE)
    cases = (
        CaseResult("sample-1", "samples", Verdict.AC, 3, 9000, "", Transcript("2\n", "4", "4", "")),
        CaseResult("large-1", "large", verdict, 120, 20480),
    )
    groups = (
        GroupResult("samples", Verdict.AC, 40, 40, 1, 1),
        GroupResult("large", verdict, 60 * (score == 100), 60, int(score == 100), 1),
    )
    made = Result(
        problem="first",
        language="python",
        style=Style.PROGRAM,
        verdict=verdict,
        score=score,
        max_score=100,
        isolation=Isolation.NAMESPACES,
        time_ms=120,
        memory_kib=20480,
        message=f"the message of {verdict}",
        cases=cases if ran else (),
        groups=groups if ran else (),
        time_limit_ms=2000,
        memory_limit_kib=262144,
        file=SOURCE.name,
        sha256=SOURCE.sha256,
        problem_digest="d" * 64,
        toolchain="Python 3.12.1",
    )
    return replace(made, **changes)


def student(number, name, *results, **changes):
    scores = [judged.score for judged in results]
    made = StudentResult(
        id=str(number),
        name=name,
        status=Status.GRADED if results else Status.NOT_SUBMITTED,
        score=None if None in scores else sum(scores),
        max_score=200,
        results=results,
        scores=tuple(ExerciseScore(judged.problem, judged.score) for judged in results),
    )
    return replace(made, **changes)


def small_class(**changes):
    """One student in each state that the pages must keep apart."""
    copies = (Copy(number, SOURCE.name, SOURCE.sha256, (1, 3)) for number in ("40101", "40102"))
    made = ClassResult(
        title="Week 7",
        exercises=EXERCISES,
        students=(
            student(40101, "Zoë Accepted", result(), result(problem="second")),
            student(
                40102,
                "Bo Wrong",
                result(Verdict.WA, feedback=FEEDBACK),
                result(Verdict.TLE, problem="second", feedback=GROWTH),
                notes=("The last of 2 attempts was graded.",),
            ),
            student(40103, "Cy Uncompiled", result(Verdict.CE)),
            student(
                40104,
                "Di Unjudged",
                result(Verdict.JE),
                result(problem="second"),
                status=Status.ATTENTION,
            ),
            student(40105, "Ed Absent"),
            student(40106, "李未解", status=Status.ATTENTION, score=None),
        ),
        attention=(
            Ungraded(SOURCE.name, "judge error: the message of JE", "40104"),
            Ungraded("40106/work.rar", "cannot be unpacked", "40106"),
        ),
        set_aside=(Ungraded("40101/notes.txt", "is not source code", "40101"),),
        warnings=("Few students submitted second.",),
        bugs=(BugGroup("first", FEEDBACK.mistake, ("40102",), FEEDBACK),),
        similar=(SimilarPair("first", 0.93, *copies),),
        changes=(GradeChange("40101", 140, 200), GradeChange("40104", 100, None)),
    )
    return replace(made, **changes)


def adjusted_class():
    """Weights, a late penalty, both kinds of override, and a score that is held back."""
    late = ExerciseScore("first", 32, 40, Verdict.AC, 1, "mine.py", late_days=2, late_percent=20)
    copied = ExerciseScore("second", 0, 4, Verdict.TLE, override="Copied")
    slow = result(Verdict.TLE, problem="second", near_time_limit=True)
    full, absent = ExerciseScore("first", 40, 40, Verdict.AC), ExerciseScore("second", 0)
    held = (replace(full, score=None), replace(absent, score=None))
    students = (
        student(1, "Łukasz Late", result(), slow, scores=(late, copied), score=32),
        student(2, "Søren Weiß", result(), scores=(full, absent), score=45, override="Oral exam"),
        student(3, "Đặng Held", result(), scores=held, score=None, status=Status.ATTENTION),
    )
    return ClassResult(
        title="Week 8",
        exercises=(Exercise("first", "The first one", 40), Exercise("second", "The second", 10)),
        students=tuple(replace(each, max_score=50) for each in students),
    )


def large_class(size):
    verdicts = [Verdict.AC, Verdict.WA, Verdict.AC, Verdict.TLE, Verdict.CE]
    results = {(e.id, v): result(v, problem=e.id) for e in EXERCISES for v in verdicts}
    students = (
        student(
            50000 + n,
            f"Student {n}",
            results["first", verdicts[n % 5]],
            results["second", verdicts[n // 5 % 5]],
        )
        for n in range(size)
    )
    return ClassResult(title="A large class", exercises=EXERCISES, students=tuple(students))
