"""Build, run, check, score."""

from grader.judge.session import Outcome, Session, open_session
from grader.judge.settings import Settings
from grader.judge.suite import Trial, build_trials
from grader.judge.toolbox import Toolbox

__all__ = ["Outcome", "Session", "Settings", "Toolbox", "Trial", "build_trials", "open_session"]
