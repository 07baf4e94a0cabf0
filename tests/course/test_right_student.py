"""No grade reaches the wrong student, and nobody gets a zero that they did not earn."""

import re
import zipfile

import pytest

from grader.course.intake import unpack
from grader.course.roster.gradebook import parse_gradebook
from grader.course.roster.students import parse_roster
from grader.errors import InputError
from tests.course.test_gradebooks import SYSTEMS, graded, rows_of, saved
from tests.support.course import RIGHT, RIGHT_TRIPLE, WRONG, zipped

ROSTER = (
    "id,name,email,Lab\n70003,Carol Smith,cs3@school.example,\n"
    "70007,Bob Jones,bjones@school.example,\n70009,李雷,li_lei@school.example,\n"
)
TEAMS = (
    "id,name,login,team,Lab\n223456,Ada Quill,aq,Heap,\n887654,Bo Ray,br,Heap,\n"
    "334455,Cy Reed,cr,Heap,\n445566,Di Fox,df,-,\n556677,Ed Wu,ew,-,\n"
)
CANVAS = (
    "Student,ID,SIS User ID,SIS Login ID,Section,Lab (1)\nPoints Possible,,,,,100\n"
    '"Quill, Ada",40117,50001,aq,A,\n"Marsh, Bo",40160,40117,bm,A,\n'
)
LATE = "exercises: double\ndeadline: 2021-03-04 20:00 UTC\nlate: {percent_per_day: 10}\n"


def having(seen, status):
    return {s.roster_id or s.id for s in seen.plan.students if s.status == status}


def folders(*names):
    return {f"{name}/double.py": RIGHT for name in names}


def test_disputed_work_is_shown_to_the_instructor_alone(course):
    work = {"70003-Bob Jones/double.py": f"{RIGHT}# private remark\n", "70009/double.py": RIGHT}
    course.batch(work, "--roster", course.file("roster.csv", ROSTER))
    assert course.scores() == {"70003": None, "70007": None, "70009": 100}
    with zipfile.ZipFile(course.out / "return.zip") as returned:
        texts = {f"return/{name}": returned.read(name).decode() for name in returned.namelist()}
    own = [*course.out.glob("students/*"), *course.out.glob("graded/*/*")]
    texts |= {str(path.relative_to(course.out)): path.read_text() for path in own}
    assert not [name for name, text in texts.items() if "private remark" in text]
    assert not [name for name, text in texts.items() if "Bob" in text and "70007" not in name]
    [link] = set(re.findall(r'href="(disputed/[^"]+)"', (course.out / "index.html").read_text()))
    assert "private remark" in (course.out / link).read_text()


GRADESCOPE = "submission_1:\n  :submitters:\n  - {{':sid': '70003', ':name': {}, ':email': {}}}\n"


@pytest.mark.parametrize(
    "work",
    [
        folders("70003-Bob Jones"),
        folders("70003_Jones"),
        folders("70003_bjones"),
        folders("lab3 70003 Bob Jones second try"),
        folders("70003-70007"),
        {"Lab_70003_attempt_2021-03-04-10-00-00.txt": "Name: Bob Jones (70003)\n",
         "Lab_70003_attempt_2021-03-04-10-00-00_double.py": RIGHT},
        folders("submission_1") | {"submission_metadata.yml": GRADESCOPE.format("Bob Jones", "~")},
        folders("submission_1")
        | {"submission_metadata.yml": GRADESCOPE.format("B", "bjones@school.example")},
    ],
)  # fmt: skip
def test_one_students_id_with_anothers_name_goes_to_neither(course, work):
    seen = course.plan(work, ROSTER)
    assert having(seen, "attention") == {"70003", "70007"}
    assert not any(student.files for student in seen.plan.students)
    assert all("double.py" in [file.name for file in item.files] for item in seen.plan.attention)


def test_a_chinese_name_is_found_among_other_words(course):
    assert having(course.plan(folders("70003李雷回溯"), ROSTER), "attention") == {"70003", "70009"}


@pytest.mark.parametrize("folder", ["70003-Carol", "70003 Caz Smith final", "70003_cs3"])
def test_part_of_ones_own_name_is_no_dispute(course, folder):
    seen = course.plan(folders(folder), ROSTER)
    assert (having(seen, "ready"), seen.attention) == ({"70003"}, {})


def test_a_name_that_is_nobodys_is_pointed_out(course):
    seen = course.plan(folders("70003-Zed Young"), ROSTER)
    assert having(seen, "ready") == {"70003"}
    assert "the name in it is not theirs" in seen.plan.warnings[0]


def test_a_dispute_is_listed_when_both_students_sent_other_work(course):
    seen = course.plan(folders("70003-Bob Jones", "70003", "70007"), ROSTER)
    assert having(seen, "ready") == {"70003", "70007"}
    assert list(seen.attention) == ["70003-Bob Jones"]


def test_a_settled_dispute_is_graded(course):
    settled = "exercises: double\nmatches: [{upload: 70003-Bob Jones, student: 70007}]"
    seen = course.plan(folders("70003-Bob Jones"), ROSTER, settled)
    assert (having(seen, "ready"), seen.attention) == ({"70007"}, {})


def test_without_a_roster_work_under_a_shared_number_is_nobodys(course):
    seen = course.plan(folders("70003-Bob Jones", "70003-Carol Smith"), assignment="")
    assert (seen.statuses, seen.files("70003")) == ({"70003": "attention"}, {})


@pytest.mark.parametrize("present", ["complete", "B+", "85%", "EX", "合格", "7/10", "-1", "", "-"])
@pytest.mark.parametrize("system", SYSTEMS)
def test_any_grade_in_the_export_is_kept_for_a_student_with_no_file(system, present):
    export, ids, _ = SYSTEMS[system]
    rows = rows_of(export)
    column = parse_gradebook("g.csv", export.encode(), "Lab 3").column.at
    next(row for row in rows if "Marsh" in "".join(row))[column] = present
    upload = parse_gradebook("g.csv", saved(rows), "Lab 3").fill(graded(*ids))
    is_blank = present in ("", "-")
    assert (ids[2] in upload.data.decode()) == is_blank
    assert [each.endswith(present) for each in upload.warnings] == ([] if is_blank else [True])


@pytest.mark.parametrize(
    ("times", "uploaded"),
    [
        ("deadline: 2021-03-04", ["70003", "70007", "70009"]),
        ("deadline: 2099-03-04", ["70003", "70007", "70009"]),
        ("deadline: 2021-03-04\nextensions: [{student: 70009, deadline: 2099-01-01}]",
         ["70003", "70007"]),
        ("deadline: 2021-03-04\nextensions: [{student: 70007, deadline: 2099-01-01}]",
         ["70003", "70009"]),
        ("deadline: 2021-03-04\nextensions: [{student: 70009, deadline: 2021-03-09}]",
         ["70003", "70007", "70009"]),
        ("deadline: 2021-03-04\nextensions: [{student: 70009, deadline: 2099-01-01}]\n"
         "overrides: [{student: 70009, score: 5, reason: Oral}]",
         ["70003", "70007", "70009"]),
    ],
)  # fmt: skip
def test_a_student_whose_extension_still_runs_is_left_out_and_named(course, times, uploaded):
    work = folders("70003", "70007") | {"70003/triple.py": RIGHT_TRIPLE}
    lab = f"exercises: double, triple\ntimezone: UTC\n{times}"
    rows, warnings = course.upload(work, ROSTER, lab)
    assert [row[:5] for row in rows] == uploaded
    named = {each for warning in warnings for each in re.findall(r"\((\d+)\).*until 2099", warning)}
    assert named == {"70003", "70007", "70009"} - set(uploaded)


@pytest.mark.parametrize(
    "work",
    [
        {"quillada_9001_9930021_double.py": RIGHT},
        {"heap_9001_9930021_double.py": RIGHT},
        folders("Ada Quill_17_assignsubmission_file"),
        {"Lab_aq_attempt_2021-03-04-10-00-00_double.py": RIGHT},
        folders("70211-3304 - Ada Quill - Mar 4, 2021 915 PM"),
        folders("lab-submissions/lab-aq") | {"lab-submissions/lab-br/README.md": "# Lab"},
        folders("223456"),
        folders("223456", "887654"),
        folders("223456-887654"),
    ],
)
def test_one_members_upload_counts_for_the_team(course, work):
    rows, _ = course.upload(work, TEAMS)
    assert [row.rpartition(",")[2] for row in rows] == ["100", "100", "100", "0", "0"]


def test_a_team_from_the_roster_reaches_canvass_gradebook(course):
    teams = b"Student #,Name,Group\n50001,Ada Quill,Heap\n40117,Bo Marsh,Heap\n"
    roster = parse_roster("a.csv", CANVAS.encode()).joined(parse_roster("b.csv", teams))
    seen = course.plan({"quillada_LATE_40117_9930021_double.py": RIGHT}, roster, LATE)
    assert having(seen, "ready") == {"40117", "40160"} == set(seen.students)
    assert "10% off" in seen.notes("40160")


def test_a_dash_in_the_team_column_is_no_team(course):
    assert having(course.plan(folders("445566"), TEAMS), "ready") == {"445566"}


def test_different_uploads_of_one_team_hold_the_absent_member(course):
    seen = course.plan(folders("223456") | {"887654/double.py": WRONG}, TEAMS)
    assert (having(seen, "ready"), having(seen, "attention")) == ({"223456", "887654"}, {"334455"})
    assert "different work" in seen.plan.warnings[0]


def test_a_members_disputed_upload_holds_the_team(course):
    seen = course.plan(folders("223456-Di Fox"), TEAMS)
    assert having(seen, "not_submitted") == {"556677"}


@pytest.mark.parametrize("roster", [None, "id,name\n223456,Ada Quill\n887654,Bo Ray\n"])
@pytest.mark.parametrize(
    "folder",
    ["223456+887654", "223456 & 887654", "223456-Ada Quill+887654-Bo Ray", "223456、887654-王伟"],
)
def test_a_folder_that_joins_ids_counts_for_each(course, folder, roster):
    assert course.plan(folders(folder), roster).statuses == {"223456": "ready", "887654": "ready"}


def test_a_mistyped_teammate_is_no_zero(course):
    rows, _ = course.upload(folders("70003+70008"), ROSTER)
    assert [row[:5] for row in rows] == ["70003"]


@pytest.mark.parametrize(
    ("work", "scores"),
    [
        (folders("40117-Bo Marsh"), ["0", "100"]),
        (folders("40117-Ada"), ["100", "0"]),
        ({"quillada_40117_9930021_double.py": RIGHT}, ["100", "0"]),
        (folders("40117"), []),
    ],
)
def test_an_id_that_two_students_have_is_settled_by_the_name_or_not_at_all(course, work, scores):
    rows, _ = course.upload(work, CANVAS)
    assert [row.rpartition(",")[2] for row in rows[1:]] == scores


def test_a_decision_about_an_id_that_two_students_have_is_refused(course):
    lab = "exercises: double\noverrides: [{student: 40117, score: 1, reason: x}]"
    with pytest.raises(InputError, match=r"Quill, Ada.*Marsh, Bo"):
        course.plan(folders("40160"), CANVAS, lab)


def test_another_lists_number_is_not_taken_for_a_canvas_id():
    roster = parse_roster("a.csv", CANVAS.encode())
    assert [person.id for person in roster.identify(["40117"], "Bo Marsh")] == ["40160"]
    assert roster.identify(["40160"], "Cy Reed") == []


@pytest.mark.parametrize("folder", ["Bo Ray", "70011-Bo Ray"])
def test_a_row_with_no_id_is_listed_and_matched_by_name(course, folder):
    seen = course.plan(folders(folder), ROSTER + ",Bo Ray,,\n,Di Fox,,\n")
    assert (having(seen, "ready"), seen.statuses["Di Fox"]) == ({"Bo Ray"}, "not_submitted")
    assert seen.plan.warnings[0] == "roster.csv: row 5: Bo Ray has no id; please add one"


def test_a_student_who_linked_no_github_account_is_listed(course):
    roster = (
        '"identifier","github_username","github_id","name"\n'
        '"Ada Quill","aq","1",""\n"Bo Ray","","",""\n'
    )
    seen = course.plan(folders("lab-aq"), roster, name="lab-submissions")
    assert seen.statuses == {"aq": "ready", "Bo Ray": "not_submitted"}


def test_a_row_that_is_not_read_is_named():
    roster = parse_roster("r.csv", b"id,name\nsum,Su Ming\nPrinted on 4 March\nTotal,1\n")
    assert [person.id for person in roster.people] == ["sum"]
    assert roster.warnings == ("r.csv: row 3: 'Printed on 4 March' is not read as a student",)


@pytest.mark.parametrize(
    "heading",
    ["Student #", "Student#", "ID #", "Student №", "Stud. No.", "Student ID Number", "Roll No",
     "Matrikel-Nr.", "Student ID (required)", "学号（必填）", "학번", "Numéro étudiant"],
)  # fmt: skip
def test_headings_of_a_student_number(heading):
    [ada] = parse_roster("r.csv", f"{heading},Name,Email\n417,Ada,a@x.example\n".encode()).people
    assert (ada.id, ada.name) == ("417", "Ada")


@pytest.mark.parametrize("cell", ["70\xa0003", '"70,003"', "70.003", "７０００３", "70003.0"])
def test_an_id_that_a_spreadsheet_formatted_as_a_number(cell):
    assert parse_roster("r.csv", f"id,name\n{cell},Carol\n".encode()).people[0].id == "70003"


ADDRESSED = {
    "cs3@school.example_1_31_double.py": RIGHT,
    "LI_LEI@school.example_1_32_double.py": RIGHT,
}


@pytest.mark.parametrize("prefix", ["", "download/", "lab_3_"])
@pytest.mark.parametrize("roster", [ROSTER, "login\ncs3\nli_lei\nbjones\n"])
def test_files_are_matched_by_the_address_in_their_name(course, roster, prefix):
    seen = course.plan({prefix + name: RIGHT for name in ADDRESSED}, roster)
    assert sorted(seen.statuses.values()) == ["not_submitted", "ready", "ready"]
    assert (seen.plan.layout, seen.attention) == ("plain", {})


def test_without_a_roster_the_address_is_the_id(course):
    ids = ["cs3@school.example", "li_lei@school.example"]
    assert course.plan(ADDRESSED, assignment="").statuses == dict.fromkeys(ids, "ready")


def test_an_address_at_another_domain_is_another_person(course):
    assert not having(course.plan({"cs3@else.example_1_31_double.py": RIGHT}, ROSTER), "ready")


def test_a_count_of_attempts_is_no_canvas_id(course):
    work = {"al1_1_31_double.py": RIGHT, "bo2_1_32_double.py": RIGHT}
    assert course.plan(work, "login\nal1\nbo2\n").statuses == {"al1": "ready", "bo2": "ready"}


def worksheet(time, status="Abgegeben"):
    return (
        "ID,Vollständiger Name,E-Mail-Adresse,Status,Bewertung,Bestwertung,Änderbar,"
        "Zuletzt geändert (Abgabe),Zuletzt geändert (Bewertung)\n"
        f'Teilnehmer/in5512,Ada Quill,a@x.example,{status},,100,Ja,"{time}",-\n'
    )


MOODLE = folders("Ada Quill_5512_assignsubmission_file")


@pytest.mark.parametrize(
    "time",
    [
        "Thursday, 4 March 2021, 9:15 PM",
        "Donnerstag, 4. März 2021, 21:15",
        "2021年03月4日 星期四 21:15",
        "2021年3月4日 星期四 下午 9:15",
        "2021年 03月 4日(木曜日) 21:15",
        "jeudi 4 mars 2021, 21:15",
        "jueves, 4 de marzo de 2021, 21:15",
        "четверг, 4 марта 2021, 21:15",
        "04.03.2021 21:15",
        "2021/3/4 21:15",
    ],
)
def test_a_worksheets_time_in_any_language(course, time):
    assert "2021-03-04 21:15 UTC, 1 day" in course.plan(MOODLE, worksheet(time), LATE).notes("5512")


@pytest.mark.parametrize(
    "time",
    [
        "03/04/2021 21:15",
        "4 March 2021",
        "gestern",
        "4 March 2564, 21:15",
        "4 March 2021 21:15 CST",
    ],
)
def test_an_unclear_time_is_never_on_time(course, time):
    [reason] = course.plan(MOODLE, worksheet(time), LATE).attention.values()
    assert f"ambiguous, '{time}'" in reason
    given = LATE + "submitted: [{student: 5512, time: 2021-03-04 10:00}]"
    assert course.plan(MOODLE, worksheet(time), given).statuses == {"5512": "ready"}
    assert course.plan(MOODLE, worksheet(time)).statuses == {"5512": "ready"}


def test_one_clear_date_settles_the_order_of_the_others(course):
    sheet = worksheet("3/4/2021 21:15") + "Teilnehmer/in5513,Bo,,Abgegeben,,100,Ja,2/27/2021 9:00,-"
    seen = course.plan(MOODLE | folders("Bo_5513_assignsubmission_file"), sheet, LATE)
    assert "2021-03-04 21:15" in seen.notes("5512")


@pytest.mark.parametrize(
    "time", ["4. März 2021 2115", "4 mars 2021 21h15", "2021年3月4日 下午 915", "04.03.2021 2115"]
)
def test_brightspaces_time_in_any_language(course, time):
    seen = course.plan(folders(f"70211-3304 - Ada Quill - {time}"), assignment=LATE)
    assert "2021-03-04 21:15 UTC, 1 day" in seen.notes("70211")


def test_what_a_worksheet_knows_prevents_a_zero(course):
    sheet = worksheet("4. März 2021, 10:00") + (
        'Teilnehmer/in5513,Bo,,Remis,,100,Ja,"4 mars 2021, 10:00",-\n'
        "Teilnehmer/in5514,Cy,,No submission - Extension granted until: Friday,,100,Ja,-,-\n"
    )
    rows, warnings = course.upload(MOODLE, sheet, LATE)
    assert [row[:17] for row in rows] == ["Teilnehmer/in5512"]
    assert "Moodle shows an extension for 5514" in warnings[0]


def test_a_chinese_worksheet(course):
    sheet = (
        "标识符,全名,电子邮件地址,状态,成绩,最高分,成绩可更改,最后修改（提交）,最后修改（成绩）\n"
        "参与者5512,Ada Quill,a@x.example,草稿（未提交）,,100,是,2021年03月4日 星期四 21:15,-\n"
    )
    seen = course.plan(MOODLE, sheet, LATE)
    assert "is a draft" in "".join(seen.attention.values())
    assert "10% off" in seen.notes("5512")


@pytest.mark.parametrize("archive", [zipped(dict.fromkeys("abc", "x")), b"PK damaged"])
@pytest.mark.parametrize("other", [folders("bo"), {"bo.zip": zipped({"double.py": RIGHT})}])
def test_an_archive_that_cannot_be_opened_gets_a_row(course, monkeypatch, archive, other):
    monkeypatch.setattr(unpack, "MAX_INNER_FILES", 2)
    assert course.plan({"ada.zip": archive} | other).statuses == {"ada": "attention", "bo": "ready"}
