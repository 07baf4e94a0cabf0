"""A language as data, and the set of them that a course accepts."""

import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from grader.errors import InputError, suggest
from grader.languages.paths import MANIFESTS, base_name, is_header, is_test, main_rank, suffix
from grader.locale import msg
from grader.source import Source

FILE_NAME = "languages.yaml"
PYTHON = "{python}"  # as the first word of `run`: the grader's own interpreter

BUILT_IN = ("python", "c", "cpp", "java", "javascript", "rust", "go")  # each is a folder here

Argv = tuple[str, ...]

_ONLY_CPP = re.compile(r"(?m)^[ \t]*+(?:template *<|class +\w|(?:using +)?namespace )|\bstd::")


@dataclass(frozen=True, kw_only=True)
class Language:
    """An entry of languages.yaml; docs/languages.md describes each key."""

    id: str
    name: str
    extensions: tuple[str, ...]
    aliases: tuple[str, ...]
    dialect: str
    time_factor: float
    start_ms: float
    install: str
    version: Argv
    home: Argv
    home_pattern: str
    reads: tuple[str, ...]
    build: Argv
    build_options: tuple[tuple[str, ...], ...]
    build_time: float
    build_memory: int
    artifacts: tuple[str, ...]
    run: Argv
    env: tuple[tuple[str, str], ...]
    overhead: int
    reserve: int
    out_of_memory: str
    example: str
    starter: str

    @property
    def source_name(self) -> str:
        """What a submission is called in the jail, so that its own name can do no harm."""
        return f"submission{self.extensions[0]}"

    @property
    def is_compiled(self) -> bool:
        """Whether a run needs only what the build makes."""
        return bool(self.build and self.artifacts)

    def is_source(self, path: str) -> bool:
        """Whether a build in this language reads the file as code. C++ takes C's files too."""
        if self.dialect in ("c", "cpp") and (is_header(path) or suffix(path) == ".c"):
            return True
        return suffix(path.strip()) in self.extensions


@dataclass(frozen=True)
class Languages:
    entries: tuple[Language, ...]

    def __iter__(self) -> Iterator[Language]:
        return iter(self.entries)

    def find(self, file_name: str) -> Language | None:
        extension = os.path.splitext(file_name.strip())[1].lower()
        # From the end, so that a course's language can take over a built-in extension.
        return next((lang for lang in self.entries[::-1] if extension in lang.extensions), None)

    def of_source(self, source: Source) -> Language:
        return self.of_files(source.files)

    def of_files(self, files: Sequence[Source]) -> Language:
        """Beside a program there may be scripts that test it or plot its results."""
        if len(files) == 1 and not is_header(files[0].name):
            return self.of(files[0].name)
        found: dict[Language, list[Source]] = {}
        for file in files:
            if language := self.find(file.name):
                found.setdefault(language, []).append(file)
        headers = [file for file in files if is_header(file.name)]
        c, cpp = self.of("_.c"), self.of("_.cpp")
        if headers and c not in found and cpp not in found:
            is_c = all(self.of(f.name) is c and not _ONLY_CPP.search(f.text) for f in headers)
            found[c if is_c else cpp] = headers
        if len(found) < 2:
            return next(iter(found), None) or self.of(files[0].name)
        if c in found and cpp in found and not all(is_test(file.name) for file in found[cpp]):
            found[cpp] += found.pop(c)
        declared = {id for file in files for id in MANIFESTS.get(base_name(file.name), ())}

        def weight(language: Language) -> tuple[int, ...]:
            own = [file for file in found[language] if not is_test(file.name)]
            usual = max((main_rank(file.name) for file in own), default=0)
            size = sum(len(file.data) for file in own)
            return bool(own), language.dialect in declared, usual, len(own), size

        return max(found, key=weight)

    def of(self, file_name: str) -> Language:
        if language := self.find(file_name):
            return language
        if is_header(file_name):  # a template, say, for the instructor's main to include
            return self.of("_.c" if suffix(file_name) == ".h" else "_.cpp")
        stem, extension = os.path.splitext(file_name)
        if self.find(stem):
            hint: str = msg("; rename it to {name}", name=stem)
        else:
            known = (known for language in self for known in language.extensions)
            usual = ", ".join(language.extensions[0] for language in self)
            hint = suggest(extension, known) or msg("; the known ones are {names}", names=usual)
        if not extension:
            raise InputError(msg("{file}: has no extension{hint}", file=file_name, hint=hint))
        raise InputError(
            msg(
                "{file}: has the unknown extension '{extension}'{hint}",
                file=file_name,
                extension=extension,
                hint=hint,
            )
        )

    def named(self, name: str, place: str = "") -> Language:
        """An error starts with `place`, where the name was written, or else with the name."""
        names = {ext[1:]: lang for lang in self for ext in lang.extensions}
        names |= {alias.lower(): lang for lang in self for alias in (lang.name, *lang.aliases)}
        names |= {lang.id: lang for lang in self}
        if language := names.get(name.strip().lstrip(".").lower()):
            return language
        hint = suggest(name, names) or msg(
            "; choose from {names}", names=", ".join(lang.id for lang in self)
        )
        raise InputError(msg("{name}: no such language{hint}", name=place or name, hint=hint))
