"""The keys of `problem.yaml` and `mistakes.yaml`."""

import re
from collections.abc import Callable, Iterator
from typing import Annotated, Any, Literal, Self

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    WithJsonSchema,
    field_validator,
    model_validator,
)
from pydantic_core import PydanticCustomError

from grader.locale import joined, msg
from grader.problem.model import SAMPLES, Checker, CheckerKind
from grader.problem.rules_spec import Rules
from grader.result import Verdict
from grader.yamlfile import Model, OneOrMore, Where

VERSION = 1


def check_name(name: str) -> str:
    if not re.fullmatch(r"\w[\w.-]{0,79}", name):
        raise ValueError(
            msg("should be up to 80 letters, digits, '_', '.' and '-', with no spaces")
        )
    return name


def _in_english(text: object) -> object:
    if not isinstance(text, str):
        return text
    return {"en": text} if text else {}


def _in_case(convert: Callable[[str], str]) -> BeforeValidator:
    return BeforeValidator(lambda word: convert(word) if isinstance(word, str) else word)


def _check_file_name(name: str) -> str:
    if not name.strip() or not name.isprintable():
        raise ValueError(msg("should be the name of a file, not its content"))
    return name.replace("\\", "/")


Name = Annotated[str, AfterValidator(check_name)]
FileName = Annotated[str, AfterValidator(_check_file_name)]
Texts = Annotated[
    dict[str, str],
    BeforeValidator(_in_english, json_schema_input_type=str | dict[str, str]),
]
# Case data is the text as typed, though an editor's YAML parser takes `21` for a number.
Data = Annotated[str, WithJsonSchema({"type": ["string", "number", "boolean"]})]


def _with_colon(entry: object) -> object:
    """YAML reads `- x: float` as a mapping."""
    if isinstance(entry, dict) and all(isinstance(value, str) for value in entry.values()):
        return " ".join(f"{key}:{value}" for key, value in entry.items())
    return entry


def _as_lines(input: object) -> object:
    if isinstance(input, dict):
        return [_with_colon({name: kind}) for name, kind in input.items()]
    return list(map(_with_colon, input)) if isinstance(input, list) else input


def _check_input(input: object) -> object:
    lines = input if isinstance(input, list) else [input]
    if not all(isinstance(line, str) for line in lines):
        raise ValueError(msg('should be a list with one entry a line, such as [n, "x[n]:float"]'))
    return input


_TEXTS = {"type": ["array", "string"], "items": {"type": "string"}}
Words = Annotated[OneOrMore[str], WithJsonSchema(_TEXTS)]
FileNames = Annotated[OneOrMore[FileName], WithJsonSchema(_TEXTS)]
Constraints = Annotated[
    Words, Field(description="Python expressions over the arguments, such as 1 <= n <= 50")
]
Input = Annotated[
    str | tuple[str, ...],
    BeforeValidator(lambda input: _check_input(_as_lines(input))),
    Field(description="the fields of stdin; as a list, one entry a line"),
]


class Versioned(Model):
    version: int = Field(default=VERSION, description="of this file's format")

    @model_validator(mode="before")
    @classmethod
    def _refuse_newer(cls, data: object) -> object:
        # Before any other check: a newer format's keys would only be called unknown.
        if isinstance(data, dict) and str(data.get("version", VERSION)) != str(VERSION):
            why = msg(
                "this grader reads format {version} only; upgrade it to read a newer one",
                version=VERSION,
            )
            # This kind of error is reported on the line of the key.
            raise PydanticCustomError(
                "unknown_key", "{error}", {"key": "version", "error": ValueError(why)}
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
    "tolerance": ("tokens", "answers"),
    "absolute_tolerance": ("tokens", "answers"),
    "relative_tolerance": ("tokens", "answers"),
    "any_order": ("tokens",),
    "accepts": ("tokens",),
    "words": ("answers",),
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
    any_order: int = Field(
        default=0, ge=0, description="how many of the outermost levels of lists may be in any order"
    )
    accepts: FileName | None = Field(
        default=None, description="a Python file with accepts(*args, result, expected)"
    )
    strict_types: bool = Field(default=False, description="a tuple is no list, and 1 is not True")
    words: Words = Field(default=(), description="the words that are answers, such as even and odd")
    noun: Texts = Field(default={}, description="what a message calls one answer")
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

    @field_validator("any_order", mode="before")
    @classmethod
    def _true_is_one_level(cls, levels: object) -> object:
        return {"true": 1, "false": 0}.get(str(levels).lower(), levels)

    @field_validator("form")
    @classmethod
    def _is_pattern(cls, form: str) -> str:
        try:
            re.compile(form.encode())
        except re.error as error:
            raise ValueError(msg("is not a regular expression: {error}", error=error)) from None
        return form

    @model_validator(mode="after")
    def _options_fit_kind(self) -> Self:
        if (self.kind is CheckerKind.CUSTOM) != (self.program is not None):
            raise ValueError(msg("`kind: custom` and `program` go together"))
        for key, kinds in _KINDS_WITH_OPTION.items():
            if (
                getattr(self, key) != CheckerSpec.model_fields[key].default
                and self.kind not in kinds
            ):
                either = joined(msg(" or "), (f"`kind: {kind}`" for kind in kinds))
                raise ValueError(msg("`{key}` needs {kinds}", key=key, kinds=either))
        return self


CheckerOrKind = Annotated[
    CheckerSpec,
    BeforeValidator(
        lambda kind: {"kind": kind} if isinstance(kind, str) else kind,
        json_schema_input_type=CheckerKind | CheckerSpec,
    ),
]
Args = Annotated[
    dict[str, str],
    BeforeValidator(lambda args: args or {}),
    Field(description="the type of each argument, in order"),
]


class MethodSpec(Model):
    args: Args = Field(default={})
    returns: str | None = None


class FunctionSpec(Model):
    name: str
    args: Args
    returns: str | None = None
    changes: str | None = Field(default=None, description="the argument that is the answer")
    keeps: Words = Field(default=(), description="arguments that the call must not change")
    constraints: Constraints = ()
    checker: CheckerOrKind | None = None
    rules: Rules = ()
    input: Input | None = None
    output: tuple[str, ...] | None = None


class ClassSpec(Model):
    name: str
    init: Args = Field(default={})
    methods: dict[str, Annotated[MethodSpec, BeforeValidator(lambda own: own or {})]] = Field(
        min_length=1
    )
    constraints: Constraints = ()


class CaseSpec(Model):
    name: Name | None = None
    stdin: Data | None = None
    stdin_file: FileName | None = None
    generate: Data | None = Field(
        default=None, description="the generator's arguments, after the seed"
    )
    stdout: Data | None = Field(default=None, description="may be left to the reference solution")
    stdout_file: FileName | None = None

    function: str | None = Field(default=None, description="which of several is called")
    args: Any = Field(default=None, description="the arguments, as a list or by name")
    call: str | None = Field(default=None, description="a call in Python, as in a doctest")
    calls: list[Any] | None = Field(default=None, description="of a class: [name, arguments...]")
    returns: Any = Field(default=None, description="may be left to the reference solution")

    def given(self, *keys: str) -> list[str]:
        return [key for key in keys if getattr(self, key) is not None]

    @model_validator(mode="after")
    def _has_one_input(self) -> Self:
        if len(self.given("stdin", "stdin_file", "generate")) > 1:
            raise ValueError(msg("give only one of stdin, stdin_file and generate"))
        if len(self.given("stdout", "stdout_file")) > 1:
            raise ValueError(msg("give only one of stdout and stdout_file"))
        inputs = self.given("stdin", "stdin_file", "generate", "args", "call", "calls")
        for keys in (inputs, self.given("stdout", "stdout_file", "returns")):
            if len(keys) > 1:
                raise ValueError(
                    msg("give only one of {one} and {other}", one=keys[0], other=keys[1])
                )
        return self


def _is_auto(word: object) -> bool:
    return isinstance(word, str) and word.lower() == "auto"


# None stands for `auto`.
Cases = Annotated[
    tuple[
        Annotated[
            CaseSpec | None,
            BeforeValidator(
                lambda case: None if _is_auto(case) else case,
                json_schema_input_type=CaseSpec | Literal["auto"],
            ),
        ],
        ...,
    ],
    BeforeValidator(
        lambda cases: [cases] if _is_auto(cases) else cases,
        json_schema_input_type=list[CaseSpec | Literal["auto"]] | Literal["auto"],
    ),
]


class GroupSpec(Model):
    name: Name
    points: float = Field(ge=0, le=1_000_000, description="for passing all of its cases")
    requires: Words = Field(default=(), description="earlier groups that must pass first")
    scoring: Annotated[Literal["all", "each"], _in_case(str.lower)] = Field(
        default="all", description="with `each`, every case earns an equal share of the points"
    )
    function: str | None = Field(default=None, description="the one of several that its cases call")
    cases: Cases = Field(min_length=1)

    @field_validator("name")
    @classmethod
    def _is_not_reserved(cls, name: str) -> str:
        if name == SAMPLES:
            raise ValueError(msg("samples go under the top-level `cases`, not in a group"))
        return name


class ProblemSpec(Versioned):
    id: Name | None = Field(
        default=None, description="by default, the name of the folder or lone file"
    )
    title: Texts = Field(default={}, description="text, or a text for each locale")
    statement: Texts = Field(default={}, description="Markdown, in place of statement.md")
    limits: LimitsSpec = LimitsSpec()
    checker: CheckerOrKind = CheckerSpec()
    function: FunctionSpec | None = Field(
        default=None, description="lets students submit a function"
    )
    functions: tuple[FunctionSpec, ...] = Field(default=(), description="several, in one file")
    class_: ClassSpec | None = Field(default=None, alias="class")
    input: Input | None = None
    constraints: Constraints = ()
    starters: FileNames = Field(
        default=(), description="the files that students start from, one a language"
    )
    provide: FileNames = Field(
        default=(), description="your files and folders, laid beside the submission"
    )
    prelude: FileName | None = Field(
        default=None, description="Python whose names the submission may use without an import"
    )
    packages: Words = Field(default=(), description="Python packages that may be imported")
    tests: FileNames = Field(default=(), description="pytest, unittest or JUnit files: the cases")
    submit: FileNames = Field(default=(), description="the files that a student hands in")
    hidden: Words = Field(default=(), description="unit tests, by name or pattern")
    visible: Words = Field(default=(), description="unit tests that are not hidden")
    points: dict[str, Annotated[float, Field(ge=0, le=1_000_000)]] = Field(
        default={}, description="of each unit test of this name or pattern, out of 100"
    )
    interactor: FileName | None = Field(
        default=None, description="talks with the submission, as in ICPC packages"
    )
    rules: Rules = ()
    reference: FileName | None = Field(
        default=None, description="the solution that gives the answers"
    )
    generator: FileName | None = Field(default=None, description="prints an input, given a seed")
    validator: FileName | None = Field(default=None, description="exits with 0 for a valid input")
    feedback: FileName | None = Field(default=None, description="explains wrong answers")
    cases: Cases = Field(default=(), description="the samples, which students see")
    groups: tuple[GroupSpec, ...] = Field(default=(), description="the hidden cases")
    hidden_cases: bool | None = Field(
        default=None, description="in a kit: the instructor has cases beyond these samples"
    )

    @property
    def has_hidden_cases(self) -> bool:
        """Kits of release 1.0 lack the key, and are known by how they were written."""
        if self.hidden_cases is not None:
            return self.hidden_cases
        written = {"version", "title", "limits", "checker", "cases"}
        return (
            self.model_fields_set - {"function"} == written
            and {"output", "scratch", "processes"} <= self.limits.model_fields_set
            and any(getattr(case, "stdin_file", None) == "samples/1.in" for case in self.cases)
        )

    def each_function(self) -> Iterator[tuple[Where, FunctionSpec]]:
        if self.function:
            yield ("function",), self.function
        yield from ((("functions", at), own) for at, own in enumerate(self.functions))

    @property
    def has_text_cases(self) -> bool:
        """Whether a case or the checker deals in a program's text, or nothing deals in values."""
        cases = [*self.cases, *(case for group in self.groups for case in group.cases)]
        if any(
            case and case.given("stdin", "stdin_file", "stdout", "stdout_file") for case in cases
        ):
            return True
        own = self.function
        checker = (own and own.checker) or self.checker
        if checker.kind is not CheckerKind.TOKENS:
            return True
        return bool(cases) and not (
            self.constraints
            or (own and (own.constraints or own.changes or own.keeps))
            or (checker.any_order or checker.accepts or checker.strict_types)
            or any(not case or case.given("args", "call", "calls", "returns") for case in cases)
        )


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
            raise ValueError(msg("should list ways to fail: WA, TLE, MLE, OLE, RE or CE"))
        return verdicts


class MistakesSpec(Versioned):
    mistakes: tuple[MistakeSpec, ...]


def json_schema() -> dict[str, Any]:
    """Of `problem.yaml`, for an editor's completion."""
    dialect = "https://json-schema.org/draft/2020-12/schema"
    return {"$schema": dialect} | ProblemSpec.model_json_schema() | {"title": "problem.yaml"}
