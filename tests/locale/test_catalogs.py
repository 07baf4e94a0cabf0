"""Whatever a person reads is a message, and every catalog translates every message."""

import ast
import functools
import re
import shutil
import string
from html.parser import HTMLParser

import jinja2
import pytest

from tools.messages import FOLDER, ROOT, extract, forms, read_catalog, update

CATALOGS = sorted(FOLDER.glob("*.po"))
SHOWN_TO_PEOPLE = {
    *("InputError", "JudgeError", "CompileError", "CompilerFailed", "UnusableToolchain"),
    *("Refusal", "Unreadable", "UnsupportedError", "warn", "preparing"),
}
WORD = re.compile(r"[A-Za-z]{2,}")
messages = functools.cache(extract)


def placeholders(text):
    return {name for _, name, _, _ in string.Formatter().parse(text) if name is not None}


@pytest.mark.parametrize("path", CATALOGS, ids=lambda path: path.stem)
def test_every_message_is_translated_with_its_placeholders(path):
    catalog, faults = read_catalog(path), []
    for message in messages():
        known = catalog.get(message.id)
        wanted = set().union(*map(placeholders, forms(message.id)))
        # A plural is always given its count, but one form may say "a case" instead.
        optional = {"n"} if message.pluralizable else set()
        if not known or known.fuzzy or not all(forms(known.string)):
            faults.append(("not translated", message.id, message.locations[0]))
        elif any((placeholders(text) ^ wanted) - optional for text in forms(known.string)):
            faults.append(("other placeholders", message.id, known.string))
    assert faults == [], f"run `make messages`, then edit {path.name}"


@pytest.mark.parametrize("path", CATALOGS, ids=lambda path: path.stem)
def test_a_catalog_holds_the_messages_of_the_code_and_no_others(path, tmp_path):
    update(copy := shutil.copy(path, tmp_path / path.name), messages())
    entries = [{m.id: m.string for m in read_catalog(file) if m.id} for file in (path, copy)]
    assert entries[0] == entries[1], "run `make messages`"


def test_a_new_catalog_has_the_plural_forms_of_its_language(tmp_path):
    assert update(tmp_path / "ru.po", messages()) == len(messages())
    assert {len(m.string) for m in read_catalog(tmp_path / "ru.po") if m.pluralizable} == {3}


def is_plain_english(node):
    """Whether an expression gives a `str` with words of ours, which nothing can translate."""
    match node:
        case ast.Constant(value=str(text)):
            return bool(WORD.search(text))
        case ast.Call(func=ast.Name(id="msg" | "plural")):
            return False
        case ast.JoinedStr() | ast.BinOp():
            return True
        case ast.Call(func=ast.Attribute(value=ast.Constant(value=str()))):  # join, format
            return True
        case ast.IfExp():
            return is_plain_english(node.body) or is_plain_english(node.orelse)
        case ast.BoolOp():
            return any(map(is_plain_english, node.values))
    return False


def untranslatable_lines(code):
    for node in ast.walk(ast.parse(code)):
        match node:
            case ast.Call(func=ast.Name(id=name) | ast.Attribute(attr=name), args=[first, *_]):
                if name in SHOWN_TO_PEOPLE and any(map(is_plain_english, node.args)):
                    yield node.lineno
                if name in {"msg", "plural"} and isinstance(first, ast.JoinedStr | ast.BinOp):
                    yield node.lineno
            case (
                ast.FormattedValue(value=ast.Call(func=ast.Name(id="msg" | "plural")))
                | ast.BinOp(left=ast.Call(func=ast.Name(id="msg" | "plural")))
                | ast.BinOp(right=ast.Call(func=ast.Name(id="msg" | "plural")))
            ):
                yield node.lineno


@pytest.mark.parametrize(
    "code",
    [
        'raise InputError("no such file")',
        'raise JudgeError(f"{path}: {why}")',
        'raise CompileError(text or "it did not compile")',
        'notices.warn(", ".join(parts))',
        'msg(f"no {name}")',
        'text = msg("late") + tail',
    ],
)
def test_the_check_of_the_code_finds(code):
    assert list(untranslatable_lines(code)) == [1]


def test_errors_and_warnings_are_messages():
    assert [
        f"{path.relative_to(ROOT)}:{line}"
        for path in sorted((ROOT / "grader").rglob("*.py"))
        for line in untranslatable_lines(path.read_text())
    ] == []


class VisibleWords(HTMLParser):
    """The words that a template itself puts before a reader or a screen reader."""

    LITERAL = ("script", "style", "code", "kbd", "pre")
    SPOKEN = ("alt", "aria-label", "placeholder", "title", "data-confirm")

    def __init__(self, template):
        super().__init__()
        self.words, self.literal = [], 0
        template = re.sub(r"{% block kind %}[\w ]+", "", template)  # it fills in CSS classes
        tokens = jinja2.Environment().lex(template)
        # An expression becomes one letter, which is no word but may stand for the name of a tag.
        stand_ins = {"variable_begin": "x ", "block_begin": " "}
        self.feed(
            "".join(t if kind == "data" else stand_ins.get(kind, "") for _, kind, t in tokens)
        )
        self.close()

    def handle_starttag(self, tag, attributes):
        self.literal += tag in self.LITERAL
        for name, value in attributes:
            if name in self.SPOKEN:
                self.words += WORD.findall(value or "")

    def handle_endtag(self, tag):
        self.literal -= tag in self.LITERAL

    def handle_data(self, text):
        if not self.literal:
            self.words += WORD.findall(text)


def test_the_check_of_templates_finds_text_and_labels():
    template = '<a title="Back" class="up">{{ msg("Go") }} home</a> <code>ls</code>{# why #}'
    assert VisibleWords(template).words == ["Back", "home"]


def test_templates_hold_no_english_outside_messages():
    found = {
        str(path.relative_to(ROOT)): words
        for path in (ROOT / "grader").rglob("*.html")
        if (words := set(VisibleWords(path.read_text()).words) - {"grader"})
    }
    assert found == {}
