"""All that people look at: HTML pages here, and the terminal in `grader.report.terminal`."""

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from grader.report.pages import class_page, result_page, student_page
    from grader.report.plain import student_text
    from grader.report.statement import statement_html

__all__ = ["class_page", "result_page", "statement_html", "student_page", "student_text"]

# Imported on first use, so that a result in the terminal does not wait for Jinja2.
_MODULES = {
    "class_page": "pages",
    "result_page": "pages",
    "statement_html": "statement",
    "student_page": "pages",
    "student_text": "plain",
}


def __getattr__(name: str) -> object:
    if name not in _MODULES:
        raise AttributeError(name)
    return getattr(importlib.import_module(f"{__name__}.{_MODULES[name]}"), name)
