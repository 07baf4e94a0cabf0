"""The parts of a running web judge."""

import contextlib
from collections.abc import Iterator
from dataclasses import dataclass

from grader.web.address import Address
from grader.web.database import Database
from grader.web.dispatcher import Dispatcher
from grader.web.library import Library
from grader.web.scoreboard import Scoreboard
from grader.web.throttle import Throttle
from grader.workers import Workers


@dataclass(frozen=True)
class Site:
    address: Address
    database: Database
    library: Library
    dispatcher: Dispatcher
    throttle: Throttle
    scoreboard: Scoreboard


@contextlib.contextmanager
def open_site(
    address: Address, database: Database, library: Library, workers: Workers
) -> Iterator[Site]:
    with Dispatcher(database, workers, library.job_for) as dispatcher:
        scoreboard = Scoreboard(library.settings.isolation)
        yield Site(address, database, library, dispatcher, Throttle(), scoreboard)
