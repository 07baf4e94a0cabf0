"""The keys of `languages.yaml`."""

import re
import shlex
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field

from grader.errors import suggest
from grader.languages.model import Language, Languages
from grader.locale import msg
from grader.problem.spec import Versioned
from grader.yamlfile import Document, Model

_PLACEHOLDERS = (
    "python", "source", "sources", "main", "box", "scratch", "home",
    "memory_mib", "heap_mib", "stack_mib", "stack_kib",
)  # fmt: skip


def _known_placeholders(word: str) -> str:
    for name in re.findall(r"\{(\w+)\}", word):
        if name not in _PLACEHOLDERS:
            placeholder = "{" + name + "}"
            raise ValueError(
                msg(
                    "{placeholder} stands for nothing{hint}",
                    placeholder=placeholder,
                    hint=suggest(name, _PLACEHOLDERS),
                )
            )
    return word


def _is_pattern(pattern: str) -> str:
    try:
        re.compile(pattern)
    except re.error as error:
        raise ValueError(msg("is not a regular expression: {why}", why=error)) from None
    return pattern


def _split(value: object) -> object:
    return shlex.split(value.replace("\xa0", " ")) if isinstance(value, str) else value


Word = Annotated[str, AfterValidator(_known_placeholders)]
Words = Annotated[tuple[Word, ...], BeforeValidator(_split)]
Extension = Annotated[str, AfterValidator(lambda text: "." + text.lstrip("*.").rstrip(",").lower())]
Pattern = Annotated[str, AfterValidator(_is_pattern)]


class LanguageSpec(Model):
    name: str = ""
    extensions: Annotated[tuple[Extension, ...], BeforeValidator(_split)] = ()
    aliases: Words = ()
    dialect: Literal["plain", "python", "c", "cpp", "java", "javascript", "rust", "go"] = "plain"
    time_factor: float = Field(default=1, gt=0, le=100)
    start_ms: float = Field(default=2, ge=0)
    install: str = ""
    version: Words = ()
    home: Words = ()
    home_pattern: Pattern = "(.+)"
    reads: Words = ()
    build: Words = ()
    build_options: tuple[tuple[str, ...], ...] = ()
    build_time: float = Field(default=15, gt=0, le=600)
    build_memory: int = Field(default=1024, ge=32, le=65536)
    artifacts: Words = ("program", "program.exe")
    run: Words = ()
    env: dict[str, Word] = Field(default={})
    overhead: int = Field(default=0, ge=0)
    reserve: int = Field(default=0, ge=0, le=1024)
    out_of_memory: Pattern = ""
    example: str = ""
    starter: str = ""


class LanguagesSpec(Versioned):
    languages: dict[Annotated[str, Field(pattern=r"^\w[\w+#.-]*$")], LanguageSpec] = Field(
        default={}
    )


def parse_languages(files: Sequence[tuple[Path, bytes]]) -> Languages:
    """A later file adds languages, and changes the keys that it gives of earlier ones."""
    entries: dict[str, dict[str, Any]] = {}
    for path, data in files:
        document = Document(path, data)
        for name, spec in document.parse(LanguagesSpec).languages.items():
            given = spec.model_dump(exclude_unset=True)
            earlier = entries.get(name.lower(), LanguageSpec(name=name).model_dump())
            if "build" in given:  # options found for one command may contradict another
                given.setdefault("build_options", ())
            entry = earlier | given | {"env": earlier["env"] | spec.env}
            for key in ("extensions", "run"):
                if not entry[key]:
                    message = msg(
                        "needs `{key}`{hint}", key=key, hint=suggest(name, entries.keys() - {name})
                    )
                    raise document.error(("languages", name), message)
            entries[name.lower()] = entry
    for entry in entries.values():
        entry["env"] = tuple(entry["env"].items())
    return Languages(tuple(Language(id=id, **entry) for id, entry in entries.items()))
