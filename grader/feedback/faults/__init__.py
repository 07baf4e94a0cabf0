"""The faulty line, with evidence. Without evidence, nothing is said."""

import difflib
import logging
import pkgutil
from collections.abc import Callable
from dataclasses import replace

from grader.feedback.faults.suspect import Suspect
from grader.locale import joined, msg
from grader.notebook import is_notebook, place
from grader.result.fault import Fault
from grader.text import printable

__all__ = ["Suspect", "find_fault"]

Finder = Callable[[Suspect], Fault | None]

# By dialect, the strongest evidence first. Each is imported only when its turn comes.
_FINDERS = {
    "python": ("faults.python:find_edit", "faults.python:find_crash", "faults.traced:find_trace"),
    **dict.fromkeys(
        ("c", "cpp", "java", "javascript", "go", "rust"),
        ("faults.compiled:find_edit", "faults.compiled:find_crash"),
    ),
}
_LONGEST_LINE = 200

_log = logging.getLogger("grader.feedback")


def find_fault(suspect: Suspect) -> Fault | None:
    for name in _FINDERS.get(suspect.code.language.dialect, ()):
        try:
            finder: Finder = pkgutil.resolve_name(f"grader.feedback.{name}")
            if fault := finder(suspect):
                return _quoted(fault, suspect.text_of(fault.file))
        except Exception as error:  # another finder may still succeed
            _log.warning("Some feedback is left out: %s", printable(str(error) or repr(error)))
    return None


def _quoted(fault: Fault, text: str) -> Fault | None:
    """With all that a report needs to show it. None for lines that the file does not have."""
    lines = text.removesuffix("\n").split("\n")
    if not fault.lines or not all(1 <= number <= len(lines) for number in fault.lines):
        return None
    near = {n + step for n in fault.lines for step in (-1, 0, 1)} & {*range(1, len(lines) + 1)}
    excerpt = tuple((n, printable(lines[n - 1][:_LONGEST_LINE])) for n in sorted(near))
    if is_notebook(fault.file):
        fault = replace(
            fault, hint=joined(" ", [fault.hint, *(_in_cell(text, n) for n in fault.lines)])
        )
    if fault.fixed_source is None:
        return replace(fault, excerpt=excerpt)
    fixed = fault.fixed_source.removesuffix("\n").split("\n")
    _, _, *diff = difflib.unified_diff(lines, fixed, n=1, lineterm="")
    return replace(fault, excerpt=excerpt, diff=printable("\n".join(diff)))


def _in_cell(script: str, line: int) -> str:
    cell, own = place(script, line)
    return msg("Line {line} is line {own} of code cell {cell}.", line=line, own=own, cell=cell)
