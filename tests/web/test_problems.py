"""Problems that are written, uploaded and published in the browser, or change on disk."""

import html
import io
import re
import shutil
import tarfile
import zipfile

import pytest

from grader.errors import InputError
from grader.files import bundled
from grader.web.courses.library import ProblemLibrary
from grader.web.courses.problem_files import unzipped, zipped
from grader.web.courses.problem_form import changed, fields_of
from grader.web.courses.reviews import Reviewer
from tests.support import eventually
from tests.web.authoring import SOUND, SPEC, checked_problem
from tests.web.harness import RIGHT, text_of
from tests.web.postgres import on_both_databases

SECRET = "only-on-the-servers-disk"


@pytest.fixture
def teacher(new_person, setup_link):
    return new_person().join(setup_link, login="rhea", name="Rhea Marsh")


@pytest.fixture
def unverified(monkeypatch):
    """Whatever loads is taken to be sound."""
    monkeypatch.setattr(Reviewer, "_apart", lambda *_: SOUND)


def reviewed(teacher, path):
    return eventually(lambda: "data-poll" not in (page := teacher.get(path)).text and text_of(page))


def upload(teacher, name, content):
    answer = teacher.post("/teach/problems", (name, content))
    if answer.status_code == 303:
        return reviewed(teacher, answer.headers["location"])
    assert answer.status_code == 400
    return html.unescape(answer.text)


def files_of(teacher, id):
    return unzipped(teacher.get(f"/teach/problems/{id}/download").content)


def test_a_pasted_solution_becomes_a_problem_that_students_solve(course):
    teacher, code = course.teacher, "def triple(n: int) -> int:\r\n    return 3 * n\r\n"
    made = teacher.post("/teach/problems", title="Triple it", language="python", code=code)
    edit = made.headers["location"]
    assert 'value="triple(n: int) -&gt; int"' in teacher.get(edit).text
    assert teacher.post("/teach/problems/triple-it/publish").status_code == 400
    typed = {"constraints": "1 <= n <= 2", "samples": "triple(2)", "file:statement.md": "Thrice."}
    page = reviewed(teacher, teacher.post(edit, base=1, **typed).headers["location"])
    for words in ("The check found no fault", "Thrice.", "triple(2) 6", "triple(1) 3"):
        assert words in page
    week = ("week2.yaml", "exercises: [triple-it]")
    assert teacher.post("/teach/assignments", week, open="on").status_code == 400
    teacher.post("/teach/problems/triple-it/publish", version=2)
    teacher.post("/teach/assignments", week, open="on")
    assert course.ada.judged(code, assignment=2, problem="triple-it")["verdict"] == "AC"
    assert teacher.post("/teach/problems/triple-it/delete").status_code == 400


@on_both_databases
@pytest.mark.quick
def test_only_a_published_version_is_used_and_edits_are_merged(teacher, site, unverified):
    home = f"/teach/problems/{checked_problem(site)}"

    def title():
        return site.library.catalog_of(1).load("mine").title["en"]

    teacher.post(f"{home}/publish")
    teacher.post(f"{home}/edit", base=1, title="Second", time="")
    teacher.post(f"{home}/edit", base=1, title="Mine", time="3")  # a colleague's older form
    clash = teacher.post(f"{home}/edit", base=1, title="Third")
    assert (clash.status_code, 'value="Third"' in clash.text) == (400, True)
    reviewed(teacher, home)
    assert title() == "Mine"
    teacher.post(f"{home}/publish", version=3)
    assert (title(), site.library.catalog_of(1).load("mine").limits.cpu_seconds) == ("Second", 3)

    teacher.post(f"{home}/edit", base=3, **{"file:problem.yaml": "cases: ["})
    assert "cannot be published yet" in reviewed(teacher, home)
    assert teacher.post(f"{home}/publish", version=4).status_code == 400
    teacher.post(f"{home}/edit", base=1, restore="yes")
    assert files_of(teacher, "mine") == {"mine/problem.yaml": SPEC.encode()}
    teacher.post(f"{home}/publish", version=1)
    assert title() == "Mine"
    teacher.post(f"{home}/delete")
    assert "mine" not in site.library.catalog_of(1).paths


@pytest.mark.quick
def test_a_version_that_would_break_an_assignment_is_not_published(teacher, site, unverified):
    home = f"/teach/problems/{checked_problem(site)}"
    teacher.post(f"{home}/publish")
    teacher.post("/teach/assignments", ("a.yaml", "exercises: [mine]\nrules: {forbid: loops}"))
    teacher.post(f"{home}/edit", base=1, **{"file:problem.yaml": SPEC + "rules: {require: loops}"})
    reviewed(teacher, home)
    assert "both required and forbidden" in teacher.post(f"{home}/publish").text
    assert not site.library.catalog_of(1).load("mine").rules


@pytest.mark.quick
def test_an_upload_reads_nothing_outside_itself(teacher, tmp_path, monkeypatch, unverified):
    secret = tmp_path / "secret.py"
    secret.write_text(f"# {SECRET}")
    monkeypatch.chdir(tmp_path)
    for line in ("provide: ../secret.py", f"provide: {tmp_path}", f"reference: {secret}"):
        page = upload(teacher, "a.yaml", f"{SPEC}{line}\n")
        assert "outside the problem's own files" in page
    assert "cannot be a path" in upload(teacher, "a.zip", zipped({"../problem.yaml": b""}))

    def linked(target):
        data, link = io.BytesIO(), zipfile.ZipInfo("given.py")
        link.external_attr = 0o120777 << 16
        with zipfile.ZipFile(data, "w") as archive:
            archive.writestr("problem.yaml", f"{SPEC}provide: given.py")
            archive.writestr("lib/real.py", "inside")
            archive.writestr(link, target)
        return data.getvalue()

    for target in (str(secret), "../secret.py"):
        assert "leads to no file" in upload(teacher, "link.zip", linked(target))
    assert "no fault" in upload(teacher, "link.zip", linked("lib/real.py"))
    assert files_of(teacher, "link")["link/given.py"] == b"inside"

    data, link = io.BytesIO(), tarfile.TarInfo("problem.yaml")
    link.type, link.linkname = tarfile.SYMTYPE, str(secret)
    with tarfile.open(fileobj=data, mode="w") as archive:
        archive.addfile(link)
    page = upload(teacher, "link.tar", data.getvalue())
    assert "cannot be read" in page
    assert SECRET not in page


@pytest.mark.quick
def test_a_folder_a_package_and_a_download_can_be_uploaded(teacher, site, unverified):
    folder = bundled("examples") / "assignments/linked-list"
    paths = (path for path in folder.rglob("*") if path.is_file())
    files = [("folder", (str(p.relative_to(folder.parent)), p.read_bytes())) for p in paths]
    teacher.http.post("/teach/problems", data={"csrf": teacher.csrf()}, files=files)
    assert "no fault" in reviewed(teacher, "/teach/problems/linked-list")

    package = {"problem.yaml": b"name: Sum", "__MACOSX/._x": b"", ".timelimit": b"3"}
    package |= {f"data/secret/1.{end}": b"1\n" for end in ("in", "ans")}
    assert "no fault" in upload(teacher, "sum.kpp", zipped(package))
    assert "data/secret/1.in" in teacher.get("/teach/problems/sum/edit").text

    upload(teacher, "exist.zip", teacher.get("/teach/problems/exist/download").content)
    teacher.post("/teach/problems/exist-2/publish")
    copy, original = map(site.library.catalog_of(1).load, ("exist-2", "exist"))
    assert (copy.references, copy.mistakes) == (original.references, original.mistakes)


@pytest.mark.quick
def test_the_last_good_version_of_a_problem_on_disk_stays_in_use(course, site, problems):
    spec = problems / "double/problem.yaml"
    spec.write_text(spec.read_text().replace("The double one", "Renamed"))
    site.library.refresh()
    site.library.keep_copies()
    assert "Renamed" in text_of(course.ada.get("/"))

    spec.write_text("cases: [")
    site.library.refresh()
    assert re.search(
        "problem.yaml:.* last good", text_of(course.teacher.get("/teach/problems/double"))
    )
    assert course.ada.judged(RIGHT)["verdict"] == "AC"

    shutil.rmtree(problems / "twice")
    restarted = ProblemLibrary([problems])
    with restarted.watching(site.database):
        assert set(restarted.catalog.faults) == {"double", "twice"}
        for id in restarted.catalog.faults:
            assert (
                restarted.catalog_of(1).load(id).digest
                == site.library.catalog_of(1).load(id).digest
            )


@pytest.mark.quick
def test_a_field_changes_its_own_lines_alone():
    text = "\ufeff# Mine\r\ntitle: Old\r\n\r\n# Why\r\ncases:\r\n  - {stdin: '1', stdout: '2'}\r\n"
    files = {"problem.yaml": text.encode()}
    assert fields_of(files)["samples"] == "1"
    edited = changed(files, {"title": "no: 1", "samples": "1\n---\n2 3\n4", "input": "n\n\na[n]"})
    assert edited["problem.yaml"].startswith(b"# Mine\ntitle: 'no: 1'\n\n# Why\n")
    assert b"stdout: 2" in edited["problem.yaml"]
    fields = fields_of(edited)
    assert (fields["samples"], fields["input"]) == ("1\n---\n2 3\n4", "n\na[n]")
    with pytest.raises(InputError, match="with its types"):
        changed(files, {"signature": "f(n)"})
