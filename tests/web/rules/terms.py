"""Teams, and a course's settings."""

from tests.web.rules import OWNER, STAFF, Rule

SETTINGS = "/courses/{course}/teach/settings"
COPY = {"new_title": "A copy", "start": "2091-01-01"}

RULES = {
    "GET /courses/{course}/teach/teams": Rule(STAFF),
    "POST /courses/{course}/teach/teams": Rule(OWNER, {"team-2": "Red"}),
    "GET /teach/assignments/{assignment}/teams": Rule(STAFF),
    "POST /teach/assignments/{assignment}/teams": Rule(OWNER, {"team-2": "Blue"}),
    "POST /teach/assignments/{assignment}/teams/attempts": Rule(OWNER),
    f"GET {SETTINGS}": Rule(OWNER),
    f"POST {SETTINGS}": Rule(OWNER, {"title": "Renamed"}),
    f"GET {SETTINGS}/export.zip": Rule(OWNER),
    f"POST {SETTINGS}/copy": Rule(OWNER, COPY, archived=True, order=1),
    f"POST {SETTINGS}/archived": Rule(OWNER, {"archived": "no"}, archived=True, order=1),
    f"POST {SETTINGS}/delete": Rule(OWNER, {"name": "not its name"}, status=400, archived=True),
}
