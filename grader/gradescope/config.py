"""What an autograder grades. It travels pickled, beside the very code that reads it."""

from dataclasses import dataclass

from grader.course.policy.assignment import Assignment
from grader.languages import Languages
from grader.sandbox import Isolation

CONFIG_NAME = "config.pickle"


@dataclass(frozen=True)
class AutograderConfig:
    assignment: Assignment
    languages: Languages
    isolation: Isolation | None  # None: the strongest that the container gives, but never none
    locale: str
    minutes: float  # the autograder's timeout on Gradescope
