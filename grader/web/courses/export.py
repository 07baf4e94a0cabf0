"""A whole course as a zip file, which is made while it is sent. docs/web-terms.md describes it."""

import base64
import contextlib
import csv
import io
import json
import time
import zipfile
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import datetime
from importlib.metadata import version
from typing import Any

import sqlalchemy as sa
from sqlalchemy.orm import Session

from grader.course.export.formats import as_text, grades_csv, marks_csv
from grader.course.export.output import file_stems
from grader.course.intake.unpack import GRADESCOPE_METADATA
from grader.course.policy.decisions import zone_of
from grader.course.roster.names import id_key
from grader.errors import InputError
from grader.problem.catalog import SEED_NAME
from grader.project import read_upload
from grader.source import Source
from grader.web.courses import decisions, members, problem_versions, teams
from grader.web.courses.assignment_file import spec_of, values_of, with_decisions, written
from grader.web.courses.assignments import AssignmentStore, title_of
from grader.web.courses.grades import grade
from grader.web.courses.library import ProblemLibrary
from grader.web.courses.problem_files import unzipped
from grader.web.courses.terms import assignments_of
from grader.web.storage import ownership
from grader.web.storage.database import Database
from grader.web.storage.tables import AssignmentRow, Course, Mode, SubmissionRow, User, now

VERSION = 1
_ROWS_AT_ONCE = 20  # one may hold a project of 8 MiB
_PIECE_BYTES = 65536
_ATTEMPT_COLUMNS: tuple[object, ...] = (
    *("folder", "exercise", "submitted_at", "sent_by", "counts_for"),
    *("verdict", "score", "max_score"),
)

_README = """\
{title}

course.json     the version of this format, and the assignments
roster.csv      the students
assignments/    for each: grades.csv, every attempt in attempts.csv, and its code in submissions/
problems/       the course's own problems, with their solutions and any secret seed
tables/         every row of the course in the database, one a line, in JSON

To grade an assignment again, run its command in this folder.

{commands}
"""
_COMMAND = (
    "grader batch {0}/submissions --assignment {0}/assignment.yaml --roster roster.csv "
    "--problem-dir problems --out regraded/{1}"
)
_MARKS = " --marks {0}/marks.csv"

Entry = tuple[str, Iterable[bytes]]  # a path, and its content in pieces


class _Pipe(io.BytesIO):
    """It cannot seek, so zipfile never goes back to what has been sent."""

    def seek(self, *_: object) -> int:
        raise io.UnsupportedOperation

    tell = seek

    def take(self) -> bytes:
        data = self.getvalue()
        self.truncate(super().seek(0))
        return data


def export_course(database: Database, store: AssignmentStore, course: int) -> Iterator[bytes]:
    pipe = _Pipe()
    with database() as db, zipfile.ZipFile(pipe, "w") as zip:
        is_sqlite = db.get_bind().dialect.name == "sqlite"  # either way, one moment is read
        db.execute(
            sa.text("BEGIN" if is_sqlite else "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
        )
        for path, pieces in _entries(db, store, db.get_one(Course, course)):
            member = zipfile.ZipInfo(path, time.localtime()[:6])
            member.compress_type = zipfile.ZIP_DEFLATED
            member.external_attr = (0o40700 if member.is_dir() else 0o100600) << 16
            with zip.open(member, "w", force_zip64=path.startswith("tables/")) as file:
                for piece in pieces:
                    file.write(piece)
                    if pipe.getbuffer().nbytes > _PIECE_BYTES:
                        yield pipe.take()
    yield pipe.take()


def _entries(db: Session, store: AssignmentStore, course: Course) -> Iterator[Entry]:
    rows, students = assignments_of(db, course.id), members.all_students(db, course.id)
    names = {f"{row.id} {title_of(row)}": row for row in rows}
    folders = {stem.partition("~")[0]: names[name] for name, stem in file_stems(names).items()}
    commands = (
        (_COMMAND + _MARKS * bool(spec_of(row.content).marking)).format(f"assignments/{name}", name)
        for name, row in folders.items()
    )
    title = f"{course.title} {course.term}".strip()
    yield "README.txt", [_README.format(title=title, commands="\n".join(commands)).encode()]
    about = {
        "version": VERSION,
        "grader": version("backtrack-grader"),
        "exported_at": now().isoformat(),
        "title": course.title,
        "term": course.term,
        "assignments": [
            {"id": row.id, "title": title_of(row), "folder": f"assignments/{name}"}
            for name, row in folders.items()
        ],
    }
    yield "course.json", [json.dumps(about, ensure_ascii=False, indent=2).encode()]
    people = ((user.login, user.name, user.email) for user in students)
    yield "roster.csv", [_csv([("id", "name", "email"), *people])]
    for name, row in folders.items():
        for path, pieces in _assignment(db, store, row, students):
            yield f"assignments/{name}/{path}", pieces
    yield "problems/", []
    for path, data in _problems(db, store.library, course.id, rows):
        yield f"problems/{path}", [data]
    yield from _tables(db, course.id)


def _assignment(
    db: Session, store: AssignmentStore, row: AssignmentRow, students: Sequence[User]
) -> Iterator[Entry]:
    """In the layout of Gradescope's export, which has teams and exact times."""
    spec = spec_of(row.content)
    exercises = {(each.as_ or each.id).casefold() for each in spec.exercises}
    by_id = {user.id: user for user in students}
    owners: dict[int, list[User]] = defaultdict(list)
    for user_id, id in db.execute(sa.select(teams.credits([row.id]))):
        owners[id] += [by_id[user_id]] if user_id in by_id else []
    sent = sa.select(SubmissionRow, User.login, SubmissionRow.source).join(User)
    sent = sent.where(SubmissionRow.assignment_id == row.id, SubmissionRow.mode == Mode.SUBMIT)
    metadata, files, listed, repacked = {}, [], [_ATTEMPT_COLUMNS], {}
    for each, sender, data in _streamed(db, sent.order_by(SubmissionRow.id)):
        name, sent_at = f"submission_{each.id}", each.submitted_at.isoformat()
        counts = bool(owners[each.id]) and each.problem.casefold() in exercises
        folder = f"{'submissions' if counts else 'not-counted'}/{name}"
        source = Source(each.file, data)
        yield from ((f"{folder}/{file.name}", [file.data]) for file in source.files)
        if spec.marking and source.is_project:
            with contextlib.suppress(InputError):  # a batch tidies one that was made in the editor
                repacked[each.sha256] = read_upload(source.files, each.problem).sha256
        if counts:
            senders = [{"sid": user.login, "name": user.name} for user in owners[each.id]]
            metadata[name] = {"submitters": senders, "created_at": sent_at}
            files.append({"path": name, "exercise": each.problem})
        ids = " ".join(user.login for user in owners[each.id])
        outcome = (each.verdict, each.score, each.max_score)
        listed.append((folder, each.problem, sent_at, sender, ids, *outcome))
    yield f"submissions/{GRADESCOPE_METADATA}", [written(metadata)]
    yield "attempts.csv", [_csv(listed)]
    try:
        graded = grade(db, store.coursework(row), students, final=True, unreleased=True).outline
    except InputError as error:  # the work matters more than its grades
        yield "no-grades.txt", [str(error).encode()]
    else:
        yield "grades.csv", [grades_csv(graded)]
        yield from [("marks.csv", [marks_csv(graded, repacked)])] if spec.marking else ()
    logins = {id_key(id): user.login for user in students for id in user.ids}
    made = [
        replace(each, student=logins[id_key(each.student)])
        for each in map(decisions.as_decision, decisions.in_force(row.decisions))
        if id_key(each.student) in logins and (each.exercise or "").casefold() in ("", *exercises)
    ]
    values = values_of(with_decisions(row.content, made, zone_of(spec)), ["matches"])
    values |= {"title": title_of(row), "each_exercise": "true", "files": files}
    yield "assignment.yaml", [written(values)]


def _problems(
    db: Session, library: ProblemLibrary, course: int, rows: Sequence[AssignmentRow]
) -> Iterator[tuple[str, bytes]]:
    """Those that the assignments use and that are not built in, as students get them."""
    catalog = library.catalog_of(course)
    used = {each.id.casefold() for row in rows for each in spec_of(row.content).exercises}
    for id in (id for id in catalog.own_paths if id.casefold() in used):
        with contextlib.suppress(InputError, OSError):  # its folder is away
            stored = problem_versions.in_use(problem_versions.versions_of(db, course, id))
            files = unzipped(stored.archive) if stored else problem_versions.copy_of(library, id)
            yield from ((f"{id}/{name}", data) for name, data in files.items())
    if catalog.seed:
        yield SEED_NAME, catalog.seed.encode()
    languages = (folder / "languages.yaml" for folder in catalog.folders)
    yield from {file.name: file.read_bytes() for file in languages if file.is_file()}.items()


def _tables(db: Session, course: int) -> Iterator[Entry]:
    named = []
    for table, own in ownership.course_tables(course):
        columns = [column for column in table.c if not column.info.get("secret")]
        rows = sa.select(*columns).where(own).order_by(*table.primary_key)
        yield f"tables/{table.name}.jsonl", _lines(db, rows)
        named += [sa.select(column).where(own) for column in ownership.user_columns(table)]
    users = sa.select(User.id, User.login, User.name, User.email, User.aliases)
    yield "tables/users.jsonl", _lines(db, users.where(User.id.in_(sa.union(*named))))


def _streamed(db: Session, query: sa.Executable) -> sa.Result[*tuple[Any, ...]]:
    return db.execute(query, execution_options={"yield_per": _ROWS_AT_ONCE})


def _lines(db: Session, query: sa.Executable) -> Iterator[bytes]:
    for row in _streamed(db, query).mappings():
        line = json.dumps(dict(row), ensure_ascii=False, default=_plain)
        yield line.encode(errors="backslashreplace") + b"\n"


def _plain(value: bytes | datetime) -> object:
    if isinstance(value, datetime):
        return value.isoformat()
    try:
        return {"text": value.decode()}
    except UnicodeDecodeError:
        return {"base64": base64.b64encode(value).decode()}


def _csv(rows: Iterable[Iterable[object]]) -> bytes:
    text = io.StringIO()
    cells = ([as_text(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    csv.writer(text).writerows(cells)
    return text.getvalue().encode("utf-8-sig")
