"""The checks of whether the cases are many and varied enough."""

from collections import Counter, defaultdict

from grader.authoring.findings import Check, Finding
from grader.authoring.runner import Runner
from grader.feedback import small_inputs
from grader.feedback.inputs import function_of
from grader.judge import BuiltCase, derived
from grader.locale import joined, msg, plural
from grader.result.feedback import MAX_SHOWN_INPUT_BYTES
from grader.text import excerpt

_LOPSIDED = 0.9  # the share of the cases that one answer should stay under
_PATIENCE = 30  # how many counterexamples a student might paste back


def check_generated(runner: Runner) -> list[Finding]:
    check, problem = Check("generated"), runner.problem
    if problem.interactor or all(case.auto is None for case in problem.cases):
        return []
    written = {case.name for case in problem.cases if case.auto is None}
    made = [case for name, case in runner.cases.items() if name not in written]
    sizes = [derived.input_size(problem.declared, case.stdin)[0] for case in made]
    success = plural(
        "{n:,} case from the constraints, with {answers:,} different answers",
        "{n:,} cases from the constraints, with {answers:,} different answers",
        len(made),
        answers=len({case.expected for case in made}),
    )
    if any(sizes):
        success = msg("{summary}, and up to {most:,} elements", summary=success, most=max(sizes))
    warnings = [*derived.left_out(runner.toolbox), *_lopsided(runner)]
    return check.conclude(list(map(check.warning, warnings)), success)


def _lopsided(runner: Runner) -> list[str]:
    by_function: dict[str, list[BuiltCase]] = defaultdict(list)
    for case in runner.graded:
        by_function[function_of(runner.problem, case.stdin)].append(case)
    warnings: list[str] = []
    for function, cases in by_function.items():
        [(answer, count)] = Counter(case.expected for case in cases).most_common(1)
        if count >= _LOPSIDED * len(cases):
            why = msg(
                "{count:,} of the {total:,} graded cases have the answer {answer}; tighten the "
                "constraints, or write cases with other answers",
                count=count,
                total=len(cases),
                answer=repr(excerpt(answer.strip(), 40)),
            )
            warnings.append(joined(": ", filter(None, [function, why])))
    return warnings


def check_pasting(runner: Runner) -> list[Finding]:
    """A student is shown the smallest input that they fail, and can paste its answer in."""
    problem, graded = runner.problem, {case.stdin for case in runner.graded}
    is_searched = not (problem.package or problem.interactor or problem.suite)
    if not is_searched or max(map(len, graded)) > MAX_SHOWN_INPUT_BYTES:
        return []
    largest = max(derived.input_size(problem.declared, stdin) for stdin in graded)
    smaller = (
        stdin
        for stdin in (small_inputs(runner.toolbox) if len(graded) <= _PATIENCE else ())
        if derived.input_size(problem.declared, stdin) < largest
    )
    if (count := len({*graded, *smaller})) > _PATIENCE:
        return []
    why = plural(
        "the cases are so few that pasting {n} counterexample back into a program reaches full "
        "marks; add cases (`cases: auto`, or one of over {limit} bytes), or give less --feedback",
        "the cases are so few that pasting {n} counterexamples back into a program reaches full "
        "marks; add cases (`cases: auto`, or one of over {limit} bytes), or give less --feedback",
        count,
        limit=MAX_SHOWN_INPUT_BYTES,
    )
    return [Check("pasting").warning(why)]
