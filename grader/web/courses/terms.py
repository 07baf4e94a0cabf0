"""Copying a course for a new term, and deleting one."""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta

from sqlalchemy import insert, literal, select, text, update
from sqlalchemy.orm import Session

from grader.course.policy.dates import parse_time
from grader.course.policy.decisions import zone_of
from grader.web.courses import members
from grader.web.courses.assignment_file import ABOUT_STUDENTS, spec_of, values_of, written
from grader.web.courses.assignment_form import zone_name
from grader.web.storage import ownership
from grader.web.storage.database import Database
from grader.web.storage.tables import AssignmentRow, Course, Membership, ProblemVersion, Role, State


def assignments_of(db: Session, course: int) -> Sequence[AssignmentRow]:
    kept = select(AssignmentRow).filter_by(course_id=course, deleted=False)
    return db.scalars(kept.order_by(AssignmentRow.id)).all()


def times_in(content: bytes) -> Iterator[tuple[str, datetime]]:
    """By key, on the clock of a place if the file names one: an offset has no summer time."""
    spec = spec_of(content)
    zone = zone_of(spec)
    for key in ("opens", "deadline"):
        if written_time := getattr(spec, key):
            time = parse_time(written_time, zone, to_end=key == "deadline")
            yield key, time.astimezone(zone) if "/" in str(zone) and not has_place(time) else time


def has_place(time: datetime) -> bool:
    return "/" in str(time.tzinfo)


def shifted(content: bytes, by: timedelta) -> bytes:
    """The assignment file at the same times of day, with nothing about any student."""
    values, spec = values_of(content, without=ABOUT_STUDENTS), spec_of(content)
    for key, time in times_in(content):
        usual_second = 59 if key == "deadline" else 0
        clock = "minutes" if time.second == usual_second else "seconds"
        values[key] = (time.replace(tzinfo=None) + by).isoformat(" ", clock)
        if not spec.timezone or time.tzinfo != zone_of(spec):
            values[key] += f" {zone_name(time.tzinfo)}"
    return written(values)


def copy_course(db: Session, old: int, title: str, term: str, by: timedelta) -> Course:
    """With its owners, its problems, and its assignments, which are hidden."""
    new = members.add_course(db, title, term)
    owners = select(Membership.user_id).filter_by(course_id=old, role=Role.OWNER, active=True)
    for user in db.scalars(owners).all():
        db.add(Membership(course_id=new.id, user_id=user, role=Role.OWNER))
    for row in assignments_of(db, old):
        content = shifted(row.content, by)
        db.add(AssignmentRow(course_id=new.id, file=row.file, content=content, state=State.HIDDEN))
    kept = [each for each in ProblemVersion.__table__.c if each.name not in ("id", "course_id")]
    versions = select(literal(new.id), *kept).where(ProblemVersion.course_id == old)
    names = ["course_id", *(each.name for each in kept)]
    db.execute(insert(ProblemVersion).from_select(names, versions.order_by(ProblemVersion.id)))
    return new


def delete_course(database: Database, course: int) -> None:
    with database.begin() as db:  # so that nothing is added to it meanwhile
        db.execute(update(Course).filter_by(id=course).values(archived=True))
    with database.begin() as db:
        ownership.delete_course(db, course)
    with database() as db:
        if db.get_bind().dialect.name == "sqlite":  # its log still holds the pages as they were
            db.execute(text("PRAGMA wal_checkpoint(TRUNCATE)"))
