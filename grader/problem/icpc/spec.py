"""The keys of a package's YAML files.

One model takes the keys of every version, because packages in use mix them.
"""

import math
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, field_validator

from grader.locale import msg
from grader.problem.spec import Texts
from grader.yamlfile import Model, OneOrMore

Words = Annotated[
    tuple[str, ...], BeforeValidator(lambda text: text.split() if isinstance(text, str) else text)
]
# A key with nothing but comments under it.
MayBeBlank = BeforeValidator(lambda value: value or {})
Aggregation = Literal["pass-fail", "sum", "min"]
Judgement = Literal["AC", "WA", "TLE", "RTE"]

_UNSUPPORTED_TYPES = ("multi-pass", "submit-answer")
_GRADER_FLAGS = (
    "sum avg min max worst_error no_errors first_error always_accept "
    "ignore_sample accept_if_any_accepted"
)


def _check_words(words: tuple[str, ...], known: str) -> tuple[str, ...]:
    for word in words:
        if word in _UNSUPPORTED_TYPES:
            raise ValueError(msg("{type} problems are not supported", type=word))
        if word not in known.split():
            raise ValueError(
                msg("'{word}' is not one of {known}", word=word, known=", ".join(known.split()))
            )
    return words


class Multipliers(Model):
    ac_to_time_limit: float = Field(default=2, ge=1)
    time_limit_to_tle: float = Field(default=1.5, ge=1)


class PackageLimits(Model):
    time_limit: float | None = Field(default=None, gt=0, le=600)
    time_resolution: float = Field(default=1, gt=0)
    time_multipliers: Annotated[Multipliers, MayBeBlank] = Multipliers()
    time_multiplier: float | None = Field(default=None, ge=1)
    time_safety_margin: float | None = Field(default=None, ge=1)
    memory: int = Field(default=2048, ge=8, le=65536)
    output: int = Field(default=8, ge=1, le=256)
    code: int | None = Field(default=None, ge=1)
    compilation_time: float | None = Field(default=None, gt=0, le=3600)
    compilation_memory: int | None = Field(default=None, ge=8, le=65536)
    validation_time: float | None = Field(default=None, gt=0, le=3600)
    validation_memory: int | None = Field(default=None, ge=8, le=65536)
    validation_output: int | None = Field(default=None, ge=1, le=4096)
    validation_passes: Any = None


class Grading(Model):
    objective: Literal["max", "min"] = "max"
    show_test_data_groups: Any = None

    @field_validator("objective")
    @classmethod
    def _is_max(cls, objective: str) -> str:
        if objective == "min":
            raise ValueError(msg("problems where the lowest score wins are not supported"))
        return objective


class PackageSpec(Model):
    problem_format_version: Literal[
        "legacy", "legacy-icpc", "2023-07-draft", "2023-07", "2025-09"
    ] = "legacy"
    type: Words = ()
    validation: Words = ()
    name: Texts = Field(default={})
    limits: Annotated[PackageLimits, MayBeBlank] = PackageLimits()
    validator_flags: Words = ()
    grading: Annotated[Grading, MayBeBlank] = Grading()
    scoring: Annotated[Grading, MayBeBlank] = Grading()
    languages: Words = ()
    constants: Annotated[dict[str, str | dict[str, str]], MayBeBlank] = Field(default={})
    allow_file_writing: Any = None  # a submission may always write in its scratch folder
    uuid: Any = None
    version: Any = None
    author: Any = None
    credits: Any = None
    source: Any = None
    source_url: Any = None
    license: Any = None
    rights_owner: Any = None
    embargo_until: Any = None
    keywords: Any = None

    @property
    def is_legacy(self) -> bool:
        return self.problem_format_version.startswith("legacy")

    @property
    def is_interactive(self) -> bool:
        return "interactive" in (*self.type, *self.validation)

    @field_validator("type")
    @classmethod
    def _is_supported_type(cls, words: tuple[str, ...]) -> tuple[str, ...]:
        return _check_words(words, "pass-fail scoring interactive")

    @field_validator("validation")
    @classmethod
    def _is_supported_validation(cls, words: tuple[str, ...]) -> tuple[str, ...]:
        return _check_words(words, "default custom score interactive")


class CaseConfig(Model):
    """A case's own YAML file. What it does not set comes from its groups."""

    args: Words = ()
    input_validator_args: dict[str, Words] | Words = ()
    output_validator_args: Words = ()
    input_visualizer_args: Any = None
    output_visualizer_args: Any = None
    full_feedback: Any = None
    hint: Any = None
    description: Any = None

    @field_validator("args")
    @classmethod
    def _has_no_args(cls, args: tuple[str, ...]) -> tuple[str, ...]:
        if args:
            raise ValueError(msg("command-line arguments for submissions are not supported"))
        return args


class DraftScoring(Model):
    score: float | None = Field(default=None, ge=0)
    aggregation: Aggregation | None = None
    require_pass: OneOrMore[str] = ()


class GroupConfig(CaseConfig):
    """`test_group.yaml`, and from `on_reject` on the legacy `testdata.yaml`."""

    max_score: float | None = Field(default=None, ge=0)
    score_aggregation: Aggregation | None = None
    require_pass: OneOrMore[str] = ()
    scoring: DraftScoring = DraftScoring()
    static_validation_score: None = None
    static_validator_args: Any = None
    on_reject: Literal["break", "continue"] = "break"
    grading: Literal["default"] = "default"
    grader_flags: Words = ()
    input_validator_flags: dict[str, Words] | Words = ()
    output_validator_flags: dict[str, Words] | Words = ()
    accept_score: float = 1
    reject_score: float = 0
    range: Words = ("-inf", "inf")

    @field_validator("max_score", "grading", "static_validation_score", mode="before")
    @classmethod
    def _is_supported(cls, value: object, info: Any) -> object:
        if info.field_name == "static_validation_score":
            raise ValueError(msg("static validators are not supported"))
        if value == "unbounded":
            raise ValueError(msg("unbounded scores are not supported"))
        if value == "custom":
            raise ValueError(msg("custom graders are not supported"))
        return value

    @field_validator("grader_flags")
    @classmethod
    def _are_known(cls, words: tuple[str, ...]) -> tuple[str, ...]:
        return _check_words(words, _GRADER_FLAGS)

    @field_validator("range")
    @classmethod
    def _is_two_numbers(cls, words: tuple[str, ...]) -> tuple[str, ...]:
        try:
            low, high = map(float, words)
        except ValueError:
            low = high = math.nan
        if not low <= high:
            raise ValueError(msg("should be the least and the greatest score, such as 0 100"))
        return words


class Requirement(Model):
    """An entry of `submissions.yaml`, or its part for some of the cases."""

    permitted: OneOrMore[Judgement] = ("AC", "WA", "TLE", "RTE")
    required: OneOrMore[Judgement] = ("AC", "WA", "TLE", "RTE")
    score: Annotated[OneOrMore[float], Field(max_length=2)] = ()
    message: str = ""
    use_for_time_limit: Literal["lower", "upper"] | bool = True
    language: str = ""
    entrypoint: str = ""
    authors: Any = None
    model_solution: Any = None
