"""The instructor's page of students, fellow instructors and their sign-in links."""

from collections.abc import Sequence
from typing import Any

from fastapi import APIRouter, Response
from sqlalchemy import Select, select
from sqlalchemy.orm import Session

from grader.course.roster import parse_roster
from grader.errors import InputError
from grader.web import accounts
from grader.web.downloads import links_csv
from grader.web.enrollment import enroll
from grader.web.refusal import Code, Refusal, as_refusal, not_found
from grader.web.tables import Purpose, Role, Token, User, now
from grader.web.visit import Instructor, RowId, Visit

router = APIRouter(prefix="/teach/people")


@router.get("")
def people_page(visit: Instructor) -> Response:
    return _page(visit)


@router.post("/roster")
def load_roster(visit: Instructor) -> Response:
    try:
        file = visit.needed_file("file")
        roster = parse_roster(file.name, file.data)
        with visit.site.database.begin() as db:
            enrollment = enroll(db, roster)
    except (InputError, Refusal) as error:
        return _page(visit, error)
    return _page(visit, enrollment=enrollment)


@router.post("")
def add_person(visit: Instructor) -> Response:
    role = Role.INSTRUCTOR if visit.text("role") == Role.INSTRUCTOR else Role.STUDENT
    try:
        with visit.site.database.begin() as db:
            user = accounts.add_user(db, visit.text("login"), visit.text("name"), role)
            return _links(db, visit, [user])
    except Refusal as refusal:
        return _page(visit, refusal)


@router.post("/links")
def link_newcomers(visit: Instructor) -> Response:
    """Leaves alone whoever holds a link that still works, so those that were sent stay good."""
    with visit.site.database.begin() as db:
        return _links(db, visit, _newcomers(db))


@router.post("/{person}/link")
def link_one(visit: Instructor, person: RowId) -> Response:
    with visit.site.database.begin() as db:
        return _links(db, visit, [_other(db, visit, person)])


@router.post("/{person}/active")
def set_active(visit: Instructor, person: RowId) -> Response:
    with visit.site.database.begin() as db:
        user = _other(db, visit, person)
        user.active = visit.text("active") == "yes"
        if not user.active:
            accounts.revoke(db, user, *Purpose)
    return visit.redirect(f"/teach/people#person-{person}")


def _other(db: Session, visit: Visit, id: int) -> User:
    user = db.get(User, id)
    if user is None:
        raise not_found()
    if user.id == visit.user.id:
        raise Refusal(Code.INVALID, "Change your own account on its page.")
    return user


def _linked() -> Select[Any]:
    return select(Token.user_id).where(Token.purpose == Purpose.LINK, Token.expires_at > now())


def _newcomers(db: Session) -> Sequence[User]:
    outside = (User.active, User.password_hash.is_(None), User.id.not_in(_linked()))
    return db.scalars(select(User).where(*outside).order_by(User.id)).all()


def _links(db: Session, visit: Visit, users: Sequence[User]) -> Response:
    site = visit.site.address.url
    links = [(user, f"{site}/join/{accounts.issue(db, Purpose.LINK, user)}") for user in users]
    return visit.page(
        "links.html",
        links=links,
        table=links_csv(links),
        days=accounts.LIFETIME[Purpose.LINK].days,
    )


def _page(visit: Visit, error: InputError | Refusal | None = None, **values: object) -> Response:
    with visit.site.database() as db:
        return visit.page(
            "people.html",
            as_refusal(error) if error else None,
            people=db.scalars(select(User).order_by(User.role, User.id)).all(),
            linked=set(db.scalars(_linked())),
            newcomers=len(_newcomers(db)),
            **values,
        )
