"""Packaging is forgiven, and what cannot be graded needs a person: it is never a silent zero."""

import io
import os
import stat
import tarfile
import zipfile

import pytest

from grader.course.intake import unpack
from grader.course.intake.collect import sort_folder
from grader.errors import InputError
from grader.files import MIB
from grader.languages import load_languages
from tests.support.course import RIGHT, RIGHT_TRIPLE, WRONG, seven_zipped, tarred, zipped

BOTH = "exercises: double, triple"
BO = {"bo/double.py": RIGHT, "bo/triple.py": RIGHT_TRIPLE}


def with_ada(files):
    return BO | {f"ada/{name}": content for name, content in files.items()}


def nested(depth):
    return zipped({"double.py": RIGHT} if depth == 1 else {"in.zip": nested(depth - 1)})


def locked_zip():
    data = bytearray(zipped({"double.py": RIGHT}))
    data[data.index(b"PK\x01\x02") + 8] |= 1
    return bytes(data)


def zip_with_link():
    buffer, info = io.BytesIO(), zipfile.ZipInfo("double.py")
    info.external_attr = (stat.S_IFLNK | 0o777) << 16
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.writestr(info, "../bo/double.py")
    return buffer.getvalue()


def tar_with(kind):
    buffer, info = io.BytesIO(), tarfile.TarInfo("double.py")
    info.type, info.linkname = kind, "../bo/double.py"
    with tarfile.open(fileobj=buffer, mode="w") as archive:
        archive.addfile(info)
    return buffer.getvalue()


TROUBLE = {
    "empty": ({"double.py": ""}, "is empty"),
    "binary": ({"double.py": b"\x7fELF\0\0\1\2"}, "binary"),
    "oversized": ({"double.py": "#" * (MIB + 1)}, "larger than the limit"),
    "unknown-language": ({"double.rb": "puts 1"}, "known language"),
    "only-compiled": ({"double.exe": b"MZ\0", "triple.py": RIGHT}, "known language"),
    "hidden-extension": ({"double.py.txt": RIGHT}, "is it double.py?"),
    "only-a-report": ({"report.pdf": b"%PDF"}, "known language"),
    "two-languages": ({"double.py": RIGHT, "double.cpp": "int main(){}"}, "one of 2 files"),
    "two-versions": ({"double.py": WRONG, "double_final.py": RIGHT}, "one of 2 files"),
    "two-folders": ({"a/double.py": WRONG, "b/double.py": RIGHT}, "one of 2 files"),
    "nameless": ({"main.py": RIGHT, "triple.py": RIGHT}, "which exercise"),
    "rar": ({"work.rar": b"Rar!\x1a\x07\0"}, "cannot be unpacked: it is a rar"),
    "cut-short": ({"work.zip": zipped({"double.py": RIGHT})[:40]}, "cannot be unpacked"),
    "locked-zip": ({"work.zip": locked_zip()}, "password"),
    "locked-7z": ({"work.7z": seven_zipped({"double.py": RIGHT}, "secret")}, "password"),
    "too-deep": ({"work.zip": nested(4)}, "nested more than"),
    "zip-link": ({"work.zip": zip_with_link()}, "is a link"),
    "tar-link": ({"work.tar": tar_with(tarfile.SYMTYPE)}, "is a link"),
    "tar-hard-link": ({"work.tar": tar_with(tarfile.LNKTYPE)}, "is a link"),
    "tar-fifo": ({"work.tar": tar_with(tarfile.FIFOTYPE)}, "special file"),
    "way-out": ({"work.zip": zipped({"../../bo/double.py": WRONG})}, "leads out"),
    "way-out-of-tar": ({"work.tgz": tarred({"../double.py": WRONG})}, "leads out"),
}


@pytest.mark.parametrize("pack", [dict, zipped], ids=["folder", "zip"])
@pytest.mark.parametrize("trouble", TROUBLE)
def test_trouble_stops_one_grade_and_no_other(course, trouble, pack):
    files, reason = TROUBLE[trouble]
    seen = course.plan(pack(with_ada(files)), assignment=BOTH)
    assert seen.statuses == {"ada": "attention", "bo": "ready"}
    assert reason in " ".join(seen.attention.values())


@pytest.mark.parametrize("make", [os.mkfifo, lambda path: path.symlink_to("../bo/double.py")])
def test_links_and_pipes_in_a_folder_are_not_opened(course, make):
    work = course.work(with_ada({"triple.py": RIGHT}))
    make(work / "ada" / "double.py")
    seen = course.plan(work, assignment=BOTH)
    assert "never followed" in seen.attention["ada/double.py"]


@pytest.mark.parametrize(
    ("files", "chosen"),
    [
        ({"Double.PY": RIGHT}, "Double.PY"),
        ({"lab/lab/double-1.py": RIGHT, "lab/.DS_Store": b"\0"}, "lab/lab/double-1.py"),
        ({"hw3_double (2).py": RIGHT, "report.pdf": b"%PDF"}, "hw3_double (2).py"),
        ({"double/main.py": RIGHT, "double/.idea/x.py": WRONG}, "double/main.py"),
        ({"double.py": RIGHT, "double_old.py": WRONG, "test_double.py": WRONG}, "double.py"),
        ({"double.py": RIGHT, "work.zip": zipped({"double.py": RIGHT})}, "double.py"),
        ({"work.zip": nested(3)}, "work.zip/in.zip/in.zip/double.py"),
        ({"work.rar": zipped({"src\\double.py": RIGHT})}, "work.rar/src/double.py"),
    ],
)
def test_packaging_is_forgiven(course, files, chosen):
    seen = course.plan(with_ada(files), assignment=BOTH)
    assert seen.statuses["ada"] == "ready"
    assert seen.files("ada") == {"double": f"ada/{chosen}"}


def test_a_renamed_file_is_mentioned_to_the_student(course):
    seen = course.plan({"ada/Solution.py": RIGHT, "bo/triple.py": RIGHT_TRIPLE})
    assert seen.notes("ada") == "Solution.py was graded as double."
    assert seen.statuses["bo"] == "not_submitted"


def test_a_spare_file_does_not_hold_up_a_complete_submission(course):
    files = {"double.py": RIGHT, "triple.py": RIGHT, "scratch.py": WRONG}
    seen = course.plan(with_ada(files), assignment=BOTH)
    assert seen.statuses["ada"] == "ready"
    assert "ada/scratch.py" in seen.set_aside


def test_an_empty_folder_is_not_submitted_and_a_loose_file_is_nobodys(course):
    work = course.work(BO | {"notes.rar": b"Rar!\x1a\x07\0", "double.py": RIGHT, "todo.txt": "x"})
    (work / "ada").mkdir()
    seen = course.plan(work)
    assert seen.statuses == {"ada": "not_submitted", "bo": "ready"}
    assert set(seen.attention) == {"notes.rar", "double.py"}


def test_a_language_that_is_not_allowed_needs_a_person(course):
    seen = course.plan(BO, assignment="exercises: double\nlanguages: [C++]")
    assert seen.attention == {"bo/double.py": "is in Python; allowed are cpp"}


def test_the_assignment_settles_files(course):
    files = {"a.py.txt": RIGHT, "triple.py": WRONG, "triple2.py": RIGHT, "x.rar": b"Rar!"}
    settled = """
files:
  - {path: ada/a.py.txt, exercise: double}
  - {path: ada/triple2.py, exercise: triple}
  - {path: ada/x.rar, exercise: ignore}
  - {path: ada/gone.py, exercise: ignore}
"""
    seen = course.plan(with_ada(files), assignment=BOTH + settled)
    assert seen.files("ada") == {"double": "ada/a.py.txt", "triple": "ada/triple2.py"}
    assert seen.attention == {}
    assert "ada/gone.py" in seen.plan.warnings[0]


def test_the_exercises_are_those_submitted_with_a_warning_for_a_rare_one(course):
    files = {f"{who}/double.py": RIGHT for who in "abcd"} | {"a/triple.py": RIGHT}
    plan = course.plan(files, assignment="").plan
    assert plan.exercises == ["double", "triple"]
    assert [warning[:44] for warning in plan.warnings] == [
        "Only 1 of 4 students (a) submitted triple, y"
    ]


@pytest.mark.parametrize("pack", [zipped, tarred, seven_zipped])
@pytest.mark.parametrize(
    ("limit", "files"),
    [
        ("MAX_INNER_MIB", {"big.bin": bytes(3 * MIB)}),
        ("MAX_INNER_FILES", dict.fromkeys("abc", "x")),
    ],
)
def test_an_archive_past_a_limit_is_refused(course, monkeypatch, pack, limit, files):
    monkeypatch.setattr(unpack, limit, 2)
    seen = course.plan(with_ada({"work.zip": pack(files)}))
    assert "more than the limit of 2" in seen.attention["ada/work.zip"]
    monkeypatch.setattr(unpack, limit.replace("_INNER", ""), 2)
    with pytest.raises(InputError, match="more than the limit of 2"):
        course.plan(pack(files))


@pytest.mark.parametrize(
    ("work", "message"),
    [
        ({".DS_Store": b"\0"}, "holds no student's work"),
        ({"double.py": RIGHT}, "`grader run` judges a single file"),
        ({"ada/main.py": RIGHT}, "say which with --problem"),
        (b"not an archive", "is not a zip, tar or 7z"),
    ],
)
def test_a_class_that_cannot_be_read_is_one_line(course, work, message):
    with pytest.raises(InputError, match=message):
        course.plan(work, assignment="")


def test_one_students_folder_alone(course):
    work = course.work({"lab.zip": zipped({"lab/double-1.py": RIGHT}), "triple.py": ""})
    attempt, sources = sort_folder(work, course.assignment(BOTH), course.catalog, load_languages())
    assert {id: source.text for id, source in sources.items()} == {"double": RIGHT}
    assert [issue.problem for issue in attempt.issues] == ["triple"]
