"""Marking by hand."""

from grader.web.storage.tables import AssignmentRow
from tests.web.marking import RUBRIC
from tests.web.rules import ADAS_STAFF, MEMBER, OWNER, STAFF, Rule

HERE = "/teach/assignments/{assignment}/marking"


def with_rubric(**fields):
    def request(world):
        """Other routes replace the assignment's file."""
        with world.site.database.begin() as db:
            row = db.get(AssignmentRow, 1)
            if b"marking:" not in row.content:
                row.content += RUBRIC.encode()
        return fields

    return request


# A form that does not say which state it was filled in from is refused with 400.
RULES = {
    f"GET {HERE}": Rule(STAFF),
    f"POST {HERE}": Rule(OWNER, {"released": "no"}),
    f"GET {HERE}/marks.csv": Rule(STAFF),
    f"GET {HERE}/rubric/{{problem}}": Rule(OWNER),
    f"POST {HERE}/rubric/{{problem}}": Rule(OWNER, {"points": "5"}, status=400),
    f"POST {HERE}/next": Rule(STAFF, {"exercise": "double"}),
    f"GET {HERE}/{{run}}": Rule(ADAS_STAFF, with_rubric()),
    f"POST {HERE}/{{run}}": Rule(ADAS_STAFF, with_rubric(item="names"), status=400),
    f"GET {HERE}/{{run}}/group": Rule(ADAS_STAFF, with_rubric()),
    f"POST {HERE}/{{run}}/group": Rule(ADAS_STAFF, with_rubric()),
    "GET /marks/{assignment}": Rule(MEMBER),
    "POST /marks/{assignment}": Rule(MEMBER, {"exercise": "double", "text": "Why?"}, status=409),
}
