"""What a language needs beyond its data: reading its syntax, and calling its functions."""

import importlib

from grader.languages.dialects.plain import Dialect, Submission
from grader.languages.model import Language

__all__ = ["Dialect", "Submission", "dialect_of"]


def dialect_of(language: Language) -> Dialect:
    dialect: Dialect = importlib.import_module(f"{__name__}.{language.dialect}").DIALECT
    return dialect
