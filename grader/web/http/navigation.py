"""The links that the layout draws. A module of routes adds its own pages."""

import re
from enum import StrEnum
from typing import NamedTuple, Protocol

from fastapi import Request

from grader.locale import msg
from grader.web.storage.tables import Membership, Role, User


class Place(StrEnum):
    COURSE = "course"
    ASSIGNMENT = "assignment"
    ADMIN = "admin"


class Visit(Protocol):
    """What the links depend on, of a request's context."""

    request: Request
    signed_in: User | None
    member: Membership | None
    assignment_id: int | None

    @property
    def base(self) -> str: ...


class Link(NamedTuple):
    href: str
    label: str
    current: bool


_pages: list[tuple[Place, str, str, Role]] = []


def add(place: Place, path: str, label: str, role: Role = Role.OWNER) -> None:
    """`path` may hold `{course}` or `{assignment}`. The link is shown from `role` upwards."""
    _pages.append((place, path, label, role))


add(Place.COURSE, "{base}/teach", msg("Assignments"), Role.ASSISTANT)
add(Place.COURSE, "{base}/teach/problems", msg("Problems"))
add(Place.COURSE, "{base}/teach/people", msg("People"))
add(Place.ASSIGNMENT, "/teach/assignments/{assignment}", msg("Overview"), Role.ASSISTANT)
add(Place.ADMIN, "/admin", msg("Courses"))


def links(ctx: Visit, place: str) -> list[Link]:
    """Those that this visitor may follow from this page."""
    member, here = ctx.member, _without_course(ctx.request.scope["path"])
    if place == Place.ADMIN:
        shown = ctx.signed_in and ctx.signed_in.admin and here.startswith("/admin")
        pages = [(path, label) for at, path, label, _ in _pages if at == place and shown]
    elif member and (place == Place.COURSE or (ctx.assignment_id and here.startswith("/teach/"))):
        values = {"base": ctx.base, "course": member.course_id, "assignment": ctx.assignment_id}
        pages = [
            (path.format(**values), label)
            for at, path, label, role in _pages
            if at == place and member.role.includes(role)
        ]
        if place == Place.COURSE and member.is_staff:
            pages.append((ctx.base or "/", msg("Student view")))
    else:
        return []
    above = [href for href, _ in pages if f"{here}/".startswith(f"{_without_course(href)}/")]
    current = max(above, key=lambda href: len(_without_course(href)), default=None)
    return [Link(href, label, href == current) for href, label in pages]


def _without_course(path: str) -> str:
    return re.sub(r"^/courses/\d+", "", path).rstrip("/")
