"""From the cases that a submission failed to what it is told."""

import contextlib
import logging
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from grader import cache
from grader.feedback.author import Note, ask_diagnosis, ask_explanation
from grader.feedback.behavior import behavior_of
from grader.feedback.endings import OVER_A_LIMIT, explain_costly, explain_crash, explain_endless
from grader.feedback.examples import recognize
from grader.feedback.faults import Suspect, find_fault
from grader.feedback.faults.python.mistakes import checked_mistake
from grader.feedback.growth import Series, derive_series, measure_growth, outgrows
from grader.feedback.inputs import Inputs, function_of, load_hooks
from grader.feedback.near_misses import find_near_miss
from grader.feedback.pictures import derive_pictures
from grader.feedback.search import Search, is_small
from grader.judge import BuiltCase, Outcome, Session, build_cases
from grader.judge.transcripts import answer_of, call_of, calls_of, equality, values_of
from grader.judge.values import describe
from grader.locale import authored, msg, translate
from grader.problem import CheckerKind, Mistake, localized
from grader.result import Counterexample, Feedback, Verdict
from grader.result.fault import Fault
from grader.result.feedback import Answer, Picture, Timing, Wording
from grader.result.trace import Tracing
from grader.text import excerpt, printable
from grader.values.compare import difference
from grader.values.conform import as_json

_MAX_SHOWN_OUTPUT_BYTES = 10_000
_MAX_STOPPED_OUTPUT_BYTES = 200
_MAX_EXTRA_RUNS = 6  # that the tests for mistakes may ask for

_log = logging.getLogger("grader.feedback")


def explain(session: Session, failures: Sequence[Outcome]) -> Feedback | None:
    """Never raises: a fault in any step leaves less feedback."""
    with _forgiving():
        return _Explainer(session, failures).feedback()
    return None


@contextlib.contextmanager
def _forgiving() -> Iterator[None]:
    try:
        yield
    except Exception as error:
        _log.warning("Some feedback is left out: %s", printable(str(error) or repr(error)))


class _Explainer:
    def __init__(self, session: Session, failures: Sequence[Outcome]) -> None:
        self.session = session
        self.toolbox = session.toolbox
        # Of several functions, the first that fails is the one that is explained.
        problem = self.toolbox.problem
        function = function_of(problem, failures[0].case.stdin)
        self.all_failures = failures
        self.failures = [f for f in failures if function_of(problem, f.case.stdin) == function]
        settings, hooks = self.toolbox.settings, None
        self.may_search = not settings.samples_only and settings.own_input is None
        self.may_search &= not problem.interactor
        if self.may_search:
            with _forgiving():
                hooks = load_hooks(self.toolbox)
        self.inputs = Inputs(self.toolbox, function, hooks)
        self.search = Search(session, self.inputs, self.failures)
        self.for_tree = settings.tracing is Tracing.LONG  # which shows only an input and a fault
        self.size_label = ""
        self.ran_key_inputs = False
        self.near_miss: str | None = None
        self.growth: tuple[Timing, ...] = ()

    def feedback(self) -> Feedback:
        shown = self._smallest_failure()
        if self.search.was_misled:
            self.search = Search(self.session, self.inputs, self.failures, batches=False)
            shown = self._smallest_failure()
        if self.toolbox.problem.interactor:  # an input is its secret; a sample has its dialogue
            shown = None
        mistake, note, fault = None, None, None
        if not self.for_tree:
            with _forgiving():
                mistake = self._mistake()
            with _forgiving():
                note = self._note(shown)
        with _forgiving():
            fault = self._fault(shown)
        if mistake and fault:
            with _forgiving():
                mistake = checked_mistake(mistake, fault, self.inputs)
        example = _counterexample(shown) if shown else None
        pictures: list[Picture] = [note.picture] if note and note.picture else []
        if shown and example:
            with _forgiving():
                example = self._with_values(example, shown)
                pictures = pictures or derive_pictures(self.toolbox.problem, shown)
                note = note or self._difference(example, shown)
            note = note or Note(_on_this_input(shown.message))
        explanation = note.explanation if note else None
        ends_mid_line = shown and shown.case.stdin[-1:] not in (b"", b"\n")
        if explanation and ends_mid_line and self.toolbox.problem.input_ends_freely:
            explanation = msg("{first} The input ends without a line break.", first=explanation)
        name, hint = (_authored(mistake.name), _authored(mistake.hint)) if mistake else (None, None)
        return Feedback(
            counterexample=example,
            explanation=explanation,
            mistake_id=mistake.id if mistake else None,
            mistake=name,
            hint=hint,
            zh=Wording(*(text and translate(text, "zh") for text in (explanation, name, hint))),
            picture=pictures[0] if pictures else None,
            more_pictures=tuple(pictures[1:]),
            growth=self.growth,
            size_label=self.size_label if self.growth else "",
            fingerprint=self._fingerprint(shown),
            fault=fault,
        )

    def _smallest_failure(self) -> Outcome | None:
        if self.may_search:
            with _forgiving():
                self._search()
        small = (failure for failure in self.failures if is_small(failure.case))
        return self.search.confirmed() or min(small, key=self.search.size, default=None)

    def _fault(self, shown: Outcome | None) -> Fault | None:
        if not self.toolbox.settings.find_fault:
            return None
        may_search = self.may_search
        if self.for_tree and (shown is None or shown.verdict in OVER_A_LIMIT):
            # The tree itself shows why a program is slow, and an edit for that is seldom found.
            may_search &= shown is not None and self.inputs.is_tiny(shown.case.stdin)
        return find_fault(Suspect(self.search, shown, self.all_failures, may_search=may_search))

    def _with_values(self, example: Counterexample, shown: Outcome) -> Counterexample:
        signature, stdin = self.toolbox.problem.signature, shown.case.stdin
        calls = calls_of(self.toolbox.problem, stdin)
        if not calls:
            return example
        example = replace(
            example,
            function=calls[0].name or None,
            call=call_of(self.session, stdin),
            answer=answer_of(self.session, shown),
        )
        if signature and signature.is_class:
            return replace(example, calls=[as_json([name, *args]) for name, args in calls])
        return replace(example, args=as_json(calls[0].args))

    def _difference(self, example: Counterexample, shown: Outcome) -> Note | None:
        """Where more can be said than the checker did."""
        problem, checker = self.toolbox.problem, shown.case.checker
        if example.call and example.answer and example.answer.of_class:
            return _first_wrong_call(example.call, example.answer)
        as_text = checker.kind in (CheckerKind.TOKENS, CheckerKind.EXACT) and not checker.accepts
        if not (problem.signature and as_text) or shown.difference or shown.execution.bad_return:
            return None
        values = values_of(problem, shown)
        if not (values and values.answered and values.type.depth) or shown.execution.if_wrong:
            return None
        found = difference(values.expected, values.got, equality(checker, checker.any_order))
        if found is None:
            return None
        return Note(_on_this_input(describe(found, checker, hidden=False).message))

    def _search(self) -> None:
        search, inputs = self.search, self.inputs
        if inputs.all:
            self.ran_key_inputs = search.run_all(inputs.key)
            if search.small_failures:
                search.shrink()
            search.try_inputs(inputs.all)
        else:
            search.try_cases(self._cases_not_run())
        if search.best is None and inputs.can_derive and not inputs.hooks.ladder:
            search.shrink_overrun()
        search.shrink()

    def _cases_not_run(self) -> list[BuiltCase]:
        """The small ones among those that judging skipped."""
        failed = {failure.case.stdin for failure in self.failures}
        skipped: list[BuiltCase] = []
        for group in self.toolbox.problem.groups:
            cases = build_cases(self.toolbox, group)
            unsure = 0 if group.requires else len(cases)
            skipped += cases[next((n for n, t in enumerate(cases) if t.stdin in failed), unsure) :]
        own = {case.stdin for case in self.inputs.cases} - failed
        small = (case for case in skipped if is_small(case) and case.stdin in own)
        return sorted(small, key=lambda case: self.inputs.size(case.stdin))

    def _mistake(self) -> Mistake | None:
        """By the author's test for it, and where there is none by its example programs."""
        mistakes, detects = self.toolbox.problem.mistakes, self.inputs.hooks.detects
        if not (self.may_search and mistakes):
            return None
        if fits := self._detected() if detects and self.ran_key_inputs else []:
            return {each.id: each for each in mistakes}[fits[0]] if len(fits) == 1 else None
        return recognize(self.search, [each for each in mistakes if each.id not in detects])

    def _detected(self) -> list[str]:
        listed = set(self.inputs.all)
        small = [o for stdin, o in self.search.outcomes.items() if stdin in listed]
        others = [o for stdin, o in self.search.outcomes.items() if stdin not in listed]
        for _ in range(_MAX_EXTRA_RUNS + 1):
            fits, wanted = ask_diagnosis(self.toolbox, small, others)
            if wanted is None:
                return fits
            case = self.inputs.case(wanted)
            if case is None:
                raise ValueError(f"the feedback program asks for the invalid input {wanted!r}")
            others.append(self.session.run_unscored(case, self.search.short_limits))
        return []

    def _note(self, shown: Outcome | None) -> Note | None:
        if shown is not None and shown.verdict is Verdict.WA:
            return self._wrong_answer_note(shown)
        if shown is not None and shown.verdict is Verdict.RE:
            return Note(explain_crash(shown))
        if shown is not None and self.may_search and self.inputs.is_tiny(shown.case.stdin):
            return Note(explain_endless(shown))
        verdict = (shown or self.failures[0]).verdict
        if shown is None and not self.ran_key_inputs:
            return None
        if verdict not in OVER_A_LIMIT:
            return Note(
                msg(
                    "No small input that fails was found. Look for what only a large one reaches: "
                    "the size of an array, the range of a number, the depth of a recursion."
                )
            )
        if self.ran_key_inputs and verdict is not Verdict.OLE:
            with _forgiving():
                self._measure_growth()
        grows = outgrows(self.growth)
        return Note(explain_costly(verdict, right_when_small=self.ran_key_inputs, outgrows=grows))

    def _measure_growth(self) -> None:
        hooks = self.inputs.hooks
        series: Series = hooks.growth
        self.size_label = hooks.size_label
        if not series:
            self.size_label, series = derive_series(self.inputs, self.failures[0].case.stdin)
        growth = measure_growth(self.session, series, self.search.short_limits)
        self.growth = growth if hooks.growth or len(growth) > 2 else ()

    def _wrong_answer_note(self, shown: Outcome) -> Note | None:
        others = [outcome for outcome in self.search.outcomes.values() if is_small(outcome.case)]
        if miss := find_near_miss(self.session, shown, others):
            self.near_miss = miss.id
            return Note(miss.explanation)
        if self.toolbox.problem.feedback is None or shown.execution.bad_return:
            return None
        return ask_explanation(self.toolbox, shown)

    def _fingerprint(self, shown: Outcome | None) -> str:
        outcomes = self.search.outcomes
        on_key_inputs = [outcomes[stdin] for stdin in self.inputs.key if stdin in outcomes]
        evidence = [outcome for outcome in on_key_inputs if outcome.verdict is not Verdict.AC]
        behavior: object
        if self.near_miss:
            behavior = self.near_miss
        elif evidence:
            behavior = [self._behavior(outcome) for outcome in evidence]
        elif shown is not None:
            behavior = self._behavior(shown)
        else:  # even a digest of what it printed on a large case would be a leak
            behavior = [(failure.case.name, failure.verdict.value) for failure in self.failures]
        return cache.digest(behavior)[:16]

    def _behavior(self, outcome: Outcome) -> tuple[bytes, str]:
        return outcome.case.stdin, behavior_of(self.toolbox.problem, outcome).exact


def _counterexample(outcome: Outcome) -> Counterexample:
    case, execution = outcome.case, outcome.execution
    got = excerpt(execution.output, _MAX_SHOWN_OUTPUT_BYTES)
    if outcome.verdict in OVER_A_LIMIT and len(execution.output) > _MAX_STOPPED_OUTPUT_BYTES:
        # How far it came before it was stopped differs from run to run.
        got = excerpt(execution.output[:_MAX_STOPPED_OUTPUT_BYTES]) + "…"
    return Counterexample(
        excerpt(case.stdin),
        excerpt(case.expected, _MAX_SHOWN_OUTPUT_BYTES),
        got,
        printable(execution.stderr),
        outcome.message,
    )


def _on_this_input(message: str) -> str:
    return msg("On this input: {message}.", message=message)


def _first_wrong_call(call: str, answer: Answer) -> Note | None:
    lines = (text.split("\n") for text in (call, answer.expected, answer.got or ""))
    for at, (spelled, expected, got) in enumerate(zip(*lines, strict=False)):
        if at in answer.wrong:
            return Note(
                msg(
                    "Call {number} is the first that differs: {call} should give {expected}, "
                    "but gives {got}.",
                    number=at + 1,
                    call=spelled.rstrip(";"),
                    expected=expected.partition(": ")[2],
                    got=got.partition(": ")[2],
                )
            )
    return None


def _authored(texts: Mapping[str, str]) -> str | None:
    return authored(localized(texts), texts) or None
