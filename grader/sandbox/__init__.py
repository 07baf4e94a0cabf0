"""Run a command under limits. Knows nothing of problems, languages or verdicts."""

from grader.sandbox.jail import Jail
from grader.sandbox.levels import LevelCheck, check_levels, choose_isolation, start_early
from grader.sandbox.types import BOX, SCRATCH, Command, Isolation, Limits, Pipes, Run, Stop
from grader.sandbox.view import hidden_paths, hide_paths

__all__ = [
    "BOX",
    "SCRATCH",
    "Command",
    "Isolation",
    "Jail",
    "LevelCheck",
    "Limits",
    "Pipes",
    "Run",
    "Stop",
    "check_levels",
    "choose_isolation",
    "hidden_paths",
    "hide_paths",
    "start_early",
]
