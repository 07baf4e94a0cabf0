"""Precompiled headers for C++: which one a file may have, and making it."""

import functools
import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from grader.languages.builder import Builder
from grader.languages.c.native import LIBRARY
from grader.languages.dialect import Code
from grader.languages.model import Argv, Language
from grader.languages.prepared import prepared_folder
from grader.locale import msg
from grader.sandbox import Isolation

WHOLE_LIBRARY = ("bits/stdc++.h",)
# GCC instantiates anew, for each file, the templates that a header itself uses. For the whole
# library that is most of a build, so these are tried in its place first.
_USUAL = (
    "algorithm array bitset cassert cctype cfloat climits cmath cstdint cstdio cstdlib cstring "
    "ctime deque functional iomanip iostream iterator limits list map memory numeric optional "
    "queue set sstream stack string tuple unordered_map unordered_set utility variant vector"
)
# What the other headers declare, where a file may use it or clash with it.
_UNUSUAL_NAME = re.compile(
    r"\b(?:__gnu_\w+|\w*(?:regex|fstream|mutex|thread|_distribution|_engine)\w*|mt19937\w*|async"
    r"|atomic|barrier|chrono|complex|filesystem|forward_list|future|latch|launch|promise"
    r"|random_device|ratio|signal|slice|span|valarray|(?:ranges|views)(?=::))\b"
)
# Slow to read and in most programs. Each combination is one more file in the cache.
_WITH_IOSTREAM = ("algorithm", "vector")
# The standard lets its own headers come in any order. Anything else, such as a macro, a pragma or
# another header, could change what those after it mean. Matching the start of the file like this
# spares a program the cost of loading the C++ grammar.
_BLANK_OR_STANDARD_INCLUDE = re.compile(
    r"\s+|//(?:\\\n|[^\n])*|/\*[\s\S]*?(?:\*/|\Z)|#[ \t]*include[ \t]*"
    r"<(bits/stdc\+\+\.h|[a-z_]+|(?:assert|ctype|limits|math|stdint|stdio|stdlib|string|time)\.h)>"
)


def headers_to_precompile(text: str) -> tuple[str, ...]:
    """Only headers that the file itself starts with, so that it gains no name."""
    leading, at = set(), 0
    while found := _BLANK_OR_STANDARD_INCLUDE.match(text, at):
        leading.add(found[1])
        at = found.end()
    if leading.issuperset(WHOLE_LIBRARY):
        return WHOLE_LIBRARY
    if "iostream" in leading:
        return ("iostream", *(name for name in _WITH_IOSTREAM if name in leading))
    return ()


def precompiled(headers: tuple[str, ...], language: Language, isolation: Isolation) -> Path | None:
    what = msg(
        "the precompiled {language} library ({headers})",
        language=language.name,
        headers=", ".join(headers),
    )
    make = functools.partial(_precompile, headers)
    return prepared_folder(what, language, isolation, make, inputs=(headers, _USUAL))


def library_options(code: Code, prepared: Path) -> list[Argv]:
    """The ways to build with a precompiled folder. Only the last one's errors count."""
    whole, usual = ("-include", f"{prepared}/{LIBRARY}"), prepared / "usual"
    if not usual.is_dir() or any(_UNUSUAL_NAME.search(each.text) for each in code.sources):
        return [whole]
    return [("-include", f"{usual}/{LIBRARY}", f"-I{usual}"), whole]


def _precompile(headers: tuple[str, ...], builder: Builder) -> Mapping[str, bytes]:
    files = _with_compiled(headers, builder)
    if files and headers == WHOLE_LIBRARY and (usual := _with_compiled(_USUAL.split(), builder)):
        usual[WHOLE_LIBRARY[0]] = b""  # found before the real one
        files |= {f"usual/{name}": data for name, data in usual.items()}
    return files


def _with_compiled(headers: Sequence[str], builder: Builder) -> dict[str, bytes]:
    only_gcc = "#ifdef __clang__\n#error\n#endif\n"  # Clang's cannot move to another folder
    files = {LIBRARY: (only_gcc + "".join(f"#include <{name}>\n" for name in headers)).encode()}
    run = builder.attempt(builder.build_command(LIBRARY, ("-c",)), files, ["program"])
    if run.stop or run.exit_code or not run.files:
        return {}
    return {**files, f"{LIBRARY}.gch": run.files["program"]}
