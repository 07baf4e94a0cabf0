"""Several courses on one server: their people, their sections, and what each keeps to itself."""

import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import pytest
from sqlalchemy import select

from grader.result import to_json
from grader.source import Source
from grader.web.courses import problem_versions
from grader.web.courses.enrollment import roster_with_sections
from grader.web.storage.tables import Membership, Role
from tests.web.authoring import SOUND
from tests.web.harness import ASSIGNMENT, Person, links_in, text_of
from tests.web.postgres import on_both_databases

pytestmark = pytest.mark.quick

RHEA, ADA, FANG, IVO = 1, 2, 3, 4
PEOPLE = "/teach/people"


@dataclass
class Department:
    rhea: Person  # the administrator, and the owner of course 1
    ada: Person
    fang: Person
    ivo: Person  # the owner of course 2


@pytest.fixture
def two(course, new_person):
    made = course.teacher.post("/admin/courses", title="Compilers", login="ivo", name="Ivo Lund")
    return Department(course.teacher, course.ada, course.fang, new_person().join(*links_in(made)))


def add(owner, new_person, login, role, **fields):
    return new_person().join(*links_in(owner.post(PEOPLE, login=login, role=role, **fields)))


def test_enrolling_someone_gives_no_power_over_their_account(two, new_person):
    earlier = links_in(two.rhea.post(f"{PEOPLE}/{ADA}/link"))[0]
    roster = "id,name,email\n0401,A. Quill,ivo@example.edu\nrhea,Rhea Marsh,ivo@example.edu\n"
    assert "Added 2 students" in text_of(two.ivo.post(f"{PEOPLE}/roster", ("r.csv", roster)))
    assert new_person().get(earlier).status_code == 404  # it would now open both courses
    assert links_in(two.ivo.post(f"{PEOPLE}/links")) == []
    for id, login in ((ADA, "0401"), (RHEA, "rhea")):
        assert two.ivo.post(f"{PEOPLE}/{id}/link").status_code == 403
        assert two.ivo.post(f"{PEOPLE}/{id}", login="mine", name="Mine").status_code == 403
        assert "ivo@" not in two.rhea.get(f"/admin/accounts/{id}").text
        assert two.ivo.post(f"{PEOPLE}/{id}/active", active="no").status_code == 303
        assert two.ivo.post(f"{PEOPLE}/{id}/link").status_code == 403
        assert new_person().sign_in(login).status_code == 303
    assert "Ada Quill" in text_of(two.ada.get("/"))
    assert two.ada.get("/courses/2").status_code == 404
    assert two.rhea.post(f"{PEOPLE}/{ADA}/link").status_code == 403
    assert two.rhea.post(f"{PEOPLE}/{IVO}/link").status_code == 404
    reset = links_in(two.rhea.post(f"/admin/accounts/{ADA}/link"))[0]
    assert "Week 1" in text_of(new_person().join(reset, "another password").get("/"))


def test_a_newcomer_to_two_courses_gets_one_link_from_the_first(two, new_person):
    roster = ("r.csv", "id,name\n0403,Kit Sorrel\n0404,Dara Finch\n")
    for owner in (two.rhea, two.ivo):
        owner.post(f"{PEOPLE}/roster", roster)
    assert links_in(two.ivo.post(f"{PEOPLE}/links")) == []
    assert "Gets a link from another course" in text_of(two.ivo.get(PEOPLE))
    kit, dara = links_in(two.rhea.post(f"{PEOPLE}/links"))
    assert "Compilers" in text_of(new_person().join(kit).get("/"))

    two.ivo.post(f"{PEOPLE}/6", role="assistant")
    assert new_person().get(dara).status_code == 404
    assert two.rhea.post(f"{PEOPLE}/6/link").status_code == 403


def test_an_owner_who_is_a_student_elsewhere_cannot_change_their_id(two):
    assert two.ivo.post(f"{PEOPLE}/{IVO}", login="ivo", name="Ivo K. Lund").status_code == 303
    two.rhea.post(PEOPLE, login="ivo")
    assert two.ivo.post(f"{PEOPLE}/{IVO}", login="0409", name="Kit Sorrel").status_code == 403


def test_the_same_id_with_another_name_is_not_taken_for_the_same_person(two):
    roster = ("r.csv", "id,name\n0401,Bruno Tarn\n")
    for answer in (
        two.ivo.post(f"{PEOPLE}/roster", roster),
        two.ivo.post(f"{PEOPLE}/roster", roster, preview="yes"),
        two.ivo.post(PEOPLE, login="0401", name="Bruno Tarn"),
    ):
        assert "is taken by someone" in answer.text
        assert "Ada" not in answer.text
    assert two.ada.get("/courses/2").status_code == 404
    assert two.ivo.post(PEOPLE, login="0401").status_code == 303
    assert two.ada.get("/courses/2").status_code == 200


@on_both_databases
def test_owners_cannot_oust_each_other_and_one_always_stays(two, new_person, site):
    assert "last owner" in two.ivo.post(f"{PEOPLE}/{IVO}", role="student").text
    assert "last owner" in two.rhea.post("/admin/courses/2", remove=IVO).text
    assert "last owner" in two.rhea.post(f"/admin/accounts/{IVO}", suspended="on").text
    tam = add(two.ivo, new_person, "tam", "owner")
    for tail, fields in (
        ("", {"role": "student"}),
        ("", {"email": "tam@example.edu"}),
        ("/link", {}),
        ("/active", {"active": "no"}),
    ):
        assert tam.post(f"{PEOPLE}/{IVO}{tail}", **fields).status_code == 403

    def step_down(owner, id):
        return owner.post(f"{PEOPLE}/{id}", role="assistant").status_code

    with ThreadPoolExecutor() as threads:
        assert sorted(threads.map(step_down, (two.ivo, tam), (IVO, 5))) == [303, 400]
    with site.database() as db:
        roles = db.scalars(select(Membership.role).filter_by(course_id=2))
        assert sorted(roles) == [Role.ASSISTANT, Role.OWNER]


def test_an_administrator_finds_suspends_and_promotes_accounts(two, new_person):
    found = text_of(two.rhea.get("/admin/accounts", params={"q": "QUILL"}))
    assert "1 of 1 shown" in found
    assert "0 of 0 shown" in text_of(two.rhea.get("/admin/accounts", params={"q": "%\0"}))
    two.rhea.post(f"/admin/accounts/{ADA}", suspended="on")
    assert two.ada.get("/").status_code == 303
    assert new_person().sign_in("0401").status_code == 403

    shown = links_in(two.rhea.post(f"{PEOPLE}/{FANG}/link"))[0]
    two.rhea.post(f"/admin/accounts/{FANG}", admin="on")
    assert new_person().get(shown).status_code == 404
    assert two.rhea.post(f"{PEOPLE}/{FANG}/link").status_code == 403
    two.fang.post(f"/admin/accounts/{RHEA}")
    two.fang.post(f"/admin/accounts/{FANG}", suspended="on")  # their own rights stay
    assert [each.get("/admin").status_code for each in (two.rhea, two.fang)] == [403, 200]
    assert two.fang.post("/admin/courses", title=" ", login="ivo").status_code == 400


def test_someone_in_two_courses_chooses_and_old_paths_mean_the_first(two, new_person):
    assert "Week 1" in text_of(two.ada.get("/"))
    two.ivo.post(PEOPLE, login="0401", role="assistant")
    two.ivo.post(PEOPLE, login="rhea", role="owner")
    two.ivo.post("/teach/assignments", ("a.yaml", "title: Parsing\nexercises: [double]"), open="on")
    assert re.findall(r'"card" href="(\S+)"', two.ada.get("/").text) == [
        "/courses/2/teach",
        "/courses/1",
    ]
    assert new_person().sign_in("0401").headers["location"] == "/"
    assert "Parsing" not in text_of(two.ada.get("/courses/1"))
    assert "Parsing" in text_of(two.ada.get("/teach"))  # the first that she teaches
    assert "Parsing" not in text_of(two.rhea.get("/teach"))
    for path in ("", "/people", "/people/2", "/problems", "/problems/new", "/problems/double"):
        page = two.rhea.get(f"/courses/2/teach{path}").text
        assert re.findall(r'(?:href|action)="/teach(?!/assignments/2)[^"]*', page) == [], path

    listed = two.ada.api("assignments").json()["assignments"]
    assert [(each["id"], each["course"]) for each in listed] == [(2, 2), (1, 1)]
    assert [each["role"] for each in two.ada.api("me").json()["courses"]] == [
        "student",
        "assistant",
    ]
    assert "several assignments" in two.ada.send("print(1)").text
    assert two.fang.send("print(1)", assignment=2).status_code == 404


def test_two_courses_may_have_different_problems_of_one_id(two, site):
    def publish(owner, user, answer):
        spec = f'title: Says {answer}\ncases: [{{stdin: "1", stdout: "{answer}"}}]\n'
        with site.database() as db:
            member = db.scalar(select(Membership).filter_by(user_id=user))
            row = problem_versions.save(db, "mine", 1, {"problem.yaml": spec.encode()}, member)
            row.review = to_json(SOUND)
            db.commit()
        assert owner.post("/teach/problems/mine/publish").status_code == 303
        assert owner.post("/teach/assignments", file).status_code == 303

    file = ("a.yaml", "exercises: [mine]")
    publish(two.rhea, RHEA, "seven")
    for path in ("", "/edit", "/download"):
        assert two.ivo.get(f"/teach/problems/mine{path}").status_code == 404
    assert two.ivo.post("/teach/problems", copy="mine").status_code == 404
    assert two.ivo.post("/teach/problems/mine/delete").status_code == 404
    assert two.ivo.post("/teach/assignments", file).status_code == 400
    for path in ("/teach", "/teach/problems", "/teach/assignments/new"):
        assert "Says seven" not in text_of(two.ivo.get(path))

    publish(two.ivo, IVO, "eight")
    judged = [each.judged("print('seven')", file="mine.py") for each in (two.rhea, two.ivo)]
    assert [each["verdict"] for each in judged] == ["AC", "WA"]


def test_an_assistant_sees_their_sections_and_only_extends(course, new_person):
    owner, page = course.teacher, "/teach/assignments/1"
    roster = ("r.csv", "id,name,Section\n0401,Ada Quill,Mon\n0402,王芳,Tue\n")
    assert "To move to other sections 2" in text_of(
        owner.post(f"{PEOPLE}/roster", roster, preview="yes")
    )
    owner.post(f"{PEOPLE}/roster", roster)
    bonuses = "".join(
        f"- {{student: '{id}', points: 1, reason: Neat}}\n" for id in ("0401", "0402")
    )
    lines = f"deadline: 2090-01-01\ntimezone: UTC\nadjustments:\n{bonuses}"
    assert owner.post(f"{page}/file", ("a.yaml", ASSIGNMENT + lines)).status_code == 303
    tam = add(owner, new_person, "tam", "assistant", sections="mon")
    for viewer, query in ((tam, ""), (owner, "?section=Mon")):
        for path in (page, f"{page}/grades.csv"):
            shown = viewer.get(path + query).text
            assert ("Ada Quill" in shown, "王芳" in shown, ">0402" in shown) == (True, False, False)
    assert "王芳" not in tam.get(f"{page}?section=Tue").text

    decide = {"reason": "Ill", "seen": "1", "points": "5", "deadline": "2090-02-01"}
    for fields in ({"kind": "score"}, {"kind": "excusal"}, {"undo": "1"}, {"again": "1"}):
        assert tam.post(f"{page}/students/{ADA}", **decide, **fields).status_code == 403
    assert tam.post(f"{page}/students/{ADA}", undo="2").status_code == 404
    assert tam.post(f"{page}/students/{ADA}", kind="extension", **decide).status_code == 303
    assert course.ada.api("assignments").json()["assignments"][0]["deadline"][:10] == "2090-02-01"

    # Nothing that an assistant is offered refuses them.
    for path in ("/teach", page, f"{page}/students/{ADA}"):
        shown = tam.get(path).text
        for link in set(re.findall(r'href="(/(?:teach|courses|admin)[^"#]*)', shown)):
            assert tam.get(link).status_code == 200, link
        assert not re.search(r'action="[^"]*/(regrade|state|file|copy|deleted|assignments)"', shown)


@pytest.mark.parametrize(
    ("text", "sections"),
    [
        ("id,name,Lab\n1,Ada,85\n", [[]]),
        ('\ufeffID,Name,SECTIONS\r\n1,Ada," A;b , a"\r\n2,Kit,\r\n', [["a", "b"], []]),
        ("学号,姓名,班级\n1,王芳,一班、二班\n", [["一班", "二班"]]),
        (
            "Student,ID,Section\nAda,1,A and B\nKit,2,A\nBo,3,Sets and Maps\n",
            [["A", "B"], ["A"], ["Sets and Maps"]],
        ),
    ],
)
def test_a_roster_gives_sections(text, sections):
    assert list(roster_with_sections(Source("r.csv", text.encode()))[1].values()) == sections
