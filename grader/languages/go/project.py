"""Go of several files. A module is laid out in GOPATH, where its imports need no network."""

import re
from collections.abc import Mapping

from grader.languages.dialect import Code
from grader.languages.paths import base_name, folder_of
from grader.source import Source
from grader.syntax import blanked

_MODULE = re.compile(r'^module[ \t]+"?((?:\w[\w.~-]{0,99}/){0,20}\w[\w.~-]{0,99})', re.MULTILINE)
_IGNORED = re.compile(r"^// ?(?:go:|\+)build ignore", re.MULTILINE)


def in_package(file: Code, code: Code) -> bool:
    """Whether `go build` would take the file along with the main one."""
    name = file.file.name
    is_left_out = (
        name.endswith("_test.go") or base_name(name)[0] in "_." or _IGNORED.search(file.text)
    )
    beside = folder_of(code.name_of(file)) == folder_of(code.main_name)
    return file is code or (beside and not is_left_out)


def without_main(text: str, file: Code, number: int = 0) -> str:
    mains = [mark for mark in file.outline["main"] if mark.name == "main"]
    return blanked(text, mains, b"m%03d" % number)


def in_gopath(code: Code, files: Mapping[str, bytes]) -> dict[str, bytes]:
    """The same files in the same order, under the path of their module."""
    if len(code.sources) == 1 and not code.submission.is_project:
        return dict(files)
    modules = [
        n for n in files if base_name(n) == "go.mod" and code.main_name.startswith(folder_of(n))
    ]
    root = folder_of(max(modules, key=len, default=""))
    found = _MODULE.search(Source("go.mod", files.get(f"{root}go.mod", b"")).text)
    module = found[1] if found else _guess_module(code)
    return {
        f"go/src/{module}/{name.removeprefix(root)}": data
        for name, data in files.items()
        if name.startswith(root)
    }


def _guess_module(code: Code) -> str:
    """Without go.mod: what stands before a folder's name in an import."""
    folders = {folder_of(each.file.name)[:-1] for each in code.sources} - {""}
    for path in sorted(name.strip('"`') for name in code.outline.names("import")):
        for folder in sorted(folders):
            if path.endswith(f"/{folder}") and (found := _MODULE.fullmatch(f"module {path}")):
                return found[1].removesuffix(f"/{folder}")
    return "project"
