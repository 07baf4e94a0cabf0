"""What the commands show in another language, from the terminal to the pages."""

import html
import io
import re
import shutil

from babel.messages.pofile import write_po

from tests.support import run_grader, write_tree
from tools.messages import ROOT, extract, forms, read_catalog, update

COURSE = {
    "problems/double.yaml": """\
title: {en: Double it, zh: 翻倍}
cases: [{stdin: "2\\n", stdout: "4\\n"}]
""",
    "lab.yaml": """\
title: 实验一
exercises: [double]
deadline: 2031-03-04 23:59
timezone: Asia/Shanghai
late: {percent_per_day: 10}
submitted: [{student: 3, time: 2031-03-06 10:00}]
""",
    "roster.csv": "id,name\n1,张三\n2,李四\n3,王五\n4,赵六\n",
    "class/1/double.py": "print(0)\n",
    "class/2/double.py": "print(\n",
    "class/3/double.py": "print(2*int(input()))\n",
}
BATCH = ("batch", "class", "--assignment", "lab.yaml", "--roster", "roster.csv", "--out", "out")
# Python's own words about the file that does not compile.
NOT_OURS = ("was never closed",)


def shown(folder, locale, *command, env=None):
    done = run_grader(
        *command, "--problem-dir", "problems", "--locale", locale, cwd=folder, env=env
    )
    return done.stdout + done.stderr


def visible(page):
    """Without code, and without the English that a page offers, folded, beside an explanation."""
    text = re.sub(r"(?s)<(script|style|code)\b.*?</\1>", "|", page.read_text())
    text = re.sub(r'(?s)<details lang="en">.*?</details>', "|", text)
    return html.unescape(re.sub(r"<[^>]*>", "|", text))


def english_in(text):
    """Any two words in a row, other than in a command."""
    for words in NOT_OURS:
        text = text.replace(words, "")
    text = re.sub(r"grader (run|doctor|trace)[ -{]*", "", text)
    return re.findall(r"(?<![\w./-])[A-Za-z]{2,},? [a-z]{2,}\b(?![./])", text)


def test_chinese_output_holds_none_of_our_english(tmp_path):
    write_tree(tmp_path, COURSE)
    texts = {
        "答案错误": shown(tmp_path, "zh", "run", "class/1/double.py"),
        "编译错误": shown(tmp_path, "zh", "run", "class/2/double.py"),
        "missing.py": shown(tmp_path, "zh", "run", "missing.py"),
        "index.html": shown(tmp_path, "zh", *BATCH),
    }
    pages = {page.name: visible(page) for page in (tmp_path / "out").rglob("*.html")}
    assert all(expected in text for expected, text in texts.items()), texts
    for expected in ("答案错误", "编译错误", "迟交"):
        assert any(expected in text for name, text in pages.items() if name != "index.html")
    assert {
        name: found for name, text in (texts | pages).items() if (found := english_in(text))
    } == {}


def test_a_third_language_is_one_file(tmp_path):
    package = shutil.copytree(ROOT / "grader", tmp_path / "install" / "grader")
    update(path := package / "locale" / "de.po", extract())
    catalog = read_catalog(path)
    for message in filter(lambda message: message.id, catalog):
        marked = tuple(f"«{text}»" for text in forms(message.id))
        message.string = marked if message.pluralizable else marked[0]
    write_po(translated := io.BytesIO(), catalog)
    path.write_bytes(translated.getvalue())

    write_tree(course := tmp_path / "course", COURSE)
    env = {"PYTHONPATH": str(package.parent)}
    assert "«Wrong answer»" in shown(course, "de", "run", "class/1/double.py", env=env)
    assert "«" in shown(course, "de", *BATCH, env=env)
    pages = [page.read_text() for page in (course / "out").rglob("*.html")]
    assert all('<html lang="de"' in page for page in pages)
    assert any("«Wrong answer»" in page for page in pages)
