"""Grading one submission in Gradescope's container. The argument is the `/autograder` folder."""

import contextlib
import json
import pickle
import sys
import time
import traceback
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import Any

from grader.course.intake.collect import sort_folder
from grader.course.policy.grades import grade_class
from grader.course.policy.work import Attempt, Outcome, Student
from grader.errors import InputError, JudgeError
from grader.files import write_atomic
from grader.gradescope.config import CONFIG_NAME, AutograderConfig
from grader.gradescope.results import with_scores
from grader.grading import Job
from grader.judge import Settings, Toolbox
from grader.judge.preparing import all_cases, prepare
from grader.locale import msg
from grader.problem import Catalog
from grader.result import FeedbackLevel, Result, Verdict
from grader.result.visibility import HintLevel
from grader.sandbox import Isolation, choose_isolation, hide_paths
from grader.source import Source
from grader.workers import open_workers

_SHARE_OF_TIMEOUT = 0.9  # the rest is for writing what happened


def main(root: Path, *, prepare_only: bool) -> int:
    config: AutograderConfig = pickle.loads((root / "source" / CONFIG_NAME).read_bytes())
    (root / "results").mkdir(exist_ok=True)
    # At the `seccomp` level nothing but file modes keeps a submission out of these.
    for name in ("source", "results"):
        (root / name).chmod(0o700)
    hide_paths([root])
    if prepare_only:
        _build_cases(config)
        return 0
    results = root / "results" / "results.json"
    # Gradescope adds up whatever results it gets, so ones without a score could read as 0. With
    # no file, it says that the autograder failed, which is the truth.
    results.unlink(missing_ok=True)
    try:
        outcome = _grade(root, config)
    except Exception as error:
        traceback.print_exc()  # only the staff see this; the cause may tell of hidden cases
        why = "ran out of time" if isinstance(error, TimeoutError) else "failed"
        print(f"The judge {why}, not the student's program. This is not a zero: rerun it.")
        return 3
    write_atomic(results, json.dumps(outcome, indent=2))
    return 0


def _settings(config: AutograderConfig) -> Settings:
    isolation = choose_isolation(config.isolation)
    if isolation is Isolation.NONE and config.isolation is None:
        raise JudgeError(msg("no sandbox works in this container"))
    explain = config.assignment.feedback is FeedbackLevel.FULL
    find_fault = config.assignment.hints is not HintLevel.NONE
    return Settings(isolation, config.languages, explain=explain, find_fault=find_fault)


def _build_cases(config: AutograderConfig) -> None:
    try:
        settings = _settings(config)
    except (InputError, JudgeError) as error:  # an image is built under other rules than it runs
        print(f"The cases will be built at each run instead: {error}")
        return
    for problem in config.assignment.problems:
        with Toolbox(prepare(problem, settings), settings) as toolbox:
            all_cases(toolbox)


def _grade(root: Path, config: AutograderConfig) -> dict[str, Any]:
    attempt, sources = sort_folder(
        root / "submission", config.assignment, Catalog(), config.languages
    )
    # The student reads these at once and can submit again, so they do not wait for a person.
    refusals = (
        msg("{path} was not graded: it {reason}", path=issue.path, reason=issue.reason)
        for issue in attempt.issues
    )
    outcomes = tuple(map(Outcome.of, _judge(config, sources)))
    attempt = replace(attempt, outcomes=outcomes, issues=(), notes=(*attempt.notes, *refusals))
    student = _submitter(root / "submission_metadata.json", attempt)
    return with_scores(grade_class(config.assignment.automatic(), [student]), config.locale)


def _judge(config: AutograderConfig, sources: dict[str, Source]) -> tuple[Result, ...]:
    deadline = time.monotonic() + config.minutes * 60 * _SHARE_OF_TIMEOUT
    settings = _settings(config)
    jobs = [
        Job(problem, sources[problem.id], settings)
        for problem in config.assignment.problems
        if problem.id in sources
    ]
    with open_workers(1) as workers:

        def run(job: Job) -> Result:
            return workers.submit(job).result(max(0, deadline - time.monotonic()))

        # Every verdict first, so that a slow explanation costs no score.
        results = [run(replace(job, settings=replace(settings, explain=False))) for job in jobs]
        for result in results:
            if result.verdict is Verdict.JE:
                raise JudgeError(result.message)
        with contextlib.suppress(TimeoutError):
            for at, job in enumerate(jobs):
                if settings.explain and results[at].first_failure:
                    results[at] = run(replace(job, judged=results[at]))
    return tuple(results)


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
