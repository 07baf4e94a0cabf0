"""Build, run, check, score."""

from grader.judge.cases import BuiltCase, build_cases
from grader.judge.readings import open_session
from grader.judge.session import Outcome, Session
from grader.judge.settings import Settings
from grader.judge.toolbox import Toolbox

__all__ = ["BuiltCase", "Outcome", "Session", "Settings", "Toolbox", "build_cases", "open_session"]
