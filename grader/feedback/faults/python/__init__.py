"""The evidence `edit` and `crash` for Python."""

from grader.feedback.endings import OVER_A_LIMIT
from grader.feedback.faults.python.crashes import find_crash
from grader.feedback.faults.python.mending import Mender
from grader.feedback.faults.python.trials import open_runner
from grader.feedback.faults.suspect import Suspect
from grader.result.fault import Fault

__all__ = ["find_crash", "find_edit"]

_MOST_CHARACTERS = 40_000


def find_edit(suspect: Suspect) -> Fault | None:
    search = suspect.search
    only_slow = search.best is None and suspect.failures[0].verdict in OVER_A_LIMIT
    only_slow &= bool(search.inputs.all) or suspect.shown is None  # or else nobody can tell
    if only_slow or not suspect.can_confirm or len(suspect.code.text) > _MOST_CHARACTERS:
        return None
    if suspect.code.is_provided:
        return None
    with open_runner(suspect) as runner:
        return Mender(runner).find() if runner else None
