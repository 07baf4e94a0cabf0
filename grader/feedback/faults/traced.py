"""The `trace` evidence: what the failing run shows when it is followed step by step."""

from grader.feedback.faults.suspect import Suspect
from grader.result import Verdict
from grader.result.fault import Fault
from grader.tracing.evidence import find_evidence


def find_trace(suspect: Suspect) -> Fault | None:
    is_slow = any(failure.verdict is Verdict.TLE for failure in suspect.failures)
    return find_evidence(suspect.session, suspect.shown, is_slow=is_slow)
