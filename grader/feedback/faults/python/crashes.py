"""The student's own line of an exception, or the loop or the recursion that never ends."""

from grader.feedback.endings import OVER_A_LIMIT
from grader.feedback.faults.python.trials import open_runner
from grader.feedback.faults.suspect import Suspect
from grader.languages.python.surroundings import main_name
from grader.locale import msg
from grader.result import Verdict
from grader.result.fault import Evidence, Fault

_STEPS = 60_000


def find_crash(suspect: Suspect) -> Fault | None:
    shown = suspect.shown
    if shown is None or shown.verdict not in (Verdict.RE, *OVER_A_LIMIT):
        return None
    with open_runner(suspect) as runner:
        if runner is None:
            return None
        ((trial,),) = runner.run([()], [(shown.case, _STEPS)], watch=True)
    if not (trial.seen and trial.seen["place"]):
        return None
    cause, (file, line) = str(trial.seen["cause"]), trial.seen["place"]
    if cause in ("loop", "recursion"):
        # On any but a tiny input it may only be slow or deep, unless its variables stand still.
        if not (suspect.is_too_small_for(cause) or trial.seen["repeats"]):
            return None
        if cause == "loop" and shown.verdict is Verdict.RE:
            return None
    elif shown.verdict is not Verdict.RE or cause in ("SystemExit", "NotImplementedError"):
        return None  # it was meant to stop there
    file = suspect.file if file == main_name(suspect.code) else file
    if file not in suspect.own_files:
        return None
    kind = cause if cause in ("loop", "recursion") else "exception"
    return Fault(file, (int(line),), Evidence.CRASH, _hint(cause, int(line)), kind=kind)


def _hint(cause: str, line: int) -> str:
    match cause:
        case "loop":
            return msg(
                "The loop on line {line} goes on and on: what should bring it to an end?", line=line
            )
        case "recursion":
            return msg(
                "The call on line {line} leads to itself again and again: what should stop it?",
                line=line,
            )
        case "IndexError":
            return msg(
                "Line {line} asks for a position that is not there: how many items are there then?",
                line=line,
            )
        case "KeyError":
            return msg(
                "Line {line} asks for a key that is not there: when was it to be added?", line=line
            )
        case "NameError" | "UnboundLocalError":
            return msg(
                "Line {line} uses a name that has no value yet: where was it to get one?", line=line
            )
        case "TypeError" | "AttributeError":
            return msg(
                "Line {line} does something that a value's type does not allow: "
                "what type has each value there?",
                line=line,
            )
        case "ZeroDivisionError":
            return msg("Line {line} divides by zero: what should happen in that case?", line=line)
        case "EOFError" | "StopIteration":
            return msg("Line {line} reads past the end: how much is there to read?", line=line)
    return msg("The program stops on line {line}: which values does it have there?", line=line)
