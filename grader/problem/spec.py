"""The keys of `problem.yaml` and `mistakes.yaml`."""

import re
from typing import Annotated, Self

from pydantic import BeforeValidator, Field, field_validator, model_validator

from grader.problem.model import SAMPLES, Checker, CheckerKind
from grader.result import Verdict
from grader.yamlfile import Model

VERSION = 1

Name = Annotated[str, Field(pattern=r"^\w[\w.-]*$", max_length=80)]
Texts = Annotated[
    dict[str, str], BeforeValidator(lambda text: {"en": text} if isinstance(text, str) else text)
]


class Versioned(Model):
    version: int = VERSION

    @model_validator(mode="wrap")
    @classmethod
    def _refuse_newer(cls, data: object, validate: object) -> object:
        # Before any other check: a newer format's keys would only be called unknown.
        if isinstance(data, dict) and str(data.get("version", VERSION)) != str(VERSION):
            raise ValueError(f"version: this grader reads format {VERSION} only; upgrade it")
        return validate(data)  # type: ignore[operator]


class LanguageLimitsSpec(Model):
    time: float | None = Field(None, gt=0, le=600, description="CPU seconds a case")
    memory: int | None = Field(None, ge=8, le=65536, description="MiB")
    output: int | None = Field(None, ge=1, le=256, description="MiB")
    scratch: int | None = Field(None, ge=1, le=4096, description="MiB")
    processes: int | None = Field(None, ge=1, le=1024, description="processes and threads")


class LimitsSpec(LanguageLimitsSpec):
    languages: dict[str, LanguageLimitsSpec] = {}


class CheckerSpec(Model):
    kind: CheckerKind = CheckerKind.TOKENS
    ignore_case: bool = False
    any_order_in_line: bool = False
    tolerance: float | None = Field(None, ge=0, description="absolute or relative")
    noun: str = ""
    form: str = Checker.form
    program: str | None = None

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
        if self.tolerance is not None and self.kind is not CheckerKind.TOKENS:
            raise ValueError("`tolerance` needs `kind: tokens`")
        if self.any_order_in_line and self.kind not in (CheckerKind.LINES, CheckerKind.BLOCKS):
            raise ValueError("`any_order_in_line` needs `kind: lines` or `kind: blocks`")
        return self


class FunctionSpec(Model):
    name: str
    args: dict[str, str]
    returns: str
    input: str | None = None
    output: tuple[str, ...] | None = None


class CaseSpec(Model):
    name: Name | None = None
    stdin: str | None = None
    stdin_file: str | None = None
    generate: str | None = Field(None, description="the generator's arguments")
    stdout: str | None = None
    stdout_file: str | None = None

    @model_validator(mode="after")
    def _has_one_input(self) -> Self:
        if sum(given is not None for given in (self.stdin, self.stdin_file, self.generate)) > 1:
            raise ValueError("give only one of stdin, stdin_file and generate")
        if self.stdout is not None and self.stdout_file is not None:
            raise ValueError("give only one of stdout and stdout_file")
        return self


class GroupSpec(Model):
    name: Name
    points: float = Field(ge=0)
    requires: tuple[str, ...] = ()
    cases: tuple[CaseSpec, ...] = Field(min_length=1)

    @field_validator("name")
    @classmethod
    def _is_not_reserved(cls, name: str) -> str:
        if name == SAMPLES:
            raise ValueError("samples go under the top-level `cases`, not in a group")
        return name


class ProblemSpec(Versioned):
    id: Name | None = None
    title: Texts = {}
    statement: Texts = {}
    limits: LimitsSpec = LimitsSpec()
    checker: Annotated[
        CheckerSpec, BeforeValidator(lambda kind: {"kind": kind} if isinstance(kind, str) else kind)
    ] = CheckerSpec()
    function: FunctionSpec | None = None
    reference: str | None = None
    generator: str | None = None
    validator: str | None = None
    feedback: str | None = None
    cases: tuple[CaseSpec, ...] = ()
    groups: tuple[GroupSpec, ...] = ()


class MistakeSpec(Model):
    id: Name
    name: Texts
    hint: Texts = {}
    verdicts: tuple[Verdict, ...] = (Verdict.WA,)
    earns_points: bool = False


class MistakesSpec(Versioned):
    mistakes: tuple[MistakeSpec, ...]
