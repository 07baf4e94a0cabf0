"""Grading one submission in Gradescope's container. The argument is the `/autograder` folder."""

import json
import pickle
import sys
import time
import traceback
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import Any

from grader.course.intake import sort_folder
from grader.course.policy import grade_class
from grader.course.work import Attempt, Student
from grader.errors import InputError, JudgeError
from grader.files import write_atomic
from grader.gradescope.plan import PLAN_NAME, Plan
from grader.gradescope.results import with_scores, without_a_score
from grader.grading import Job
from grader.judge import Settings, Toolbox
from grader.judge.preparing import all_trials, prepare
from grader.problem import Catalog
from grader.result import FeedbackLevel, Result, Verdict
from grader.sandbox import Isolation, choose_isolation, hide_paths
from grader.source import Source
from grader.workers import open_workers

_SHARE_OF_TIMEOUT = 0.9  # the rest is for writing what happened


def main(root: Path, *, prepare_only: bool) -> int:
    plan: Plan = pickle.loads((root / "source" / PLAN_NAME).read_bytes())
    (root / "results").mkdir(exist_ok=True)
    # At the `seccomp` level nothing but file modes keeps a submission out of these.
    for name in ("source", "results"):
        (root / name).chmod(0o700)
    hide_paths([root])
    if prepare_only:
        _build_cases(plan)
        return 0
    results = root / "results" / "results.json"
    write_atomic(results, json.dumps(without_a_score("it was stopped before it had finished.")))
    try:
        outcome = _grade(root, plan)
    except Exception as error:
        traceback.print_exc()  # for the staff; the cause may tell of hidden cases
        own = isinstance(error, TimeoutError)
        outcome = without_a_score("it ran out of time." if own else "its log has the cause.")
    write_atomic(results, json.dumps(outcome, indent=2))
    return 0 if "score" in outcome else 3


def _settings(plan: Plan) -> Settings:
    isolation = choose_isolation(plan.isolation)
    if isolation is Isolation.NONE and plan.isolation is None:
        raise JudgeError("no sandbox works in this container")
    explain = plan.assignment.feedback is FeedbackLevel.FULL
    return Settings(isolation, plan.languages, explain=explain)


def _build_cases(plan: Plan) -> None:
    try:
        settings = _settings(plan)
    except (InputError, JudgeError) as error:  # an image is built under other rules than it runs
        print(f"The cases will be built at each run instead: {error}")
        return
    for problem in plan.assignment.problems:
        with Toolbox(prepare(problem, settings), settings) as toolbox:
            all_trials(toolbox)


def _grade(root: Path, plan: Plan) -> dict[str, Any]:
    attempt, sources = sort_folder(root / "submission", plan.assignment, Catalog(), plan.languages)
    # The student reads these at once and can submit again, so they do not wait for a person.
    refusals = (f"{issue.path} was not graded: it {issue.reason}" for issue in attempt.issues)
    attempt = replace(
        attempt, results=_judge(plan, sources), issues=(), notes=(*attempt.notes, *refusals)
    )
    student = _submitter(root / "submission_metadata.json", attempt)
    return with_scores(grade_class(plan.assignment, [student]), plan.locale)


def _judge(plan: Plan, sources: dict[str, Source]) -> tuple[Result, ...]:
    deadline = time.monotonic() + plan.minutes * 60 * _SHARE_OF_TIMEOUT
    settings = _settings(plan)
    with open_workers(1) as workers:
        futures = [
            workers.submit(Job(problem, sources[problem.id], settings))
            for problem in plan.assignment.problems
            if problem.id in sources
        ]
        results = tuple(future.result(max(0, deadline - time.monotonic())) for future in futures)
    for result in results:
        if result.verdict is Verdict.JE:
            raise JudgeError(result.message)
    return results


def _submitter(path: Path, attempt: Attempt) -> Student:
    """The ids and the time, by which the assignment's extensions and late penalty apply."""
    metadata = json.loads(path.read_bytes()) if path.exists() else {}
    if created := metadata.get("created_at"):
        attempt = replace(attempt, time=datetime.fromisoformat(created))
    users = metadata.get("users") or ()
    ids = tuple(str(user[key]) for user in users for key in ("sid", "email") if user.get(key))
    return Student("submitter", "", (attempt,), aliases=ids)


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]), prepare_only="--prepare" in sys.argv))
