"""A language as data, and the set of them that a course accepts."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from grader import cache
from grader.errors import InputError, suggest
from grader.files import read_bytes

FILE_NAME = "languages.yaml"
PYTHON = "{python}"  # as the first word of `run`: the grader's own interpreter

Argv = tuple[str, ...]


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


@dataclass(frozen=True)
class Languages:
    entries: tuple[Language, ...]

    def __iter__(self) -> Iterator[Language]:
        return iter(self.entries)

    def find(self, file_name: str) -> Language | None:
        extension = os.path.splitext(file_name.strip())[1].lower()
        # From the end, so that a course's language can take over a built-in extension.
        return next((lang for lang in self.entries[::-1] if extension in lang.extensions), None)

    def of(self, file_name: str) -> Language:
        if language := self.find(file_name):
            return language
        stem, extension = os.path.splitext(file_name)
        if self.find(stem):
            hint = f"; rename it to {stem}"
        else:
            known = (known for language in self for known in language.extensions)
            usual = ", ".join(language.extensions[0] for language in self)
            hint = suggest(extension, known) or f"; the known ones are {usual}"
        what = f"the unknown extension '{extension}'" if extension else "no extension"
        raise InputError(f"{file_name}: has {what}{hint}")

    def named(self, name: str) -> Language:
        names = {ext[1:]: lang for lang in self for ext in lang.extensions}
        names |= {alias.lower(): lang for lang in self for alias in (lang.name, *lang.aliases)}
        names |= {lang.id: lang for lang in self}
        if language := names.get(name.strip().lstrip(".").lower()):
            return language
        hint = suggest(name, names) or f"; choose from {', '.join(lang.id for lang in self)}"
        raise InputError(f"{name}: no such language{hint}")


def load_languages(folders: Sequence[Path] = ()) -> Languages:
    """The built-in languages, changed by the languages.yaml of each folder that has one."""
    own = [folder / FILE_NAME for folder in folders if (folder / FILE_NAME).exists()]
    files = [(path, read_bytes(path, 1)) for path in (Path(__file__).with_name(FILE_NAME), *own)]

    def parse() -> Languages:
        from grader.languages.spec import parse_languages  # slow to import

        return parse_languages(files)

    return cache.remember("languages", cache.digest(files, cache.code_version()), parse)
