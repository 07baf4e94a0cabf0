"""A class that waits to be marked, stored with invented results so that nothing has to run."""

import html
import re

from grader.result import Feedback, Result, Style, Verdict, to_json
from grader.result.fault import Evidence, Fault
from grader.sandbox import Isolation
from grader.web.auth.accounts import new_secret
from grader.web.storage.tables import Mode, SubmissionRow, now

HERE = "/teach/assignments/1/marking"
RUBRIC = """\
marking:
  double:
    points: 10
    rubric:
      names: {points: -2, text: The names say nothing}
      triple: {points: -3, text: Triples the number}
"""


def hand_in(database, user, source, faulty=None):
    """It earns 100, or 40 with a bug that is on the line `faulty`, a file's name and a number."""
    verdict, score, feedback = Verdict.AC, 100, None
    if faulty:
        name, line = faulty
        text = next(each for each in source.files if each.name == name).text.split("\n")[line - 1]
        fault = Fault(name, (line,), Evidence.EDIT, "Is it the factor?", excerpt=((line, text),))
        verdict, score, feedback = Verdict.WA, 40, Feedback(fingerprint="triples", fault=fault)
    same = {"problem": "double", "file": source.name, "sha256": source.sha256}
    same |= {"verdict": verdict, "score": score, "max_score": 100}
    how = {"language": "python", "style": Style.PROGRAM, "isolation": Isolation.NONE}
    row = SubmissionRow(user_id=user, assignment_id=1, mode=Mode.SUBMIT, source=source.data, **same)
    row.request_key, row.submitted_at = new_secret(), now()
    row.result = to_json(Result(feedback=feedback, **how, **same))
    with database.begin() as db:
        db.add(row)
    return row.id


def seen_in(page):
    """The hidden fields by which a form says what its sender saw."""
    return dict(re.findall(r'name="(seen[^"]*)" value="(\w*)"', page.text))


def save(person, path, **fields):
    answer = person.post(path, **seen_in(person.get(path)) | fields)
    assert answer.status_code == 303, html.unescape(answer.text)
    return answer.headers["location"]
