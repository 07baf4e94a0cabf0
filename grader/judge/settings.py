import os
from dataclasses import dataclass, field, replace

from grader.languages import Language, Languages, load_languages
from grader.problem import Problem
from grader.result import Style
from grader.result.trace import Tracing
from grader.sandbox import Isolation, Limits


def _finds_faults() -> bool:
    return os.environ.get("GRADER_FAULTS", "").lower() != "off"


@dataclass(frozen=True)
class Settings:
    """The options of a job, apart from its problem and its submission."""

    isolation: Isolation
    languages: Languages = field(default_factory=load_languages)
    style: Style | None = None  # None: detect it from the source
    explain: bool = True  # search for a counterexample and name the mistake
    find_fault: bool = field(default_factory=_finds_faults)  # as a part of explaining
    tracing: Tracing = Tracing.FAILING  # as a part of explaining, too
    samples_only: bool = False
    own_input: bytes | None = None  # judge on this alone, against the reference


def limits_for(problem: Problem, language: Language) -> Limits:
    """A problem's own limits for a language take the place of that language's time factor."""
    factor = 1 if problem.package else language.time_factor  # a package's limits are exact
    scaled = replace(problem.limits, cpu_seconds=problem.limits.cpu_seconds * factor)
    return problem.language_limits.get(language.id, scaled)
