"""Problems that are kept in the web judge's database."""

from grader.result import to_json
from grader.web.courses import problem_versions
from grader.web.courses.reviews import Review, ShownGroup
from grader.web.storage.tables import Membership

SPEC = 'title: Mine\ncases: [{stdin: "1", stdout: "2"}]\n'
SOUND = Review((), (ShownGroup("samples", 100, 1, (("sample-1", "1", "2"),)),))


def checked_problem(site, id="mine"):
    """The id of a problem that is ready to be published. Nothing was run for it."""
    with site.database() as db:
        row = problem_versions.save(
            db, id, 1, {"problem.yaml": SPEC.encode()}, db.get(Membership, 1)
        )
        row.review = to_json(SOUND)
        db.commit()
    return row.problem
