"""Turning a stored submission into a job for a worker."""

from dataclasses import replace

from sqlalchemy.orm import Session

from grader.errors import InputError, JudgeError
from grader.grading import Job
from grader.locale import msg
from grader.result import FeedbackLevel, Result, Verdict
from grader.result.trace import Tracing
from grader.source import Source
from grader.tracing.tracer import can_trace
from grader.web.courses.assignments import AssignmentStore
from grader.web.refusal import Refusal
from grader.web.storage.tables import AssignmentRow, Mode, SubmissionRow


def job_for(assignments: AssignmentStore, db: Session, submission: SubmissionRow) -> Job:
    try:
        coursework = assignments.coursework(db.get_one(AssignmentRow, submission.assignment_id))
        problem = coursework.problem(submission.problem)
    except InputError as error:
        raise JudgeError(str(error)) from None
    except Refusal:
        raise JudgeError(
            msg("{problem} is no longer in the assignment", problem=submission.problem)
        ) from None
    teaching = coursework.assignment.feedback is FeedbackLevel.FULL
    settings = replace(
        assignments.settings,
        style=submission.style,
        # What counts is explained at every level, for the instructor's groups of bugs.
        explain=submission.mode is Mode.SUBMIT or teaching,
        tracing=Tracing.ALL if teaching else Tracing.FAILING,
        samples_only=submission.mode is Mode.SAMPLES,
        own_input=submission.stdin,
    )
    return Job(problem, Source(submission.file, submission.source), settings)


def has_more_to_tell(job: Job, result: Result) -> bool:
    """Whether explaining this verdict could add a counterexample or a trace."""
    if not job.settings.explain or job.problem.suite or result.verdict in (Verdict.CE, Verdict.JE):
        return False
    language = job.settings.languages.of_source(job.source)
    traced = job.settings.tracing is Tracing.ALL and can_trace(job.problem, language)
    return traced or result.first_failure is not None
