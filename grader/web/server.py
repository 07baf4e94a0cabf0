"""Starting the web judge, and stopping it."""

import contextlib
import gc
import logging
import signal
import socket
import sys

import uvicorn

from grader.locale import msg
from grader.web.app import create_app
from grader.web.auth import accounts
from grader.web.demo import load_demo
from grader.web.site import Site
from grader.web.storage.tables import Purpose


def greeting(site: Site, *, setup: bool, demo: bool) -> list[str]:
    """The lines to print. Their links are the only secrets that the server ever writes out."""
    url = site.address.url
    lines: list[str] = [msg("The judge is at {url}", url=url)]
    with site.database.begin() as db:
        student = load_demo(db, site.assignments) if demo else None
        if setup or not accounts.has_administrator(db):
            lines.append(msg("Make the instructor's account with this link. It works once:"))
            lines.append(f"  {url}/setup/{accounts.issue(db, Purpose.SETUP, None)}")
        if student:
            lines.append(msg("See it as {name}, an invented student:", name=student.name))
            lines.append(f"  {url}/join/{accounts.issue(db, Purpose.LINK, student)}")
    return lines


def run(site: Site, listener: socket.socket, *, proxied: bool) -> None:
    """Until Ctrl-C or SIGTERM."""
    logging.basicConfig(format="%(asctime)s %(message)s", stream=sys.stderr)
    logging.getLogger("python_multipart").setLevel(logging.CRITICAL)  # a bad form is not news
    config = uvicorn.Config(
        create_app(site),
        log_config=None,
        access_log=False,  # a sign-in link is a path
        server_header=False,
        proxy_headers=proxied,
        lifespan="off",
        ws="none",
        timeout_keep_alive=75,  # longer than a proxy's, which would otherwise meet closed sockets
        timeout_graceful_shutdown=5,
    )
    gc.freeze()  # a full collection would walk every library's objects while all pages wait
    # uvicorn raises the signal again once it has stopped; this way the workers are closed too.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with contextlib.suppress(KeyboardInterrupt):
        uvicorn.Server(config).run([listener])
