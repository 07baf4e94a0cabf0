"""Changing a rubric. It is kept in the assignment's file, so copies and batches have it too."""

import itertools
import re
from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import replace

from sqlalchemy import select
from sqlalchemy.orm import Session

from grader.course.policy.marking import Rubric
from grader.course.policy.marks_file import read_amount
from grader.locale import msg
from grader.result import points
from grader.result.marks import RubricItem
from grader.web.courses.assignment_file import Values, values_of, written
from grader.web.refusal import Code, Refusal
from grader.web.storage.marks import MarkRow
from grader.web.storage.tables import AssignmentRow, SubmissionRow

MAX_ITEMS = 100
MAX_ITEM_TEXT = 300
MAX_TEXT = 5000  # characters of a comment, a request or an answer
MAX_POINTS = 100_000


def typed_points(text: str, least: float = -MAX_POINTS, most: float = MAX_POINTS) -> float:
    amount = read_amount(text) if text.strip() else 0
    if amount is None or not least <= amount <= most:
        why = msg("Points should be a number from {least:,} to {most:,}.", least=least, most=most)
        raise Refusal(Code.INVALID, why)
    return points(amount)


def typed_text(text: str, most: int = MAX_TEXT) -> str:
    text = text.replace("\r\n", "\n").strip()
    if len(text) > most:
        raise Refusal(Code.INVALID, msg("Write at most {most:,} characters.", most=most))
    return text


def typed_item(id: str, amount: str, text: str) -> RubricItem:
    if not (text := typed_text(" ".join(text.split()), MAX_ITEM_TEXT)):
        raise Refusal(Code.INVALID, msg("Each item of the rubric needs a description."))
    return RubricItem(id, typed_points(amount), text)


def with_item(rubric: Rubric, item: RubricItem, taken: Collection[str]) -> Rubric:
    """Its id is made of its first words, which are easy to type in a marks file.

    `taken` are the ids of items that are gone: a mark that has one must not get this item.
    """
    if len(rubric.items) >= MAX_ITEMS:
        raise Refusal(Code.INVALID, msg("A rubric has at most {most} items.", most=MAX_ITEMS))
    used = {id.casefold() for id in (*taken, *(each.id for each in rubric.items))}
    stem = "-".join(re.findall(r"\w+", item.text.casefold())[:3])[:24] or "item"
    ids = itertools.chain([stem], (f"{stem}-{number}" for number in itertools.count(2)))
    item = replace(item, id=next(id for id in ids if id not in used))
    return replace(rubric, items=(*rubric.items, item))


def store(row: AssignmentRow, rubrics: Mapping[str, Rubric]) -> None:
    """`row` is locked."""

    def entry(rubric: Rubric) -> Values:
        items = {each.id: {"points": str(each.points), "text": each.text} for each in rubric.items}
        start = "full" if rubric.start == rubric.points else "zero"
        return {"points": str(rubric.points), "start": start, "rubric": items}

    marking = {problem: entry(rubric) for problem, rubric in rubrics.items()}
    row.content = written(values_of(row.content) | {"marking": marking})


def marks_under(db: Session, assignment_id: int, problem: str) -> list[MarkRow]:
    sent = (SubmissionRow.assignment_id == assignment_id, SubmissionRow.problem == problem)
    return list(db.scalars(select(MarkRow).join(SubmissionRow).where(*sent)))


def uses(db: Session, assignment_id: int, problem: str) -> Counter[str]:
    """How many marks have each item, even one that the rubric has lost."""
    return Counter(id for mark in marks_under(db, assignment_id, problem) for id in mark.items)


def take_back(db: Session, assignment_id: int, problem: str, deleted: set[str]) -> None:
    """Takes deleted items off every mark."""
    for mark in marks_under(db, assignment_id, problem):
        if deleted.intersection(mark.items):
            mark.items = [id for id in mark.items if id not in deleted]
            mark.version += 1
