import pytest

from grader.values.conform import Untyped, as_json, conform
from grader.values.notation import read_value, write_value
from grader.values.signature import Call, Signature, declare, parse_signature
from grader.values.types import parse_type


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ("List[ List[int] ]", "list[list[int]]"),
        ("Optional[TreeNode]", "TreeNode"),
        ("typing.Optional[str]", "str | None"),
        ("Union[int, tuple[char, ...]] | int", "int | tuple[char, ...]"),
        ("dict[tuple[int, int], set[bigint]]", "dict[tuple[int, int], set[bigint]]"),
    ],
)
def test_types_are_read_as_python_writes_them(text, plain):
    assert str(parse_type(text)) == plain


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("list", "say what it holds"),
        ("itn", "did you mean 'int'"),
        ("set[list[int]]", "cannot hold"),
        ("list[int", "not a type"),
        ("list[" * 20 + "int" + "]" * 20, "nested"),
    ],
)
def test_a_bad_type_is_explained(text, words):
    with pytest.raises(ValueError, match=words):
        parse_type(text)


@pytest.mark.parametrize(
    "value",
    [
        None,
        True,
        -3,
        1e-9,
        "",
        'a "b"\n é',
        [[], [1]],
        (1,),
        (),
        {1, 2},
        set(),
        {},
        {(1, "a"): [None]},
    ],
)
def test_a_value_is_read_back_in_our_notation_and_in_pythons(value):
    assert read_value(write_value(value)) == read_value(repr(value)) == value


@pytest.mark.parametrize("text", ["", "[1", "[1 2]", "1 2", "{[1]}", "{1: 2, 3}", "(" * 5000, "x"])
def test_what_is_no_value_is_refused(text):
    with pytest.raises(ValueError, match="not a value"):
        read_value(text)


@pytest.mark.parametrize(
    ("value", "type", "conformed"),
    [
        ((1, 2), "list[float]", [1.0, 2.0]),
        ((1, 2), "list[int] | tuple[int, ...]", (1, 2)),
        ([[1, "a"]], "set[tuple[int, char]]", {(1, "a")}),
        ({"1": 1}, "dict[int, bool]", {1: True}),
        (["ab"], "list[list[char]]", [["a", "b"]]),
        ([1, None, 2, None], "TreeNode", [1, None, 2]),
        (None, "ListNode", []),
        (Untyped("010"), "str", "010"),
        (Untyped("null"), "str | None", None),
        ("null", "str | None", "null"),
        (Untyped("7"), "int | str", 7),
    ],
)
def test_a_value_takes_its_types_form(value, type, conformed):
    assert repr(conform(value, parse_type(type))) == repr(conformed)


@pytest.mark.parametrize(
    ("value", "type", "options"),
    [
        ([1, [2]], "list[int]", {}),
        (True, "int", {}),
        ([None, 1], "TreeNode", {}),
        ([1], "tuple[int, int]", {}),
        ((1,), "list[int]", {"strict": True}),
        (1, "bool", {"strict": True}),
        ([2**31], "list[int]", {"bounded": True}),
    ],
)
def test_a_value_of_another_type_is_refused(value, type, options):
    with pytest.raises(ValueError, match=r"in place of|no parent|32 bits"):
        conform(value, parse_type(type), **options)


def test_sets_and_tuples_are_lists_in_json():
    assert as_json({1: {(2, 3)}}) == {"1": [[2, 3]]}


def test_calls_are_written_one_a_line_and_read_in_any_spelling():
    functions = (declare("Box", {"name": "str"}, "None"), declare("get", {}, "int"))
    box, calls = Signature(functions, is_class=True), [Call("Box", ["a\nf(b"]), Call("get", [])]
    assert box.write(calls) == b'Box("a\\nf(b")\nget()\n'
    for text in (
        box.write(calls),
        b"Box('a\\nf(b',)\r\n\r\nget( );",
        b'[["Box", "a\\nf(b"], ["get"]]',
    ):
        assert box.read(text) == calls
    with pytest.raises(ValueError, match="first call"):
        box.read(b"get()")


def test_arguments_are_laid_out_as_a_program_reads_them():
    args = {"board": "list[list[char]]", "word": "str", "xs": "list[int]"}
    signature = parse_signature("f", args, "bool", "m n board[m][n] word xs")
    calls = [Call("f", [[["a", "b"]], "ab", [1, 2]])]
    assert signature.write(calls) == b"1 2\nab\nab\n2\n1 2\n"
    with pytest.raises(ValueError, match="wrong length"):
        signature.write([Call("f", [[["a", "b"], ["c"]], "ab", []])])
