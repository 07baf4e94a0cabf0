"""Where the server listens, and the address that people type."""

import contextlib
import errno
import ipaddress
import os
import socket
from dataclasses import dataclass
from typing import Self
from urllib.parse import urlsplit

from grader.errors import InputError
from grader.locale import msg


@dataclass(frozen=True)
class Address:
    url: str  # scheme, host and port, with no slash after them

    @classmethod
    def parse(cls, url: str) -> Self:
        with contextlib.suppress(ValueError):
            parts = urlsplit(url.strip())
            extras = parts.path.strip("/") or parts.query or parts.fragment or parts.username
            if parts.scheme in ("http", "https") and parts.hostname and not extras:
                host = parts.hostname.encode("idna").decode()
                default = {"http": 80, "https": 443}[parts.scheme]
                return cls(f"{parts.scheme}://{_netloc(host, parts.port or default, default)}")
        raise InputError(
            msg("--url {url}: should look like https://judge.example.edu, with no path", url=url)
        )

    @classmethod
    def of(cls, listener: socket.socket) -> Self:
        host, port = listener.getsockname()[:2]
        if ipaddress.ip_address(host).is_unspecified:
            host = socket.gethostname().lower()
        return cls(f"http://{_netloc(host, port, 80)}")

    @property
    def secure(self) -> bool:
        return self.url.startswith("https:")

    def answers_to(self, host_header: str) -> bool:
        """Not to a stranger's name, which a web page can point at this machine to reach it."""
        try:
            name = urlsplit(f"//{host_header}").hostname or ""
            if name not in ("localhost", urlsplit(self.url).hostname):
                ipaddress.ip_address(name)
        except ValueError:
            return False
        return True


def _netloc(host: str, port: int, default_port: int) -> str:
    host = f"[{host}]" if ":" in host else host
    return host if port == default_port else f"{host}:{port}"


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=1024)
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else msg("no such host")
        if error.errno == errno.EADDRINUSE:
            cause = msg("it is in use; choose another with --port")
        raise InputError(
            msg("cannot listen on {host}, port {port}: {cause}", host=host, port=port, cause=cause)
        ) from None
    # Inherited by each connection. Without it, a page's body waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def is_loopback(listener: socket.socket) -> bool:
    return ipaddress.ip_address(listener.getsockname()[0]).is_loopback
