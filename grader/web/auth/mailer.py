"""Invitations and password resets. Each is stored first, so an outage loses none."""

import logging
import smtplib
from datetime import timedelta

from sqlalchemy import Connection, delete, event, inspect, select, update
from sqlalchemy.orm import Session

from grader.locale import msg, translate
from grader.text import printable
from grader.web.address import Address
from grader.web.auth import accounts
from grader.web.auth.smtp import MailServer, mailbox
from grader.web.storage.background import Background
from grader.web.storage.database import Database
from grader.web.storage.running import Mail
from grader.web.storage.tables import Purpose, Token, User, now

RETRY_MINUTES = (1, 5, 15, 60, 240, 720)  # after each failure, until it is given up
RESET_LIFETIME = timedelta(hours=1)
_REST_SECONDS = 20
_PER_CONNECTION = 20

log = logging.getLogger("grader.web")


def ask_for_mail(db: Session, user: User, locale: str, *, invitation: bool) -> None:
    """Wake the mailer after the commit."""
    accounts.lock(db, user)
    mail = Mail(user_id=user.id, invitation=invitation, locale=locale, failures=0, error=None)
    mail.asked_at, mail.due_at, mail.sent_at = now(), now(), None
    db.merge(mail)


@event.listens_for(User, "after_update")
def _forget_old_address(_: object, connection: Connection, user: User) -> None:
    """A link that went to a wrong address ends when that is corrected, by whatever route."""
    changed = inspect(user).attrs.email.history.deleted
    if changed and connection.execute(delete(Mail).filter_by(user_id=user.id)).rowcount:
        connection.execute(delete(Token).filter_by(user_id=user.id, purpose=Purpose.LINK))


class Mailer(Background):
    def __init__(self, database: Database, address: Address, server: MailServer) -> None:
        super().__init__("Mail", _REST_SECONDS)
        self._database, self._address, self.server = database, address, server

    def _step(self) -> None:
        # Somebody is waiting for a reset, so it goes before a whole class's invitations.
        due = select(Mail).where(Mail.due_at <= now()).order_by(Mail.invitation, Mail.due_at)
        with self._database() as db:
            waiting = list(db.scalars(due.limit(_PER_CONNECTION)))
        if not waiting:
            return
        try:
            with self.server.connected() as smtp:
                while waiting and not self._stopping.is_set():
                    self._send(smtp, waiting[0])
                    del waiting[0]
        except OSError as error:
            for mail in waiting:
                self._failed(mail, error)
        self.wake()

    def _send(self, smtp: smtplib.SMTP, mail: Mail) -> None:
        lifetime = accounts.LIFETIME[Purpose.LINK] if mail.invitation else RESET_LIFETIME
        with self._database.begin() as db:
            user = db.get(User, mail.user_id)
            if not user or not user.active or (mail.invitation and user.joined):
                db.execute(delete(Mail).filter_by(user_id=mail.user_id, invitation=mail.invitation))
                return
            secret = accounts.extra_link(db, user, lifetime)
        subject, text = _words(mail, user, self._address.url, f"{self._address.url}/join/{secret}")
        try:
            if (to := mailbox("", user.email)) is None:
                raise smtplib.SMTPRecipientsRefused({user.email: (553, b"not a valid address")})
            smtp.send_message(self.server.message(to, subject, text))
        except OSError as error:
            with self._database.begin() as db:  # or they would pass for having a link
                accounts.use_up(db, Purpose.LINK, secret)
            if not isinstance(error, smtplib.SMTPRecipientsRefused | smtplib.SMTPDataError):
                raise  # the next message would fare no better
            self._failed(mail, error)
        else:
            self._store(mail, due_at=None, sent_at=now(), error=None)

    def _failed(self, mail: Mail, error: OSError) -> None:
        cause, final = str(error) or type(error).__name__, mail.failures >= len(RETRY_MINUTES)
        if isinstance(error, smtplib.SMTPRecipientsRefused):
            error = smtplib.SMTPResponseException(*next(iter(error.recipients.values())))
            final |= error.smtp_code >= 500
        if isinstance(error, smtplib.SMTPResponseException):
            said = error.smtp_error
            cause = f"{error.smtp_code} {said if isinstance(said, str) else said.decode('latin-1')}"
        cause = printable(" ".join(cause.split()))[:300]
        log.warning("Mail to account %d failed: %s", mail.user_id, cause)
        due_at = None if final else now() + timedelta(minutes=RETRY_MINUTES[mail.failures])
        self._store(mail, due_at=due_at, failures=mail.failures + 1, error=cause)

    def _store(self, mail: Mail, **values: object) -> None:
        """Unless it was asked for again meanwhile."""
        same = {key: getattr(mail, key) for key in ("user_id", "invitation", "asked_at")}
        with self._database.begin() as db:
            db.execute(update(Mail).filter_by(**same).values(values))


def _words(mail: Mail, user: User, site: str, link: str) -> tuple[str, str]:
    if mail.invitation:
        subject = msg("Your account on the course's judge")
        lead = msg("You have an account at {site}. Choose your password here:", site=site)
        end = msg("The link works once, within 14 days.")
    else:
        subject = msg("Choose a new password")
        lead = msg("Someone asked for a new password at {site}. Choose it here:", site=site)
        end = msg("The link works once, within an hour. If you did not ask, ignore this mail.")
    login = msg("Your id for signing in is {login}.", login=user.login)
    text = "\n\n".join(translate(line, mail.locale) for line in (lead, link, end, login))
    return translate(subject, mail.locale), text
