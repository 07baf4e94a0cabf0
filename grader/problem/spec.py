"""The keys of `problem.yaml` and `mistakes.yaml`."""

import re
from collections.abc import Callable
from typing import Annotated, Any, Self

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    WithJsonSchema,
    field_validator,
    model_validator,
)
from pydantic_core import PydanticCustomError

from grader.problem.model import SAMPLES, Checker, CheckerKind
from grader.result import Verdict
from grader.yamlfile import Model, OneOrMore

VERSION = 1


def check_name(name: str) -> str:
    if not re.fullmatch(r"\w[\w.-]{0,79}", name):
        raise ValueError("should be up to 80 letters, digits, '_', '.' and '-', with no spaces")
    return name


def _in_english(text: object) -> object:
    if not isinstance(text, str):
        return text
    return {"en": text} if text else {}


def _in_case(convert: Callable[[str], str]) -> BeforeValidator:
    return BeforeValidator(lambda word: convert(word) if isinstance(word, str) else word)


def _check_file_name(name: str) -> str:
    if not name.strip() or not name.isprintable():
        raise ValueError("should be the name of a file, not its content")
    return name.replace("\\", "/")


Name = Annotated[str, AfterValidator(check_name)]
FileName = Annotated[str, AfterValidator(_check_file_name)]
Texts = Annotated[
    dict[str, str],
    BeforeValidator(_in_english, json_schema_input_type=str | dict[str, str]),
]
# Case data is the text as typed, though an editor's YAML parser takes `21` for a number.
Data = Annotated[str, WithJsonSchema({"type": ["string", "number", "boolean"]})]


class Versioned(Model):
    version: int = Field(default=VERSION, description="of this file's format")

    @model_validator(mode="before")
    @classmethod
    def _refuse_newer(cls, data: object) -> object:
        # Before any other check: a newer format's keys would only be called unknown.
        if isinstance(data, dict) and str(data.get("version", VERSION)) != str(VERSION):
            raise PydanticCustomError(
                "unknown_key",
                f"this grader reads format {VERSION} only; upgrade it to read a newer one",
                {"key": "version"},
            )
        return data


class LanguageLimitsSpec(Model):
    time: float | None = Field(default=None, gt=0, le=600, description="CPU seconds a case")
    memory: int | None = Field(default=None, ge=8, le=65536, description="MiB")
    output: int | None = Field(default=None, ge=1, le=256, description="MiB")
    scratch: int | None = Field(default=None, ge=1, le=4096, description="MiB")
    processes: int | None = Field(default=None, ge=1, le=1024, description="processes and threads")


class LimitsSpec(LanguageLimitsSpec):
    languages: dict[str, LanguageLimitsSpec] = Field(
        default={}, description="other limits, by language"
    )


_KINDS_WITH_OPTION = {
    "ignore_case": ("tokens", "exact", "lines", "blocks"),
    "any_order_in_line": ("lines", "blocks"),
    "space_sensitive": ("tokens",),
    "tolerance": ("tokens",),
    "absolute_tolerance": ("tokens",),
    "relative_tolerance": ("tokens",),
    "args": ("custom",),
}


class CheckerSpec(Model):
    kind: Annotated[CheckerKind, _in_case(str.lower)] = CheckerKind.TOKENS
    ignore_case: bool = False
    any_order_in_line: bool = False
    space_sensitive: bool = False
    tolerance: float | None = Field(default=None, ge=0, description="absolute or relative")
    absolute_tolerance: float | None = Field(default=None, ge=0)
    relative_tolerance: float | None = Field(default=None, ge=0)
    noun: str = Field(default="", description="what a message calls one answer")
    form: str = Field(
        default=Checker.form, description="a token that may be quoted from a hidden case"
    )
    program: FileName | None = Field(
        default=None, description="exits with 42 to accept, 43 to reject"
    )
    args: tuple[Data, ...] = Field(default=(), description="further arguments of the program")

    @model_validator(mode="before")
    @classmethod
    def _program_implies_custom(cls, data: object) -> object:
        has_program = isinstance(data, dict) and "program" in data
        return {"kind": "custom"} | data if has_program and isinstance(data, dict) else data

    @field_validator("form")
    @classmethod
    def _is_pattern(cls, form: str) -> str:
        try:
            re.compile(form.encode())
        except re.error as error:
            raise ValueError(f"is not a regular expression: {error}") from None
        return form

    @model_validator(mode="after")
    def _options_fit_kind(self) -> Self:
        if (self.kind is CheckerKind.CUSTOM) != (self.program is not None):
            raise ValueError("`kind: custom` and `program` go together")
        for key, kinds in _KINDS_WITH_OPTION.items():
            if (
                getattr(self, key) != CheckerSpec.model_fields[key].default
                and self.kind not in kinds
            ):
                raise ValueError(f"`{key}` needs " + " or ".join(f"`kind: {k}`" for k in kinds))
        return self


class FunctionSpec(Model):
    name: str
    args: dict[str, str]
    returns: str
    input: str | None = None
    output: tuple[str, ...] | None = None


class CaseSpec(Model):
    name: Name | None = None
    stdin: Data | None = None
    stdin_file: FileName | None = None
    generate: Data | None = Field(
        default=None, description="the generator's arguments, after the seed"
    )
    stdout: Data | None = Field(default=None, description="may be left to the reference solution")
    stdout_file: FileName | None = None

    @model_validator(mode="after")
    def _has_one_input(self) -> Self:
        if sum(given is not None for given in (self.stdin, self.stdin_file, self.generate)) > 1:
            raise ValueError("give only one of stdin, stdin_file and generate")
        if self.stdout is not None and self.stdout_file is not None:
            raise ValueError("give only one of stdout and stdout_file")
        return self


class GroupSpec(Model):
    name: Name
    points: float = Field(ge=0, le=1_000_000, description="for passing all of its cases")
    requires: Annotated[OneOrMore[str], WithJsonSchema({"type": ["array", "string"]})] = Field(
        default=(), description="earlier groups that must pass first"
    )
    cases: tuple[CaseSpec, ...] = Field(min_length=1)

    @field_validator("name")
    @classmethod
    def _is_not_reserved(cls, name: str) -> str:
        if name == SAMPLES:
            raise ValueError("samples go under the top-level `cases`, not in a group")
        return name


class ProblemSpec(Versioned):
    id: Name | None = Field(
        default=None, description="by default, the name of the folder or lone file"
    )
    title: Texts = Field(default={}, description="text, or a text for each locale")
    statement: Texts = Field(default={}, description="Markdown, in place of statement.md")
    limits: LimitsSpec = LimitsSpec()
    checker: Annotated[
        CheckerSpec,
        BeforeValidator(
            lambda kind: {"kind": kind} if isinstance(kind, str) else kind,
            json_schema_input_type=CheckerKind | CheckerSpec,
        ),
    ] = CheckerSpec()
    function: FunctionSpec | None = Field(
        default=None, description="lets students submit a function"
    )
    reference: FileName | None = Field(
        default=None, description="the solution that gives the answers"
    )
    generator: FileName | None = Field(default=None, description="prints an input, given a seed")
    validator: FileName | None = Field(default=None, description="exits with 0 for a valid input")
    feedback: FileName | None = Field(default=None, description="explains wrong answers")
    cases: tuple[CaseSpec, ...] = Field(default=(), description="the samples, which students see")
    groups: tuple[GroupSpec, ...] = Field(default=(), description="the hidden cases")


class MistakeSpec(Model):
    id: Name
    name: Texts
    hint: Texts = Field(default={})
    verdicts: OneOrMore[Annotated[Verdict, _in_case(str.upper)]] = (Verdict.WA,)
    earns_points: bool = False

    @field_validator("verdicts")
    @classmethod
    def _are_failures(cls, verdicts: tuple[Verdict, ...]) -> tuple[Verdict, ...]:
        if not verdicts or {Verdict.AC, Verdict.JE} & set(verdicts):
            raise ValueError("should list ways to fail: WA, TLE, MLE, OLE, RE or CE")
        return verdicts


class MistakesSpec(Versioned):
    mistakes: tuple[MistakeSpec, ...]


def json_schema() -> dict[str, Any]:
    """Of `problem.yaml`, for an editor's completion."""
    dialect = "https://json-schema.org/draft/2020-12/schema"
    return {"$schema": dialect} | ProblemSpec.model_json_schema() | {"title": "problem.yaml"}
