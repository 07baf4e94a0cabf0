"""A loaded problem. It holds its files by content, so it can be hashed and sent to a worker."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property

from grader.cache import digest
from grader.problem.rule import Rule
from grader.problem.signature import Signature
from grader.result import Verdict, points
from grader.sandbox import Limits
from grader.source import Source

SAMPLES = "samples"

Translated = Mapping[str, str]  # by locale


def translate(texts: Translated, locale: str = "en") -> str:
    return texts.get(locale) or texts.get("en") or next(iter(texts.values()), "")


@dataclass(frozen=True)
class Tool:
    """An author's program, with the files that it may import or include."""

    main: Source
    helpers: tuple[Source, ...] = ()
    args: tuple[str, ...] = ()


class CheckerKind(StrEnum):
    TOKENS = "tokens"
    EXACT = "exact"
    LINES = "lines"
    BLOCKS = "blocks"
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


@dataclass(frozen=True)
class Case:
    name: str
    stdin: bytes | None = None  # None until it is generated
    stdout: bytes | None = None  # None until the reference has run
    generate: tuple[str, ...] = ()
    checker: Checker | None = None  # in place of the problem's
    validator_args: tuple[tuple[str, ...], ...] = ()  # for each validator, in place of its own


@dataclass(frozen=True)
class Group:
    name: str
    points: float
    cases: tuple[Case, ...]
    requires: tuple[str, ...] = ()
    rule: Rule | None = None  # None: the points are for passing every case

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
    permitted: tuple[Verdict, ...]  # on each of them
    required: tuple[Verdict, ...]  # on at least one
    score: tuple[float, float] | None = None  # the least and the most, of the groups they make up
    message: str = ""  # which the checker tells the judges on at least one
    sets_time_limit: bool = False


@dataclass(frozen=True)
class Example:
    name: str
    program: Tool
    expectations: tuple[Expectation, ...]


@dataclass(frozen=True, kw_only=True)
class Package:
    """What only an ICPC package has. Its answer files are right by definition."""

    examples: tuple[Example, ...] = ()
    derives_time_limit: bool = False  # until `grader.judge.timing` has done so
    time_multiplier: float
    time_resolution: float
    time_margin: float  # by which a submission that is too slow should miss the limit
    languages: tuple[str, ...] = ()  # none: all
    code_kib: int | None = None


@dataclass(frozen=True, kw_only=True)
class Problem:
    id: str
    title: Translated
    statement: Translated = field(default_factory=dict)  # Markdown
    limits: Limits = field(default_factory=Limits)
    language_limits: Mapping[str, Limits] = field(default_factory=dict)
    checker: Checker = Checker()
    signature: Signature | None = None
    groups: tuple[Group, ...]
    references: tuple[Source, ...] = ()  # the first gives the expected output
    generator: Tool | None = None
    validators: tuple[Tool, ...] = ()
    seed: str = ""
    feedback: Tool | None = None
    mistakes: tuple[Mistake, ...] = ()
    package: Package | None = None
    # These two are for messages to the author. They name paths, so the digest leaves them out.
    language_places: Mapping[str, str] = field(default_factory=dict, repr=False, compare=False)
    unused: tuple[str, ...] = field(default=(), repr=False, compare=False)  # files, with the cause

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
