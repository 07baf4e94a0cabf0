from dataclasses import dataclass, field

from grader.languages import Languages, load_languages
from grader.result import Style
from grader.sandbox import Isolation


@dataclass(frozen=True)
class Settings:
    """How to judge, apart from what."""

    isolation: Isolation
    languages: Languages = field(default_factory=load_languages)
    style: Style | None = None  # None: as the source shows
    explain: bool = True  # search for a counterexample and name the mistake
    samples_only: bool = False
    own_input: bytes | None = None  # judge on this alone, against the reference
