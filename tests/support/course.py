"""Invented classes, as folders and as archives, for two exercises that are quick to judge."""

import contextlib
import io
import json
import struct
import tarfile
import zipfile
import zlib
from dataclasses import replace

import py7zr

from grader.course.intake.collect import take_in
from grader.course.intake.guessing import Guesser
from grader.course.intake.plan import make_plan
from grader.course.intake.spool import Spool
from grader.course.policy.assignment_reader import parse_assignment
from grader.course.policy.work import Outcome
from grader.course.roster.gradebook import parse_gradebook
from grader.course.roster.students import parse_roster
from grader.languages import load_languages
from grader.problem import Catalog
from grader.result import Verdict
from tests.support import DOUBLE, run_grader, write_tree

TRIPLE = DOUBLE.replace("Double", "Triple").replace('"4\\n"', '"6\\n"').replace('"42', '"63')
PROBLEMS = {"double/problem.yaml": DOUBLE, "triple/problem.yaml": TRIPLE}
RIGHT = "print(2 * int(input()))\n"
RIGHT_TRIPLE = "print(3 * int(input()))\n"
WRONG = "print(0)\n"


def as_bytes(content):
    return content.encode() if isinstance(content, str) else content


class _Unmarked(zipfile.ZipInfo):
    """A name in a code page, without the UTF-8 flag, as Windows writes it."""

    def _encodeFilenameFlags(self):
        return self.filename.encode(self.code_page), self.flag_bits


def zipped(files, code_page=None):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            info = (_Unmarked if code_page else zipfile.ZipInfo)(name)
            if code_page:
                info.code_page = code_page
            archive.writestr(info, content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def tarred(files, encoding="utf-8"):
    buffer = io.BytesIO()
    with tarfile.open(
        fileobj=buffer, mode="w:gz", encoding=encoding, format=tarfile.GNU_FORMAT
    ) as archive:
        for name, content in files.items():
            info = tarfile.TarInfo(name)
            info.size = len(as_bytes(content))
            archive.addfile(info, io.BytesIO(as_bytes(content)))
    return buffer.getvalue()


def seven_zipped(files, password=None):
    buffer = io.BytesIO()
    quick = None if password else [{"id": py7zr.FILTER_LZMA2, "preset": 0}]
    with py7zr.SevenZipFile(buffer, "w", password=password, filters=quick) as archive:
        for name, content in files.items():
            archive.writestr(as_bytes(content), name)
    return buffer.getvalue()


def rarred(files, mode=0o100644):
    """A RAR 5 archive with its members stored, written from the format's description."""

    def numbers(*values):  # seven bits in each byte, the lowest first
        data = bytearray()
        for value in values:
            while value > 127:
                data.append(value & 127 | 128)
                value >>= 7
            data.append(value)
        return bytes(data)

    def header(fields):
        sized = numbers(len(fields)) + fields
        return struct.pack("<I", zlib.crc32(sized)) + sized

    archive = b"Rar!\x1a\x07\x01\0" + header(numbers(1, 0, 0))
    for name, content in files.items():
        data, stored = as_bytes(content), name.encode()
        # A file with a data area and a checksum; then method 0, made on Unix.
        fields = numbers(2, 2, len(data), 4, len(data), mode) + struct.pack("<I", zlib.crc32(data))
        archive += header(fields + numbers(0, 1, len(stored)) + stored) + data
    return archive + header(numbers(5, 0, 0))


class Course:
    """A scratch folder with the problems in it. A class is a dict of files, or an archive."""

    def __init__(self, folder):
        self.folder = folder
        self.problems = write_tree(folder / "problems", PROBLEMS)
        self.catalog = Catalog([self.problems])
        self.out = folder / "out"

    def file(self, name, content):
        return write_tree(self.folder, {name: content}) / name

    def work(self, content, name=None):
        if isinstance(content, dict):
            return write_tree(self.folder / (name or "class"), content)
        return self.file(name or "class.zip", content) if isinstance(content, bytes) else content

    def assignment(self, text):
        return parse_assignment("lab.yaml", as_bytes(text), self.catalog)

    def plan(self, work, roster=None, assignment="exercises: double", name=None):
        """What --dry-run shows, with the students by id."""
        if isinstance(roster, str | bytes):
            roster = parse_roster("roster.csv", as_bytes(roster))
        guesser = Guesser(self.assignment(assignment), self.catalog, load_languages())
        with contextlib.closing(Spool()) as spool:
            plan = make_plan(take_in(self.work(work, name), guesser, roster, spool), roster)
        return Seen(plan)

    def upload(self, work, export, assignment="exercises: double", column="Lab"):
        """The upload's rows and warnings, with 100 for each exercise that was handed in."""
        gradebook = parse_gradebook("export.csv", as_bytes(export), column)
        guesser = Guesser(self.assignment(assignment), self.catalog, load_languages())
        with contextlib.closing(Spool()) as spool:
            intake = take_in(self.work(work), guesser, gradebook.roster, spool)
        graded = intake.grade([_with_full_marks(student) for student in intake.students])
        upload = gradebook.fill(graded, zero_missing=intake.assignment.zero_missing)
        return upload.data.decode().splitlines()[1:], [*graded.warnings, *upload.warnings]

    def arguments(self, work, *options):
        return [
            "batch",
            self.work(work),
            "--out",
            self.out,
            "--problem-dir",
            self.problems,
            *options,
        ]

    def batch(self, work, *options, code=0):
        done = run_grader(*self.arguments(work, *options))
        assert done.returncode == code, done.stderr
        return done

    def results(self):
        return json.loads((self.out / "results.json").read_text())

    def scores(self):
        return {student["id"]: student["score"] for student in self.results()["students"]}


def _with_full_marks(student):
    def judged(attempt):
        marks = {"verdict": Verdict.AC, "score": 100, "max_score": 100}
        outcomes = (
            Outcome(problem=file.problem, path=file.path, file_name=file.name, **marks)
            for file in attempt.files
        )
        return replace(attempt, outcomes=tuple(outcomes))

    return replace(student, attempts=tuple(map(judged, student.attempts)))


class Seen:
    def __init__(self, plan):
        self.plan = plan
        self.students = {student.id: student for student in plan.students}
        self.statuses = {student.id: student.status for student in plan.students}
        self.attention = {item.path: item.reason for item in plan.attention}
        self.set_aside = {item.path: item.reason for item in plan.set_aside}

    def files(self, id):
        return self.students[id].files

    def notes(self, id):
        return " ".join(self.students[id].notes)

    def accounts_for(self, paths):
        graded = {path for student in self.plan.students for path in student.files.values()}
        known = [*graded, *self.attention, *self.set_aside]
        return all(any(f"{path}/".startswith(f"{each}/") for each in known) for path in paths)
