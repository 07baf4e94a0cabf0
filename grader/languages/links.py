"""Which files of a submission use which, and so which of them a build takes."""

import posixpath
import re
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import TypeVar

from grader.languages.builder import CompileError, CompilerStopped
from grader.languages.dialect import Code
from grader.languages.paths import base_name, folder_of, is_header, is_test, stem
from grader.locale import msg

T = TypeVar("T")

INCLUDE = re.compile(r'^[ \t]*+#[ \t]*+include[ \t]*+(["<])([^">\n]++)', re.MULTILINE)
_IMPORT = re.compile(
    r"\b(?:import|from|require\w*|include\w*|load|source|use|mod)\b(?:[ \t]*\([^)]{0,999})?.*"
)
NO_PACKAGES = msg(
    "the judge has no third-party packages; use the standard library and your own files"
)
_FOLDER_MODULES = ("__init__", "index", "mod")  # each is imported by its folder's name


class Links:
    def __init__(self, code: Code) -> None:
        self.code = code
        self._used: dict[str, list[Code]] = {}
        self._named: dict[str, list[Code]] = {}
        for each in code.sources:
            self._named.setdefault(base_name(each.file.name).casefold(), []).append(each)

    @cached_property
    def _preferred(self) -> list[Code]:
        """Of two files that define a name, the first counts: not a test, or "list (old).c"."""

        def rank(file: Code) -> tuple[int, ...]:
            path = file.file.name
            return (
                file is not self.code,
                not file.is_provided,
                is_test(path),
                has_main(file),
                len(path),
            )

        return sorted(self.code.sources, key=rank)

    @cached_property
    def _definers(self) -> dict[str, Code]:
        return {name: each for each in self._preferred[::-1] for name in _defined(each)}

    def included(self, code: Code) -> list[Code]:
        """The files that its `#include` lines name."""
        found = (self.find(code, path) for _, path in INCLUDE.findall(code.text))
        return [each for each in found if each]

    def find(self, includer: Code, path: str) -> Code | None:
        """In any letter case and with either slash, as on the student's own machine."""
        path = path.replace("\\", "/")
        beside = posixpath.normpath(folder_of(includer.file.name) + path)
        return max(
            (c for c in self._named.get(base_name(path).casefold(), ()) if c is not includer),
            key=lambda each: (each.file.name == beside, f"/{each.file.name}".endswith(f"/{path}")),
            default=None,
        )

    def used(self, code: Code) -> list[Code]:
        """The files that it imports or includes, or whose definitions it names."""
        if code.file.name not in self._used:
            if code.dialect.exports:
                own = _defined(code)
                names = sorted(code.outline.names("use") - own)
                found = [self._definers[name] for name in names if name in self._definers]
                found += self.included(code)
                if is_header(code.file.name):  # list.c goes with list.h
                    beside = (c for c in self._preferred if not is_header(c.file.name))
                    found += [c for c in beside if stem(c.file.name) == stem(code.file.name)][:1]
            else:
                words = set(re.findall(r"[\w-]+", " ".join(_IMPORT.findall(code.text))))
                found = [each for each in self._preferred if _module(each.file.name) in words]
            self._used[code.file.name] = [c for c in found if c.file.name != code.file.name]
        return self._used[code.file.name]

    def reached(
        self, code: Code, step: Callable[[Code], Iterable[Code]] | None = None
    ) -> list[Code]:
        """The file, and all that it uses directly or through others."""
        found, seen = [code], {code.file.name}
        for file in found:
            for each in (step or self.used)(file):
                if each.file.name not in seen:
                    seen.add(each.file.name)
                    found.append(each)
        return found

    def build(self, compile: Callable[[list[Code]], T]) -> T:
        """Call `compile` with the files to build, the main one first.

        It gets all but the tests and the other programs. If that fails, it gets only those that
        the main file uses, so that a broken draft or an old copy does no harm.
        """
        code = self.code
        if len(code.sources) == 1:
            return compile([code])
        needed = self.reached(code)
        names = {each.file.name for each in needed}
        rest = [
            each
            for each in self._preferred
            if not (each.file.name in names or is_test(each.file.name) or has_main(each))
            and not is_header(each.file.name)
        ]
        # Another program may seem to be needed, for a name that the two happen to share.
        alone = self.reached(code, lambda file: (c for c in self.used(file) if not has_main(c)))
        errors = []
        for chosen in {len(each): each for each in (needed + rest, needed, alone)}.values():
            try:
                return compile(chosen)
            except CompilerStopped:
                raise
            except CompileError as error:
                errors.append(error)
        second = errors[bool(rest)]
        raise errors[0] if "undefined reference" in str(second) else second


def has_main(code: Code) -> bool:
    """Whether it defines a main function, in a language that needs one."""
    if not code.dialect.needs_main or "main" not in code.text:
        return False
    outline = code.outline
    if outline.has_errors and re.search(r"\b(?:int|void|func|fn)\s+main\s*\(", code.text):
        return True
    return "main" in outline.names("main") and any(f.name == "main" for f in outline.functions)


def refuse_dependency(name: str) -> CompileError:
    return CompileError(
        msg(
            "{name} is a third-party package, and the judge has no network to fetch it; "
            "use only the standard library and your own files",
            name=name,
        )
    )


def names_in(files: Sequence[Code], capture: str) -> set[str]:
    return {name for each in files for name in each.outline.names(capture)}


def _defined(code: Code) -> set[str]:
    captures = code.dialect.exports
    names = {name for capture in captures for name in code.outline.names(capture)}
    return {name.rpartition(":")[2] for name in names} - {"main", "init"}


def _module(path: str) -> str:
    return base_name(folder_of(path)[:-1]) if stem(path) in _FOLDER_MODULES else stem(path)
