"""Checking that the cases catch every small change to a reference that changes what it does."""

import random
from collections import defaultdict
from collections.abc import Sequence
from enum import Enum, auto

from grader.authoring.bench import Bench
from grader.authoring.findings import Check, Finding, Mutants
from grader.authoring.mutants import Mutant, mutants_of
from grader.authoring.probes import Probe, can_vary, find_probes
from grader.authoring.screening import SLOWDOWN, Screen
from grader.errors import JudgeError
from grader.judge import Trial
from grader.languages import CompileError
from grader.result import Verdict
from grader.source import Source
from grader.text import counted

MAX_MUTANTS = 500  # of one reference

_CHECK = Check("mutants")


class _Fate(Enum):
    CAUGHT = auto()
    ALIKE = auto()


def check_mutants(bench: Bench) -> tuple[list[Finding], Mutants | None]:
    problem, languages = bench.problem, bench.settings.languages
    references = [s for s in problem.references if languages.of(s.name).dialect == "python"]
    if problem.package:
        return [_CHECK.skipped("an ICPC package is not mutated")], None
    if not references:
        return [_CHECK.skipped("only Python references are mutated, and there is none")], None
    try:
        return _check(bench, references)
    except JudgeError as error:
        return [_CHECK.fault(str(error))], None


def _check(bench: Bench, references: list[Source]) -> tuple[list[Finding], Mutants | None]:
    probes = find_probes(bench)
    cases = bench.graded
    trials = [*cases, *(probe.trial for probe in probes)]
    screens = bench.map(lambda source: Screen(bench, source, trials), references)
    if disagreements := [_disagreement(screen, probes) for screen in screens if screen.failure]:
        return disagreements, None
    work = [(screen, mutant) for screen in screens for mutant in _sample(screen.reference)]
    fates = bench.map(lambda pair: _fate(*pair, cases, probes), work)
    missed: dict[Probe, list[str]] = defaultdict(list)
    for (screen, mutant), fate in zip(work, fates, strict=True):
        if isinstance(fate, Probe):
            missed[fate].append(f"{screen.reference.name}:{mutant.line}: {mutant.change}")
    findings = [
        _CHECK.fault(
            "\n".join([f"the cases miss {counted(len(names), 'mutant')}:", *names]), p.case
        )
        for p, names in missed.items()
    ]
    caught, alike = fates.count(_Fate.CAUGHT), fates.count(_Fate.ALIKE)
    tally = Mutants(len(work), caught, alike, len(work) - caught - alike, len(probes))
    summary = f"the cases catch {caught:,} of {counted(len(work), 'mutant')}"
    if alike and not probes and not can_vary(bench):
        advice = "add a generator, or a validator and a small case, so that other inputs can tell"
        return [_CHECK.warning(f"{summary}, and the rest may be right or wrong; {advice}")], tally
    if alike and not probes:
        summary += "; no valid input beyond the cases was found, so the rest act as their reference"
    elif alike:
        summary += f"; the rest act as their reference on {counted(len(probes), 'other input')}"
    return _CHECK.conclude(findings, summary), tally


def _sample(reference: Source) -> list[Mutant]:
    mutants = mutants_of(reference.text)
    if len(mutants) <= MAX_MUTANTS:
        return mutants
    return sorted(random.Random(0).sample(mutants, MAX_MUTANTS), key=lambda mutant: mutant.line)


def _disagreement(screen: Screen, probes: Sequence[Probe]) -> Finding:
    outcome = screen.failure
    assert outcome is not None
    case = next((probe.case for probe in probes if probe.trial is outcome.trial), None)
    where = "this valid input" if case else f"case {outcome.trial.name}"
    message = f"{screen.reference.name} itself gets {outcome.verdict} on {where}: {outcome.message}"
    return _CHECK.fault(message, case)


def _fate(
    screen: Screen, mutant: Mutant, cases: Sequence[Trial], probes: Sequence[Probe]
) -> _Fate | Probe:
    """For a survivor, the smallest input that catches it."""
    quickest_first = sorted(cases, key=lambda trial: screen.seconds[trial.stdin])
    try:
        if screen.first_failure(mutant.code, quickest_first) is not None:
            return _Fate.CAUGHT
    except CompileError:
        return _Fate.CAUGHT
    while (at := screen.first_failure(mutant.code, [probe.trial for probe in probes])) is not None:
        suspect, probes = probes[at], probes[at + 1 :]
        if _really_fails(screen, mutant, suspect.trial):
            return suspect
    return _Fate.ALIKE


def _really_fails(screen: Screen, mutant: Mutant, trial: Trial) -> bool:
    with screen.session(mutant.code) as session:
        verdict = session.judge(trial).verdict
    # To be somewhat slower on a hard input is not to act differently.
    is_hard = screen.seconds[trial.stdin] * SLOWDOWN > screen.limits.cpu_seconds
    return verdict is not Verdict.AC and not (verdict is Verdict.TLE and is_hard)
