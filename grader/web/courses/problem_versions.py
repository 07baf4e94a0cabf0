"""Starting a problem in the browser, and saving its versions."""

import re
from pathlib import PurePosixPath

from sqlalchemy import select
from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import Session

from grader.errors import InputError
from grader.judge import Settings
from grader.locale import msg
from grader.problem.discovery import SPEC_NAME
from grader.source import Source
from grader.web.courses.library import ProblemLibrary
from grader.web.courses.problem_files import Files, checked, zipped
from grader.web.courses.problem_form import bare_spec, changed
from grader.web.storage.tables import Membership, ProblemVersion, now

_RESERVED = {"new", "ignore"}  # a page's path, and a word of assignment files


def versions_of(db: Session, course_id: int, id: str | None = None) -> list[ProblemVersion]:
    """Those saved in the browser, the newest first."""
    query = select(ProblemVersion).filter_by(course_id=course_id)
    query = query if id is None else query.filter_by(problem=id)
    return list(db.scalars(query.order_by(ProblemVersion.id.desc())))


def in_use(versions: list[ProblemVersion]) -> ProblemVersion | None:
    published = {each.published_at: each for each in versions if each.published_at}
    return published[max(published)] if published else None


def free_id(db: Session, library: ProblemLibrary, course_id: int, name: str) -> str:
    """Never one in use, so a new problem cannot change an assignment."""
    saved = db.scalars(select(ProblemVersion.problem).filter_by(course_id=course_id))
    ids = (*library.catalog.paths, *saved, *_RESERVED)
    taken = {id.casefold() for id in ids}
    id = stem = "-".join(re.findall(r"\w+", name))[:60].strip("-") or "problem"
    number = 1
    while id.casefold() in taken:
        id = f"{stem}-{(number := number + 1)}"
    return id


def save(db: Session, id: str, number: int, files: Files, author: Membership) -> ProblemVersion:
    """Even what does not load is kept, so that no work is lost. Its review says what is wrong."""
    row = ProblemVersion(problem=id, number=number, spec=SPEC_NAME, saved_at=now())
    row.archive, row.author_id = zipped(checked(files.items())), author.user_id
    row.course_id = author.course_id
    db.add(row)
    try:
        db.commit()
    except IntegrityError:
        db.rollback()
        raise InputError(msg("Someone else saved at the same moment. Save again.")) from None
    return row


def drafted(title: str, solution: Source, settings: Settings) -> Files:
    """From Python's functions or class. Anything else starts as a program, without cases."""
    from grader.authoring.draft.problem import Drafter

    if flaw := solution.flaw():
        raise InputError(msg("{file}: {flaw}", file=solution.name, flaw=flaw))
    reference = f"reference/{solution.name}"
    files = {reference: solution.data, SPEC_NAME: bare_spec(reference)}
    is_python = settings.languages.of(solution.name).dialect == "python"
    declares = re.search(r"(?m)^(def|class) ", solution.text)
    reads = re.search(r"\binput\(|\bstdin\b|\bopen\(0", solution.text)
    if is_python and declares and not reads:
        drafter = Drafter("problem", solution, (), settings)
        files[SPEC_NAME] = drafter.spec(reference).encode()
        files["statement.md"] = drafter.statement().encode()
    return changed(files, {"title": title})


def copy_of(library: ProblemLibrary, id: str) -> Files:
    """A problem from disk, with all of its files in one folder."""
    spec, files = library.copy_of(id)
    top = spec.removesuffix(PurePosixPath(spec).name)
    moves = {spec: SPEC_NAME, f"reference/{id}/": "reference/"} if top else {spec: SPEC_NAME}
    moved = {}
    for name, data in files.items():
        old = next((old for old in (*moves, top) if name.startswith(old)), "")
        moved[moves.get(old, "") + name[len(old) :]] = data
    return moved
