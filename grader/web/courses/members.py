"""Who is in a course, whom they may see, and whose accounts an owner looks after."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from sqlalchemy import Select, select, update
from sqlalchemy.orm import Session

from grader.locale import msg
from grader.text import printable
from grader.web.auth import accounts
from grader.web.refusal import Code, Refusal
from grader.web.storage.lti_tables import Identity
from grader.web.storage.tables import Course, Membership, Purpose, Role, SubmissionRow, User
from grader.web.storage.team_tables import Share


def add_course(db: Session, title: str, term: str = "") -> Course:
    title, term = (printable(" ".join(text.split())) for text in (title, term))
    if not title or max(len(title), len(term)) > accounts.MAX_NAME:
        raise Refusal(
            Code.INVALID,
            msg("A course's title has 1 to {most} characters.", most=accounts.MAX_NAME),
        )
    db.add(course := Course(title=title, term=term))
    db.flush()
    return course


def check_writable(course: Course) -> None:
    if course.archived:
        raise archived()


def archived() -> Refusal:
    return Refusal(Code.CLOSED, msg("This course is archived, so nothing in it can be changed."))


def lock(db: Session, course_id: int) -> None:
    """Until the transaction ends, other changes to the course's people wait here."""
    db.execute(update(Course).where(Course.id == course_id).values(title=Course.title))


def membership_of(db: Session, course_id: int, user_id: int) -> Membership | None:
    """Even of someone who was removed."""
    return db.scalar(select(Membership).filter_by(course_id=course_id, user_id=user_id))


def all_students(db: Session, course_id: int) -> Sequence[User]:
    return db.scalars(enrolled(course_id)).all()


def students(db: Session, viewer: Membership, section: str = "") -> Sequence[User]:
    """Those whom this member may see: all, or those of one section."""
    rows = db.execute(enrolled(viewer.course_id).add_columns(Membership.sections))
    chosen = (row for row in rows if section.casefold() in ("", *map(str.casefold, row.sections)))
    return [user for user, sections in chosen if viewer.covers(sections)]


def sections_of(db: Session, viewer: Membership) -> list[str]:
    """Those of the students whom this member may see."""
    lists = db.scalars(enrolled(viewer.course_id).with_only_columns(Membership.sections))
    names = {name.casefold(): name for each in lists for name in each if viewer.covers([name])}
    return sorted(names.values(), key=str.casefold)


def enrolled(course_id: int) -> Select[Any]:
    here = (Membership.course_id == course_id, Membership.role == Role.STUDENT)
    return select(User).join(Membership).where(*here, Membership.active).order_by(User.id)


def may_see_run(db: Session, viewer: Membership, submission: SubmissionRow) -> bool:
    """`viewer` is a member of the submission's course."""
    return seen_as_work_of(db, viewer, submission) is not None


def seen_as_work_of(db: Session, viewer: Membership, submission: SubmissionRow) -> int | None:
    """Of the users whom it counts for: the viewer, or else the first whom they may see."""
    if submission.user_id == viewer.user_id:
        return viewer.user_id
    team = db.scalars(select(Share.user_id).filter_by(submission_id=submission.id)).all()
    if viewer.user_id in team:
        return viewer.user_id
    ids = (submission.user_id, *team)
    return next((id for id in ids if viewer.sees(membership_of(db, viewer.course_id, id))), None)


def section_names(text: str) -> list[str]:
    """From a list as people type it."""
    names = (" ".join(part.split()) for part in re.split("[,;，；、]", text))
    return list({n.casefold(): printable(n)[: accounts.MAX_NAME] for n in names if n}.values())


def add_member(
    db: Session, course_id: int, user: User, role: Role, sections: Iterable[str] = ()
) -> Membership:
    """Adds them, or restores them, or changes their role."""
    membership = next((each for each in user.memberships if each.course_id == course_id), None)
    if membership and role is not Role.OWNER:
        check_other_owner(db, membership)
    if membership is None or membership.role is not role:
        shared = any(each is not membership for each in user.memberships)
        if user.joined or (shared and role is not Role.STUDENT):
            # Whoever was shown their link must not get the new role with it.
            accounts.revoke(db, user, Purpose.LINK)
    if membership is None:
        user.memberships.append(membership := Membership(course_id=course_id))
    membership.role, membership.active = role, True
    membership.sections = [] if role is Role.OWNER else list(sections)
    db.flush()
    return membership


def remove_member(db: Session, membership: Membership) -> None:
    """Their account, their work and their other courses stay."""
    check_other_owner(db, membership)
    membership.active = False
    if membership.user.removed_everywhere:
        accounts.revoke(db, membership.user, *Purpose)


def check_other_owner(db: Session, leaving: Membership) -> None:
    if not (leaving.is_owner and leaving.active):
        return
    lock(db, leaving.course_id)  # or two owners could leave at the same moment
    owners = select(Membership.id).filter_by(course_id=leaving.course_id, role=Role.OWNER)
    others = owners.join(User).where(Membership.active, User.active, User.id != leaving.user_id)
    if db.scalar(others.limit(1)) is None:
        raise Refusal(
            Code.INVALID,
            msg(
                "{name} is the last owner of {course}. Appoint another owner first.",
                name=leaving.user.name,
                course=leaving.course.title,
            ),
        )


def manages(db: Session, by: User, user: User) -> bool:
    """Whether an owner may change this account: only if it opens nothing that is not theirs."""
    if user.id == by.id:  # a student's id and name are in another's gradebook
        return user.admin or all(each.is_staff for each in user.memberships)
    if user.admin or (user.joined and any(each.is_owner for each in user.memberships)):
        return False
    return bool(user.memberships) and not (_elsewhere(by, user) or is_launched(db, user))


def may_link(db: Session, by: User, user: User) -> bool:
    """Whether an owner may be shown a link that sets this account's password.

    A newcomer to several courses gets theirs from the first, so that enrolling a person never
    gives power over their account.
    """
    if user.id == by.id or not (user.active and user.active_memberships) or is_launched(db, user):
        return False
    elsewhere = _elsewhere(by, user)
    is_newcomer = not (user.joined or user.admin or any(each.is_staff for each in elsewhere))
    return manages(db, by, user) or (is_newcomer and user.active_memberships[0] not in elsewhere)


def is_launched(db: Session, user: User) -> bool:
    """Someone who comes from a course system would never notice a password that an owner set."""
    if "launched" not in db.info:  # one query for a whole page of people
        db.info["launched"] = set(db.scalars(select(Identity.user_id)))
    return user.id in db.info["launched"]


def _elsewhere(by: User, user: User) -> list[Membership]:
    """Also where they were removed, since their work is still there."""
    owned = {each.course_id for each in by.memberships if each.active and each.is_owner}
    return [each for each in user.memberships if each.course_id not in owned]
