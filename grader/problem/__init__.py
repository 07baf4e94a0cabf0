"""Problems: their model, and loading them from files."""

from grader.problem.catalog import Catalog
from grader.problem.model import (
    SAMPLES,
    Case,
    Checker,
    CheckerKind,
    Example,
    Expectation,
    Group,
    Mistake,
    Package,
    Problem,
    Tool,
    localized,
)

__all__ = [
    "SAMPLES",
    "Case",
    "Catalog",
    "Checker",
    "CheckerKind",
    "Example",
    "Expectation",
    "Group",
    "Mistake",
    "Package",
    "Problem",
    "Tool",
    "localized",
]
