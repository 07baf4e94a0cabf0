"""Building and running a source file, as a program or as a function, in any known language."""

from grader.languages.builder import CompileError
from grader.languages.guess import guess_problem
from grader.languages.model import Language, Languages, load_languages
from grader.languages.program import Execution, Program, open_program
from grader.languages.starters import starter, styles
from grader.languages.style import detect_style
from grader.languages.toolchain import toolchain_version

__all__ = [
    "CompileError",
    "Execution",
    "Language",
    "Languages",
    "Program",
    "detect_style",
    "guess_problem",
    "load_languages",
    "open_program",
    "starter",
    "styles",
    "toolchain_version",
]
