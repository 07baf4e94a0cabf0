"""Who should get through each route, written down apart from the code that decides it.

Each module here has `RULES`, by "METHOD /path". It may have `prepare(world)`, which adds the rows
that its routes need and returns more values for their paths.
"""

from collections.abc import Callable
from dataclasses import dataclass, field

from tests.web.harness import Course, Person

ANYONE = "anyone"
EXTERNAL = "external"  # like ANYONE, and it takes no CSRF token
SIGNED_IN = "signed in"
MEMBER = "member"
ADAS = "Ada's"  # Ada, and the staff who have her as a student
STAFF = "staff"
ADAS_STAFF = "Ada's staff"  # not an assistant of another section
OWNER = "owner"
ADMINISTRATOR = "administrator"


@dataclass(frozen=True)
class Rule:
    who: str
    # Form fields that work, or the API's body, or a function from the World to either.
    request: dict | Callable = field(default_factory=dict)
    values: dict = field(default_factory=dict)  # for the path, over the shared ones
    status: int | None = None  # what those who are let in get, if it is 400 or more
    archived: bool = False  # a POST that an archived course takes
    order: int = 0  # routes are tried in this order; 1 or more for one that spoils others


@dataclass
class World:
    """Course 1, with assignment 1. The run and the person in a path are Ada's."""

    site: object
    course: Course
    admin: Person
    new_person: Callable
    values: dict
