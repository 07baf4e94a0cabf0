"""The checks of a problem's cases."""

from dataclasses import replace

from grader.authoring.findings import Check, Finding
from grader.authoring.interactor import check_interactor
from grader.authoring.runner import Runner
from grader.errors import JudgeError
from grader.feedback import small_inputs
from grader.judge import BuiltCase, build_cases
from grader.locale import msg, plural
from grader.problem import Case, Group, Problem
from grader.text import excerpt

_MAX_CONSTANTS = 12  # that a custom checker is asked about


def check_generator(runner: Runner) -> list[Finding]:
    check = Check("generator")
    cases = runner.from_generator
    varied = []

    def examine(case: Case) -> Finding | None:
        try:
            stdin = runner.toolbox.generate(case)
            if stdin != runner.toolbox.generate(case):
                return check.fault(
                    msg(
                        "gives two different inputs for case {case}; take all of its randomness "
                        "from the seed, its first argument",
                        case=case.name,
                    )
                )
            # A course's secret seed will make the case anew, as another name does.
            other = runner.toolbox.generate(replace(case, name=f"{case.name}-reseeded"))
        except JudgeError as error:
            return check.fault(msg("{error} (case {case})", error=error, case=case.name))
        if other == stdin:
            return None
        varied.append(case)
        is_sample = any(case in group.cases for group in runner.problem.samples)
        if case.stdout not in (None, b"" if runner.problem.interactor else None) and not is_sample:
            return check.warning(
                msg("case {case} has a stdout that fits only this seed", case=case.name)
            )
        why = _why_invalid(runner, other, case)
        if why and not _why_invalid(runner, stdin, case):
            return check.fault(
                msg("under another seed, case {case} is invalid: {why}", case=case.name, why=why)
            )
        return None

    findings = runner.map(examine, cases)
    if cases and not varied and not any(findings):
        findings.append(
            check.warning(msg("no input depends on the seed, so a secret one hides nothing"))
        )
    success = plural("repeats each of {n:,} input", "repeats each of {n:,} inputs", len(cases))
    return check.conclude(findings, success if cases else None)


def check_inputs(runner: Runner) -> list[Finding]:
    check, problem = Check("inputs"), runner.problem
    cases = {case.name: case for case in problem.cases if case.auto is None}.values()
    if not cases:
        return []
    if not (problem.validators or problem.has_constraints):
        return [check.skipped(msg("there is no validator to run"))]
    for validator in problem.validators:
        if why := runner.cannot_run(validator.main):
            return [check.skipped(why)]

    def examine(case: Case) -> Finding | None:
        stdin = runner.toolbox.generate(case) if case.stdin is None else case.stdin
        why = _why_invalid(runner, stdin, case)
        return (
            check.fault(msg("case {case} is invalid: {why}", case=case.name, why=why))
            if why
            else None
        )

    return check.conclude(
        runner.map(examine, cases),
        plural("{n:,} input, all valid", "{n:,} inputs, all valid", len(cases)),
    )


def check_answers(runner: Runner) -> list[Finding]:
    check, problem = Check("answers"), runner.problem

    def examine(group: Group) -> Finding | None:
        try:
            built_cases = build_cases(runner.toolbox, group)
            # A package's answer file may be a mere hint to its own checker.
            has_answers = not (problem.package or problem.interactor)
            flaws = (_flaw(runner, case) for case in built_cases if has_answers)
            flaw = next(filter(None, flaws), None)
        except JudgeError as error:
            flaw = str(error)
        return check.fault(flaw) if flaw else None

    findings = runner.map(examine, problem.groups)
    if any(findings):
        return check.conclude(list(dict.fromkeys(findings)), None)
    cases = plural("{n:,} case", "{n:,} cases", sum(map(len, runner.groups.values())))
    return check.conclude(
        findings,
        plural(
            "{cases} in {n} group, worth {points} points",
            "{cases} in {n} groups, worth {points} points",
            len(problem.groups),
            cases=cases,
            points=problem.max_score,
        ),
    )


def check_function(runner: Runner) -> list[Finding]:
    check, signature = Check("function"), runner.problem.signature
    if signature is None or signature.layout is None:
        return []
    findings = [
        check.fault(msg("case {case} does not fit `input`: {why}", case=case.name, why=why))
        for case in runner.cases.values()
        if (why := _why_not_arguments(runner.problem, case.stdin))
    ]
    return check.conclude(
        findings, msg("every input gives the arguments of {function}", function=signature.name)
    )


def check_feedback(runner: Runner) -> list[Finding]:
    check, problem = Check("feedback"), runner.problem
    if problem.feedback is None:
        return []
    if not problem.references:
        return [check.fault(msg("needs a reference solution to answer its small inputs"))]
    inputs = small_inputs(runner.toolbox)
    if not inputs:
        return [check.warning(msg("{file} gives no small inputs", file=problem.feedback.main.name))]
    for stdin in inputs:
        if why := _why_not_arguments(problem, stdin):
            return [
                check.fault(
                    msg(
                        "its input {input} does not fit `input`: {why}",
                        input=repr(excerpt(stdin, 60)),
                        why=why,
                    )
                )
            ]
    return check.conclude(
        [],
        plural(
            "{n:,} small input, valid and answered",
            "{n:,} small inputs, valid and answered",
            len(inputs),
        ),
    )


def check_constants(runner: Runner) -> list[Finding]:
    check, problem = Check("constants"), runner.problem
    if problem.interactor:
        return check_interactor(runner)
    # A package was made for another judge, and its one answer may well be "Hello World!".
    report = check.warning if problem.package else check.fault
    findings = []
    for group in problem.groups:
        built_cases = runner.groups[group.name]
        answers = sorted(
            {case.expected for case in built_cases}, key=lambda data: (len(data), data)
        )
        for output in (b"", *answers[:_MAX_CONSTANTS]) if group.points else ():
            if _earns(runner, group, output):
                findings.append(report(_constant_earns(problem, group, output)))
                break
    return check.conclude(
        findings, None if findings else msg("no constant or empty output earns a group")
    )


def _constant_earns(problem: Problem, group: Group, output: bytes) -> str:
    if problem.signature and not problem.signature.layout:
        what = msg("always returning {value}", value=excerpt(output.strip(), 40))
    elif output.strip():
        what = msg("always printing {text}", text=repr(excerpt(output.strip(), 40)))
    else:
        what = msg("printing nothing")
    return msg(
        "{what} earns the {points:g} points of {group}; add a case with another answer",
        what=what,
        points=group.points,
        group=group.name,
    )


def _why_not_arguments(problem: Problem, stdin: bytes) -> str | None:
    try:
        if problem.signature:
            problem.signature.read(stdin)
    except ValueError as error:
        return str(error)
    return None


def _earns(runner: Runner, group: Group, output: bytes) -> bool:
    required = (other for other in runner.problem.groups if other.name in group.requires)
    return all(_accepts(runner, case, output) for case in runner.groups[group.name]) and all(
        _earns(runner, other, output) for other in required
    )


def _accepts(runner: Runner, case: BuiltCase, output: bytes) -> bool:
    return not runner.toolbox.check(case.checker, case.stdin, case.expected, output, hidden=True)


def _flaw(runner: Runner, case: BuiltCase) -> str | None:
    if _accepts(runner, case, case.expected):
        return None
    return msg("the checker rejects the expected output of case {case}", case=case.name)


def _why_invalid(runner: Runner, stdin: bytes, case: Case) -> str | None:
    """Without constraints, an input that does not fit the function is left to that check."""
    toolbox = runner.toolbox
    ask = toolbox.why_invalid if runner.problem.has_constraints else toolbox.why_rejected
    return ask(stdin, case) if runner.can_validate else None
