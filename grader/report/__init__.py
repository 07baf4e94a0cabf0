"""All that people look at: HTML pages here, and the terminal in `grader.report.text.terminal`."""

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from grader.report.html.pages import class_page, result_page, student_page
    from grader.report.html.statement import statement_html
    from grader.report.text.plain import student_text

__all__ = ["class_page", "result_page", "statement_html", "student_page", "student_text"]

# Imported on first use, so that a result in the terminal does not wait for Jinja2.
_MODULES = {
    "class_page": "html.pages",
    "result_page": "html.pages",
    "statement_html": "html.statement",
    "student_page": "html.pages",
    "student_text": "text.plain",
}


def __getattr__(name: str) -> object:
    if name not in _MODULES:
        raise AttributeError(name)
    return getattr(importlib.import_module(f"{__name__}.{_MODULES[name]}"), name)
