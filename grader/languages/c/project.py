"""C and C++ of several files, built without a Makefile."""

import posixpath
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from grader.languages.builder import Builder
from grader.languages.c.leniency import OLD_C_FLAGS
from grader.languages.dialect import Code
from grader.languages.links import INCLUDE, Links, has_main
from grader.languages.model import Argv
from grader.languages.paths import base_name, folder_of, is_header, suffix
from grader.syntax import blanked

_C_OBJECT = "grader_c.o"
_AS_C = ("-O2", "-w", "-std=gnu17", "-fgnu89-inline", "-DONLINE_JUDGE", "-r", "-nostdlib")


def with_found_headers(code: Code, files: Mapping[str, bytes]) -> dict[str, bytes]:
    """Each `#include "x.h"` names where its file lies, as we have no IDE's include path."""
    links, changed = Links(code), dict(files)
    for file in code.sources:
        name = code.name_of(file)

        def resolve(match: re.Match[str], file: Code = file, name: str = name) -> str:
            found = links.find(file, match[2]) if match[1] == '"' else None
            if not found:
                return match[0]
            path = posixpath.relpath(f"/{code.name_of(found)}", f"/{folder_of(name)}")
            return match[0].removesuffix(match[2]) + path

        changed[name] = INCLUDE.sub(resolve, files[name].decode("utf-8", "replace")).encode()
    return changed


def include_options(code: Code) -> Argv:
    """For `#include <x.h>`. The system's headers come first, as a student's may be `string.h`."""
    named = {base_name(path) for each in code.sources for _, path in INCLUDE.findall(each.text)}
    folders = {""}
    for file in (*code.submission.helpers, *code.submission.provided):
        if base_name(path := code.jail_name(file.name)) in named:
            folders |= {path[: slash.end()] for slash in re.finditer("/", path)}
    return tuple(f"-idirafter./{folder}" for folder in sorted(folders))


def without_other_mains(code: Code, files: Mapping[str, bytes]) -> dict[str, bytes]:
    """A file that the program needs may also have a demo."""
    links = Links(code)
    included = {each.file.name for each in links.reached(code, links.included)}
    return dict(files) | {
        code.name_of(each): blanked(each.text, each.outline["main"], b"m%03d" % number).encode()
        for number, each in enumerate(code.sources)
        if each.file.name not in included and has_main(each)
    }


def units(code: Code, chosen: Sequence[Code]) -> list[str]:
    """What to give the compiler beside the main file: no file that another includes."""
    links = Links(code)
    included = {each.file.name for file in chosen for each in links.included(file)}
    names = [
        code.name_of(each)
        for each in chosen[1:]
        if not is_header(each.file.name) and each.file.name not in included
    ]
    return names + [code.jail_name(f.name) for f in code.submission.provided if is_object(f.name)]


def outermost(code: Code) -> str:
    """The file to include for the main one: a template's header may include its .cpp."""
    links = Links(code)
    around = (each for each in links.included(code) if any(c is code for c in links.included(each)))
    return code.name_of(next(around, code))


def is_object(path: str) -> bool:
    return suffix(path) in (".o", ".a")


def ways_to_read_c(code: Code, names: Sequence[str]) -> Sequence[bool]:
    """Whether to compile the .c files apart, the likelier first. g++ itself reads them as C++."""
    if code.language.dialect != "cpp" or not any(suffix(name) == ".c" for name in names):
        return [False]
    is_declared = any(re.search(r'extern\s*"C"', each.text) for each in code.sources)
    is_apart = is_declared or suffix(code.main_name) == ".c"
    return [is_apart, not is_apart]


def with_c_apart(
    builder: Builder, code: Code, names: Sequence[str], files: Mapping[str, bytes]
) -> tuple[list[str], Mapping[str, bytes]]:
    """The names and the files, with one object in place of the .c files."""
    in_c = [name for name in names if suffix(name) == ".c"]
    command = builder.build_command("")
    inputs = (word for name in in_c for word in ("-xc", name))  # g++ forgets it after each file
    argv = (command.argv[0], *_AS_C, *include_options(code), "-o", _C_OBJECT, *inputs)
    run = builder.make(replace(command, argv=(*argv, *OLD_C_FLAGS)), files, [_C_OBJECT])
    return [*(name for name in names if name not in in_c), _C_OBJECT], {**files, **run.files}
