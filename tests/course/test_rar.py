"""Rar opens where the system has libarchive, within the same limits as other archives."""

import ctypes.util

import pytest

from grader.course.intake import unpack
from grader.files import MIB
from tests.support import require
from tests.support.course import RIGHT, rarred, seven_zipped, tarred, zipped

BO = {"bo/double.py": RIGHT}
WORK = {"作业/double.py": RIGHT, "report.pdf": b"%PDF"}


@pytest.fixture
def libarchive():
    require(ctypes.util.find_library("archive"), "install libarchive-tools")


@pytest.mark.parametrize("pack", [dict, zipped, rarred])
def test_a_students_rar_is_opened(course, libarchive, pack):
    seen = course.plan(pack(BO | {"ada.rar": rarred(WORK)}))
    assert seen.files("ada") == {"double": "ada.rar/作业/double.py"}


@pytest.mark.parametrize(
    ("archive", "reason"),
    [
        (rarred({"big.bin": bytes(3 * MIB)}), "more than the limit of 2 MiB"),
        (rarred(dict.fromkeys("abcde", "x")), "more than the limit of 4 files"),
        (rarred({"a.zip": zipped({"b.zip": zipped({"c.zip": zipped(WORK)})})}), "nested more"),
        (rarred({"../bo/double.py": RIGHT}), "leads out"),
        (rarred(WORK)[:60], "install unrar"),
        (rarred(WORK).replace(b"report", b"rePort"), "install unrar"),
    ],
    ids=["size", "files", "nesting", "way-out", "cut-short", "bad-header"],
)
def test_a_bad_rar_stops_one_grade(course, libarchive, monkeypatch, archive, reason):
    monkeypatch.setattr(unpack, "MAX_INNER_MIB", 2)
    monkeypatch.setattr(unpack, "MAX_INNER_FILES", 4)
    seen = course.plan(BO | {"ada.rar": archive})
    assert seen.statuses == {"ada": "attention", "bo": "ready"}
    assert reason in " ".join(seen.attention.values())


def test_without_libarchive_only_rar_fails_and_says_what_to_install(course, monkeypatch):
    monkeypatch.setenv("LIBARCHIVE", str(course.folder / "missing.so"))
    packers = {"ada.rar": rarred, "bo.zip": zipped, "cy.tgz": tarred, "di.7z": seven_zipped}
    seen = course.plan({name: pack(WORK) for name, pack in packers.items()})
    assert list(seen.statuses.values()) == ["attention", "ready", "ready", "ready"]
    assert "apt install libarchive-tools" in seen.attention["ada.rar"]
