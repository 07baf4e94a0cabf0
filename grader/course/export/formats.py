"""A class's grades as files for spreadsheets and for programs."""

import csv
import io
import re
from collections.abc import Iterator, Mapping
from xml.etree import ElementTree

from grader.course.policy import marks_file
from grader.result import Verdict, points, to_json
from grader.result.classroom import ClassResult, Status, StudentResult
from grader.result.marks import Mark
from grader.text import printable

_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r]")


def grades_csv(graded: ClassResult) -> bytes:
    """With a BOM, without which Excel garbles all but ASCII."""
    text = io.StringIO()
    table = csv.writer(text)
    exercises = (as_text(exercise.id) for exercise in graded.exercises)
    table.writerow(["id", "name", "status", *exercises, "score", "max_score"])
    for student in graded.students:
        scores = [*(None if each.excused else each.score for each in student.scores), student.score]
        if student.zero_withheld:
            scores = [None] * len(scores)
        identity = (as_text(student.id), as_text(student.name), student.status)
        table.writerow([*identity, *scores, student.max_score])
    return text.getvalue().encode("utf-8-sig")


def marks_csv(graded: ClassResult, repacked: Mapping[str, str] = {}) -> bytes:
    """A marks file, with a row to fill in for all work that has no mark.

    `repacked` has the SHA-256 of work that its reader will know by another.
    """
    text = io.StringIO()
    table = csv.DictWriter(text, marks_file.COLUMNS)
    table.writeheader()
    for student in graded.students:
        for problem, by_hand in ((e.problem, e.by_hand) for e in student.scores if e.by_hand):
            who = {"student": student.id, "name": student.name, "exercise": problem}
            mark = by_hand.mark or Mark(problem=problem)
            work = mark.sha256 or by_hand.sha256
            # The rubric may have changed since, and the file must still be one that it takes.
            stands = by_hand.mark and len(by_hand.items) == len(set(mark.items))
            reach = points(by_hand.max_score + sum(abs(item.points) for item in by_hand.items))
            adjustment = min(max(mark.adjustment, -reach), reach)
            rows: list[dict[str, object]] = [
                {
                    "items": " ".join(mark.items) if stands else "",
                    # A 0 tells a mark with no items from no mark.
                    "adjustment": adjustment if stands and (adjustment or not mark.items) else "",
                    "comment": mark.comment,
                    "work": marks_file.work_label(repacked.get(work, work)),
                },
                *({"file": e.file, "line": e.line, "comment": e.text} for e in mark.lines),
            ]
            for row in rows:
                cells = {**who, **row, "version": marks_file.VERSION}.items()
                table.writerow({k: as_text(v) if isinstance(v, str) else v for k, v in cells})
    return text.getvalue().encode("utf-8-sig")


def as_text(cell: str) -> str:
    """A cell that no spreadsheet runs as a formula."""
    return ("'" if _FORMULA.match(cell) else "") + printable(cell)


def results_json(graded: ClassResult) -> Iterator[str]:
    """In pieces, with a line for each student, so that a large class is never one string."""
    for number, (name, value) in enumerate(vars(graded).items()):
        yield f'{"," if number else "{"}\n"{name}": '
        if isinstance(value, tuple) and value:
            for at, item in enumerate(value):
                yield ("," if at else "[") + "\n" + to_json(item)
            yield "\n]"
        else:
            yield to_json(value)
    yield "\n}\n"


def junit_xml(graded: ClassResult) -> bytes:
    """A suite for each student, with a test for each exercise."""
    reasons = {item.student: f"{item.path} {item.reason}" for item in reversed(graded.attention)}
    root = ElementTree.Element("testsuites", name=_xml(graded.title))
    weights = {exercise.id: exercise.max_score for exercise in graded.exercises}
    root.extend(_suite(each, weights, reasons.get(each.id, "")) for each in graded.students)
    _count(root)
    ElementTree.indent(root)
    document: bytes = ElementTree.tostring(root, encoding="utf-8", xml_declaration=True)
    return document


def _suite(
    student: StudentResult, weights: Mapping[str, float], reason: str
) -> ElementTree.Element:
    suite = ElementTree.Element("testsuite", name=_xml(student.id))
    results = {result.problem: result for result in student.results}
    for each in student.scores:
        result = results.get(each.problem)
        seconds = sum(case.time_ms for case in result.cases) / 1000 if result else 0
        test = ElementTree.SubElement(
            suite, "testcase", classname=_xml(student.id), name=each.problem, time=f"{seconds:.3f}"
        )
        if each.excused:
            ElementTree.SubElement(test, "skipped", message="excused")
        elif each.awaits_marks:
            ElementTree.SubElement(test, "error", type=Status.UNMARKED, message="not marked yet")
        elif each.score is None:
            kind = Verdict.JE if result and result.score is None else Status.ATTENTION
            ElementTree.SubElement(test, "error", type=kind, message=_xml(reason))
        elif result is None:
            ElementTree.SubElement(test, "skipped", message="not submitted")
        elif result.verdict is not Verdict.AC:
            message = f"{result.verdict.words}: {each.score} of {weights[each.problem]}"
            failure = ElementTree.SubElement(test, "failure", type=result.verdict, message=message)
            failure.text = _xml(result.message)
    _count(suite)
    return suite


def _count(element: ElementTree.Element) -> None:
    tags = {"tests": "testcase", "failures": "failure", "errors": "error", "skipped": "skipped"}
    for attribute, tag in tags.items():
        element.set(attribute, str(sum(1 for _ in element.iter(tag))))


def _xml(text: str) -> str:
    return re.sub("[\ufffe\uffff]", "\ufffd", printable(text))
