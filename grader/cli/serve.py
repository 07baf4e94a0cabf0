"""`grader serve`."""

import contextlib
import sys
import tempfile
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

from typer import Option

from grader.cli.options import (
    ClusterInsecureOption,
    ClusterOption,
    ClusterTlsOption,
    IsolationOption,
    JobsOption,
    ProblemDirs,
    judge_settings,
    open_catalog,
)
from grader.errors import InputError
from grader.locale import msg
from grader.sandbox import hide_paths

DEFAULT_DATA = Path("grader-data")
_WORKERS_NICENESS = 10  # pages come before judging
_EXTRA = ("fastapi", "uvicorn", "sqlalchemy", "alembic", "argon2", "limits", "ace_editor")

DatabaseOption = Annotated[
    str | None,
    Option(metavar="URL", envvar="GRADER_DATABASE", help="PostgreSQL, in place of SQLite."),
]


def need_web_extra(command: str) -> None:
    if not all(map(find_spec, _EXTRA)):
        raise InputError(
            msg(
                '{command} needs the web extra: pip install ".[web]" in the grader\'s folder',
                command=command,
            )
        )


def serve(
    data: Annotated[
        Path | None,
        Option(metavar="DIR", help=f"Where the database is kept. [default: {DEFAULT_DATA}]"),
    ] = None,
    port: Annotated[int, Option(metavar="N", min=0, max=65535, help="0 takes a free one.")] = 8000,
    host: Annotated[str, Option(metavar="ADDRESS", help="Where to listen.")] = "127.0.0.1",
    url: Annotated[
        str | None,
        Option("--url", metavar="URL", help="The address that people type, behind a proxy."),
    ] = None,
    database: DatabaseOption = None,
    smtp: Annotated[
        str | None,
        Option(metavar="URL", envvar="GRADER_SMTP", help="Send mail: smtp://USER@HOST:PORT."),
    ] = None,
    mail_from: Annotated[
        str | None, Option(metavar="ADDRESS", envvar="GRADER_MAIL_FROM", help="The mail's sender.")
    ] = None,
    demo: Annotated[
        bool, Option("--demo", help="Open with the example class; without --data, keep nothing.")
    ] = False,
    setup: Annotated[
        bool, Option("--setup", help="Print a link that makes an administrator, or resets one.")
    ] = False,
    jobs: JobsOption = None,
    cluster: ClusterOption = None,
    cluster_tls: ClusterTlsOption = None,
    cluster_insecure: ClusterInsecureOption = False,
    problem_dirs: ProblemDirs = None,
    isolation: IsolationOption = None,
) -> None:
    """Start the web judge."""
    need_web_extra("serve")
    from grader.web import server
    from grader.web.address import Address, is_loopback, listen
    from grader.web.auth.smtp import MailServer
    from grader.web.courses.assignments import AssignmentStore
    from grader.web.site import open_site
    from grader.web.storage.database import database_url, open_database, sqlite_file
    from grader.workers import Cluster, open_workers

    public = Address.parse(url) if url else None
    mail = MailServer.from_options(smtp, mail_from)
    scheduler = Cluster.from_options(cluster, cluster_tls, cluster_insecure)
    catalog = open_catalog(problem_dirs)
    settings = judge_settings(catalog, isolation)
    with contextlib.ExitStack() as stack:
        listener = stack.enter_context(listen(host, port))
        address = public or Address.of(listener)
        if not address.secure and not is_loopback(listener):
            warning = msg("passwords cross the network in the clear; put a proxy with TLS in front")
            print(f"grader: {warning}", file=sys.stderr)
        if demo and data is None:
            data = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="grader-demo-")))
        storage = database_url(data or DEFAULT_DATA, database)
        opened = stack.enter_context(open_database(storage))
        if file := sqlite_file(storage):
            hide_paths([file.parent])
        workers = stack.enter_context(open_workers(jobs, scheduler, niceness=_WORKERS_NICENESS))
        assignments = AssignmentStore(catalog.folders, settings, local=scheduler is None)
        site = stack.enter_context(open_site(address, opened, assignments, workers, mail))
        print(*server.greeting(site, setup=setup, demo=demo), sep="\n", flush=True)
        server.run(site, listener, proxied=public is not None)
