"""The assignment file as it is written."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field, model_validator

from grader.problem.rules_spec import Rules
from grader.problem.spec import Name
from grader.result import FeedbackLevel
from grader.result.visibility import HintLevel
from grader.yamlfile import Model


def _folded(value: object) -> object:
    return value.strip().casefold() if isinstance(value, str) else value


def _listed(value: object) -> object:
    """Nothing after the colon is an empty list, and `a, b` is a list of two."""
    if isinstance(value, str):
        return [word.strip() for word in value.split(",") if word.strip()]
    return value


def _percent(value: object) -> object:
    return value.rstrip("% ") if isinstance(value, str) else value


def _by_weight(value: object) -> object:
    if isinstance(value, dict):
        return [
            {"id": id} | (own if isinstance(own, dict) else {"weight": own or None})
            for id, own in value.items()
        ]
    return _listed(value)


Text = Annotated[str, Field(min_length=1)]
Points = Annotated[float, Field(ge=0, le=1e9)]
Percent = Annotated[float, Field(ge=0, le=100), BeforeValidator(_percent)]
AnyCase = BeforeValidator(_folded)
Listed = BeforeValidator(_listed)
MaybeEmpty = BeforeValidator(lambda value: value or {})


class ExerciseSpec(Model):
    id: Text
    weight: Points | None = None
    rules: Rules = ()
    as_: Name | None = Field(default=None, alias="as")  # another id, to ask for it more than once

    @model_validator(mode="before")
    @classmethod
    def _from_id(cls, data: object) -> object:
        return {"id": data} if isinstance(data, str) else data


class LateSpec(Model):
    percent: Percent = 0
    percent_per_day: Percent = 0
    max_percent: Percent = 100
    grace_minutes: Annotated[float, Field(ge=0, le=1e6)] = 0
    max_days: Annotated[int, Field(ge=0)] | None = None


class ExtensionSpec(Model):
    student: Text
    deadline: Text
    reason: str = ""


class SubmittedSpec(Model):
    student: Text
    time: Text
    reason: str = ""


class MatchSpec(Model):
    upload: Text
    student: Text
    reason: str = ""


class FileSpec(Model):
    path: Text
    exercise: Text
    reason: str = ""


class DecisionSpec(Model):
    student: Text
    exercise: str | None = None
    reason: Text


class OverrideSpec(DecisionSpec):
    score: Points


class AdjustmentSpec(DecisionSpec):
    points: Annotated[float, Field(ge=-1e9, le=1e9)]


class ItemSpec(Model):
    points: Annotated[float, Field(ge=-1e9, le=1e9)]
    text: Text


class RubricSpec(Model):
    points: Points
    start: Annotated[Literal["full", "zero"] | None, AnyCase] = None
    rubric: Annotated[dict[str, ItemSpec], MaybeEmpty] = Field(default_factory=dict)

    @model_validator(mode="before")
    @classmethod
    def _from_points(cls, data: object) -> object:
        return {"points": data} if isinstance(data, str) else data


class AssignmentSpec(Model):
    version: int = 1
    title: str = ""
    exercises: Annotated[tuple[ExerciseSpec, ...], BeforeValidator(_by_weight)] = ()
    languages: Annotated[tuple[str, ...], Listed] = ()
    feedback: Annotated[FeedbackLevel, AnyCase] = FeedbackLevel.FULL
    hints: Annotated[HintLevel, AnyCase] = HintLevel.LINE
    rules: Rules = ()
    marking: Annotated[dict[str, RubricSpec], MaybeEmpty] = Field(default_factory=dict)
    opens: str = ""
    deadline: str = ""
    timezone: str = ""
    late: LateSpec | None = None
    attempt: Annotated[Literal["last", "best"], AnyCase] = "last"
    max_attempts: Annotated[int, Field(ge=1)] | None = None
    each_exercise: bool = False
    teams: bool | None = None
    grade_drafts: bool = False
    not_submitted: Annotated[Literal["zero", "skip"], AnyCase] = "zero"
    extensions: Annotated[tuple[ExtensionSpec, ...], Listed] = ()
    submitted: Annotated[tuple[SubmittedSpec, ...], Listed] = ()
    matches: Annotated[tuple[MatchSpec, ...], Listed] = ()
    files: Annotated[tuple[FileSpec, ...], Listed] = ()
    overrides: Annotated[tuple[OverrideSpec, ...], Listed] = ()
    adjustments: Annotated[tuple[AdjustmentSpec, ...], Listed] = ()
    excused: Annotated[tuple[DecisionSpec, ...], Listed] = ()
