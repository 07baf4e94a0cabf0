"""A language as data, and the set of them that a course accepts."""

import os
from collections.abc import Iterator
from dataclasses import dataclass

from grader.errors import InputError, suggest
from grader.locale import msg
from grader.source import Source

FILE_NAME = "languages.yaml"
PYTHON = "{python}"  # as the first word of `run`: the grader's own interpreter

BUILT_IN = ("python", "c", "cpp", "java", "javascript", "rust", "go")  # each is a folder here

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

    def of_source(self, source: Source) -> Language:
        """Of a project, the language of most of its files."""
        found = [language for file in source.files if (language := self.find(file.name))]
        return max(found, key=found.count) if found else self.of(source.files[0].name)

    def of(self, file_name: str) -> Language:
        if language := self.find(file_name):
            return language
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
