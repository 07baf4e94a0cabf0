"""The loop that never ends, or the call that goes ever deeper, found by counting steps."""

import re

from grader.feedback.endings import OVER_A_LIMIT
from grader.feedback.faults.compiled.frames import Place, crash_at
from grader.feedback.faults.compiled.rebuild import own_texts
from grader.feedback.faults.compiled.slots import Slot
from grader.feedback.faults.compiled.trials import Ending, Trial, Trials, parse
from grader.feedback.faults.suspect import Suspect
from grader.result import Verdict
from grader.result.fault import Fault

# So many that a long loop which does end, as over a large table, is over before half of them.
_STEPS = 20_000_000
_STEPS_WHILE_GROWING = 2_000_000  # where each may print or take memory


def find_endless(suspect: Suspect) -> Fault | None:
    """Only on a tiny input: on another, the program may be merely slow."""
    shown = suspect.shown
    if shown is None or shown.verdict not in (*OVER_A_LIMIT, Verdict.RE):
        return None
    is_tiny = suspect.is_too_small_for("loop")
    files, trials = parse(suspect, own_texts(suspect)), Trials(suspect)
    steps = _STEPS if shown.verdict is Verdict.TLE else _STEPS_WHILE_GROWING
    with trials.rebuild:
        if not (files and trials.build(files)):
            return None
        (result,) = trials.run([Trial((), shown.case, steps)], watch=True)
    half = max(result.reached, default=0) // 2
    late = [slot for slot, step in zip(trials.slots, result.reached, strict=False) if step > half]
    if result.ending is Ending.ENDLESS and (is_tiny or shown.verdict is not Verdict.TLE):
        # It was entered early, and is still going round. Inner loops are listed after outer ones.
        for file in files:
            for loop, entry in reversed(file.entries):
                if entry not in late and any(slot.is_in(loop) for slot in late):
                    return crash_at(Place(file.name, file.line_at(loop.start)), "loop")
    is_deep = result.ending is Ending.DEEP and suspect.is_too_small_for("recursion")
    is_deep |= result.ending >= Ending.ENDLESS and shown.verdict is Verdict.MLE
    if is_deep and (call := _recursive_call(late)):
        return crash_at(Place(call.file.name, call.line), "recursion")
    return None


def _recursive_call(late: list[Slot]) -> Slot | None:
    """The last in the source: a call before it, which ran as late, did come back."""
    running = {slot.file.name_of(slot.function) for slot in late if slot.function}
    calls = [slot for slot in late if running.intersection(re.findall(r"(\w+)\s*\(", slot.text))]
    own = [s for s in calls if s.function and f"{s.file.name_of(s.function)}(" in s.text]
    return (own or calls)[-1] if calls else None
