"""The mail server, and handing it a message."""

import contextlib
import os
import smtplib
import ssl
from collections.abc import Iterator
from dataclasses import dataclass, field
from email.errors import MessageError
from email.headerregistry import Address
from email.message import EmailMessage
from email.policy import SMTP
from email.utils import formatdate, make_msgid, parseaddr
from typing import Self
from urllib.parse import unquote, urlsplit

from grader.errors import InputError
from grader.locale import msg
from grader.workers.address import is_loopback

_PORTS = {"smtp": 587, "smtps": 465, "smtp+plain": 25}
_SECONDS = 20


@dataclass(frozen=True)
class MailServer:
    scheme: str
    host: str
    port: int
    sender: Address
    user: str
    password: str = field(repr=False)

    @classmethod
    def from_options(cls, url: str | None, sender: str | None) -> Self | None:
        if not url and not sender:
            return None
        name, address = parseaddr(sender or "")
        if not url or not (origin := mailbox(name, address)):
            raise InputError(msg("mail needs both --smtp URL and --mail-from ADDRESS"))
        with contextlib.suppress(ValueError):
            parts = urlsplit(url.strip())
            user = unquote(parts.username or "")
            password = unquote(parts.password or "") or os.environ.get("GRADER_SMTP_PASSWORD", "")
            if (parts.scheme == "smtp+plain" and user) or not (user + password).isascii():
                raise InputError(msg("--smtp: a password is sent only over TLS, and in ASCII"))
            if parts.scheme in _PORTS and parts.hostname and not parts.path.strip("/"):
                port = parts.port or _PORTS[parts.scheme]
                return cls(parts.scheme, parts.hostname, port, origin, user, password)
        # Without the text that was given, which may hold a password.
        raise InputError(msg("--smtp: should be smtp://USER@HOST:PORT, or smtps://USER@HOST:PORT"))

    @contextlib.contextmanager
    def connected(self) -> Iterator[smtplib.SMTP]:
        """Raises OSError, of which SMTP's own errors are a kind."""
        place, tls = (self.host, self.port, self.sender.domain), ssl.create_default_context
        if self.scheme == "smtps":
            server: smtplib.SMTP = smtplib.SMTP_SSL(*place, timeout=_SECONDS, context=tls())
        else:
            server = smtplib.SMTP(*place, timeout=_SECONDS)
        with contextlib.closing(server):
            server.ehlo_or_helo_if_needed()
            # A link is as good as a password, so a server that offers no TLS gets none.
            if self.scheme == "smtp" and not is_loopback(self.host):
                server.starttls(context=tls())
            if self.user:
                server.login(self.user, self.password)
            yield server
            with contextlib.suppress(OSError):
                server.quit()

    def message(self, to: Address, subject: str, text: str) -> EmailMessage:
        width = 998 if text.isascii() else 76  # so that plain text keeps its link on one line
        message = EmailMessage(SMTP.clone(cte_type="7bit", max_line_length=width))
        message["From"], message["To"], message["Subject"] = self.sender, to, subject
        message["Date"] = formatdate(usegmt=True)
        message["Message-ID"] = make_msgid(domain=self.sender.domain)
        message["Auto-Submitted"] = "auto-generated"
        message.set_content(text)
        return message


def mailbox(name: str, address: str) -> Address | None:
    """None unless it is one plain address. A roster's cell may hold anything."""
    local, _, domain = address.strip().rpartition("@")
    with contextlib.suppress(ValueError, IndexError, MessageError):
        spelt = f"{local}@{domain.encode('idna').decode()}"
        # An encoded word in a header is decoded by whoever reads it, even into a line break.
        if local and domain and spelt.isprintable() and "=?" not in name + spelt:
            found = Address(" ".join(name.split()), addr_spec=spelt)
            return found if found.addr_spec == spelt else None
    return None
