"""Runs in the jail, for each case: calls the function. It imports next to nothing, for speed."""

import _json
import marshal
import os
import sys


def fold(name: str) -> str:
    return name.replace("_", "").lower()


def takes(function: object, count: int) -> bool:
    code = getattr(function, "__code__", None)
    if code is None or hasattr(function, "__wrapped__"):
        return callable(function)
    most = code.co_argcount - hasattr(function, "__self__")
    least = most - len(getattr(function, "__defaults__", None) or ())
    return bool(least <= count and (count <= most or code.co_flags & 4))  # 4: it has *args


def is_own(thing: object) -> bool:
    return getattr(thing, "__module__", None) == "submission"


def find(space: dict[str, object], name: str, count: int) -> object:
    """A method of Solution, else a bare function, else a method of another class."""

    def spellings(names: list[str]) -> list[str]:
        return sorted((n for n in names if fold(n) == fold(name)), key=lambda n: n != name)

    classes = [thing for thing in space.values() if isinstance(thing, type) and is_own(thing)]
    for owner in (space.get("Solution"), None, *classes):
        if isinstance(owner, type):
            found = [getattr(owner(), spelling) for spelling in spellings(dir(owner))]
        else:
            found = [space[n] for n in spellings(list(space)) if is_own(space[n])]
        for function in found:
            if takes(function, count):
                return function
    raise TypeError(f"{name} must be a method of Solution, with self, or a function without self")


def as_list(thing: object) -> object:
    return list(thing) if hasattr(thing, "__iter__") else {}


def main(code: bytes, imports: list[tuple[str, str]], name: str, count: int) -> None:
    args = marshal.loads(sys.stdin.buffer.read())
    answer = os.dup(1)
    os.dup2(2, 1)
    module = sys.modules["submission"] = type(sys)("submission")
    module.__file__ = __file__.replace("grader_load", "submission")
    space = vars(module)
    for alias, home in imports:
        space[alias] = getattr(__import__(home), alias) if home else __import__(alias)
    try:
        exec(code, space)
        result = find(space, name, count)(*args)  # type: ignore[operator]
        if hasattr(result, "__next__"):
            result = list(result)
        write(answer, result)
    finally:
        sys.stdout.flush()  # debug prints come before a traceback


def write(descriptor: int, result: object) -> None:
    # The encoder behind json.dumps, as importing json would cost more than a whole small case.
    encode = _json.make_encoder(
        {}, as_list, _json.encode_basestring_ascii, None, ":", ",", False, True, True
    )
    try:
        text = "".join(encode(result, 0))
    except ValueError:  # a list that holds itself
        text = "{}"
    with open(descriptor, "wb") as out:
        out.write(text.encode())


main(*globals()["plan"])
