"""The parts of a running web judge."""

import contextlib
from collections.abc import Iterator
from dataclasses import dataclass

from grader.web.address import Address
from grader.web.auth.mailer import Mailer
from grader.web.auth.smtp import MailServer
from grader.web.auth.throttle import Throttle
from grader.web.courses.assignments import AssignmentStore
from grader.web.courses.library import ProblemLibrary
from grader.web.courses.prepared import PreparedProblems
from grader.web.courses.reviews import Reviewer
from grader.web.courses.scoreboard import Scoreboard
from grader.web.lti.tool import Tool
from grader.web.queue.dispatcher import Dispatcher
from grader.web.storage.database import Database
from grader.workers import Workers


@dataclass(frozen=True)
class Site:
    address: Address
    database: Database
    assignments: AssignmentStore
    problems: PreparedProblems
    dispatcher: Dispatcher
    throttle: Throttle
    scoreboard: Scoreboard
    reviewer: Reviewer
    mailer: Mailer | None
    lti: Tool

    @property
    def library(self) -> ProblemLibrary:
        return self.assignments.library


@contextlib.contextmanager
def open_site(
    address: Address,
    database: Database,
    assignments: AssignmentStore,
    workers: Workers,
    mail: MailServer | None = None,
) -> Iterator[Site]:
    library, settings = assignments.library, assignments.settings
    with (
        library.watching(database),
        Reviewer(database, library, settings) as reviewer,
        Dispatcher(database, workers, assignments) as dispatcher,
        Throttle(database) as throttle,
        Mailer(database, address, mail) if mail else contextlib.nullcontext() as mailer,
        Tool(database, assignments) as lti,
    ):
        problems = PreparedProblems(settings)
        yield Site(
            address,
            database,
            assignments,
            problems,
            dispatcher,
            throttle,
            Scoreboard(),
            reviewer,
            mailer,
            lti,
        )
