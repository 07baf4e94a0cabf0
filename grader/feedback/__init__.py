"""The smallest failing input, its reason and the mistake's name; a class grouped by its bugs."""

from grader.feedback.classroom import group_bugs, suspicious_cases
from grader.feedback.explaining import explain
from grader.feedback.inputs import small_inputs

__all__ = ["explain", "group_bugs", "small_inputs", "suspicious_cases"]
