"""The platform here has no address, so none of these routes can call one."""

from grader.web.storage.lti_tables import (
    Context,
    ContextMember,
    Identity,
    Link,
    Platform,
    Score,
    SigningKey,
)
from grader.web.storage.tables import now
from tests.web.lti_platform import private_pem
from tests.web.rules import ADMINISTRATOR, EXTERNAL, OWNER, Rule

PAGE = "/courses/{course}/teach/lti"
RULES = {
    "GET /lti/jwks": Rule(EXTERNAL),
    "GET /lti/login": Rule(EXTERNAL, status=403),
    "POST /lti/login": Rule(EXTERNAL, status=403),
    "POST /lti/launch": Rule(EXTERNAL, status=403),
    "POST /lti/continue": Rule(EXTERNAL, status=403),
    "GET /admin/lti": Rule(ADMINISTRATOR),
    "POST /admin/lti": Rule(ADMINISTRATOR, status=400),
    "POST /admin/lti/keys": Rule(ADMINISTRATOR),
    f"GET {PAGE}": Rule(OWNER),
    f"POST {PAGE}/{{context}}/roster": Rule(OWNER, status=400),
    f"POST {PAGE}/{{context}}/grades/{{assignment}}": Rule(OWNER),
    f"POST {PAGE}/{{context}}/unlink": Rule(OWNER, archived=True, order=1),
}


def prepare(world):
    texts = ("name", "issuer", "client_id", "auth_url", "token_url", "jwks_url", "audience")
    platform = Platform(**dict.fromkeys(texts, "x"), match_by="", deployments=[], origins=[])
    context = Context(course_id=1, platform=platform, deployment="d1", key="c1")
    link = Link(context=context, assignment_id=1, line_item="x")
    score = Score(link=link, user_id=2, points=40, maximum=200, progress="FullyGraded")
    with world.site.database.begin() as db:
        db.add_all([score, *(SigningKey(pem=private_pem(n), made_at=now()) for n in (0, 1))])
        db.flush()
        score.stamped_at = now()
        db.add(ContextMember(context_id=context.id, user_id=2))
        db.add(Identity(platform_id=platform.id, subject="fang", user_id=3))  # Ada can get a link
    return {"context": context.id}
