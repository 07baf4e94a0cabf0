from tests.web.harness import PASSWORD
from tests.web.rules import ADMINISTRATOR, ANYONE, EXTERNAL, OWNER, SIGNED_IN, Rule

# This server has no mail, and says so only to those who are let in.
RULES = {
    "GET /healthz": Rule(EXTERNAL),
    "GET /admin/queue": Rule(ADMINISTRATOR),
    "GET /reset": Rule(ANYONE, status=404),
    "POST /reset": Rule(ANYONE, status=404),
    "POST /account/email": Rule(SIGNED_IN, {"email": "a@example.edu", "current": PASSWORD}),
    "GET /courses/{course}/teach/people/mail/invitations": Rule(OWNER, status=400),
    "POST /courses/{course}/teach/people/mail/invitations": Rule(OWNER, status=400),
}
