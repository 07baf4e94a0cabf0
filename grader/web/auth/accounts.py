"""Passwords, and the tokens behind links, sessions and the API."""

import functools
import hashlib
import hmac
import secrets
import threading
import unicodedata
from collections.abc import Collection
from datetime import datetime, timedelta

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError
from sqlalchemy import ColumnElement, delete, select, update
from sqlalchemy.orm import Session, joinedload

from grader.course.roster.names import id_key
from grader.locale import msg
from grader.web.refusal import Code, Refusal
from grader.web.storage.tables import Membership, Purpose, Token, User, now

MIN_PASSWORD = 8
MAX_PASSWORD = 1000
MAX_NAME = 200
LIFETIME = {
    Purpose.SETUP: timedelta(days=1),
    Purpose.LINK: timedelta(days=14),
    Purpose.SESSION: timedelta(days=14),
    Purpose.API: timedelta(days=180),
}

# Argon2id, light enough for a class that signs in at the start of an exam.
_hasher = PasswordHasher(time_cost=2, memory_cost=19 * 1024, parallelism=1)
_hashing = threading.BoundedSemaphore(2)


def find_user(db: Session, login: str) -> User | None:
    return db.scalar(select(User).where(User.folded_login == id_key(login)))


def add_user(db: Session, login: str, name: str, email: str = "") -> User:
    user = User(email=email, memberships=[])
    identify(db, user, login, name)
    db.add(user)
    db.flush()
    return user


def identify(db: Session, user: User, login: str, name: str) -> None:
    """An earlier id is kept as another id, since a file or a gradebook may still use it."""
    login, name = login.strip(), name.strip()
    if not id_key(login) or not login.isprintable() or max(len(login), len(name)) > MAX_NAME:
        raise Refusal(
            Code.INVALID, msg("An id and a name have 1 to {most} characters.", most=MAX_NAME)
        )
    if find_user(db, login) not in (None, user):
        raise Refusal(Code.INVALID, msg("The id {login} is taken.", login=login))
    if user.id:
        user.aliases = [id for id in user.ids if id_key(id) != id_key(login)]
    user.login, user.folded_login, user.name = login, id_key(login), name or login


def lock(db: Session, user: User) -> None:
    """Until the transaction ends, this user's other requests wait here."""
    db.execute(update(User).where(User.id == user.id).values(active=User.active))


def has_administrator(db: Session) -> bool:
    return db.scalar(select(User.id).where(User.admin, User.active).limit(1)) is not None


def hash_password(password: str) -> str:
    if not MIN_PASSWORD <= len(password) <= MAX_PASSWORD:
        raise Refusal(
            Code.INVALID,
            msg(
                "A password has {least} to {most} characters.",
                least=MIN_PASSWORD,
                most=MAX_PASSWORD,
            ),
        )
    with _hashing:
        return _hasher.hash(unicodedata.normalize("NFKC", password))


def password_matches(user: User | None, password: str) -> bool:
    """Takes as long for an unknown user, so that the time does not tell who is in the class."""
    stored = user.password_hash if user and user.active else None
    against = stored or _decoy_hash()
    try:
        with _hashing:
            _hasher.verify(against, unicodedata.normalize("NFKC", password[: MAX_PASSWORD + 1]))
    except VerificationError:
        return False
    return stored is not None


@functools.cache
def _decoy_hash() -> str:
    return hash_password(new_secret())


def set_password(db: Session, user: User, password_hash: str) -> None:
    """Also ends every session, link and API token, since one may be in the wrong hands."""
    user.password_hash = password_hash
    revoke(db, user, *Purpose)


def new_secret() -> str:
    # Hex, which no mail program breaks at a dash and a double click selects whole.
    return secrets.token_hex(20)


def issue(db: Session, purpose: Purpose, user: User | None, *, session: str = "") -> str:
    """A new secret. A user has many sessions, but only the newest link and API token.

    One that is issued in a `session` can be shown again in that session, by `links_from`.
    """
    user_id = user.id if user else None
    older = delete(Token).where(Token.purpose == purpose, Token.user_id == user_id)
    db.execute(older.where(Token.expires_at < now()) if purpose is Purpose.SESSION else older)
    if purpose is Purpose.SESSION:
        db.execute(update(User).where(User.id == user_id, ~User.joined).values(joined=True))
    expires_at = now() + LIFETIME[purpose]
    secret = _derived(session, user_id, expires_at) if session else new_secret()
    db.add(Token(sha256=_sha256(secret), purpose=purpose, user_id=user_id, expires_at=expires_at))
    return secret


def extra_link(db: Session, user: User, lifetime: timedelta) -> str:
    """Beside any earlier link, or a stranger could spoil one by asking for a reset."""
    secret, until = new_secret(), now() + lifetime
    db.add(Token(sha256=_sha256(secret), purpose=Purpose.LINK, user_id=user.id, expires_at=until))
    return secret


def links_from(db: Session, session: str, users: Collection[int | None]) -> list[tuple[User, str]]:
    """The secrets of these users' unused links that were issued in this session."""
    unused = (Token.purpose == Purpose.LINK, Token.expires_at > now(), User.id.in_(users))
    rows = db.execute(select(User, Token).join(Token).where(*unused).order_by(User.id))
    links = ((user, _derived(session, user.id, t.expires_at), t.sha256) for user, t in rows)
    return [(user, secret) for user, secret, stored in links if _sha256(secret) == stored]


def _derived(session: str, user_id: int | None, expires_at: datetime) -> str:
    """The database holds only a hash of the session's secret, so it cannot give these away."""
    text = f"link {user_id} {expires_at.isoformat()}"
    return hmac.new(session.encode(), text.encode(), hashlib.sha256).hexdigest()[:40]


def is_valid(db: Session, purpose: Purpose, secret: str) -> bool:
    return db.scalar(select(Token.sha256).where(_is(purpose, secret))) is not None


def holder(db: Session, purpose: Purpose, secret: str) -> User | None:
    """With their memberships, which can be read after the session has closed."""
    found = select(User).join(Token).where(_is(purpose, secret), User.active)
    whole = joinedload(User.memberships).immediateload(Membership.user)
    return db.scalars(found.options(whole)).unique().one_or_none()


def use_up(db: Session, purpose: Purpose, secret: str) -> bool:
    """True for one caller alone, however many race."""
    db.flush()
    return db.connection().execute(delete(Token).where(_is(purpose, secret))).rowcount == 1


def revoke(db: Session, user: User, *purposes: Purpose) -> None:
    db.execute(delete(Token).where(Token.user_id == user.id, Token.purpose.in_(purposes)))


def _is(purpose: Purpose, secret: str) -> ColumnElement[bool]:
    matches = (Token.sha256 == _sha256(secret)) & (Token.purpose == purpose)
    return matches & (Token.expires_at > now())


def _sha256(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()
