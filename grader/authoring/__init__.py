"""An author's tools: starting a problem, proving it sound, and handing it out without secrets."""

from grader.authoring.findings import Finding, Report, Status
from grader.authoring.kit import export_kit
from grader.authoring.scaffold import draft_problem, start_problem
from grader.authoring.verify import verify_problem

__all__ = [
    "Finding",
    "Report",
    "Status",
    "draft_problem",
    "export_kit",
    "start_problem",
    "verify_problem",
]
