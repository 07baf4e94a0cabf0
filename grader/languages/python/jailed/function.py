"""Runs in the jail, for each case: calls the function. It imports next to nothing, for speed."""

from __future__ import annotations

import _json
import marshal
import os
import sys
from itertools import chain, islice

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

MAX_CHARACTERS = int(sys.argv.pop()) * 2**20  # the output limit
MAX_LISTS = 2_000_000  # in one level of a result; also the most items that an iterator may give
MAX_DEPTH = 50
SCALARS = {int, float, bool, type(None)}


class Unwritable(Exception):
    """Its argument is the word that takes the result's place."""


def fold(name: str) -> str:
    return name.replace("_", "").lower()


def spellings(name: str, names: list[str]) -> list[str]:
    return sorted((n for n in names if fold(n) == fold(name)), key=lambda n: n != name)


def takes(function: object, count: int) -> bool:
    code = getattr(function, "__code__", None)
    if code is None or hasattr(function, "__wrapped__"):
        return callable(function)
    most = code.co_argcount - hasattr(function, "__self__")
    least = most - len(getattr(function, "__defaults__", None) or ())
    return bool(least <= count and (count <= most or code.co_flags & 4))  # 4: it has *args


def is_own(thing: object, space: dict[str, object]) -> bool:
    return getattr(thing, "__module__", None) in ("submission", space["__name__"])


def find(space: dict[str, object], name: str, count: int, chosen: str) -> Any:
    """In the `chosen` class, or bare when there is none; failing that, wherever it is."""

    classes = [each for each in space.values() if isinstance(each, type) and is_own(each, space)]
    solution, first = space.get("Solution"), space.get(chosen)
    if isinstance(solution, type) and first in solution.__mro__:
        first = solution  # it inherits the method
    for owner in (first, solution, None, *classes):
        if isinstance(owner, type):
            found = [getattr(owner(), spelling) for spelling in spellings(name, dir(owner))]
        else:
            found = [space[n] for n in spellings(name, list(space)) if is_own(space[n], space)]
        for function in found:
            if takes(function, count):
                return function
    return None


def member(owner: object, name: str) -> Any:
    found = getattr(owner, name, None)
    if not callable(found):
        found = next(
            filter(callable, (getattr(owner, n) for n in spellings(name, dir(owner)))), None
        )
    return found


def is_plain(value: object, exact: bool) -> bool:
    """It is lists around scalars, which the fast encoder can write. Each level is one step."""
    sequences = {list} if exact else {list, tuple}
    level: Any = [[value]]
    for _ in range(MAX_DEPTH):
        count = sum(map(len, level))
        if 2 * count > MAX_CHARACTERS:
            raise Unwritable("huge")
        types = set(map(type, chain.from_iterable(level)))
        if types == {str}:
            return sum(map(len, chain.from_iterable(level))) < MAX_CHARACTERS
        if not types or not types <= sequences:
            return types <= SCALARS
        if count > MAX_LISTS:
            raise Unwritable("huge")
        level = list(chain.from_iterable(level))
    return False


def without_numpy(value: Any) -> Any:
    is_numpy = "numpy" in sys.modules and str(type(value).__module__).startswith("numpy")
    return value.tolist() if is_numpy and hasattr(value, "tolist") else value


def notation(value: Any, exact: bool, done: dict[int, Any], depth: int = 0) -> str:
    """`done` has each container's text, so a shared one is written once and a cycle is seen."""
    value = without_numpy(value)
    if value is None or isinstance(value, (int, float, str)):
        return "".join(encode(value, 0))
    if not hasattr(value, "__iter__") or isinstance(value, type) or depth > MAX_DEPTH:
        return "<object>"
    if id(value) in done:
        if done[id(value)] is None:
            raise Unwritable("cycle")
        return str(done[id(value)][0])
    done[id(value)] = None
    items = list(islice(value, MAX_LISTS + 1))
    if len(items) > MAX_LISTS:
        raise Unwritable("huge")
    parts, size = [], 0
    for item in items:
        part = notation(item, exact or isinstance(value, dict), done, depth + 1)
        if isinstance(value, dict):
            part += ":" + notation(value[item], exact, done, depth + 1)
        parts.append(part)
        if (size := size + len(part)) > MAX_CHARACTERS:
            raise Unwritable("huge")
    text = ",".join(parts)
    if isinstance(value, dict):
        text = f"{{{text}}}"
    elif exact and isinstance(value, tuple):
        text = f"({text},)" if text else "()"
    elif exact and isinstance(value, (set, frozenset)):
        text = f"{{{text}}}" if text else "set()"
    else:
        text = f"[{text}]"
    done[id(value)] = text, value  # kept alive, so that no other object gets its id
    return text


def line(value: Any, shape: Any, exact: bool) -> str:
    try:
        if shape:
            value = helpers["without_nodes"](value, shape)
        elif not exact and hasattr(value, "__next__"):
            value = list(islice(value, MAX_LISTS + 1))
            if len(value) > MAX_LISTS:
                raise Unwritable("huge")
        if is_plain(value, exact):
            return "".join(encode(value, 0))
        return notation(value, exact, {})
    except Unwritable as reason:
        return f"<{reason}>"


def run(space: Any, calls: Any, functions: Any, is_class: bool) -> list[str]:
    lines: list[str] = []
    instance = None
    for at, args in calls:
        plan = functions[at]
        shapes, exact = plan["args"], plan["exact"]
        if "module" in plan:  # it lies in another file of the project
            module = vars(__import__(plan["module"], fromlist=["_"]))
            function = find(module, plan["name"], len(args), plan["owner"])
        elif not is_class:
            function = find(space, plan["name"], len(args), plan["owner"])
        else:
            function = member(instance if at else sys.modules["submission"], plan["name"])
        if function is None and len(functions) == 1:  # the build saw one
            name = plan["name"]
            raise TypeError(
                f"{name} must be a method of Solution, with self, or a function without self"
            )
        if function is None:
            return [*lines, "<missing>"]
        if any(shapes):
            args = [helpers["with_nodes"](*pair) for pair in zip(args, shapes, strict=True)]
        result = function(*args)
        if is_class and not at:
            instance = result
        if (changes := plan["changes"]) is not None:
            lines.append(line(args[changes], shapes[changes], exact))
        else:
            lines.append("null" if plan["is_void"] else line(result, plan["returns"], exact))
        lines += (line(args[kept], shapes[kept], exact) for kept in plan["keeps"])
    return lines


def answer(
    data: bytes,
    setup: list[str],
    code: bytes,
    imports: list[tuple[str, str]],
    functions: list[dict[str, Any]],
    is_class: bool,
    nodes: bytes | None,
    unknown: list[str],
) -> bytes:
    """Load the submission, and make one input's calls."""
    calls = marshal.loads(data)
    module = sys.modules["submission"] = type(sys)("submission")
    module.__file__ = __file__.replace("grader_load", "submission")
    space = vars(module)
    for alias, home in imports:
        space[alias] = getattr(__import__(home), alias) if home else __import__(alias)
    if setup:
        __import__("grader_setup").set_up(space, *setup)
        unknown = [name for name in unknown if name not in space]
    if nodes:
        helpers.update(space=space, unknown=unknown, functions=functions, Unwritable=Unwritable)
        exec(nodes, helpers)
    exec(code, space)
    return "\n".join(run(space, calls, functions, is_class)).encode()


def answer_batch(out: Any, *arguments: Any) -> None:
    """Each input gets the submission's own modules anew. tasks/wire.py has the format."""
    names = vars(sys.modules["builtins"])
    first_names, first_modules, box = dict(names), set(sys.modules), os.path.dirname(__file__)
    inputs = []
    while size := int(sys.stdin.buffer.readline()):
        inputs.append(sys.stdin.buffer.read(size))
    for data in inputs:
        try:
            out.write(answer(data, *arguments) + b"\n<done>\n")
        except BaseException:
            out.write(b"\n<failed>\n")
        out.flush()
        for name in sys.modules.keys() - first_modules:
            file = getattr(sys.modules[name], "__file__", None) or ""
            if file.startswith(box) and not name.startswith(("sortedcontainers", "grader_setup")):
                del sys.modules[name]
            else:
                first_modules.add(name)
        for name in names.keys() - first_names.keys():  # a prelude adds its own
            del names[name]


def main(*plan: Any) -> None:
    first, setup = sys.stdin.buffer.read(3), sys.argv[1:]
    del sys.argv[1:]
    sys.set_int_max_str_digits(0)
    results = os.dup(1)
    os.dup2(2, 1)
    # The old object still takes descriptor 1 for a file in which it can seek.
    debug = open(1, "w", encoding="utf-8", errors="backslashreplace", closefd=False)  # noqa: SIM115
    sys.stdout = sys.__stdout__ = debug  # type: ignore[misc]
    sys.path.append(os.path.dirname(__file__))  # where sortedcontainers is, if it is wanted
    try:
        with open(results, "wb") as out:
            if first == b"-1\n":
                answer_batch(out, setup, *plan)
            else:
                out.write(answer(first + sys.stdin.buffer.read(), setup, *plan))
    finally:
        # Debug prints come before a traceback, and an open file would force a slow shutdown.
        for finish in (debug.flush, getattr(sys.stdout, "flush", debug.flush), debug.close):
            try:  # noqa: SIM105
                finish()
            except (OSError, ValueError):  # the submission closed or detached it
                pass
        sys.stdout = sys.__stdout__ = sys.stderr  # type: ignore[misc, assignment]


# The encoder behind json.dumps, as importing json would cost more than a whole small case.
encode: Any = _json.make_encoder(
    None, repr, _json.encode_basestring_ascii, None, ":", ",", False, True, True
)
helpers: dict[str, Any] = {"__name__": "nodes"}  # nodes.py, where the problem has any
if "plan" in globals():  # the search for a fix loads this file without starting it
    main(*globals()["plan"])
