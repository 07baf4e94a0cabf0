"""A platform's people: their accounts here, their roles, and the roster."""

import secrets
from dataclasses import dataclass, field

from pydantic import ValidationError
from sqlalchemy import delete, func, select
from sqlalchemy.orm import Session

from grader.course.roster.names import id_key
from grader.locale import msg
from grader.web.auth import accounts
from grader.web.courses import members
from grader.web.lti.client import Client, unreadable
from grader.web.lti.messages import NRPS, Person
from grader.web.refusal import Code, Refusal
from grader.web.storage.lti_tables import Context, ContextMember, Identity, Platform
from grader.web.storage.tables import Membership, Purpose, Role, User


@dataclass
class RosterChanges:
    listed: int = 0
    added: list[User] = field(default_factory=list)
    removed: list[User] = field(default_factory=list)
    waiting: list[User] = field(default_factory=list)  # may be someone on the roster


def account_of(db: Session, platform: Platform, person: Person) -> User | None:
    """The one that they used before, or a student's that the platform is trusted to name."""
    if identity := db.get(Identity, (platform.id, person.subject)):
        return identity.user
    named = _named(db, platform, person, platform.match_by)
    if platform.match_by == "email":  # whoever has signed in may have typed in another's address
        named = [u for u in named if not u.joined or u.folded_login == id_key(person.email)]
    if len(named) != 1 or named[0].admin or any(each.is_staff for each in named[0].memberships):
        return None
    if person.role is not Role.STUDENT and named[0].password_hash:
        return None  # whoever set it would get this launch's role
    return bind(db, platform, person, named[0])


def lookalikes(db: Session, platform: Platform, person: Person) -> list[User]:
    """Accounts that may be theirs. An id or an e-mail address proves nothing."""
    return [*_named(db, platform, person, "id"), *_named(db, platform, person, "email")]


def _named(db: Session, platform: Platform, person: Person, by: str) -> list[User]:
    if by == "id" and person.student_id:
        same = User.folded_login == id_key(person.student_id)
    elif by == "email" and person.email:
        same = func.lower(User.email) == person.email.lower()
        same |= User.folded_login == id_key(person.email)
    else:
        return []
    taken = select(Identity.user_id).where(Identity.platform_id == platform.id)
    return list(db.scalars(select(User).where(same, User.id.not_in(taken))))


def bind(db: Session, platform: Platform, person: Person, user: User) -> User:
    """From now on the person's launches open this account, and no one else's do."""
    holder = select(Identity.subject).filter_by(platform_id=platform.id, user_id=user.id)
    if db.scalar(holder) not in (None, person.subject):  # whose grades would go to this person
        raise Refusal(
            Code.FORBIDDEN,
            msg(
                "That account belongs to someone else on {platform}. "
                "The judge's administrator can change this.",
                platform=platform.name,
            ),
        )
    accounts.revoke(db, user, Purpose.LINK)  # an owner may have been shown it
    db.execute(delete(Identity).filter_by(platform_id=platform.id, subject=person.subject))
    db.add(Identity(platform_id=platform.id, subject=person.subject, user_id=user.id))
    return user


def new_account(db: Session, platform: Platform, person: Person) -> User:
    """Only a trusted id becomes the account's, since a later roster would enroll its holder."""
    login = {"id": person.student_id, "email": person.email}.get(platform.match_by, "")
    while not id_key(login) or not login.isprintable() or accounts.find_user(db, login):
        login = f"lti-{secrets.token_hex(4)}"
    user = accounts.add_user(db, login, person.full_name, email=person.email)
    return bind(db, platform, person, user)


def enroll(db: Session, context: Context, person: Person, user: User) -> Membership | None:
    """Staff keep the role that they have here, and a removal by the course's owner stands."""
    course_id = context.course_id
    membership = members.membership_of(db, course_id, user.id)
    if context.course.archived or person.role is None:
        return membership
    demoted = person.role is Role.OWNER and not context.instructors_own
    role = Role.ASSISTANT if demoted else person.role
    # Moodle's roster lists a non-editing teacher as a learner, and their launch corrects that.
    listed = None if role is Role.STUDENT else db.get(ContextMember, (context.id, user.id))
    if membership is None or (listed and membership.active and not membership.is_staff):
        membership = members.add_member(db, course_id, user, role)
    if listed:
        db.delete(listed)
    if role is Role.STUDENT and not membership.is_staff:
        # A roster removed them, and they are back, perhaps in another of the linked courses.
        if not membership.active:
            theirs = select(ContextMember.departed).join(Context).filter_by(course_id=course_id)
            departed = db.scalars(theirs.where(ContextMember.user_id == user.id)).all()
            membership.active = bool(departed) and all(departed)
        db.merge(ContextMember(context_id=context.id, user_id=user.id, departed=False))
    if not user.admin and not user.password_hash:  # the account is the platform's alone
        user.name, user.email = person.full_name or user.name, person.email or user.email
    return membership


def fetch_roster(client: Client, context: Context) -> list[Person]:
    """Whole or not at all, since those whom it lacks are removed."""
    listed = client.pages(
        context.platform,
        f"{NRPS}scope/contextmembership.readonly",
        context.members_url,
        "application/vnd.ims.lti-nrps.v2.membershipcontainer+json",
        "members",
    )
    try:
        people = [Person.model_validate(each) for each in listed]
    except ValidationError:
        raise unreadable(context.platform) from None
    students = [each for each in people if each.status == "Active" and each.role is Role.STUDENT]
    if not students:
        raise Refusal(Code.INVALID, msg("The roster has no students, so nothing was changed."))
    return list({each.subject: each for each in students}.values())


def apply_roster(db: Session, context: Context, students: list[Person]) -> RosterChanges:
    changes, platform, listed = RosterChanges(len(students)), context.platform, set()
    members.lock(db, context.course_id)
    before = {user.id for user in members.all_students(db, context.course_id)}
    for person in students:
        user = account_of(db, platform, person)
        if user is None and (similar := lookalikes(db, platform, person)):
            changes.waiting.append(similar[0])
            continue
        user = user or new_account(db, platform, person)
        membership = enroll(db, context, person, user)
        listed.add(user.id)
        if membership and membership.active and not membership.is_staff and user.id not in before:
            changes.added.append(user)
    present = select(ContextMember).join(Context).where(~ContextMember.departed)
    everyone = db.scalars(present.where(Context.course_id == context.course_id)).all()
    elsewhere = {each.user_id for each in everyone if each.context_id != context.id}
    for member in everyone:
        # One whom the owner has removed is left so, and does not come back with a later roster.
        if member.context_id == context.id and member.user_id in before - listed:
            member.departed = True
            membership = members.membership_of(db, context.course_id, member.user_id)
            if membership and member.user_id not in elsewhere:
                members.remove_member(db, membership)
                changes.removed.append(membership.user)
    return changes
