"""Checking that the cases catch every small change to a reference that changes what it does."""

import itertools
import random
import time
from collections import defaultdict
from collections.abc import Sequence
from enum import Enum, auto

from grader.authoring.extra_inputs import ExtraInput, can_vary, find_extra_inputs
from grader.authoring.findings import Check, Finding, Mutants
from grader.authoring.mutant_tester import MutantTester
from grader.authoring.mutants import Mutant, mutants_of
from grader.authoring.runner import Runner
from grader.errors import JudgeError
from grader.languages import CompileError, Language
from grader.languages.dialect import dialect_of
from grader.locale import joined, msg, plural
from grader.notebook import is_notebook
from grader.source import Source

MAX_MUTANTS = 500  # of one reference
MAX_COSTLY_MUTANTS = 40  # where each needs a build, or a runtime that is slow to start
MAX_SECONDS = 50  # after which no further mutant is started
_EXTRAS_START_MS = 4000  # what one mutant may spend on starting its runtime for other inputs

_CHECK = Check("mutants")


class _Outcome(Enum):
    CAUGHT = auto()
    ALIKE = auto()
    BROKEN = auto()  # it does not build, so it says nothing about the cases
    UNTRIED = auto()


def check_mutants(runner: Runner) -> tuple[list[Finding], Mutants | None]:
    problem = runner.problem
    if problem.package:
        return [_CHECK.skipped(msg("an ICPC package is not mutated"))], None
    if problem.interactor:
        return [_CHECK.skipped(msg("an interactive problem is not mutated"))], None
    if problem.suite:
        return [_CHECK.skipped(msg("a problem with unit tests is not mutated"))], None
    mutants = {
        source: found
        for source in problem.references
        if not (source.is_project or is_notebook(source.name) or runner.cannot_run(source))
        and (found := _sample(source, runner.settings.languages.of_source(source)))
    }
    if not mutants:
        return [_CHECK.skipped(msg("there is no reference that can be mutated"))], None
    try:
        return _check(runner, mutants)
    except JudgeError as error:
        return [_CHECK.fault(str(error))], None


def _check(
    runner: Runner, mutants: dict[Source, list[Mutant]]
) -> tuple[list[Finding], Mutants | None]:
    extras = find_extra_inputs(runner)
    deadline = time.monotonic() + MAX_SECONDS

    def start(source: Source) -> MutantTester:
        own = _affordable(extras, runner.settings.languages.of_source(source))
        return MutantTester(runner, source, [*runner.graded, *(extra.built for extra in own)])

    testers = runner.map(start, mutants)
    if disagreements := [_disagreement(tester, extras) for tester in testers if tester.failure]:
        return disagreements, None
    # The cheap ones first, and the references in turn, so that the deadline skips none whole.
    turns = itertools.zip_longest(*([(t, m) for m in mutants[t.reference]] for t in testers))
    work = [pair for turn in turns for pair in turn if pair]
    work.sort(key=lambda pair: _is_costly(pair[0].language))
    outcomes = runner.map(lambda pair: _try_mutant(pair[0], pair[1], extras, deadline), work)
    tried = [(t, m, outcome) for (t, m), outcome in zip(work, outcomes, strict=True)]
    tried.sort(key=lambda each: (each[0].reference.name, each[1].line))
    findings, tally = _conclude(runner, tried, extras)
    if untried := outcomes.count(_Outcome.UNTRIED):
        why = plural(
            "{n:,} more mutant was not tried, to end within a minute",
            "{n:,} more mutants were not tried, to end within a minute",
            untried,
        )
        findings.append(_CHECK.skipped(why))
    return findings, tally


def _conclude(
    runner: Runner,
    tried: Sequence[tuple[MutantTester, Mutant, _Outcome | ExtraInput]],
    extras: Sequence[ExtraInput],
) -> tuple[list[Finding], Mutants]:
    outcomes = [outcome for _, _, outcome in tried]
    missed: dict[ExtraInput, list[str]] = defaultdict(list)
    for tester, mutant, outcome in tried:
        if isinstance(outcome, ExtraInput):
            missed[outcome].append(f"{tester.reference.name}:{mutant.line}: {mutant.change}")
    findings = [
        _CHECK.fault(
            joined(
                "\n",
                [
                    plural("the cases miss {n} mutant:", "the cases miss {n} mutants:", len(names)),
                    *names,
                ],
            ),
            p.yaml,
        )
        for p, names in missed.items()
    ]
    caught, alike = outcomes.count(_Outcome.CAUGHT), outcomes.count(_Outcome.ALIKE)
    survived = sum(map(len, missed.values()))
    tally = Mutants(caught + alike + survived, caught, alike, survived, len(extras))
    summary = plural(
        "the cases catch {caught:,} of {n:,} mutant",
        "the cases catch {caught:,} of {n:,} mutants",
        tally.total,
        caught=caught,
    )
    if alike and not extras and not can_vary(runner):
        return [
            _CHECK.warning(
                msg(
                    "{summary}, and the rest may be right or wrong; add a generator, or a "
                    "validator and a small case, so that other inputs can tell",
                    summary=summary,
                )
            )
        ], tally
    if alike and not extras:
        summary = msg(
            "{summary}; no valid input beyond the cases was found, so the rest act as their "
            "reference",
            summary=summary,
        )
    elif alike:
        summary = plural(
            "{summary}; the rest act as their reference on {n:,} other input",
            "{summary}; the rest act as their reference on {n:,} other inputs",
            len(extras),
            summary=summary,
        )
    return _CHECK.conclude(findings, summary), tally


def _is_costly(language: Language) -> bool:
    return bool(language.build or language.start_ms)


def _sample(reference: Source, language: Language) -> list[Mutant]:
    """In a seeded random order, so that the first few are spread over the source."""
    grammar = dialect_of(language).grammar
    mutants = mutants_of(reference.text, grammar) if grammar else []
    random.Random(0).shuffle(mutants)
    return mutants[: MAX_COSTLY_MUTANTS if _is_costly(language) else MAX_MUTANTS]


def _affordable(extras: Sequence[ExtraInput], language: Language) -> Sequence[ExtraInput]:
    """All of them, or an even spread for a runtime that is slow to start."""
    return extras[:: 1 + int(len(extras) * language.start_ms / _EXTRAS_START_MS)]


def _disagreement(tester: MutantTester, extras: Sequence[ExtraInput]) -> Finding:
    outcome = tester.failure
    assert outcome is not None
    case = next((extra.yaml for extra in extras if extra.built is outcome.case), None)
    where = msg("this valid input") if case else msg("case {case}", case=outcome.case.name)
    message = msg(
        "{file} itself gets {verdict} on {where}: {detail}",
        file=tester.reference.name,
        verdict=outcome.verdict,
        where=where,
        detail=outcome.message,
    )
    return _CHECK.fault(message, case)


def _try_mutant(
    tester: MutantTester, mutant: Mutant, extras: Sequence[ExtraInput], deadline: float
) -> _Outcome | ExtraInput:
    """For a survivor, the smallest input that catches it."""
    if time.monotonic() > deadline:
        return _Outcome.UNTRIED
    quickest_first = sorted(tester.runner.graded, key=lambda case: tester.seconds[case.stdin])
    try:
        with tester.session(mutant.code) as session:
            if any(tester.fails(session, case) for case in quickest_first):
                return _Outcome.CAUGHT
            for extra in _affordable(extras, tester.language):
                if tester.fails(session, extra.built) and tester.really_fails(session, extra.built):
                    return extra
    except CompileError:
        return _Outcome.BROKEN
    return _Outcome.ALIKE
