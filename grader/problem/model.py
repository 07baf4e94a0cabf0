"""A loaded problem. It holds its files by content, so it can be hashed and sent to a worker."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from typing import Any

from grader.cache import digest
from grader.problem.rules import Rule
from grader.problem.scoring import Scoring
from grader.problem.suite import Suite
from grader.result import Verdict, points
from grader.sandbox import Limits
from grader.source import Source, Submission
from grader.values.signature import Signature

SAMPLES = "samples"

Translated = Mapping[str, str]  # by locale


def localized(texts: Translated, locale: str = "en") -> str:
    """An author's text for the locale, or else for its language, or else in English or any."""

    def distance(key: str) -> tuple[bool, ...]:
        own, wanted = (name.lower().replace("_", "-").split("-") for name in (key, locale))
        return not texts[key], own != wanted, own[0] != wanted[0], own[0] != "en"

    return texts[min(texts, key=distance)] if texts else ""


@dataclass(frozen=True)
class Tool(Submission):
    """An author's program, with the arguments that it always gets."""

    args: tuple[str, ...] = ()

    @property
    def is_scripted(self) -> bool:
        """Whether it is a folder with a `build` or a `run` script, as in ICPC packages."""
        return self.main.name in ("build", "run")


class CheckerKind(StrEnum):
    TOKENS = "tokens"
    EXACT = "exact"
    LINES = "lines"
    BLOCKS = "blocks"
    ANSWERS = "answers"
    CUSTOM = "custom"


@dataclass(frozen=True)
class Checker:
    kind: CheckerKind = CheckerKind.TOKENS
    ignore_case: bool = False
    any_order_in_line: bool = False
    space_sensitive: bool = False
    absolute_tolerance: float | None = None
    relative_tolerance: float | None = None
    noun: str = ""  # what one answer is called in a message
    form: str = r"-?\d{1,9}(\.\d{1,9})?"  # a token that may be quoted from a hidden case
    program: Tool | None = None
    any_order: int = 0  # how many of the outermost levels of lists may come in any order
    accepts: Tool | None = None  # has `accepts(*args, result, expected)`
    words: tuple[str, ...] = ()  # for `answers`: the words that are answers, as numbers are


@dataclass(frozen=True)
class Case:
    name: str
    stdin: bytes | None = None  # None until it is generated
    stdout: bytes | None = None  # None until the reference has run
    generate: tuple[str, ...] = ()
    checker: Checker | None = None  # in place of the problem's
    validator_args: tuple[tuple[str, ...], ...] = ()  # for each validator, in place of its own
    # Stands for many cases, derived from the constraints of the function of this name (or "").
    auto: str | None = None


@dataclass(frozen=True)
class Group:
    name: str
    points: float
    cases: tuple[Case, ...]
    requires: tuple[str, ...] = ()
    scoring: Scoring | None = None  # None: the points are for passing every case
    scores_each: bool = False  # in place of that, each case earns an equal share

    @property
    def is_sample(self) -> bool:
        return self.name == SAMPLES


@dataclass(frozen=True)
class Mistake:
    id: str
    name: Translated
    hint: Translated
    verdicts: tuple[Verdict, ...]  # a program that makes it gets one of these
    earns_points: bool  # it is right, only slow, and must earn part of the points
    programs: tuple[Source, ...]


@dataclass(frozen=True)
class Expectation:
    """What an example submission must get on some of the cases. RE covers MLE and OLE."""

    cases: tuple[str, ...]
    permitted: tuple[Verdict, ...]  # every case must get one of these
    required: tuple[Verdict, ...]  # at least one case must get one of these
    score: tuple[float, float] | None = None  # the range for the groups that hold the cases
    message: str = ""  # text that the checker must put in judgemessage.txt on at least one case
    sets_time_limit: bool = False


@dataclass(frozen=True)
class Example:
    name: str
    program: Tool
    expectations: tuple[Expectation, ...]


@dataclass(frozen=True, kw_only=True)
class Package:
    """The parts that only an ICPC package has. No reference checks a package's answer files."""

    examples: tuple[Example, ...] = ()
    derives_time_limit: bool = False  # True until `judge.preparing` has measured it
    time_multiplier: float
    time_resolution: float
    time_margin: float  # a slow example should need this many times the limit
    languages: tuple[str, ...] = ()  # none: all
    code_kib: int | None = None
    # Fields of `Limits`, where the package sets them.
    build_limits: Mapping[str, float] = field(default_factory=dict)
    checker_limits: Mapping[str, float] = field(default_factory=dict)
    included: Mapping[str, tuple[Source, ...]] = field(default_factory=dict)  # by language
    samples_in_statement: bool = False


@dataclass(frozen=True, kw_only=True)
class Problem:
    id: str
    title: Translated
    statement: Translated = field(default_factory=dict)  # Markdown
    limits: Limits = field(default_factory=Limits)
    language_limits: Mapping[str, Limits] = field(default_factory=dict)
    checker: Checker = Checker()
    checkers: Mapping[str, Checker] = field(default_factory=dict)  # by function, where it has one
    signature: Signature | None = None  # of the functions or the class that may be submitted
    program_input: Signature | None = None  # of a problem that takes whole programs only
    groups: tuple[Group, ...]
    references: tuple[Source, ...] = ()  # the first gives the expected output
    generator: Tool | None = None
    validators: tuple[Tool, ...] = ()
    seed: str = ""
    feedback: Tool | None = None
    mistakes: tuple[Mistake, ...] = ()
    starters: tuple[Source, ...] = ()  # the author's own, each for the language of its extension
    provided: tuple[Source, ...] = ()  # laid beside a submission, in place of its own copies
    prelude: Source | None = None
    packages: tuple[str, ...] = ()
    submit: tuple[str, ...] = ()  # the paths of the files that a student hands in
    suite: Suite | None = None  # unit tests, which are then the cases
    interactor: Tool | None = None  # each case has it as its checker's program, with arguments
    rules: tuple[Rule, ...] = ()
    package: Package | None = None
    hidden_cases: bool = False  # it is a kit's copy, and the instructor's has further cases
    # These two are for messages to the author. They name paths, so the digest leaves them out.
    language_places: Mapping[str, str] = field(default_factory=dict, repr=False, compare=False)
    unused: tuple[str, ...] = field(default=(), repr=False, compare=False)  # files, with the cause

    @property
    def declared(self) -> Signature | None:
        """What is known of the types in a case."""
        return self.signature or self.program_input

    @property
    def given(self) -> tuple[Source, ...]:
        """The instructor's files that a student needs in order to work on their own machine."""
        return (*self.provided, self.prelude) if self.prelude else self.provided

    @property
    def tests(self) -> tuple[Source, ...]:
        """The files of the unit tests."""
        return self.suite.files if self.suite else ()

    @property
    def has_constraints(self) -> bool:
        return bool(self.declared and any(each.constraints for each in self.declared.functions))

    @property
    def input_ends_freely(self) -> bool:
        """Whether a final line break is part of a value, and so may be missing."""
        layout = self.declared and self.declared.layout
        return bool(layout and layout.ends_with_text)

    @property
    def lists_samples(self) -> bool:
        """Whether the samples' inputs and answers are shown under the statement."""
        in_statement = self.package and self.package.samples_in_statement
        return not (self.interactor or self.suite or in_statement)

    def checker_limits(self, usual: Limits) -> Limits:
        own: dict[str, Any] = dict(self.package.checker_limits) if self.package else {}
        return replace(usual, **own)

    def checker_for(self, stdin: bytes) -> Checker:
        if self.checkers and self.signature:
            return self.checkers.get(self.signature.called(stdin), self.checker)
        return self.checker

    @property
    def max_score(self) -> float:
        return points(sum(group.points for group in self.groups))

    @property
    def cases(self) -> tuple[Case, ...]:
        return tuple(case for group in self.groups for case in group.cases)

    @property
    def samples(self) -> tuple[Group, ...]:
        return tuple(group for group in self.groups if group.is_sample)

    @cached_property
    def digest(self) -> str:
        """Covers all that can change a result, so not the title or the statement."""
        return digest(replace(self, title={}, statement={}))
