"""Explaining a run that crashed or went over a limit, which needs no knowledge of the exercise."""

import re

from grader.judge import Outcome
from grader.locale import msg
from grader.result import Verdict

OVER_A_LIMIT = (Verdict.TLE, Verdict.MLE, Verdict.OLE)

_RECURSION = re.compile(r"RecursionError|StackOverflow|call stack size|stack overflow", re.I)

# By what the language says of the crash. The first that matches is taken.
_CRASHES = (
    (
        _RECURSION,
        msg("Its recursion goes deeper and deeper: some calls never reach a base case."),
    ),
    (
        re.compile(r"EOFError|NoSuchElement|StopIteration|not enough values"),
        msg("It tries to read more than the input holds."),
    ),
    (
        re.compile(r"IndexError|OutOfBounds|out.of.(range|bounds)|properties of undefined", re.I),
        msg("It uses an index that lies outside a list, array or string."),
    ),
    (
        re.compile(r"invalid literal|too many values|NumberFormat|InputMismatch|ParseIntError"),
        msg("It seems to read the input in another form than the one it has."),
    ),
    (
        re.compile(r"SIGSEGV|SIGBUS"),
        msg("Look for an index outside an array, or a recursion that never reaches its base case."),
    ),
)

_ENDLESS = {
    Verdict.TLE: msg(
        "The program does not end even on this tiny input, so pruning will not help: "
        "a loop or a recursion is endless. What should change in each round, and does not?"
    ),
    Verdict.MLE: msg(
        "The program runs out of memory even on this tiny input: a loop or a recursion is "
        "endless and keeps taking more, or a table is far too large."
    ),
    Verdict.OLE: msg(
        "The program never stops printing, even on this tiny input: "
        "a loop or a recursion is endless. When should it end?"
    ),
}

_TOO_COSTLY = {
    Verdict.TLE: msg("takes too long"),
    Verdict.MLE: msg("needs too much memory"),
    Verdict.OLE: msg("prints too much"),
}


def ran_away(outcome: Outcome) -> bool:
    return outcome.verdict in OVER_A_LIMIT or bool(_RECURSION.search(outcome.message))


def explain_crash(outcome: Outcome) -> str:
    said = f"{outcome.message}\n{outcome.execution.stderr}"
    reason = outcome.message.rstrip(".") if outcome.message.endswith(".") else outcome.message
    crash = msg("The program crashes on this input ({reason}).", reason=reason)
    advice = next((advice for sign, advice in _CRASHES if sign.search(said)), None)
    return msg("{first} {second}", first=crash, second=advice) if advice else crash


def explain_endless(outcome: Outcome) -> str:
    return _ENDLESS[outcome.verdict]


def explain_costly(verdict: Verdict, *, right_when_small: bool, outgrows: bool) -> str:
    if not right_when_small:
        return msg("The program {overruns} on this input.", overruns=_TOO_COSTLY[verdict])
    if outgrows:
        advice = msg("It is not stuck: its work grows much faster with the size than it needs to.")
    else:
        advice = msg(
            "Look for work that is done more than once, or a loop that only some inputs end."
        )
    return msg(
        "The program is right on every small input that was tried, but {overruns} on a larger one. "
        "{advice}",
        overruns=_TOO_COSTLY[verdict],
        advice=advice,
    )
