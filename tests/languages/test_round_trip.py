"""Values of random signatures survive the trip through each driver."""

import string

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from grader.languages import load_languages, open_program
from grader.languages.dialect import dialect_of
from grader.sandbox import Limits, choose_isolation
from grader.source import Source, Submission
from grader.values.signature import parse_signature
from grader.values.types import Kind, Type, list_of
from tests.support.programs import installed

VISIBLE = string.ascii_letters + string.digits + string.punctuation
LEAVES = {
    "int": st.integers(-(2**31), 2**31 - 1),
    "long": st.integers(-(2**63), 2**63 - 1),
    "float": st.floats(allow_nan=False).map(lambda number: number + 0.0),  # without -0.0
    "bool": st.booleans(),
    "char": st.sampled_from(VISIBLE),
    "str": st.text(VISIBLE + "é中😀", min_size=1, max_size=5),
}


def nested(leaf, depth):
    return list_of(Type(Kind(leaf)), depth)


TYPES = st.builds(nested, st.sampled_from(list(LEAVES)), st.integers(0, 3))


def values(type):
    return st.lists(values(type.item), max_size=3) if type.depth else LEAVES[type.leaf]


def as_stdin(value, type):
    if not type.depth:
        return str(value)
    if type == nested("char", 1):
        return f"{len(value)} {''.join(value)}"
    return " ".join([str(len(value)), *(as_stdin(item, type.item) for item in value)])


def identity(language, signature):
    """The starter, made to return its argument `kept`."""
    head, _, tail = dialect_of(language).function(signature).starter(language).rpartition("return ")
    if language.id == "java":
        head = head.replace(head.split("public ")[1].split(" echo")[0] + " echo", "Object echo")
    ending = "\n" if language.id == "python" else ";"
    return f"{head}return kept{tail[tail.index(ending) :]}"


@pytest.mark.exhaustive(unless=lambda p: p["name"] == "python" or p["leaf"] in ("long", "str"))
@pytest.mark.parametrize("leaf", LEAVES)
@pytest.mark.parametrize("name", ["python", "cpp", "java", "javascript"])
@settings(max_examples=2, phases=[Phase.generate])
@given(data=st.data())
def test_values_come_back_unchanged(name, leaf, data):
    language = installed(load_languages().named(name))
    kept = nested(leaf, data.draw(st.sampled_from([2, 0, 1, 3, 4])))
    others = data.draw(st.lists(TYPES, min_size=1, max_size=3))
    args = data.draw(
        st.permutations([("kept", kept), *((f"a{at}", t) for at, t in enumerate(others))])
    )
    separators = tuple(f"<{level}>" for level in range(kept.depth))
    signature = parse_signature("echo", {n: str(t) for n, t in args}, str(kept), None, separators)
    source = Source(f"echo{language.extensions[0]}", identity(language, signature).encode())
    with open_program(
        Submission(source), language, choose_isolation(), signature=signature
    ) as program:
        for _ in range(5):
            drawn = {arg: data.draw(values(type)) for arg, type in args}
            stdin = "\n".join(as_stdin(drawn[arg], type) for arg, type in args).encode()
            assert signature.read(stdin)[0].args == list(drawn.values())
            execution = program.run(stdin, Limits())
            assert (execution.error, execution.bad_return, execution.stderr) == (None, None, "")
            assert execution.output == signature.write_answer(drawn["kept"])
