"""A platform's courses, and the links and gradebook columns that assignments have there."""

import re
import secrets
from collections.abc import Sequence
from typing import Any

import httpx
from sqlalchemy import ColumnElement, delete, select
from sqlalchemy.orm import Session

from grader.locale import msg
from grader.web.courses.assignments import Coursework, title_of
from grader.web.lti.client import Client, unreadable
from grader.web.lti.messages import AGS, CORE, DEEP, Launch
from grader.web.lti.platforms import check_address
from grader.web.refusal import Code, Refusal
from grader.web.storage.lti_tables import Context, ContextMember, Link, Platform, Score
from grader.web.storage.tables import AssignmentRow, Course, User

_LINE_ITEM = "application/vnd.ims.lis.v2.lineitem"


def context_of(db: Session, platform: Platform, launch: Launch) -> Context | None:
    key = {"platform_id": platform.id, "deployment": launch.deployment, "key": launch.context}
    return db.scalar(select(Context).filter_by(**key))


def linkable(db: Session, user: User) -> list[Course]:
    owned = {each.course_id for each in user.memberships if each.active and each.is_owner}
    running = db.scalars(select(Course).where(~Course.archived).order_by(Course.id.desc()))
    return [course for course in running if user.admin or course.id in owned]


def note_services(context: Context, launch: Launch) -> None:
    """Not every launch names them."""
    context.title = launch.context_title or context.title
    context.members_url = launch.members_url or context.members_url
    if f"{AGS}scope/lineitem" in launch.scopes:
        context.line_items_url = launch.line_items_url or context.line_items_url


def unlink(db: Session, which: ColumnElement[bool]) -> None:
    """Forgets these contexts. Their people keep their accounts, roles and work."""
    contexts = select(Context.id).where(which)
    forget_links(db, Link.context_id.in_(contexts))
    db.execute(delete(ContextMember).where(ContextMember.context_id.in_(contexts)))
    db.execute(delete(Context).where(which))


def forget_links(db: Session, which: ColumnElement[bool]) -> None:
    db.execute(delete(Score).where(Score.link_id.in_(select(Link.id).where(which))))
    db.execute(delete(Link).where(which))


def follow(db: Session, context: Context, launch: Launch, chosen: str = "") -> Link | None:
    """The launch's link, if it is to an assignment of this course. Its column is noted."""
    link = db.scalar(select(Link).filter_by(context_id=context.id, key=launch.link))
    kept = select(AssignmentRow).filter_by(course_id=context.course_id, deleted=False)
    rows = db.scalars(kept).all()
    row = next((each for each in rows if str(each.id) == chosen), None) or _named(rows, launch)
    if row is None and link and link.assignment in rows:
        row = link.assignment
    if row is None:
        return None
    column = launch.line_item if f"{AGS}scope/score" in launch.scopes else ""
    if link and column not in ("", link.line_item):
        forget_links(db, Link.id == link.id)  # what was sent was for another column
        link = None
    if link is None:
        if column:
            forget_links(db, (Link.context_id == context.id) & (Link.line_item == column))
        db.add(link := Link(context_id=context.id, key=launch.link, line_item=column))
    link.assignment_id = row.id  # if it changes, the queue takes back the other one's grades
    return link


def _named(rows: Sequence[AssignmentRow], launch: Launch) -> AssignmentRow | None:
    """A link that was copied with its course has last term's id, so its title is tried next."""
    in_url = re.search(r"/assignments/(\d+)", launch.target)
    id = launch.assignment.strip() or (in_url and in_url[1])
    found = [each for each in rows if str(each.id) == id]
    if not found and launch.assignment_title:
        found = [each for each in rows if title_of(each) == launch.assignment_title]
    return found[0] if len(found) == 1 else None


def deep_link(
    platform: Platform, launch: Launch, own_url: str, chosen: Sequence[Coursework]
) -> dict[str, Any]:
    """The claims that give a platform links to these assignments."""
    check_address(platform, launch.return_url)
    if "ltiResourceLink" not in launch.accepts:
        raise Refusal(Code.INVALID, msg("A link to an assignment cannot be added at this place."))
    items = [
        {
            "type": "ltiResourceLink",
            "title": each.assignment.title,
            "url": f"{own_url}/lti/launch",
            "custom": {"assignment": str(each.id), "assignment_title": each.assignment.title},
            **({"lineItem": _column(each)} if _column(each)["scoreMaximum"] else {}),
        }
        for each in chosen
    ]
    return {
        "iss": platform.client_id,
        "aud": platform.issuer,
        "nonce": secrets.token_hex(16),
        f"{CORE}message_type": "LtiDeepLinkingResponse",
        f"{CORE}version": launch.version,
        f"{CORE}deployment_id": launch.deployment,
        f"{DEEP}content_items": items,
        **({} if launch.data is None else {f"{DEEP}data": launch.data}),
    }


def find_or_add_column(client: Client, context: Context, coursework: Coursework) -> str:
    """Its URL. A link that nobody has opened yet has one that we have not been told of."""
    platform, wanted, scope = context.platform, _column(coursework), f"{AGS}scope/lineitem"
    url = httpx.URL(check_address(platform, context.line_items_url))
    search = str(url.copy_merge_params({"resource_id": wanted["resourceId"]}))
    for column in client.pages(platform, scope, search, f"{_LINE_ITEM}container+json"):
        if isinstance(column, dict) and column.get("resourceId") == wanted["resourceId"]:
            break
    else:
        column = client.call(platform, scope, str(url), f"{_LINE_ITEM}+json", wanted).body
    if not isinstance(column, dict) or not isinstance(column.get("id"), str):
        raise unreadable(platform)
    return check_address(platform, column["id"])


def _column(coursework: Coursework) -> dict[str, Any]:
    assignment = coursework.assignment
    return {
        "label": assignment.title,
        "scoreMaximum": sum(map(assignment.most, assignment.problems)),
        "resourceId": f"assignment-{coursework.id}",
    }
