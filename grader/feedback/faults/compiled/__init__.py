"""The faulty line in the languages other than Python."""

import sys
from dataclasses import replace

from grader.feedback.faults.compiled.declarations import search_declarations
from grader.feedback.faults.compiled.endless import find_endless
from grader.feedback.faults.compiled.frames import find_exception
from grader.feedback.faults.compiled.rebuild import can_rerun
from grader.feedback.faults.compiled.sanitizers import find_undefined
from grader.feedback.faults.compiled.search import search_edits
from grader.feedback.faults.suspect import Suspect
from grader.locale import joined
from grader.result import Verdict
from grader.result.fault import Fault

_CRASHES_ONLY = ("go", "rust")


def find_edit(suspect: Suspect) -> Fault | None:
    """A fix is the stronger evidence, but what a crash shows is still worth saying first."""
    dialect = suspect.code.language.dialect
    if dialect in _CRASHES_ONLY or not (suspect.can_confirm and can_rerun(suspect)):
        return None
    # Types first: a number that overflows may come out right by luck after another edit.
    needs_fork = dialect in ("c", "cpp") and sys.platform == "win32"
    fix = search_declarations(suspect) or (None if needs_fork else search_edits(suspect))
    verdict = (suspect.shown or suspect.failures[0]).verdict
    # The sanitizers take seconds to build C++, which a mere wrong answer is not worth.
    crash = fix and (verdict, dialect) != (Verdict.WA, "cpp") and find_crash(suspect)
    if not (fix and crash and crash.file == fix.file):
        return fix
    hints = (crash.hint,) if crash.lines == fix.lines else (crash.hint, fix.hint)
    return replace(fix, hint=joined(" ", hints))


def find_crash(suspect: Suspect) -> Fault | None:
    dialect = suspect.code.language.dialect
    if dialect in _CRASHES_ONLY or not can_rerun(suspect):
        return find_exception(suspect)
    find_first = find_undefined if dialect in ("c", "cpp") else find_exception
    if suspect.shown and suspect.shown.verdict not in (Verdict.WA, Verdict.RE):
        return find_endless(suspect) or find_first(suspect)
    return find_first(suspect) or find_endless(suspect)
