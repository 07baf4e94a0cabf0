"""A folder or an archive as one source."""

import os

import pytest

from grader.errors import InputError
from grader.files import MIB
from grader.project import read_submission, read_upload
from grader.source import Source
from tests.support import write_tree
from tests.support.course import rarred, seven_zipped, tarred, zipped

OWN = {"main.c": "int main;", "lib/list.h": "int f();", "data/words.txt": "a\r\n"}
CLUTTER = [
    *(".git/HEAD", "__MACOSX/._main.c", "lib/list.o", "cmake-build-debug/x.c", "report.pdf"),
    *("target/debug/x.rs", "out/production/words.txt", "env/pyvenv.cfg", "env/bin/tool.py"),
]


def names(source):
    return [file.name for file in source.files]


def uploaded(files, name="project"):
    return read_upload([Source(path, text.encode()) for path, text in files.items()], name)


def test_every_packaging_gives_the_same_bytes(tmp_path):
    files = OWN | dict.fromkeys(CLUTTER, "x") | {"prog": "\x7fELF and more"}
    files = {f"week 1/hw/{name}": text for name, text in files.items()}
    archives = {"a.zip": zipped, "b.TAR.GZ": tarred, "c.7z": seven_zipped, "d.rar": rarred}
    write_tree(tmp_path, {name: pack(files) for name, pack in archives.items()})
    project = read_submission(write_tree(tmp_path / "folder", files))
    assert {file.name: file.data.decode() for file in project.files} == OWN
    assert {read_submission(tmp_path / name).data for name in archives} == {project.data}
    assert uploaded(files).data == read_upload([project]).data == project.data


@pytest.mark.parametrize(
    ("files", "kept"),
    [
        ({"hw/src/a.py": "1", "hw/README.md": "x"}, ["a.py"]),
        ({"src/app/A.java": "package app;", "src/app/B.java": "x"}, ["app/A.java", "app/B.java"]),
        ({"hw/geo/__init__.py": "", "hw/geo/a.py": "1"}, ["geo/__init__.py", "geo/a.py"]),
        (
            {"hw/__init__.py": "", "hw/a.py": "import b", "hw/b.py": "1"},
            ["__init__.py", "a.py", "b.py"],
        ),
        ({"a.py": "from . import b", "b.py": "1"}, ["project/a.py", "project/b.py"]),
        ({"leap/leap.py": "1", "leap/a.py": "from leap import x"}, ["a.py", "leap.py"]),
        ({"a.py": "import build.b", "build/b.py": "1"}, ["a.py", "build/b.py"]),
        ({"release/src/a.c": "1", "release/src/b.c": "1"}, ["a.c", "b.c"]),
    ],
)
def test_a_folder_stays_only_where_the_code_needs_it(files, kept):
    assert names(uploaded(files)) == kept


@pytest.mark.parametrize(
    ("files", "why"),
    [
        ({"a.py": "1", "../b.py": "1"}, "leads out"),
        ({"a.py": "1", "C:\\b.py": "1"}, "leads out"),
        ({"a": "1", "a/b.py": "1"}, "cannot be the name"),
        ({"a.py": "1", "b\x1b[2J.py": "1"}, r"b\\x1b"),
        ({"report.pdf": "1"}, "no source code"),
        ({"hw/a.py": ""}, "a.py: is empty"),
        ({f"{number}.py": "1" for number in range(501)}, "limit of 500 files"),
        ({"a.py": "1", "big.txt": "1" * 16 * MIB}, "limit of 16 MiB"),
    ],
)
def test_refusals(files, why):
    with pytest.raises(InputError, match=why):
        read_upload([Source("hw.zip", zipped(files))])


@pytest.mark.parametrize("make", [os.mkfifo, lambda path: path.symlink_to("a.py")])
def test_a_link_is_refused_unless_it_is_clutter(tmp_path, make):
    write_tree(tmp_path, {"a.py": "1", "node_modules/x.js": "1"})
    make(tmp_path / "node_modules/b.py")
    assert read_submission(tmp_path) == Source("a.py", b"1")
    make(tmp_path / "b.py")
    with pytest.raises(InputError, match=r"b\.py is a link"):
        read_submission(tmp_path)
