"""The checks of a problem's cases."""

from dataclasses import replace

from grader.authoring.bench import Bench
from grader.authoring.findings import Check, Finding
from grader.errors import JudgeError
from grader.feedback import ladder_inputs
from grader.judge import Trial, build_trials
from grader.problem import Case, Group, Problem
from grader.text import counted, excerpt

_MAX_CONSTANTS = 12  # that a custom checker is asked about


def check_generator(bench: Bench) -> list[Finding]:
    check = Check("generator")
    cases = [case for case in bench.problem.cases if case.stdin is None]
    varied = []

    def examine(case: Case) -> Finding | None:
        try:
            stdin = bench.toolbox.generate(case)
            if stdin != bench.toolbox.generate(case):
                advice = "take all of its randomness from the seed, its first argument"
                return check.fault(f"gives two different inputs for case {case.name}; {advice}")
            # A course's secret seed will make the case anew, as another name does.
            other = bench.toolbox.generate(replace(case, name=f"{case.name}-reseeded"))
        except JudgeError as error:
            return check.fault(f"{error} (case {case.name})")
        if other == stdin:
            return None
        varied.append(case)
        if case.stdout is not None and not any(case in g.cases for g in bench.problem.samples):
            return check.warning(f"case {case.name} has a stdout that fits only this seed")
        why = _why_invalid(bench, other, case)
        if why and not _why_invalid(bench, stdin, case):
            return check.fault(f"under another seed, case {case.name} is invalid: {why}")
        return None

    findings = bench.map(examine, cases)
    if cases and not varied and not any(findings):
        findings.append(
            check.warning("no input depends on the seed, so a secret one hides nothing")
        )
    success = f"repeats each of {counted(len(cases), 'input')}"
    return check.conclude(findings, success if cases else None)


def check_inputs(bench: Bench) -> list[Finding]:
    check, problem = Check("inputs"), bench.problem
    if not problem.validators:
        return [check.skipped("there is no validator to run")]
    for validator in problem.validators:
        if why := bench.cannot_run(validator.main):
            return [check.skipped(why)]

    def examine(case: Case) -> Finding | None:
        stdin = bench.toolbox.generate(case) if case.stdin is None else case.stdin
        why = bench.toolbox.why_invalid(stdin, case)
        return check.fault(f"case {case.name} is invalid: {why}") if why else None

    cases = {case.name: case for case in problem.cases}.values()
    return check.conclude(bench.map(examine, cases), f"{counted(len(cases), 'input')}, all valid")


def check_answers(bench: Bench) -> list[Finding]:
    check, problem = Check("answers"), bench.problem

    def examine(group: Group) -> Finding | None:
        try:
            trials = build_trials(bench.toolbox, group)
            # A package's answer file may be a mere hint to its own checker.
            flaws = (_flaw(bench, trial) for trial in trials if problem.package is None)
            flaw = next(filter(None, flaws), None)
        except JudgeError as error:
            flaw = str(error)
        return check.fault(flaw) if flaw else None

    findings = bench.map(examine, problem.groups)
    success = f"{counted(len(problem.cases), 'case')} in {counted(len(problem.groups), 'group')}"
    return check.conclude(findings, f"{success}, worth {problem.max_score} points")


def check_function(bench: Bench) -> list[Finding]:
    check, signature = Check("function"), bench.problem.signature
    if signature is None:
        return []
    findings = [
        check.fault(f"case {trial.name} {misfit}")
        for trial in bench.trials.values()
        if (misfit := _misfit(bench.problem, trial.stdin))
    ]
    return check.conclude(findings, f"every input gives the arguments of {signature.name}")


def check_feedback(bench: Bench) -> list[Finding]:
    check, problem = Check("feedback"), bench.problem
    if problem.feedback is None:
        return []
    if not problem.references:
        return [check.fault("needs a reference solution to answer its small inputs")]
    inputs = ladder_inputs(bench.toolbox)
    if not inputs:
        return [check.warning(f"{problem.feedback.main.name} gives no small inputs")]
    for stdin in inputs:
        if misfit := _misfit(problem, stdin):
            return [check.fault(f"its input {excerpt(stdin, 60)!r} {misfit}")]
    return check.conclude([], f"{counted(len(inputs), 'small input')}, valid and answered")


def check_constants(bench: Bench) -> list[Finding]:
    check, problem = Check("constants"), bench.problem
    # A package was made for another judge, and its one answer may well be "Hello World!".
    report = check.warning if problem.package else check.fault
    findings = []
    for group in problem.groups:
        trials = [bench.trials[case.name] for case in group.cases]
        answers = sorted({trial.expected for trial in trials}, key=lambda data: (len(data), data))
        for output in (b"", *answers[:_MAX_CONSTANTS]) if group.points else ():
            if _earns(bench, group, output):
                what = f"always printing {excerpt(output.strip(), 40)!r}"
                findings.append(
                    report(
                        f"{what if output.strip() else 'printing nothing'} earns the "
                        f"{group.points:g} points of {group.name}; add a case with another answer"
                    )
                )
                break
    return check.conclude(
        findings, None if findings else "no constant or empty output earns a group"
    )


def _misfit(problem: Problem, stdin: bytes) -> str | None:
    try:
        if problem.signature:
            problem.signature.read(stdin)
    except ValueError as error:
        return f"does not fit `input`: {error}"
    return None


def _earns(bench: Bench, group: Group, output: bytes) -> bool:
    required = (other for other in bench.problem.groups if other.name in group.requires)
    return all(_accepts(bench, bench.trials[case.name], output) for case in group.cases) and all(
        _earns(bench, other, output) for other in required
    )


def _accepts(bench: Bench, trial: Trial, output: bytes) -> bool:
    return not bench.toolbox.check(trial.checker, trial.stdin, trial.expected, output, hidden=True)


def _flaw(bench: Bench, trial: Trial) -> str | None:
    if _accepts(bench, trial, trial.expected):
        return None
    return f"the checker rejects the expected output of case {trial.name}"


def _why_invalid(bench: Bench, stdin: bytes, case: Case) -> str | None:
    return bench.toolbox.why_invalid(stdin, case) if bench.can_validate else None
