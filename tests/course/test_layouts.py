"""Each course system's download is recognized, and each file reaches its sender."""

import os

import pytest

from tests.support.course import RIGHT, RIGHT_TRIPLE, WRONG, seven_zipped, tarred, zipped

BOTH = "exercises: double, triple"
PACKERS = {
    "folder": lambda files: files,
    "zip": zipped,
    "gbk-zip": lambda files: zipped(files, "gbk"),
    "unmarked-utf8-zip": lambda files: zipped(files, "utf-8"),
    "tar": tarred,
    "gbk-tar": lambda files: tarred(files, "gbk"),
    "7z": seven_zipped,
    "wrapped": lambda files: zipped({f"Lab 3/downloads/{k}": v for k, v in files.items()}),
    "zip-in-folder": lambda files: {"download.zip": zipped(files)},
}


def receipt(name, username, stem, *files, text="There is no student submission text data."):
    pairs = "".join(
        f"\tOriginal filename: {own}\n\tFilename: {stem}_{kept}\n\n" for own, kept in files
    )
    return (
        f"Name: {name} ({username})\nAssignment: Lab_3\nDate Submitted: Tuesday, March 4\n"
        f"Current Grade: Needs Grading\n\nSubmission Field:\n{text}\n\nComments:\nNone.\n\n"
        f"Files:\n{pairs or 'No files were attached to this submission.'}"
    )


ADA_1 = "Lab_3_a_quill_attempt_2031-03-04-21-15-09"
ADA_2 = "Lab_3_a_quill_attempt_2031-03-05-08-00-00"
WANG = "Lab_3_xwang_尝试_2031-03-04-20-00-00"
BO = "Lab_3_bmarsh_attempt_2031-03-04-20-00-00"
METADATA = """\
---
submission_80012345:
  :submitters:
  - :name: Ada Quill
    :sid: 0123
    :email: ada@example.edu
  :created_at: &1 2031-03-04 21:15:09.123456000 -08:00
  :results: {tests: [{name: a, score: 1}]}
  :history:
  - :created_at: 2031-03-01 10:00:00.000000000 Z
submission_80012346:
  :submitters:
  - {":name": 王小明, ":sid": '20310001', ":email": wang@example.edu}
  :created_at: *1
"""
# For each layout: its files, its roster, and for each id the end of the file that counts.
CLASSES = {
    "Canvas": (
        {
            "quillada_40117_9930021_double-2.py": RIGHT,
            "王小明_LATE_40152_9930877_my_answer_1_2.py": RIGHT,
        },
        "Student,ID,SIS User ID,SIS Login ID,Section\n"
        '"Quill, Ada",40117,S1,aq,A\n王小明,40152,S2,xw,A\n"Marsh, Bo",40160,40117,bm,A\n',
        {"40117": "double-2.py", "40152": "my_answer_1_2.py", "40160": None},
    ),
    "Moodle": (
        {
            "Ada Quill_5512_assignsubmission_file/src/double.py": RIGHT,
            "Ada Quill_5512_assignsubmission_onlinetext/onlinetext.html": "<p>Enjoy</p>",
            "王小明_5513_assignsubmission_file_/作业.py": RIGHT,
            "Cy Reed_5515_assignsubmission_file_double.py": RIGHT,
        },
        "Identifier,Full name,Grade,Maximum Grade,Last modified (grade)\n"
        "Participant 5512,Ada Quill,,10,-\nParticipant 5513,王小明,,10,-\n"
        "Participant 5514,Bo Marsh,,10,-\nParticipant 5515,Cy Reed,,10,-\n",
        {"5512": "src/double.py", "5513": "作业.py", "5514": None, "5515": "double.py"},
    ),
    "Blackboard": (
        {
            f"{ADA_1}.txt": receipt("Ada Quill", "a_quill", ADA_1, ("double.py", "double.py")),
            f"{ADA_1}_double.py": WRONG,
            f"{ADA_2}.txt": receipt("Ada Quill", "a_quill", ADA_2, ("double.py", "d0uble")),
            f"{ADA_2}_d0uble": RIGHT,
            f"{WANG}_double.py": RIGHT,
            f"{WANG}_notes.txt": "hello",
            f"{BO}.txt": receipt("Bo Marsh", "bmarsh", BO),
        },
        None,
        {"a_quill": f"{ADA_2}_d0uble", "xwang": f"{WANG}_double.py", "bmarsh": None},
    ),
    "Brightspace": (
        {
            "70211-3304 - Ada Quill - Mar 4, 2031 110 PM/double.py": WRONG,
            "70211-3304 - Ada Quill - Mar 4, 2031 915 PM/double.py": RIGHT,
            "70211-3304 - Ada Quill - Mar 4, 2031 1205 AM/double.py": WRONG,
            "70212-3304 - xwang 王小明 - March 4, 2031 9:15 PM - a - b.py": RIGHT,
            "index.html": "<table></table>",
        },
        "OrgDefinedId,Username,Last Name,First Name,End-of-Line Indicator\n"
        "#S1,#aquill,Quill,Ada,#\n#S2,#xwang,王,小明,#\n#S3,#bmarsh,Marsh,Bo,#\n",
        {"70211": "915 PM/double.py", "70212": "a - b.py", "S3": None},
    ),
    "Gradescope": (
        {
            "assignment_555001_export/submission_metadata.yml": METADATA,
            "assignment_555001_export/submission_80012345/double.py": RIGHT,
            "assignment_555001_export/submission_80012346/作业.py": RIGHT,
        },
        "SID,Name\n0123,Ada Quill\n20310001,王小明\n20310002,Bo Marsh\n",
        {"0123": "submission_80012345/double.py", "20310001": "作业.py", "20310002": None},
    ),
    "GitHub Classroom": (
        {
            "lab-3-submissions/lab-3-ada-q/double.py": RIGHT,
            "lab-3-submissions/lab-3-ada-q/test_double.py": "import double\n",
            "lab-3-submissions/lab-3-ada-q/.git/hooks/double.py": WRONG,
            "lab-3-submissions/lab-3-xwang/作业/double.py": RIGHT,
            "lab-3-submissions/lab-3-bo/README.md": "# Lab 3",
        },
        "identifier,github_username,github_id,name\nS1,Ada-Q,1,\nS2,xwang,2,王小明\nS3,bo,3,\nS4,,,\n",
        {"ada-q": "ada-q/double.py", "xwang": "作业/double.py", "bo": None, "S4": None},
    ),
    "plain": (
        {
            "20310001234-王小明.zip": zipped({"作业/double.py": WRONG}, "gbk"),
            "20310001234-王小明(1).zip": zipped({"乗/作业/double.py": RIGHT}, "gbk"),
            "计科2班_20310001235_李雷/代码.7z": seven_zipped({"main.py": RIGHT, "a.png": b"\0"}),
            "20310001236韩梅梅.py": RIGHT,
            "__MACOSX/._20310001236韩梅梅.py": b"\0",
        },
        "序号,学号,姓名\n1,20310001234,王小明\n2,20310001235,李雷\n"
        "3,20310001236,韩梅梅\n4,20310001237,赵一\n",
        {
            "20310001234": "(1).zip/乗/作业/double.py",
            "20310001235": "代码.7z/main.py",
            "20310001236": "韩梅梅.py",
            "20310001237": None,
        },
    ),
}


@pytest.mark.parametrize("packer", PACKERS)
@pytest.mark.parametrize("layout", CLASSES)
def test_each_layout_in_each_packaging(course, layout, packer):
    files, roster, expected = CLASSES[layout]
    seen = course.plan(PACKERS[packer](files), roster)
    assert seen.plan.layout == layout
    assert seen.attention == {}
    assert seen.statuses == {
        id: "ready" if end else "not_submitted" for id, end in expected.items()
    }
    assert all(seen.files(id)["double"].endswith(end) for id, end in expected.items() if end)


@pytest.mark.parametrize("layout", CLASSES)
def test_without_a_roster_ids_are_the_archives_and_no_file_is_lost(course, layout):
    files, _, expected = CLASSES[layout]
    seen = course.plan(zipped(files))
    assert {id for id, status in seen.statuses.items() if status == "ready"} == {
        id for id, end in expected.items() if end
    }
    assert seen.accounts_for(name for name in files if not name.endswith((".zip", ".7z")))


def test_the_attempt_taken_is_named(course):
    seen = course.plan(zipped(CLASSES["Brightspace"][0]))
    assert "Attempt 3 of 3 (2031-03-04 21:15) counts: the last." in seen.notes("70211")


def test_one_whole_attempt_is_taken_and_what_it_lacks_is_said(course):
    files = {f"{ADA_1}_double.py": RIGHT, f"{ADA_2}_triple.py": RIGHT, f"{BO}_double.py": RIGHT}
    seen = course.plan(files, assignment=BOTH)
    assert list(seen.files("a_quill")) == ["triple"]
    assert "a_quill: only an attempt that does not count has double." in seen.plan.warnings


@pytest.mark.parametrize(
    ("files", "reason"),
    [
        ({f"{BO}.txt": receipt("Bo", "bmarsh", BO, text="print(2 * n)")}, "text typed into"),
        ({f"{BO}.txt": receipt("Bo", "bmarsh", BO, ("a.py", "a.py"))}, "the download lacks"),
        ({"marshbo_40152_text.html": "<p>print(1)</p>"}, "typed into a web page"),
        ({"Bo_5512_assignsubmission_onlinetext/onlinetext.html": "<p>x</p>"}, "typed into a web"),
        (
            {
                "submission_metadata.yml": "submission_1:\n  :submitters:\n",
                "submission_1/a.py": "1",
            },
            "has no submitter",
        ),
    ],
)
def test_work_that_is_not_a_file_needs_a_person(course, files, reason):
    seen = course.plan(zipped(files))
    assert list(seen.statuses.values()) == ["attention"]
    assert reason in " ".join(seen.attention.values())


@pytest.mark.parametrize(
    ("name", "id"),
    [
        ("LATE_anon_k3Zp9_9930900_double.py", "k3Zp9"),
        ("Quill_Ada_late_40117_9930021_double.py", "40117"),
        ("7_40117_9930021_double.py", "40117"),
        ("team_7_40117_9930021_lab_2031_0304.py", "40117"),
        ("Default group_assignsubmission_file/double.py", "Default group"),
        ("计科2101-20310001234-王小明/double.py", "20310001234"),
        ("王小明２０３１０００１２３４/double.py", "20310001234"),
        ("00123-Ada Quill/double.py", "00123"),
        ("ada/double.py", "ada"),
        ("s12345/double.py", "s12345"),
        ("1234-ada/double.py", "1234-ada"),
        ("ada/src/double.py", "ada"),
        ("lab3/ada/double.py", "ada"),
        ("lab3-20310304/20310001234-王小明/double.py", "20310001234"),
        ("20310001234-王小明/实验三/double.py", "20310001234"),
    ],
)
def test_a_class_of_one(course, name, id):
    assert course.plan(zipped({name: RIGHT})).statuses == {id: "ready"}


@pytest.mark.parametrize(
    ("folder", "name"),
    [
        ("40117-Ada Quill", "Ada Quill"),
        ("40117_Ada_Quill_lab3", "Ada Quill"),
        ("40117 - Anne-Marie Roe", "Anne-Marie Roe"),
        ("1班-40117-王小明-实验三", "王小明"),
        ("王小明+40117", "王小明"),
        ("40117", "40117"),
    ],
)
def test_the_name_beside_a_number(course, folder, name):
    assert course.plan({f"{folder}/double.py": RIGHT}).students["40117"].name == name


def test_sections_are_opened_but_a_students_own_folders_are_not(course):
    seen = course.plan(
        {
            "一班/20310001-王小明/double.py": RIGHT,
            "一班/20310002-李雷.zip": zipped({"double.py": RIGHT}),
            "二班/20310003-韩梅梅/double.py": RIGHT,
            "二班/20310004-赵一/double.py": RIGHT,
            "ada/double_20310304.py": RIGHT,
            "ada/double_20310305.py": RIGHT,
        }
    )
    assert list(seen.students) == ["20310001", "20310002", "20310003", "20310004", "ada"]


def test_one_students_loose_files_are_one_attempt(course):
    files = {"20310001-王小明-double.py": RIGHT, "20310001-王小明-triple.py": RIGHT_TRIPLE}
    seen = course.plan(files, assignment=BOTH)
    assert list(seen.files("20310001")) == ["double", "triple"]


def test_with_one_exercise_a_file_may_stand_for_its_student(course):
    seen = course.plan({"ada.py": RIGHT, "bo.py": WRONG, "README.md": "hello"})
    assert seen.statuses == {"ada": "ready", "bo": "ready"}


def test_a_file_stands_for_its_student_beside_anothers_archive(course):
    seen = course.plan({"ada.py": RIGHT, "bo.zip": zipped({"a.py": RIGHT}), "starter.py": WRONG})
    assert seen.statuses == {"ada": "ready", "bo": "ready"}


def test_clones_are_recognized_without_their_folders_name(course):
    files = {
        f"hw-1-{who}/{name}": RIGHT for who in ("a-b", "c") for name in ("double.py", ".git/HEAD")
    }
    assert list(course.plan(files).students) == ["a-b", "c"]


def test_western_names_in_a_zip_without_the_utf8_flag(course):
    files = {"Müller/double.py": RIGHT, "José/double.py": RIGHT}
    assert list(course.plan(zipped(files, "cp437")).students) == ["José", "Müller"]


def test_gbk_names_that_were_unzipped_as_they_were(course):
    folder = os.fsdecode("20310001-王小明".encode("gbk"))
    assert course.plan({f"{folder}/double.py": RIGHT}).students["20310001"].name == "王小明"
