"""What an instructor takes away, written by the same code as a batch's output."""

import csv
import io
import shutil
import tempfile
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path

from grader import report
from grader.course.export.formats import as_text
from grader.course.export.output import Renderer, write_reports
from grader.course.policy.assignment import Assignment
from grader.course.roster.gradebook import FilledGradebook, Gradebook
from grader.result.classroom import ClassResult
from grader.source import Source
from grader.web.courses.grades import Grades
from grader.web.storage.tables import User


def reports_zip(graded: ClassResult, sources: Mapping[str, Source], locale: str) -> bytes:
    renderer = Renderer(report, locale)
    with tempfile.TemporaryDirectory(prefix="grader-reports-") as scratch:
        folder = Path(scratch) / "reports"
        write_reports(folder, graded, sources, renderer)
        return Path(shutil.make_archive(str(folder), "zip", folder)).read_bytes()


def fill(gradebook: Gradebook, grades: Grades, assignment: Assignment) -> FilledGradebook:
    """The gradebook may know a student by any of the roster's ids."""
    students = []
    for student, user in zip(grades.outline.students, grades.users, strict=True):
        found = gradebook.roster.identify(user.ids, user.name)
        students.append(replace(student, roster_id=found[0].id) if len(found) == 1 else student)
    graded = replace(grades.outline, students=tuple(students))
    return gradebook.fill(graded, zero_missing=assignment.zero_missing)


def links_csv(links: Iterable[tuple[User, str]]) -> bytes:
    """For a mail merge. With a BOM, without which Excel garbles all but ASCII."""
    text = io.StringIO()
    table = csv.writer(text)
    table.writerow(["id", "name", "email", "link"])
    table.writerows(map(as_text, (user.login, user.name, user.email, url)) for user, url in links)
    return text.getvalue().encode("utf-8-sig")
