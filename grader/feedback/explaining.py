"""From the cases that a submission failed to what it is told."""

import contextlib
import logging
from collections.abc import Iterator, Sequence
from dataclasses import replace

from grader import cache
from grader.errors import JudgeError
from grader.feedback.author import Note, ask_diagnosis, ask_explanation
from grader.feedback.endings import OVER_A_LIMIT, costly_note, crash_note, endless_note
from grader.feedback.growth import measure_growth, outgrows
from grader.feedback.ladder import Ladder, load_ladder, size, trial_of
from grader.feedback.near_misses import find_near_miss
from grader.feedback.search import Search, is_small, outcome_size
from grader.judge import Outcome, Session, Trial, build_trials
from grader.problem import CheckerKind, Mistake, translate
from grader.result import Counterexample, Feedback, Verdict
from grader.result.feedback import MAX_SHOWN_INPUT_BYTES, Timing, Wording
from grader.text import excerpt, printable

_MAX_SHOWN_OUTPUT_BYTES = 10_000
_MAX_STOPPED_OUTPUT_BYTES = 200
_MAX_EXTRA_RUNS = 6  # that the tests for mistakes may ask for

_log = logging.getLogger("grader.feedback")


def explain(session: Session, failures: Sequence[Outcome]) -> Feedback | None:
    """Never raises: a fault in any step leaves less feedback."""
    with _forgiving():
        return _Inquiry(session, failures).feedback()
    return None


@contextlib.contextmanager
def _forgiving() -> Iterator[None]:
    try:
        yield
    except Exception as error:
        _log.warning("Some feedback is left out: %s", printable(str(error) or repr(error)))


class _Inquiry:
    def __init__(self, session: Session, failures: Sequence[Outcome]) -> None:
        self.session = session
        self.toolbox = session.toolbox
        self.failures = failures
        self.search = Search(session, failures)
        self.ladder = Ladder()
        self.probed = False  # whether it has been run on every probe
        self.near_miss: str | None = None
        self.growth: tuple[Timing, ...] = ()

    def feedback(self) -> Feedback:
        settings = self.toolbox.settings
        if not settings.samples_only and settings.own_input is None:
            self._search()
        shown = self.search.confirmed() or min(
            filter(is_small, self.failures), key=outcome_size, default=None
        )
        mistake, note = None, None
        with _forgiving():
            mistake = self._mistake()
        with _forgiving():
            note = self._note(shown)
        if note is None and shown is not None:
            note = Note(f"On this input: {shown.message}.", f"在这个输入上：{shown.message}。")
        en, zh = (_wording(note, mistake, locale) for locale in ("en", "zh"))
        return Feedback(
            counterexample=_counterexample(shown) if shown else None,
            explanation=en.explanation,
            mistake_id=mistake.id if mistake else None,
            mistake=en.mistake,
            hint=en.hint,
            zh=zh,
            picture=note.picture if note else None,
            growth=self.growth,
            size_label=self.ladder.size_label if self.growth else "",
            fingerprint=self._fingerprint(shown),
        )

    def _search(self) -> None:
        search = self.search
        with _forgiving():
            self.ladder = load_ladder(self.toolbox)
        with _forgiving():
            if self.ladder.rungs:
                self.probed = search.run_all(self.ladder.probes)
                if search.has_small_failure:
                    search.shrink()
                search.climb(self.ladder.rungs)
            else:
                search.climb_cases(self._cases_not_run())
            if self.toolbox.problem.feedback and self.toolbox.problem.references:
                search.shrink()

    def _cases_not_run(self) -> list[Trial]:
        """The small ones among those that judging skipped."""
        failed = {failure.trial.stdin for failure in self.failures}
        skipped: list[Trial] = []
        for group in self.toolbox.problem.groups:
            trials = build_trials(self.toolbox, group)
            unsure = 0 if group.requires else len(trials)
            skipped += trials[
                next((n for n, t in enumerate(trials) if t.stdin in failed), unsure) :
            ]
        small = (t for t in skipped if len(t.stdin) <= MAX_SHOWN_INPUT_BYTES)
        return sorted((t for t in small if t.stdin not in failed), key=lambda t: size(t.stdin))

    def _mistake(self) -> Mistake | None:
        mistakes = {mistake.id: mistake for mistake in self.toolbox.problem.mistakes}
        if not (self.probed and mistakes):
            return None
        rungs = set(self.ladder.rungs)
        small = [o for stdin, o in self.search.outcomes.items() if stdin in rungs]
        others = [o for stdin, o in self.search.outcomes.items() if stdin not in rungs]
        for _ in range(_MAX_EXTRA_RUNS + 1):
            fits, wanted = ask_diagnosis(self.toolbox, small, others)
            if wanted is None:
                return mistakes[fits[0]] if len(fits) == 1 else None
            trial = trial_of(self.toolbox, wanted)
            if trial is None:
                raise JudgeError(f"the feedback program asks for the invalid input {wanted!r}")
            others.append(self.session.probe(trial, self.search.short_limits))
        return None

    def _note(self, shown: Outcome | None) -> Note | None:
        if shown is not None and shown.verdict is Verdict.WA:
            return self._wrong_answer_note(shown)
        if shown is not None and shown.verdict is Verdict.RE:
            return crash_note(shown)
        if shown is not None and self._is_tiny(shown.trial.stdin):
            return endless_note(shown)
        verdict = (shown or self.failures[0]).verdict
        if shown is None and not self.probed:
            return None
        if verdict not in OVER_A_LIMIT:
            return Note(
                "No small input that fails was found. Look for what only a large one reaches: "
                "the size of an array, the range of a number, the depth of a recursion.",
                "没有找到会出错的小输入。请检查只有大输入才会碰到的地方：数组大小、数值范围、递归深度。",
            )
        if self.probed and verdict is not Verdict.OLE:
            series = self.ladder.growth
            self.growth = measure_growth(self.session, series, self.search.short_limits)
        return costly_note(verdict, right_when_small=self.probed, outgrows=outgrows(self.growth))

    def _is_tiny(self, stdin: bytes) -> bool:
        """On the ladder, or shrunk from an input there: slowness is no excuse."""
        judged = any(failure.trial.stdin == stdin for failure in self.failures)
        return stdin in self.ladder.rungs or (bool(self.ladder.rungs) and not judged)

    def _wrong_answer_note(self, shown: Outcome) -> Note | None:
        others = [outcome for outcome in self.search.outcomes.values() if is_small(outcome)]
        if miss := find_near_miss(self.toolbox, shown, others):
            self.near_miss = miss.id
            return miss.note
        if self.toolbox.problem.feedback is None or shown.execution.bad_return:
            return None
        return ask_explanation(self.toolbox, shown)

    def _fingerprint(self, shown: Outcome | None) -> str:
        outcomes = self.search.outcomes
        probed = [outcomes[stdin] for stdin in self.ladder.probes if stdin in outcomes]
        evidence = [outcome for outcome in probed if outcome.verdict is not Verdict.AC]
        behavior: object
        if self.near_miss:
            behavior = self.near_miss
        elif evidence:
            behavior = [_behavior(outcome) for outcome in evidence]
        elif shown is not None:
            behavior = _behavior(shown)
        else:  # even a digest of what it printed on a large case would be a leak
            behavior = [(failure.trial.name, failure.verdict.value) for failure in self.failures]
        return cache.digest(behavior)[:16]


def _behavior(outcome: Outcome) -> tuple[bytes, object]:
    """Leaves out the spacing, the order where it is free, and how a language reports a crash."""
    trial = outcome.trial
    if outcome.verdict is not Verdict.WA:
        return trial.stdin, "crash" if outcome.verdict is Verdict.RE else "over a limit"
    output = outcome.execution.output
    output = output.lower() if trial.checker.ignore_case else output
    rows = list(filter(None, map(bytes.split, output.split(b"\n"))))
    if trial.checker.any_order_in_line:
        rows = [sorted(row) for row in rows]
    unordered = trial.checker.kind in (CheckerKind.LINES, CheckerKind.BLOCKS)
    return trial.stdin, sorted(rows) if unordered else rows


def _counterexample(outcome: Outcome) -> Counterexample:
    trial, execution = outcome.trial, outcome.execution
    got = excerpt(execution.output, _MAX_SHOWN_OUTPUT_BYTES)
    if outcome.verdict in OVER_A_LIMIT and len(execution.output) > _MAX_STOPPED_OUTPUT_BYTES:
        # How far it came before it was stopped differs from run to run.
        got = excerpt(execution.output[:_MAX_STOPPED_OUTPUT_BYTES]) + "…"
    return Counterexample(
        excerpt(trial.stdin),
        excerpt(trial.expected, _MAX_SHOWN_OUTPUT_BYTES),
        got,
        printable(execution.stderr),
        outcome.message,
    )


def _wording(note: Note | None, mistake: Mistake | None, locale: str) -> Wording:
    wording = Wording(getattr(note, locale, None))
    if mistake is None:
        return wording
    name, hint = translate(mistake.name, locale), translate(mistake.hint, locale)
    return replace(wording, mistake=name, hint=hint or None)
