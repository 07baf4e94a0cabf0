"""Writing a class's reports and exports. A file is written only if its content would change."""

import io
import re
import zipfile
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path, PurePath
from typing import BinaryIO, Protocol

import grader
from grader.cache import code_version, digest
from grader.course.export.folder import Grades, OutputFolder
from grader.course.export.formats import grades_csv, junit_xml, marks_csv, results_json
from grader.course.roster.gradebook import Gradebook
from grader.errors import InputError
from grader.locale import msg
from grader.result.classroom import ClassResult, GradeChange, StudentResult
from grader.source import Source

Sources = Mapping[str, Source]

CLASS_FILES = ("index.html", "grades.csv", "results.json", "junit.xml", "return.zip")
PAGES, GRADED, MARKS = "students", "graded", "marks.csv"

_RESERVED = re.compile(r"con|prn|aux|nul|com\d|lpt\d", re.IGNORECASE)  # on Windows


class Pages(Protocol):
    """The module `grader.report`, which lies above this package and so cannot be imported."""

    def class_page(
        self, graded: ClassResult, sources: Sources, pages: Mapping[str, str], locale: str, /
    ) -> str: ...

    def student_page(
        self, graded: ClassResult, student: StudentResult, sources: Sources, locale: str, /
    ) -> str: ...

    def student_text(self, graded: ClassResult, student: StudentResult, locale: str, /) -> str: ...


@dataclass(frozen=True)
class Renderer:
    pages: Pages
    locale: str

    def version(self) -> str:
        """Changes whenever the same result would be drawn differently."""
        package = Path(grader.__file__).parent
        files = [*package.glob("report/**/*.*"), *package.glob("locale/*.po")]
        times = sorted((f.name, f.stat().st_mtime_ns) for f in files if f.suffix != ".pyc")
        return digest(times, str(self.locale), code_version())


@dataclass(frozen=True)
class _File:
    stamp: str
    fill: Callable[[BinaryIO], object]


def check_destination(out: Path, work: Path, gradebook: Gradebook | None) -> None:
    """Refuses a bad output folder before the class is judged, which may take an hour."""
    real, work = out.resolve(), work.resolve()
    if work == real or any(work.is_relative_to(real / name) for name in (PAGES, GRADED)):
        raise InputError(
            msg("{path}: reports would be mixed with the class's work; change --out", path=out)
        )
    folder = OutputFolder(out)
    folder.refuse_foreign([*CLASS_FILES, *([gradebook.upload_name] if gradebook else [])])
    if real.is_relative_to(work) and not folder.is_ours and any(real.glob("*")):
        raise InputError(
            msg("{path}: may be a student's folder; choose a new or empty --out", path=out)
        )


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
    warnings: list[str] = [
        msg("{old} had been edited, and is kept as {new}.", old=old, new=new)
        for old, new in folder.rescue_edits()
    ]
    files = {"grades.csv": _table(grades_csv(graded))}
    if any(each.by_hand for student in graded.students for each in student.scores):
        files[MARKS] = _table(marks_csv(graded))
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
        graded, version = self.graded, self.renderer.version()
        common = digest(version, graded.title, graded.exercises, graded.feedback_level)
        stamps = [digest(common, student) for student in graded.students]
        files = {}
        for student, stamp in zip(graded.students, stamps, strict=True):
            files[f"{PAGES}/{self.pages[student.id]}"] = _File(stamp, partial(self._page, student))
            for result in student.results:
                judged = self.sources[result.sha256].renamed(result.file)
                name = _safe(result.problem) + PurePath(judged.name).suffix
                copy = _File(result.sha256, partial(self._source, result.sha256))
                files[f"{GRADED}/{self.stems[student.id]}/{name}"] = copy
        for held in (each for item in graded.attention for each in item.files):
            files[held.copy] = _File(held.sha256, partial(self._source, held.sha256))
        whole = digest(common, stamps, replace(graded, students=()))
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
        page = renderer.pages.student_page(self.graded, student, self.sources, renderer.locale)
        file.write(page.encode(errors="replace"))

    def _source(self, sha256: str, file: BinaryIO) -> None:
        file.write(self.sources[sha256].data)

    def _class_page(self, file: BinaryIO) -> None:
        renderer = self.renderer
        page = renderer.pages.class_page(self.graded, self.sources, self.pages, renderer.locale)
        file.write(page.encode(errors="replace"))

    def _return_zip(self, file: BinaryIO) -> None:
        """Each page is named as its course system expects, in the format that the name promises.

        Canvas expects the name of the student's own upload. No system takes feedback for a student
        who sent nothing.
        """
        renderer, uses = self.renderer, Counter(self.return_names.values())
        results = (result for student in self.graded.students for result in student.results)
        suffixes = {PurePath(result.file).suffix.lower() for result in results}
        text_suffixes = {".txt", ".h", ".hpp", *suffixes} - {".ipynb"}
        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            for student in self.graded.students:
                name, page = self.return_names.get(student.id), self.pages[student.id]
                if name is None and self.return_names:
                    continue
                if name is None or uses[name] > 1:  # a team has one name, and a page each
                    name = page
                path = self.path / PAGES / page
                suffix = PurePath(name).suffix.lower()
                if suffix == ".zip":
                    archive.writestr(name, _zipped(path, "feedback.html"))
                elif suffix in text_suffixes:
                    text = renderer.pages.student_text(self.graded, student, renderer.locale)
                    archive.writestr(name, text.encode(errors="replace"))
                else:
                    archive.write(path, name if suffix == ".html" else f"{name}.html")


def _zipped(path: Path, name: str) -> bytes:
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.write(path, name)
    return data.getvalue()
