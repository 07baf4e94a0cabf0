"""Building and running a submission. Each built-in language has a folder of its own here."""

from grader.languages.builder import CompileError
from grader.languages.building import build_program, open_program
from grader.languages.dialect import spell_call, why_not_offered
from grader.languages.guess import guess_problem
from grader.languages.loading import load_languages
from grader.languages.model import Language, Languages
from grader.languages.program import Program
from grader.languages.readings import Reading, detect_style, find_readings
from grader.languages.starters import starter, styles
from grader.languages.toolchain import toolchain_version
from grader.tasks import Execution

__all__ = [
    "CompileError",
    "Execution",
    "Language",
    "Languages",
    "Program",
    "Reading",
    "build_program",
    "detect_style",
    "find_readings",
    "guess_problem",
    "load_languages",
    "open_program",
    "spell_call",
    "starter",
    "styles",
    "toolchain_version",
    "why_not_offered",
]
