import ast
import builtins
import keyword
import re

import pytest

import grader
from grader.course.similarity import find_similar, pairs
from grader.languages import load_languages, starter
from grader.result import Style
from grader.source import Source
from tests.support import CORPUS

LANGUAGES = load_languages()
EXERCISES = sorted(path.name for path in CORPUS.iterdir() if path.is_dir())
C_WORDS = """int char bool void const static struct class public private new return if else for
    while do continue break true false using namespace auto var let function import boolean"""
KEPT = {*keyword.kwlist, *dir(builtins), *C_WORDS.split(), "self", "main", "vector", "string"}


def corpus(exercise):
    paths = sorted((CORPUS / exercise).iterdir())
    return [(path.stem, Source(path.name, path.read_bytes())) for path in paths]


def disguise(source):
    """Renames, comments on every line, reverses the functions and adds one that is not used."""
    text, is_python = source.text, source.name.endswith(".py")
    if is_python:
        tree = ast.parse(text)
        for node in ast.walk(tree):
            if isinstance(node, ast.Module | ast.ClassDef):
                functions = [one for one in node.body if isinstance(one, ast.FunctionDef)]
                node.body = [
                    functions.pop() if isinstance(one, ast.FunctionDef) else one
                    for one in node.body
                ]
        text = "def unused(a):\n    return a - 7\n" + ast.unparse(tree)
    else:
        text = text.replace("{", "\n{\n")
    names = {}

    def rename(match):
        return match[0] if match[0] in KEPT else names.setdefault(match[0], f"name{len(names)}")

    text = re.sub(r"(?<![\w.#\\%])[A-Za-z_]\w*(?![\w'\"])", rename, text)
    comment = "  # my own work\n" if is_python else "  // my own work\n"
    return Source(source.name, text.replace("\n", comment).encode())


def ranked(exercise, submissions):
    found = find_similar(grader.load_problem(exercise), submissions, LANGUAGES)
    return [({pair.first.student, pair.second.student}, pair.similarity) for pair in found]


def test_every_disguised_copy_ranks_above_every_independent_pair(monkeypatch):
    monkeypatch.setattr(pairs, "MIN_SIMILARITY", 0)
    independent = max(score for name in EXERCISES for _, score in ranked(name, corpus(name)))
    monkeypatch.undo()
    assert independent < pairs.MIN_SIMILARITY

    for exercise in EXERCISES:
        for student, source in corpus(exercise):
            if (exercise, student) in {("permutations", "s08"), ("solveNQueens", "s04")}:
                continue  # not valid Python
            found = ranked(exercise, [*corpus(exercise), ("copy", disguise(source))])
            assert [students for students, _ in found] == [{student, "copy"}], (exercise, student)


def test_identical_files_are_wholly_alike_and_a_longer_copy_is_not():
    source = dict(corpus("exist"))["s08"]
    longer = Source("c.py", source.data + b"\nwhile a < 3 and b > 4: print(a, b, 7)\n")
    first, *others = ranked("exist", [("a", source), ("b", source), ("c", longer)])
    assert first == ({"a", "b"}, 1)
    assert [similarity < 0.99 for _, similarity in others] == [True, True]


def test_the_matching_lines_are_given():
    source = dict(corpus("exist"))["s08"]
    padded = Source("copy.py", b"# one\n# two\n" + source.data)
    (pair,) = find_similar(grader.load_problem("exist"), [("a", source), ("b", padded)], LANGUAGES)
    assert len(pair.first.lines) > 10
    assert pair.second.lines == tuple(line + 2 for line in pair.first.lines)


@pytest.mark.parametrize("style", [Style.PROGRAM, Style.FUNCTION])
@pytest.mark.parametrize("language", ["python", "cpp", "java"])
def test_the_starter_is_discounted(language, style):
    given = starter(grader.load_problem("exist"), LANGUAGES.named(language), style)
    assert ranked("exist", [("a", given), ("b", given)]) == []


def test_what_much_of_the_class_shares_is_discounted():
    textbook = dict(corpus("exist"))["s03"]
    everyone = [(f"t{number}", disguise(textbook)) for number in range(10)]
    assert ranked("exist", [*corpus("exist"), *everyone]) == []
