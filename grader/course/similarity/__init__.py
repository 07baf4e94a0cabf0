"""Pairs of submissions that look copied. A lead for the instructor; it never changes a grade."""

from grader.course.similarity.pairs import find_similar

__all__ = ["find_similar"]
