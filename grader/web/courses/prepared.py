"""What is known of a problem only after running its programs: its limits and its samples."""

import contextlib
from collections.abc import Iterable
from dataclasses import dataclass

from grader.errors import InputError, JudgeError
from grader.judge import BuiltCase, Settings, Toolbox, build_cases
from grader.judge.preparing import prepare
from grader.problem import Problem
from grader.result import Result
from grader.web.courses.assignments import Coursework


@dataclass(frozen=True)
class PreparedProblem:
    problem: Problem  # with its limits settled
    samples: list[BuiltCase]


class PreparedProblems:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._by_digest: dict[str, PreparedProblem] = {}

    def get(self, problem: Problem) -> PreparedProblem:
        if problem.digest not in self._by_digest:
            try:
                prepared = prepare(problem, self._settings)
            except InputError as error:  # a fault of the problem, not of the request
                raise JudgeError(str(error)) from None
            with Toolbox(prepared, self._settings) as toolbox:
                built = [build_cases(toolbox, group) for group in problem.samples]
            samples = [case for cases in built for case in cases]
            self._by_digest[problem.digest] = PreparedProblem(prepared, samples)
        return self._by_digest[problem.digest]

    def changed_since(self, coursework: Coursework, results: Iterable[Result]) -> list[str]:
        """The exercises that are no longer what one of these results was judged on."""
        judged_on = {(each.problem, each.problem_digest) for each in results if each.problem_digest}
        changed = set()
        for id, digest in judged_on:
            problem = coursework.problem(id)
            with contextlib.suppress(JudgeError):
                if digest == problem.digest or digest == self.get(problem).problem.digest:
                    continue
            changed.add(id)
        return sorted(changed)
