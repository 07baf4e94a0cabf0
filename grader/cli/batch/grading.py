"""From a class's files to its grades, with progress shown."""

from dataclasses import replace

from grader.cli.batch.terminal import Terminal
from grader.course.insights import add_insights
from grader.course.intake.collect import Intake
from grader.course.intake.spool import Spool
from grader.course.judging import handins_to_judge, judge_class
from grader.errors import JudgeError
from grader.judge import Settings
from grader.judge.preparing import prepare
from grader.locale import msg, plural
from grader.problem import Problem
from grader.result.classroom import ClassResult
from grader.workers import Workers


def prepare_problems(intake: Intake, settings: Settings) -> Intake:
    """Once, on an idle machine, and so that a fault in a problem is one error for the class."""

    def prepared(problem: Problem) -> Problem:
        try:
            return prepare(problem, settings)
        except JudgeError:  # a cluster may have the tools; if not, each result reports the cause
            return problem

    problems = tuple(map(prepared, intake.assignment.problems))
    return replace(intake, assignment=replace(intake.assignment, problems=problems))


def judge_and_grade(
    intake: Intake,
    spool: Spool,
    settings: Settings,
    workers: Workers,
    terminal: Terminal,
    *,
    fresh: bool,
) -> ClassResult:
    total = sum(1 for _ in handins_to_judge(intake))
    with terminal.progress(msg("Judging"), total) as advance:
        students = judge_class(intake, spool, settings, workers, advance, fresh=fresh)
    tally = plural(
        "Judged {n:,} file, reused {reused:,}.",
        "Judged {n:,} files, reused {reused:,}.",
        workers.judged,
        reused=total - workers.judged,
    )
    terminal.print([tally], stderr=True)
    every_attempt = [
        (student.id, outcome.result)
        for student in students
        for attempt in student.attempts
        for outcome in attempt.outcomes
        if outcome.result
    ]
    problems = terminal.track(msg("Comparing"), intake.assignment.problems)
    return add_insights(intake.grade(students), problems, spool, settings.languages, every_attempt)
