"""Checking a named mistake against the evidence.

Two bugs can give the same answers. So where the evidence is of a kind that leaves no doubt, a
mistake must have an example program with the same kind of evidence.
"""

from grader import cache
from grader.errors import InputError, JudgeError
from grader.feedback.faults.hints import Change
from grader.feedback.faults.python.mending import Mender
from grader.feedback.faults.python.trials import open_runner
from grader.feedback.faults.suspect import Suspect
from grader.feedback.faults.traced import find_trace
from grader.feedback.inputs import Inputs
from grader.feedback.search import Search
from grader.judge import open_session
from grader.languages import CompileError
from grader.problem import Mistake
from grader.result.fault import Fault
from grader.source import Source

_TELLING = (Change.MISSING_UNDO, Change.COPY)


def checked_mistake(named: Mistake, fault: Fault, inputs: Inputs) -> Mistake | None:
    """The named one, or the only other that the evidence fits, or none."""
    if fault.kind not in (*_TELLING, Change.JUMP) or not _examples(named):
        return named

    def fits(mistake: Mistake, kind: str = fault.kind) -> bool:
        return any(_has_evidence(each, Change(kind), inputs) for each in _examples(mistake))

    if fault.kind == Change.JUMP:
        # Many mistakes can be made with a jump, but not that of leaving a choice in place.
        if not fits(named, Change.MISSING_UNDO) or fits(named):
            return named
    elif fits(named) or any(fits(named, kind) for kind in _TELLING):  # a copy spares an undo
        return named
    others = [each for each in inputs.problem.mistakes if not each.earns_points and fits(each)]
    return others[0] if len(others) == 1 else None


def _examples(mistake: Mistake) -> list[Source]:
    return [source for source in mistake.programs if source.name.lower().endswith(".py")]


def _has_evidence(example: Source, change: Change, inputs: Inputs) -> bool:
    def attempt() -> list[bool]:
        try:
            with open_session(inputs.toolbox, example) as session:
                search = Search(session, inputs, ())
                search.run_all(inputs.key)
                if search.best is None:
                    search.try_inputs(inputs.all)
                suspect = Suspect(search, search.best, may_search=True)
                if search.best and (traced := find_trace(suspect)) and traced.kind == change:
                    return [True]
                with open_runner(suspect) as runner:
                    return [bool(runner and Mender(runner).is_mended_by(change))]
        except (CompileError, InputError, JudgeError):
            return [False]

    style = inputs.toolbox.settings.style
    key = cache.digest(example, change, inputs.problem.digest, style, cache.code_version())
    return cache.remember("example-edits", key, attempt)[0]
