"""Python and JavaScript functions with every type, in place, several at once, and classes."""

import contextlib
from dataclasses import replace

import pytest

from grader.errors import InputError
from grader.languages import CompileError, load_languages, open_program, spell_call, starter
from grader.languages.python import DIALECT
from grader.problem import Problem
from grader.result import Style
from grader.sandbox import Limits, choose_isolation
from grader.source import Source, Submission
from grader.values.signature import Signature, declare, parse_signature
from tests.support.programs import installed

BOTH = pytest.mark.parametrize("ext", ["py", "js"])
VALUES = {
    "long": str(2**63 - 1),
    "bigint": "-" + "7" * 50_000,
    "list[float]": "[0.1, 2.0, 1e+300, -Infinity]",
    "list[str]": r'["", "a b", "中😀", "\"\n\\"]',
    "list[list[char]]": '[["a", "中"], []]',
    "list[list[int]]": "[[1, 2], [3]]",
    "set[tuple[int, bool]]": "{(1, true), (2, false)}",
    "tuple[long, ...]": "(1,)",
    "dict[tuple[int, str], set[int]]": '{(1, "a"): set(), (2, "b"): {3}}',
    "dict[int, list[int | str | None]]": '{1: [null, "1", 1]}',
    "TreeNode": "[1, null, 2, 3]",
    "list[ListNode]": "[[1, 2], []]",
    "dict[str, tuple[TreeNode, int]]": '{"a": ([], 1), "b": ([1, 2], 2)}',
}
TREE = declare("f", {"root": "TreeNode"}, "TreeNode")
LINKED = declare("g", {"head": "ListNode"}, "ListNode")
SORT = replace(
    declare("f", {"a": "list[int]", "b": "list[int]"}, "None"), changes="a", keeps=("b",)
)
COUNTER = Signature(
    (
        declare("Tally", {"start": "int"}, "None"),
        declare("addUp", {"n": "int"}, "None"),
        declare("get", {}, "int"),
    ),
    is_class=True,
)


@contextlib.contextmanager
def built(ext, code, *functions):
    """Yields a function from a case's calls to its answer, or to what was wrong with it."""
    signature = functions[0] if isinstance(functions[0], Signature) else Signature(functions)
    language = installed(load_languages().named(ext))
    submission = Submission(Source(f"a.{ext}", code.encode()))
    with open_program(submission, language, choose_isolation(), signature=signature) as program:

        def answer(calls):
            done = program.run(calls.encode(), Limits(cpu_seconds=10, output_mib=2))
            assert done.run.stop is None
            return done.error or done.bad_return or done.if_wrong or done.output.decode().strip()

        yield answer


def defined(ext, bodies):
    """Functions of `x`, each with its Python and its JavaScript body."""
    if ext == "py":
        return "".join(f"def {name}(x):\n    {body}\n" for name, (body, _) in bodies.items())
    return "".join(f"var {name} = function (x) {{ {js} }};\n" for name, (_, js) in bodies.items())


@BOTH
def test_every_type_comes_back_and_a_missing_function_fails_alone(ext):
    functions = [declare(f"f{at}", {"x": type}, type) for at, type in enumerate(VALUES)]
    code = defined(ext, {function.name: ("return x",) * 2 for function in functions})
    with built(ext, code, declare("absent", {}, "int"), *functions) as answer:
        for at, value in enumerate(VALUES.values()):
            assert answer(f"f{at}({value})") == value
        assert answer("absent()") == "the file does not define absent with 0 parameters"


@BOTH
def test_a_result_that_is_no_answer_is_named(ext):
    cycle, huge = "a cycle", "too large"
    wrong = {
        ("TreeNode", cycle): ("x.left = x; return x", "x.left = x; return x"),
        ("TreeNode", huge): (
            "return reduce(lambda t, _: TreeNode(0, t, t), range(60), x)",
            "for (let i = 0; i < 60; i++) x = new TreeNode(0, x, x); return x",
        ),
        ("TreeNode", "[0, 1, 1]"): ("return TreeNode(0, x, x)", "return new TreeNode(0, x, x)"),
        ("TreeNode", "returned a list, not a tree"): ("return [1]",) * 2,
        ("ListNode", cycle): ("x.next = x; return x",) * 2,
        ("list[int]", cycle): ("x.append(x); return x", "x.push(x); return x"),
        ("list[int]", huge): (
            "return reduce(lambda t, _: [t, t], range(40), x)",
            "for (let i = 0; i < 40; i++) x = [x, x]; return x",
        ),
        ("set[int]", huge): ("return count()", "return (function* () { for (;;) yield 1 })()"),
        ("set[int]", "repeats"): ("return [1, 1]",) * 2,
        ("list[int]", "null, not a list" if ext == "js" else "None, not a list"): ("return",) * 2,
        ("tuple[int, ...]", "a string in place of an integer"): ('return ["1"]',) * 2,
    }
    functions = [declare(f"f{at}", {"x": type}, type) for at, (type, _) in enumerate(wrong)]
    code = defined(ext, {f"f{at}": bodies for at, bodies in enumerate(wrong.values())})
    with built(ext, code, *functions) as answer:
        for at, (_, words) in enumerate(wrong):
            assert words in answer(f"f{at}([1])")


@BOTH
def test_a_deep_tree_and_a_long_list_come_back(ext):
    bodies = (
        "return x and TreeNode(x.val, f(x.left), f(x.right))",
        "return x && new TreeNode(x.val, f(x.left), f(x.right))",
    )
    with built(ext, defined(ext, {"f": bodies, "g": ("return x",) * 2}), TREE, LINKED) as answer:
        tree, linked = "[1" + ", null, 1" * 99_999 + "]", str([1] * 100_000)
        assert (answer(f"f({tree})"), answer(f"g({linked})")) == (tree, linked)


@pytest.mark.parametrize(
    ("ext", "code"),
    [
        ("py", "class Node:\n def __init__(s, data): s.data, s.next = data, None\n"),
        ("py", "class ListNode:\n def __init__(s, data, rest): s.data, s.next = data, rest\n"),
        ("py", "class Node:\n def __init__(s): s.data = s.next = None\n"),
        ("js", "class Node { constructor(data) { this.data = data; this.next = null } }\n"),
    ],
)
def test_a_students_own_nodes_are_used(ext, code):
    code += defined(ext, {"g": ("x.next.data += x.data; return x.next",) * 2})
    with built(ext, code, LINKED) as answer:
        assert answer("g([1, 2, 4])") == "[3, 4]"


@pytest.mark.parametrize(
    ("ext", "code"),
    [
        ("py", "def f(a, b):\n if b == [0]: return sorted(a)\n a.sort(); b.sort(); return True"),
        ("js", "const f = (a, b) => b[0] ? (a.sort(), b.sort()) : [...a].sort()"),
    ],
)
def test_an_argument_is_changed_or_kept(ext, code):
    with built(ext, code, SORT) as answer:
        assert answer("f([2, 1], [1, 2])") == "[1, 2]"
        assert answer("f([2, 1], [0])").startswith("left a as it was: change it in place")
        assert answer("f([2, 1], [2, 1])") == "changed its argument b, which must be left as it is"


@pytest.mark.parametrize(
    ("ext", "code"),
    [
        (
            "py",
            "class Tally:\n all = []\n def __init__(s, n): s.all.append(n)\n"
            " def add_up(s, n): return s.all.append(n) or s\n def get(s): return sum(s.all)\n"
            "t = Tally(5)\nt.add_up(1)\nprint(t.get())",
        ),
        (
            "js",
            "let all = 0; var Tally = function (n) { all += n };\n"
            "Tally.prototype.addUp = function (n) { all += n; return this };\n"
            "Tally.prototype.get = function () { return all };\nnew Tally(5).addUp(1)",
        ),
    ],
)
def test_a_class_is_called_in_turn_without_its_demo(ext, code):
    with built(ext, code, COUNTER) as answer:
        assert answer("Tally(1)\nget()\naddUp(2)\nget()") == "[null, 1, null, 3]"


def test_strict_types_tell_a_tuple_from_a_list_and_1_from_true():
    loose = declare("loose", {"n": "int"}, "tuple[bool, float]")
    strict = replace(loose, name="strict", strict_types=True)
    code = "def loose(n): return [(True, 1), [True, 1], (1, 1)][n]\nstrict = lambda n: loose(n)"
    with built("py", code, loose, strict) as answer:
        assert {answer(f"loose({n})") for n in range(3)} == {answer("strict(0)")} == {"(true, 1.0)"}
        assert answer("strict(1)") == "returned a list, not a tuple"
        assert "an integer in place of a boolean" in answer("strict(2)")


@pytest.mark.parametrize(
    ("ext", "code"),
    [
        (
            "py",
            "def f(a: List[int]):\n return [*SortedList(a)][: min(inf, pow(2, 3, 5), "
            "bisect([1] * 9, 1), reduce(add, a), len(string.digits), randint(9, 9))]",
        ),
        (
            "js",
            "function f(a) { const q = new MaxPriorityQueue(x => -x), out = new Queue();\n"
            "a.forEach(x => q.enqueue(x)); while (out.size() < 3) out.enqueue(q.dequeue());\n"
            "return out.toArray() }",
        ),
        (
            "js",
            "function f(a) { const q = new MinPriorityQueue(); a.forEach(x => q.enqueue(x, x));\n"
            "return [0, 0, 0].map(() => q.dequeue().element) }",
        ),
    ],
)
def test_leetcodes_names_need_no_import(ext, code):
    with built(ext, code, declare("f", {"a": "list[int]"}, "list[int]")) as answer:
        assert answer("f([5, 3, 9, 1, 7, 2])") == "[1, 2, 3]"


@BOTH
def test_a_program_is_told_the_declaration_where_there_is_no_layout(ext):
    code = {"py": "print(input())", "js": "console.log(require('fs').readFileSync(0))"}[ext]
    with pytest.raises(CompileError, match=r"`(def|function) g\(.*head"), built(ext, code, LINKED):
        pass


def problem_of(signature, **more):
    return Problem(id="p", title={"en": "P"}, groups=(), signature=signature, **more)


@BOTH
def test_starters_of_every_shape_run(ext):
    language = load_languages().named(ext)
    functions = [declare(f"f{at}", {"x": type}, type) for at, type in enumerate(VALUES)]
    text = starter(problem_of(Signature((SORT, *functions))), language).text
    assert "f must change a in place." in text
    with built(ext, text, SORT, *functions) as answer:
        assert (answer("f0(1)"), answer("f8({})"), answer("f10([1])")) == ("0", "{}", "[]")
    with built(ext, starter(problem_of(COUNTER), language).text, COUNTER) as answer:
        assert answer("Tally(1)\naddUp(1)\nget()") == "[null, null, 0]"


def test_an_authors_starter_wins_in_its_language_and_style():
    own = Source("start.py", b"def f(n):\n    ...\n")
    problem = problem_of(parse_signature("f", {"n": "int"}, "int"), starters=(own,))
    python, javascript = map(load_languages().named, ("py", "js"))
    assert starter(problem, python) == Source("p.py", own.data)
    assert "stdin" in starter(problem, python, Style.PROGRAM).text
    assert "readFileSync" in starter(problem, javascript).text


def test_a_type_that_a_language_cannot_express_is_refused_by_name(monkeypatch):
    monkeypatch.setattr(DIALECT.function, "can_express", lambda _, type: type.kind != "bigint")
    python, laid_out = load_languages().named("py"), parse_signature("f", {}, "list[bigint]")
    for signature in (laid_out, replace(laid_out, layout=None)):
        with pytest.raises(InputError, match="Python cannot express the type bigint"):
            starter(problem_of(signature), python, Style.FUNCTION)
        with pytest.raises(InputError, match="bigint"), built("py", "def f(): pass", signature):
            pass
    with built("py", "input()", laid_out) as answer:  # a program is still welcome
        assert "EOFError" in answer("")


@pytest.mark.quick
@pytest.mark.parametrize(
    ("ext", "call", "calls"),
    [
        ("py", 'f({"a": (True, None)}, {1, 2}, 3)', "obj = Tally(1)\nobj.get()"),
        (
            "js",
            'f(new Map([["a", [true, null]]]), new Set([1, 2]), 3n)',
            "const obj = new Tally(1)\nobj.get()",
        ),
    ],
)
def test_a_call_is_spelled_in_the_students_language(ext, call, calls):
    args = {"d": "dict[str, tuple[bool, int | None]]", "s": "set[int]", "n": "bigint"}
    signature, language = Signature((declare("f", args, "int"),)), load_languages().named(ext)
    given = signature.read_calls('f({"a": [true, null]}, [2, 1], 3)')
    assert spell_call(language, signature, given) == call
    assert spell_call(language, COUNTER, COUNTER.read_calls("Tally(1)\nget()")) == calls
