"""The faults that a traced run shows.

Much that looks wrong is meant: a flood fill never restores its grid. So a suspicion counts only if
the failing run is mended when the tracer makes up for it, or if the wrong result bears it out.
"""

import re
from collections.abc import Iterator
from functools import cached_property

from grader.judge import BuiltCase, Outcome, Session, build_cases
from grader.locale import msg
from grader.result import Style, Verdict
from grader.result.fault import Evidence, Fault
from grader.result.feedback import MAX_SHOWN_INPUT_BYTES
from grader.text import printable
from grader.tracing.attaching import reference_calls
from grader.tracing.record import Suspicion
from grader.tracing.search import Search
from grader.tracing.tracer import Caps, Recorder, Recording, Trial, can_trace

_CAPS = Caps(calls=800, lines=4000, events=100_000)
_MAX_TRIALS = 12
_MAX_SAMPLES = 3
_TIMES_THE_REFERENCE = 3  # as many calls, before repeating them is taken for the cause of slowness


def find_evidence(session: Session, shown: Outcome | None, *, is_slow: bool) -> Fault | None:
    """`shown` is the counterexample. Only it and the samples are run."""
    if not can_trace(session.toolbox.problem, session.program.language):
        return None
    examiner = _Examiner(session, Recorder(session))
    found = examiner.in_failure(shown) if shown else None
    if found is None and is_slow:
        found = examiner.in_slowness([shown.case] if shown else examiner.samples)
    return found


class _Examiner:
    def __init__(self, session: Session, recorder: Recorder) -> None:
        self.session = session
        self.recorder = recorder
        self.is_program = session.program.style is Style.PROGRAM
        self._trials = _MAX_TRIALS

    @cached_property
    def samples(self) -> list[BuiltCase]:
        toolbox = self.session.toolbox
        cases = (case for group in toolbox.problem.samples for case in build_cases(toolbox, group))
        small = (case for case in cases if len(case.stdin) <= MAX_SHOWN_INPUT_BYTES)
        return sorted(small, key=lambda case: -len(case.stdin + case.expected))[:_MAX_SAMPLES]

    def in_failure(self, shown: Outcome) -> Fault | None:
        run = self.recorder.record(shown.case.stdin, _CAPS)
        if self._is_right(shown.case, run):  # it is only slow, or differs from run to run
            return None
        search = Search(run.tree, prints_answers=self.is_program)
        for suspicion in search.suspicions:
            if self._is_borne_out(suspicion, shown, run):
                return self._fault(search, suspicion)
        for suspicions, trial in self._experiments(search):
            if self._mends(trial, shown.case):
                return self._fault(search, *suspicions)
        return None

    def in_slowness(self, cases: list[BuiltCase]) -> Fault | None:
        for case in cases:
            tree = self.recorder.record(case.stdin, _CAPS).tree
            search = Search(tree, prints_answers=self.is_program)
            for suspicion in search.suspicions:
                results = {call.returned and call.returned.text for call in search.repeats}
                if suspicion.kind == "repeated" and len(results - {None, "None"}) == 1:
                    fewest = reference_calls(self.session.toolbox, case.stdin)
                    if fewest is not None and tree.total_calls >= _TIMES_THE_REFERENCE * fewest:
                        return self._fault(search, suspicion)
        return None

    def _is_borne_out(self, suspicion: Suspicion, shown: Outcome, run: Recording) -> bool:
        execution, tree, kind = shown.execution, run.tree, suspicion.kind
        if kind in ("circular", "fed"):
            return not tree.ended
        if kind == "skipped":  # it surely passed over an item; that may be harmless
            trial = Trial(kind, suspicion.lines[0])
            other = self.recorder.record(shown.case.stdin, _CAPS, trial).execution
            return (other.output, other.value) != (run.execution.output, run.execution.value)
        if kind == "wasted":
            acts = any((s.kind, s.name) == ("has effects", suspicion.name) for s in tree.suspicions)
            return shown.verdict is Verdict.WA and not (acts or tree.truncated or tree.lines_cut)
        outermost = [call.returned for call in tree.calls if call.parent is None]
        gave_none = not self.is_program and any(r and r.data is None for r in outermost[-1:])
        if kind == "lost":
            said = _words(execution.output.decode(errors="replace"))
            is_denied = said in (["false"], ["no"]) or "none" in said
            return (
                (gave_none and bool(execution.bad_return))
                or is_denied
                or "NoneType" in execution.stderr
            )
        if kind == "printed" and gave_none and execution.bad_return:
            wanted = sorted(_words(shown.case.expected.decode(errors="replace")))
            printed = (tree.printed, tree.printed.strip().rpartition("\n")[2])
            is_last = suspicion is [s for s in tree.suspicions if s.kind == kind][-1]
            return is_last and bool(wanted) and any(sorted(_words(p)) == wanted for p in printed)
        return False

    def _experiments(self, search: Search) -> Iterator[tuple[list[Suspicion], Trial]]:
        """The smallest changes first."""
        tree = search.tree
        answers = tree.answers and tree.answers[1]
        unrestored: dict[str, dict[str, Suspicion]] = {}
        for each in tree.suspicions:
            if each.kind == "aliased":
                yield [each], Trial(each.kind, each.lines[0])
            elif each.kind == "unrestored" and each.call is not None and each.name != answers:
                function = tree.calls[each.call].function
                unrestored.setdefault(function, {}).setdefault(each.name, each)
        for function, named in unrestored.items():
            choices = [(name,) for name in named][:3] + [tuple(named)] * (len(named) > 1)
            for names in choices:
                for kind in ("unrestored", "unrestored in loop"):
                    yield [named[name] for name in names], Trial(kind, function, names)

    def _mends(self, trial: Trial, case: BuiltCase) -> bool:
        """It makes the case right, and each sample too that the tracer can follow to its end."""
        self._trials -= 1
        if self._trials < 0 or not self._is_right(
            case, self.recorder.record(case.stdin, _CAPS, trial)
        ):
            return False
        runs = ((each, self.recorder.record(each.stdin, _CAPS, trial)) for each in self.samples)
        return all(
            self._is_right(each, run) or run.tree.truncated or run.tree.lines_cut
            for each, run in runs
        )

    def _is_right(self, case: BuiltCase, run: Recording) -> bool:
        execution = run.execution
        if not run.tree.ended or execution.run.stop or execution.run.exit_code:
            return False
        if execution.error or execution.bad_return:
            return False
        given = (case.checker, case.stdin, case.expected, execution.output)
        return not self.session.toolbox.check(*given, hidden=True, value=execution.value)

    def _fault(self, search: Search, *suspicions: Suspicion) -> Fault:
        first, tree = suspicions[0], search.tree
        lines = [each.lines[0] for each in suspicions][:2] + list(first.lines[1:2])
        file = self.recorder.tracer.sources[tree.file_of(first.call)][0]
        kind, hint = _hint(first, search)
        return Fault(file, tuple(sorted(set(lines))), Evidence.TRACE, printable(hint), kind=kind)


def _words(text: str) -> list[str]:
    return re.findall(r"-?\w+", text.lower())


def _hint(suspicion: Suspicion, search: Search) -> tuple[str, str]:
    """With the word for what it asks about."""
    line, name = suspicion.lines[0], suspicion.name
    match suspicion.kind:
        case "unrestored":
            return "undo", msg(
                "Line {line} changes `{name}`, and the call backs up with the change still there. "
                "What should `{name}` hold when the next choice is tried?",
                line=line,
                name=name,
            )
        case "aliased":
            return "copy", msg(
                "After line {line}, `{name}` holds a list that is in another place as well. "
                "What happens to `{name}` when that list changes?",
                line=line,
                name=name,
            )
        case "skipped" | "fed":
            return "changed in a loop", msg(
                "`{name}` changes while the loop on line {line} goes through it. "
                "Which items does the loop get to see?",
                line=line,
                name=name,
            )
        case "lost" | "wasted":
            return "dropped result", msg(
                "The call of `{name}` on line {line} comes back with a result. Where does it go?",
                line=line,
                name=name,
            )
        case "printed":
            return "print for return", msg(
                "Line {line} prints the right answer. What does the caller of `{name}` get?",
                line=line,
                name=name,
            )
    args = ", ".join(value.text for value in search.repeats[0].args.values())
    call = f"{name}({args if len(args) <= 60 else '…'})"
    if suspicion.kind == "circular":
        return "repeated call", msg(
            "`{call}` leads to the very same call again, on line {line}. "
            "What should be different each time?",
            call=call,
            line=line,
        )
    return "repeated call", msg(
        "`{call}` is worked out at least {count} times, with the same result. "
        "Look at line {line}: how often is each result needed?",
        call=call,
        count=len(search.repeats),
        line=line,
    )
