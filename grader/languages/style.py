"""Telling a program from a function."""

import re

from grader.languages.dialects import dialect_of
from grader.languages.model import Language
from grader.problem.signature import Signature
from grader.result import Style
from grader.source import Source


def detect_style(source: Source, language: Language, signature: Signature | None) -> Style:
    """What reads stdin is a program; what does not, and has the function, is a function."""
    dialect = dialect_of(language)
    if signature is None or not dialect.has_functions:
        return Style.PROGRAM
    code = dialect.mask(source.text)
    acts_alone = re.search(dialect.acts_alone, code, re.MULTILINE)
    can_start = acts_alone or not dialect.needs_main
    if can_start and re.search(dialect.reads_stdin, code, re.MULTILINE):
        return Style.PROGRAM
    namesakes = dialect.namesakes(code, signature)
    if any(function.takes(len(signature.args)) for function in namesakes):
        return Style.FUNCTION
    # A misspelled function is no program either, and judging it as a function says what is wrong.
    attempted = namesakes or re.search(r"\b(class|struct)\s+Solution\b", code)
    return Style.FUNCTION if attempted and not acts_alone else Style.PROGRAM
