"""The evidence `edit` and `crash` for Python."""

from grader.feedback.endings import OVER_A_LIMIT
from grader.feedback.faults.python.crashes import find_crash
from grader.feedback.faults.python.mending import Mender
from grader.feedback.faults.python.trials import open_bench
from grader.feedback.faults.suspect import Suspect
from grader.result.fault import Fault

__all__ = ["find_crash", "find_edit"]

_MOST_CHARACTERS = 40_000


def find_edit(suspect: Suspect) -> Fault | None:
    only_slow = suspect.search.best is None and suspect.failures[0].verdict in OVER_A_LIMIT
    if only_slow or not suspect.can_confirm or len(suspect.code.text) > _MOST_CHARACTERS:
        return None
    with open_bench(suspect) as bench:
        return Mender(bench).find() if bench else None
