"""Writing a class's reports and exports. A file whose makings have not changed is left as it is."""

import re
import zipfile
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path, PurePath
from typing import BinaryIO

from grader.cache import code_version, digest
from grader.course.exports import grades_csv, junit_xml, results_json
from grader.course.folder import Grades, OutputFolder
from grader.course.gradebook import Gradebook
from grader.result.classroom import ClassResult, GradeChange, StudentResult
from grader.source import Source

Sources = Mapping[str, Source]

CLASS_FILES = ("index.html", "grades.csv", "results.json", "junit.xml", "return.zip")
PAGES, GRADED = "students", "graded"

_RESERVED = re.compile(r"con|prn|aux|nul|com\d|lpt\d", re.IGNORECASE)  # on Windows


@dataclass(frozen=True)
class Renderer:
    """The functions of `grader.report`, which lies above this package."""

    class_page: Callable[[ClassResult, Sources, Mapping[str, str]], str]
    student_page: Callable[[ClassResult, StudentResult, Sources, str], str]
    student_text: Callable[[ClassResult, StudentResult, str], str]
    locale: str = "en"
    version: str = ""  # changes whenever the same result would be drawn differently


@dataclass(frozen=True)
class _File:
    stamp: str
    fill: Callable[[BinaryIO], object]


def write_reports(
    path: Path,
    graded: ClassResult,
    sources: Sources,
    renderer: Renderer,
    gradebook: Gradebook | None = None,
    *,
    return_names: Mapping[str, str] | None = None,
    zero_missing: bool = True,
    track: Callable[[Collection[str]], Iterable[str]] = iter,
) -> ClassResult:
    """Returns the class as written: with whose grade moved, and the upload's warnings.

    The files' names pass through `track` as they are written.
    """
    folder = OutputFolder(path)
    grades = {student.id: student.score for student in graded.students}
    graded = replace(graded, changes=_changes(folder.grades, grades))
    warnings = [
        f"{old} had been edited, and is kept as {new}." for old, new in folder.rescue_edits()
    ]
    files = {"grades.csv": _table(grades_csv(graded))}
    if gradebook:
        upload = gradebook.fill(graded, zero_missing=zero_missing)
        warnings += upload.warnings
        files[gradebook.upload_name] = _table(upload.data)
    graded = replace(graded, warnings=(*graded.warnings, *warnings))
    files = _Reports(path, graded, sources, renderer, return_names or {}).files() | files
    folder.begin({name: file.stamp for name, file in files.items()})
    for name in track(files):
        folder.write(name, files[name].fill)
    folder.finish(grades)
    return graded


def _table(data: bytes) -> _File:
    return _File(digest(data), lambda file: file.write(data))


def _changes(before: Grades | None, after: Grades) -> tuple[GradeChange, ...]:
    if before is None:
        return ()
    ids = (id for id in after | before if before.get(id) != after.get(id))
    return tuple(GradeChange(id, before.get(id), after.get(id)) for id in ids)


def file_stems(ids: Iterable[str]) -> dict[str, str]:
    """A safe name for each id, the same in every run, and unique even where case is ignored."""
    safe = {id: _safe(id) for id in ids}
    uses = Counter(stem.casefold() for stem in safe.values())
    return {
        id: stem if stem == id and uses[stem.casefold()] == 1 else f"{stem}~{digest(id)[:8]}"
        for id, stem in safe.items()
    }


def _safe(text: str) -> str:
    stem = re.sub(r"[^\w.@-]+", "_", text)[:50].strip(".-")
    return f"_{stem}" if not stem or _RESERVED.fullmatch(stem.partition(".")[0]) else stem


@dataclass
class _Reports:
    path: Path
    graded: ClassResult
    sources: Sources
    renderer: Renderer
    return_names: Mapping[str, str]

    def __post_init__(self) -> None:
        self.stems = file_stems(student.id for student in self.graded.students)
        self.pages = {id: f"{stem}.html" for id, stem in self.stems.items()}

    def files(self) -> dict[str, _File]:
        graded, renderer = self.graded, self.renderer
        look = (renderer.version, renderer.locale, code_version())
        common = digest(look, graded.title, graded.exercises, graded.feedback_level)
        stamps = [digest(common, student) for student in graded.students]
        files = {}
        for student, stamp in zip(graded.students, stamps, strict=True):
            files[f"{PAGES}/{self.pages[student.id]}"] = _File(stamp, partial(self._page, student))
            for result in student.results:
                name = _safe(result.problem) + PurePath(result.file).suffix
                copy = _File(result.sha256, partial(self._source, result.sha256))
                files[f"{GRADED}/{self.stems[student.id]}/{name}"] = copy
        whole = digest(stamps, replace(graded, students=()))
        return files | {
            "return.zip": _File(digest(stamps, self.return_names), self._return_zip),
            "results.json": _File(
                whole, lambda f: f.writelines(map(str.encode, results_json(graded)))
            ),
            "junit.xml": _File(whole, lambda f: f.write(junit_xml(graded))),
            "index.html": _File(whole, self._class_page),
        }

    def _page(self, student: StudentResult, file: BinaryIO) -> None:
        renderer = self.renderer
        page = renderer.student_page(self.graded, student, self.sources, renderer.locale)
        file.write(page.encode(errors="replace"))

    def _source(self, sha256: str, file: BinaryIO) -> None:
        file.write(self.sources[sha256].data)

    def _class_page(self, file: BinaryIO) -> None:
        page = self.renderer.class_page(self.graded, self.sources, self.pages)
        file.write(page.encode(errors="replace"))

    def _return_zip(self, file: BinaryIO) -> None:
        """A course system knows a file by its name, and takes none for who sent nothing."""
        uses = Counter(self.return_names.values())
        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            for student in self.graded.students:
                name, page = self.return_names.get(student.id), self.pages[student.id]
                if name is None and self.return_names:
                    continue
                if name is None or uses[name] > 1:  # a team has one name, and a page each
                    name = page
                if name.endswith(".html"):
                    archive.write(self.path / PAGES / page, name)
                else:
                    text = self.renderer.student_text(self.graded, student, self.renderer.locale)
                    archive.writestr(name, text.encode(errors="replace"))
