"""Each system's export comes back filled in, in its own dialect, however Excel saved it."""

import codecs
import csv
import io

import openpyxl
import pytest

from grader.course.roster.gradebook import parse_gradebook
from grader.course.roster.students import parse_roster
from grader.errors import InputError
from grader.result.classroom import ClassResult, Status, StudentResult

# For each system: its export, the ids of its three students, and the upload.
SYSTEMS = {
    "canvas": (
        "Student,ID,SIS User ID,SIS Login ID,Section,Lab 2 (77119),Lab 3 (77120),Current Score\n"
        ",,,,,,Manual Posting,\n"
        "    Points Possible,,,,,5.00,12.50,(read only)\n"
        '"Quill, Ada",40117,S1,aquill,Sec 01,4.00,,80.00\n'
        "王小明,40152,S2,xwang,Sec 01,5.00,3.00,90.00\n"
        "=Marsh,40160,S3,bmarsh,,,,\n"
        '"Student, Test",49999,,test,Sec 01,,,\n',
        ("40117", "40152", "40160"),
        "Student,ID,SIS User ID,SIS Login ID,Section,Lab 3 (77120)\n"
        "    Points Possible,,,,,12.50\n"
        '"Quill, Ada",40117,S1,aquill,Sec 01,9.38\n'
        "=Marsh,40160,S3,bmarsh,,0\n",
    ),
    "moodle": (
        "Identifier,Full name,Email address,Status,Grade,Maximum grade,Grade can be changed,"
        "Last modified (submission),Last modified (grade),Feedback comments\n"
        'Participant 5512,Ada Quill,a@example.edu,Submitted,,12.50,Yes,"Tuesday, 4 March 2031, '
        '9:15 PM",-,Good\n'
        "Participant 5513,王小明,w@example.edu,Submitted,3.00,12.50,Yes,-,-,\n"
        "Participant 5514,Bo Marsh,b@example.edu,No submission,,12.50,Yes,-,-,\n",
        ("5512", "5513", "5514"),
        "Identifier,Full name,Email address,Grade,Last modified (grade)\n"
        "Participant 5512,Ada Quill,a@example.edu,9.38,-\n"
        "Participant 5514,Bo Marsh,b@example.edu,0,-\n",
    ),
    "moodle-de": (
        "ID,Vollständiger Name,E-Mail-Adresse,Status,Bewertung,Bestwertung,Änderbar,"
        "Zuletzt geändert (Abgabe),Zuletzt geändert (Bewertung),Feedback als Kommentar\n"
        "Teilnehmer/in5512,Ada Quill,a@example.edu,Abgegeben,,12.50,Ja,-,-,\n"
        "Teilnehmer/in5513,王小明,w@example.edu,Abgegeben,,12.50,Ja,-,-,\n"
        "Teilnehmer/in5514,Bo Marsh,b@example.edu,Keine Abgabe,,12.50,Ja,-,-,\n",
        ("5512", "5513", "5514"),
        "ID,Vollständiger Name,E-Mail-Adresse,Bewertung,Zuletzt geändert (Bewertung)\n"
        "Teilnehmer/in5512,Ada Quill,a@example.edu,9.38,-\n"
        "Teilnehmer/in5514,Bo Marsh,b@example.edu,0,-\n",
    ),
    "blackboard": (
        "Last Name,First Name,Username,Student ID,Last Access,"
        "Lab 3 [Total Pts: 12.5 Score] |481516,Lab 30 [Total Pts: up to 30 Score] |2342\n"
        "Quill,Ada,aquill,0123,never,Needs Grading,1.50\n"
        "王,小明,xwang,0124,never,,2.50\nMarsh,Bo,bmarsh,,never,,\n",
        ("aquill", "xwang", "bmarsh"),
        "Last Name,First Name,Username,Student ID,Lab 3 [Total Pts: 12.5 Score] |481516\n"
        "Quill,Ada,aquill,0123,9.38\nMarsh,Bo,bmarsh,,0\n",
    ),
    "brightspace": (
        "OrgDefinedId,Username,Last Name,First Name,Email,Lab 2 Points Grade,"
        "Lab 3 Points Grade <Numeric MaxPoints:12.5 Weight:5>,End-of-Line Indicator\n"
        "#S1,#aquill,Quill,Ada,a@example.edu,1.5,,#\n#S2,#xwang,王,小明,w@example.edu,,,#\n"
        "#S3,#bmarsh,Marsh,Bo,b@example.edu,,,#\n",
        ("S1", "S2", "S3"),
        "OrgDefinedId,Username,Lab 3 Points Grade <Numeric MaxPoints:12.5 Weight:5>,"
        "End-of-Line Indicator\n#S1,#aquill,9.38,#\n#S3,#bmarsh,0,#\n",
    ),
}
CANVAS = SYSTEMS["canvas"][0]


def graded(ada, wang, bo):
    def student(id, status, score):
        return StudentResult(id=id, name=id, status=status, score=score, max_score=200)

    students = (
        student(ada, Status.GRADED, 150),
        student(wang, Status.ATTENTION, None),
        student(bo, Status.NOT_SUBMITTED, 0),
    )
    return ClassResult(title="Lab", exercises=(), students=students)


def rows_of(text):
    return list(csv.reader(io.StringIO(text)))


def is_decimal(cell):
    return "." in cell and cell.replace(".", "").isdigit()


def saved(rows, delimiter=",", mark=".", encoding="utf-8", bom=b"", **dialect):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, **dialect).writerows(
        [cell.replace(".", mark) if is_decimal(cell) else cell for cell in row] for row in rows
    )
    return bom + text.getvalue().encode(encoding)


def as_xlsx(rows):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["A cover sheet"])
    sheet = book.create_sheet()
    for row in rows:
        sheet.append(
            [float(c) if is_decimal(c) or (c.isdigit() and c[0] != "0") else c for c in row]
        )
    for cell in (cell for row in sheet.iter_rows() for cell in row if cell.data_type == "f"):
        cell.data_type = "s"
    book.save(file)
    return file.getvalue()


def untidy(rows):
    blank = [""] * len(rows[0])
    return [["Grades of Algorithms, 2031", *blank[1:]], [], rows[0], blank, *rows[1:], blank, []]


FORMS = {
    "clean": {"lineterminator": "\n"},
    "bom-crlf": {"bom": codecs.BOM_UTF8},
    "semicolons": {"delimiter": ";", "mark": ","},
    "quoted-commas": {"mark": ","},
    "utf16-tabs": {"delimiter": "\t", "encoding": "utf-16-le", "bom": codecs.BOM_UTF16_LE},
    "all-quoted": {"delimiter": "\t", "quoting": csv.QUOTE_ALL},
    "gb18030": {"encoding": "gb18030"},
}


@pytest.mark.parametrize("arrange", [list, untidy])
@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("system", SYSTEMS)
def test_the_upload_keeps_the_exports_dialect(system, form, arrange):
    export, ids, expected = SYSTEMS[system]
    gradebook = parse_gradebook("g.csv", saved(arrange(rows_of(export)), **FORMS[form]), "lab 3")
    assert tuple(person.id for person in gradebook.roster.people) == ids
    assert gradebook.roster.people[1].name == "王小明"
    upload = gradebook.fill(graded(*ids))
    assert upload.data == saved(rows_of(expected), **FORMS[form])
    assert upload.warnings == ()


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_workbook_comes_back_as_a_workbook(system):
    export, ids, expected = SYSTEMS[system]
    gradebook = parse_gradebook("g.xlsx", as_xlsx(untidy(rows_of(export))), "Lab 3")
    sheet = openpyxl.load_workbook(io.BytesIO(gradebook.fill(graded(*ids)).data)).active
    assert gradebook.upload_name == "upload.xlsx"
    cells = [["" if cell is None else str(cell) for cell in row] for row in sheet.values]
    assert cells == rows_of(expected.replace("12.50", "12.5"))
    assert not any(cell.data_type == "f" for row in sheet.iter_rows() for cell in row)


def test_blackboards_xls_is_text_and_keeps_its_extension():
    data = saved(rows_of(SYSTEMS["blackboard"][0]), **FORMS["utf16-tabs"])
    assert parse_gradebook("gc.xls", data, "Lab 3").upload_name == "upload.xls"


def test_an_excusal_or_a_grade_entered_by_hand_is_not_overwritten():
    export = CANVAS.replace("4.00,,80", "4.00,EX,80").replace("bmarsh,,,,", "bmarsh,,,7.00,")
    upload = parse_gradebook("g.csv", export.encode(), "Lab 3").fill(graded(*SYSTEMS["canvas"][1]))
    assert len(rows_of(upload.data.decode())) == 2
    assert [each.rpartition(" ")[2] for each in upload.warnings] == ["EX", "7.00"]


def test_those_who_sent_nothing_can_be_left_out():
    gradebook = parse_gradebook("g.csv", CANVAS.encode(), "Lab 3 (77120)")
    assert b"40160" not in gradebook.fill(graded(*SYSTEMS["canvas"][1]), zero_missing=False).data


def test_a_column_without_a_maximum_is_not_scaled_and_says_so():
    export, ids, _ = SYSTEMS["brightspace"]
    upload = parse_gradebook("g.csv", export.encode(), "Lab 2").fill(graded(*ids))
    assert b"#S1,#aquill,150,#" in upload.data
    assert "not scaled" in upload.warnings[0]


@pytest.mark.parametrize(
    ("export", "column", "message"),
    [
        (CANVAS, "Lab3", "did you mean 'Lab 3'"),
        (CANVAS, "Current Score", "has no column 'Current Score'"),
        (CANVAS, None, "--column; it has Lab 2, Lab 3"),
        (CANVAS.replace("Lab 2", "Lab 3"), "Lab 3", "several columns"),
        (CANVAS.replace("40152", "40117"), "Lab 3", "row 5: 40117 is the id of both"),
        ("学号,姓名,Lab\n2.031E+10,王小明,\n", "Lab", "Excel has rounded an id"),
        ("colour,size\nred,1\n", "size", "has no column of ids"),
        ("id,name\n", "x", "lists no students"),
        (" \n", "x", "is empty"),
        ("\0\1\2", "x", "binary"),
        ("PK\3\4 damaged", "x", "not a readable .xlsx"),
        ('id,name,x\n1,"Ada,\n2,Bo,\n', "x", "quote"),
    ],
)
def test_a_bad_export_is_refused_with_its_cause(export, column, message):
    with pytest.raises(InputError, match=message):
        parse_gradebook("g.csv", export.encode(), column)


@pytest.mark.parametrize(
    "text",
    [
        "id,name\n040117,José Roe\n040118,Zoë Müller\n",
        "sep=;\nNo.; Student ID ;LAST NAME;First_Name\n1; 040117 ;Roe;José\n2;040118;Müller;Zoë\n",
        "Class list\n\nMatrikelnummer\tName\tVorname\n040117\tRoe\tJosé\n040118\tMüller\tZoë\n",
        "040117,José Roe\n040118,Zoë Müller\n",
        'id,name\n="040117",José Roe\n\'040118,Zoë Müller\n040117,José Roe\nTotal,2\n',
        "id,name\r040117,José Roe\r040118,Zoë Müller\rPrinted on 4 March\r",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
def test_rosters_as_people_keep_them(text, encoding):
    people = parse_roster("r.csv", text.encode(encoding)).people
    assert [(p.id, p.name) for p in people] == [("040117", "José Roe"), ("040118", "Zoë Müller")]


@pytest.mark.parametrize("system", ["canvas", "brightspace"])
def test_columns_that_count_by_position_are_put_back_in_order(system):
    export, ids, expected = SYSTEMS[system]
    data = saved(row[::-1] for row in rows_of(export))
    upload = parse_gradebook("g.csv", data, "Lab 3").fill(graded(*ids))
    assert rows_of(upload.data.decode()) == rows_of(expected)


@pytest.mark.parametrize(
    ("typed", "maximum"),
    [("1500.50", 1500.5), ('"1,500.50"', 1500.5), ("1 500", 1500), ("1.5E+3", 1500), ("８", 8)],
)
def test_a_maximum_as_spreadsheets_spell_it(typed, maximum):
    export = CANVAS.replace("12.50", typed).encode()
    assert parse_gradebook("g.csv", export, "Lab 3").column.maximum == maximum


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("row", ["Total,,,3", "Exported on 4 March 2031"])
def test_a_stray_row_is_no_student(system, row):
    export, ids, _ = SYSTEMS[system]
    people = parse_gradebook("g.csv", f"{export}{row}\n".encode(), "Lab 3").roster.people
    assert tuple(person.id for person in people) == ids


@pytest.mark.parametrize("system", ["moodle", "blackboard"])
def test_work_that_the_export_knows_and_the_download_lacks_is_no_zero(system):
    export, (ada, wang, bo), _ = SYSTEMS[system]
    upload = parse_gradebook("g.csv", export.encode(), "Lab 3").fill(graded(bo, wang, ada))
    assert ada not in upload.data.decode()
    assert "the download has no work of theirs" in upload.warnings[0]


def test_a_bonus_stops_at_the_maximum_for_moodle_which_would_skip_the_row():
    student = StudentResult(
        id="5512", name="Ada Quill", status=Status.GRADED, score=110, max_score=100
    )
    gradebook = parse_gradebook("sheet.csv", SYSTEMS["moodle"][0].encode(), None)
    filled = gradebook.fill(ClassResult(title="", exercises=(), students=(student,)))
    assert b"a@example.edu,12.5," in filled.data
    assert "Moodle takes no more" in filled.warnings[0]
