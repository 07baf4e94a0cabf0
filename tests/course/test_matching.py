"""The right grade on the right student: a doubtful match is never settled silently."""

import pytest

from grader.course.roster.students import parse_roster
from grader.errors import InputError
from tests.support.course import RIGHT, WRONG

ROSTER = "学号,姓名\n20310001,王伟\n20310002,王伟\n20310003,李雷\n20310004,韩梅梅\n"
D2L = (
    "OrgDefinedId,Username,Last Name,First Name,End-of-Line Indicator\n"
    "#S1,#slee1,Lee,Sam,#\n#S2,#slee2,Lee,Sam,#\n#70211,#aquill,Quill,Ada,#\n"
)
SAM = {"70211-3304 - Sam Lee - Mar 4, 2031 915 PM/double.py": RIGHT}
WORKSHEET = (
    "Identifier,Full name,Status,Group,Grade,Maximum Grade,Last modified (grade)\n"
    "Participant 88,Ada Quill,Submitted for grading,Stack,,10,-\n"
    "Participant 89,Bo Marsh,Submitted for grading,Team Heap,,10,-\n"
    "Participant 90,Cy Reed,Draft (not submitted),Team Heap,,10,-\n"
)


def having(seen, status):
    return {id for id, each in seen.statuses.items() if each == status}


def folders(*names):
    return {f"{name}/double.py": f"{RIGHT}# {at}" for at, name in enumerate(names)}


def test_namesakes_with_numbers_are_told_apart(course):
    seen = course.plan(folders("20310001-王伟", "20310002-王伟"), ROSTER)
    assert having(seen, "ready") == {"20310001", "20310002"}
    assert seen.plan.namesakes == [["20310001", "20310002"]]


def test_a_name_that_two_share_stops_both(course):
    seen = course.plan(folders("王伟", "李雷"), ROSTER)
    assert having(seen, "attention") == {"王伟", "20310001", "20310002"}
    assert (seen.students["李雷"].roster_id, seen.students["李雷"].matched) == (
        "20310003",
        "by name",
    )


@pytest.mark.parametrize(
    ("folder", "stopped"),
    [
        ("20310004-李雷", {"20310003", "20310004"}),
        ("20319999-李雷", {"20310003", "20319999"}),
        ("20319999-赵一", {"20319999"}),
        ("20310003-20310004", {"20310003", "20310004"}),
    ],
)
def test_a_mistyped_number_gives_nobody_the_grade_or_a_zero(course, folder, stopped):
    seen = course.plan(folders(folder, "20310001-王伟"), ROSTER)
    assert having(seen, "attention") == stopped
    assert having(seen, "ready") == {"20310001"}


def test_a_mistyped_number_does_not_replace_its_owners_work(course):
    seen = course.plan(folders("20310004-李雷", "20310004-韩梅梅"), ROSTER)
    assert seen.files("20310004") == {"double": "20310004-韩梅梅/double.py"}
    assert seen.statuses["20310003"] == "attention"


def test_without_a_roster_one_number_with_two_names_is_stopped(course):
    files = {"20310004-李雷/double.py": RIGHT, "20310004-韩梅梅/triple.py": WRONG}
    assert course.plan(files, assignment="").statuses == {"20310004": "attention"}


@pytest.mark.parametrize("folder", ["210120310003李雷", "20310304_20310003", "李雷20310003v2"])
def test_the_rosters_number_is_found_anywhere_in_a_name(course, folder):
    assert having(course.plan(folders(folder), ROSTER), "ready") == {"20310003"}


def test_zeros_that_excel_dropped_still_match(course):
    seen = course.plan(folders("0040117-Ada Quill"), "id,name\n40117,Ada Quill\n")
    assert seen.students["0040117"].roster_id == "40117"


def test_brightspaces_own_id_is_never_taken_for_the_rosters(course):
    seen = course.plan(SAM, D2L)
    assert having(seen, "attention") == {"70211", "S1", "S2"}
    assert [s.name for s in seen.plan.students if s.status == "not_submitted"] == ["Ada Quill"]


def test_a_match_by_hand_settles_namesakes(course):
    seen = course.plan(SAM, D2L, "exercises: double\nmatches: [{upload: 70211, student: slee2}]")
    assert seen.students["70211"].roster_id == "S2"
    assert (seen.statuses["70211"], seen.statuses["S1"]) == ("ready", "not_submitted")


def test_two_senders_with_one_students_name_are_stopped(course):
    files = {f"{id}-3304 - Ada Quill - Mar 4, 2031 915 PM/double.py": RIGHT for id in (1, 2)}
    assert having(course.plan(files, D2L), "ready") == set()


@pytest.mark.parametrize(
    "decision",
    [
        "matches: [{upload: 李雷, student: 999}]",
        "overrides: [{student: 999, score: 1, reason: typo}]",
    ],
)
def test_a_decision_about_nobody_is_refused(course, decision):
    with pytest.raises(InputError, match="999"):
        course.plan(folders("李雷"), ROSTER, f"exercises: double\n{decision}")


def test_a_teams_number_is_not_a_participants(course):
    files = folders("Team Heap_88_assignsubmission_file")
    seen = course.plan(files, WORKSHEET, "exercises: double\ngrade_drafts: true")
    assert seen.statuses == {"88": "not_submitted", "89": "ready", "90": "ready"}


def test_a_moodle_number_with_another_name_is_stopped(course):
    seen = course.plan(folders("Team Tree_88_assignsubmission_file"), WORKSHEET)
    assert seen.statuses["88"] == "attention"


def test_a_moodle_draft_needs_a_decision(course):
    seen = course.plan(folders("Cy Reed_90_assignsubmission_file"), WORKSHEET)
    assert "is a draft" in seen.attention["Cy Reed_90_assignsubmission_file"]


def test_a_roster_leads_from_github_to_the_gradebook(course):
    canvas = b'Student,ID,SIS User ID,SIS Login ID,Section\n"Quill, Ada",40117,S1,aquill,A\n'
    github = b"identifier,github_username,github_id,name\nS1,ada-q,1,\n"
    roster = parse_roster("a.csv", canvas).joined(parse_roster("b.csv", github))
    seen = course.plan(folders("lab-ada-q"), roster, name="lab-submissions")
    assert [(each.id, each.roster_id) for each in seen.plan.students] == [("ada-q", "40117")]


@pytest.mark.parametrize(
    "pattern",
    [
        "20310304-{id}-{name}/double.py",
        "20310304_{id}.py",
        "lab3_2101_{id}_{name}.py",
        "hw_3_{id}_{name}.py",
    ],
)
def test_a_number_that_the_whole_class_has_is_nobodys(course, pattern):
    people = {"40117": "Ada", "40118": "Bo"}
    seen = course.plan({pattern.format(id=id, name=name): RIGHT for id, name in people.items()})
    assert seen.statuses == dict.fromkeys(people, "ready")


def test_a_courses_code_in_every_name_is_no_student_number(course):
    names = ["CS10100-ada", "CS10100-bo", "CS10100-cy"]
    assert course.plan(folders(*names)).statuses == dict.fromkeys(names, "ready")


def test_the_roster_tells_a_hand_typed_name_from_canvass(course):
    seen = course.plan({"计科_2101_20310003_李雷.py": RIGHT}, ROSTER)
    assert having(seen, "ready") == {"20310003"}


@pytest.mark.parametrize(
    ("names", "roster", "ids"),
    [
        (["a/40117-Ada", "a/40118-Bo", "b/40119-Cy"], None, {"40117", "40118", "40119"}),
        (["a/ada", "a/bo", "b/cy"], "username\nada\nbo\ncy\n", {"ada", "bo", "cy"}),
        (["ada/hw1"], None, {"ada"}),
    ],
)
def test_sections_and_project_folders_are_no_students(course, names, roster, ids):
    assert course.plan(folders(*names), roster).statuses == dict.fromkeys(ids, "ready")


def test_a_class_of_empty_folders_is_refused(course):
    (course.folder / "class" / "ada").mkdir(parents=True)
    with pytest.raises(InputError, match="holds no student's work"):
        course.plan(course.folder / "class")


def test_a_brightspace_export_without_names_says_so(course):
    seen = course.plan(SAM, "OrgDefinedId,Username,End-of-Line Indicator\n#S1,#slee1,#\n")
    assert "lacks the names" in "".join(seen.attention.values())


def test_a_strangers_numbered_answer_is_not_a_classmates_work(course):
    seen = course.plan({"cy/1.py": RIGHT, "di/2/double.py": RIGHT}, "id,name\n1,Ada\n2,Bo\n")
    assert having(seen, "attention") == {"cy", "di"}
    assert not having(seen, "ready")
