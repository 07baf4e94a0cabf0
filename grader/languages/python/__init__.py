"""Python, run by the grader's own interpreter."""

import builtins
import contextlib
import importlib
import marshal
import re
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from grader.languages.builder import Builder, Launch
from grader.languages.dialect import (
    Code,
    Dialect,
    Driver,
    FunctionDriver,
    ProgramDriver,
    grammar_of,
)
from grader.languages.model import Language
from grader.languages.python.surroundings import bytecode, importable, main_name, scripts, surround
from grader.languages.untyped import plans
from grader.locale import msg
from grader.sandbox import Isolation, Run
from grader.source import Source
from grader.syntax import Function, Mark, blanked
from grader.tasks import Convention
from grader.values.conform import Leeway
from grader.values.notation import in_order, write_value
from grader.values.signature import Call, Declaration, Signature
from grader.values.types import NODES, NONE, Kind, Type

_COOKIE = re.compile(r"\A((?:[^\n]*\n)??[ \t\f]*#[^\n]*?)coding(?=[:=][ \t]*([-\w.]+))")
# Packages that are imported once for all cases. They are known to start no thread when imported.
_LOADED_AHEAD = ("numpy", "networkx", "sympy", "pandas")
_SORTED = re.compile(r"\bSorted(Key)?(List|Set|Dict)\b")
_TYPES = {"long": "int", "bigint": "int", "char": "str"}
_TYPES |= {kind: f"Optional[{kind}]" for kind in NODES}
_DEFAULTS = {"float": "0.0", "bool": "False", "char": '"?"', "str": '""', "list": "[]"}
_DEFAULTS |= {"set": "set()", "dict": "{}", "tuple...": "()"}
_DEFAULTS |= dict.fromkeys((Kind.NONE, *NODES), "None")
_NODE_NOTES = {
    Kind.TREE: """\
# class TreeNode:
#     def __init__(self, val=0, left=None, right=None):
#         self.val, self.left, self.right = val, left, right
""",
    Kind.LINKED: """\
# class ListNode:
#     def __init__(self, val=0, next=None):
#         self.val, self.next = val, next
""",
}
# Each case compiles its script anew, so the script only loads what the build has compiled.
_LOADER = b"""\
import marshal
with open(__file__[:-2] + "bin", "rb") as file: code, *plan = marshal.loads(file.read())
exec(code)
"""


def _encode(signature: Signature, calls: Sequence[Call]) -> bytes:
    names = [function.name for function in signature.functions]
    return marshal.dumps([(names.index(name), args) for name, args in calls])


class _WithPackages(Driver):
    def prepare(self, code: Code, isolation: Isolation) -> Path | None:
        if not code.submission.packages:
            return None
        from grader.languages.python.packages import package_folder

        return package_folder(code.submission.packages)


class _Program(_WithPackages, ProgramDriver):
    def build(
        self, builder: Builder, code: Code, entry: Function | None, prepared: Path | None
    ) -> Launch:
        name, setup = main_name(code), surround(builder, code, prepared)
        files = scripts("main") if setup else {}
        files[name] = _without_closing_pause(code).encode()
        _check(builder, code, files, Launch("grader_check.py", args=(name,)))
        if not setup:
            return Launch(name)
        return Launch("grader_main.py", args=setup, imports=_imports(code, prepared))


class _Function(_WithPackages, FunctionDriver):
    convention = Convention(null="None", encode=_encode, needs=Leeway.NONE)

    def build(
        self, builder: Builder, code: Code, entry: Function | None, prepared: Path | None
    ) -> Launch:
        signature, submission = self.signature, code.submission
        setup = surround(builder, code, prepared)
        places = [entry] if signature.is_class else self.located(entry, code)
        files = scripts("function", "nodes", "plan") | {"grader_load.py": _LOADER}
        others = (*submission.helpers, *submission.provided)
        has_data = any(not other.name.endswith(".py") for other in others)
        functions = plans(signature, places)
        for plan, place in zip(functions, places, strict=False):
            if (file := self.file_of(place, code)) is not code:
                plan["module"] = file.file.name.removesuffix(".py").replace("/", ".")
        files["grader_plan.bin"] = marshal.dumps(
            (functions, signature.is_class, importable(code, prepared), has_data)
        )
        if any(_SORTED.search(source.text) for source in (submission.main, *submission.helpers)):
            files |= _sorted_containers()
        check = Launch("grader_plan.py", args=(main_name(code),))
        run = _check(builder, code, files, check, "grader_load.bin")
        self.required(entry, code)
        return Launch(
            "grader_load.py",
            args=(*setup, "{output_mib}"),
            imports=_imports(code, prepared, b"__future__ _json itertools", run.stdout),
        )

    def declaration(self, function: Declaration) -> str:
        args = "".join(f", {name}: {_type(type)}" for name, type in function.args)
        if self.signature.is_class and function.name == self.signature.name:
            return f"def __init__(self{args})"
        return f"def {function.name}(self{args}) -> {_type(function.returns)}"

    def starter(self, language: Language) -> str:
        signature = self.signature
        notes = "".join(_NODE_NOTES[kind] for kind in NODES if self.uses(kind))
        methods = (
            f"    {self.declaration(function)}:\n        {_body(function.returns)}\n"
            for function in signature.functions
        )
        name = signature.name if signature.is_class else "Solution"
        return f"{notes}class {name}:\n" + "\n".join(methods)

    def spell_value(self, value: Any, type: Type) -> str:
        return _literal(value)


class _Python(Dialect):
    def text(self, source: Source) -> str:
        """The jail gets UTF-8, so a coding line is obeyed here, and then made a comment."""
        text = source.text
        if cookie := _COOKIE.match(text):
            if cookie[2].lower() in ("utf-8", "utf8"):  # the student is shown this text, too
                return text
            with contextlib.suppress(LookupError, ValueError):
                declared = source.data.decode(cookie[2])
                if _COOKIE.match(declared) and not _is_utf8(source.data):
                    text = declared.replace("\r\n", "\n").replace("\r", "\n")
        return _COOKIE.sub(r"\1Coding", text)


def _without_closing_pause(code: Code) -> str:
    """`input("Press Enter")` keeps a console window open, but here it would raise EOFError."""
    if not re.search(r"^[ \t]*+input\(", code.text, re.MULTILINE):  # spares most files a parse
        return code.text
    outline = code.outline
    if not outline["prints"]:
        return code.text
    pauses = sorted(set(outline["pause"]) & set(outline["outer_statement"]))
    closing = (
        pause
        for pause in pauses[-1:]
        for block in outline["outer_block"]
        if block.holds(pause)
        and pause.start > outline["prints"][0].start
        and not outline.inside("use", Mark(pause.end, block.end))
    )
    return blanked(code.text, closing, start_with=b"0")


def _check(
    builder: Builder, code: Code, files: Mapping[str, bytes], check: Launch, *artifacts: str
) -> Run:
    """Even the syntax is checked in the jail, as a source can exhaust the compiler's memory."""
    language, prelude = code.language, code.submission.prelude
    own = code.files(name=main_name(code))
    for ours in ("grader_setup.py", "grader_cells.py"):  # each would hide our bytecode
        own.pop(ours, None)
    if prelude and prelude.name != main_name(code):
        own.pop(prelude.name, None)  # the student's copy
    builder.jail.add_files({**own, **scripts("check"), **files})
    run = builder.make(builder.command(language.run, check, builder.limits), {}, artifacts)
    if language.build:
        builder.compile(main_name(code), own)
    return run


def _imports(code: Code, packages: Path | None, *more: bytes) -> frozenset[str]:
    """Modules worth loading ahead. The sandbox cannot see them behind a driver."""
    modules = [data for name, data in code.files().items() if name.endswith(".py")]
    modules += [code.text.encode(), *(p.data for p in [code.submission.prelude] if p)]
    words = set(re.findall(r"\w+", b"\n".join([*more, *modules]).decode(errors="replace")))
    ahead = []
    if packages and not (packages / "pyarrow").exists():  # pandas would start its threads
        ahead = [packages / name for name in _LOADED_AHEAD if name in words]
    return sys.stdlib_module_names & words | {str(path) for path in ahead if path.exists()}


def _sorted_containers() -> dict[str, bytes]:
    """LeetCode has this package. It goes as bytecode, so that no case has to compile it."""
    files = {}
    for module in ("", ".sortedlist", ".sortedset", ".sorteddict"):
        name = f"sortedcontainers{module}"
        code = importlib.import_module(name).__loader__.get_code(name)  # type: ignore[union-attr]
        files[f"sortedcontainers/{module[1:] or '__init__'}.pyc"] = bytecode(code)
    return files


def _type(type: Type) -> str:
    return re.sub(r"\w+", lambda word: _TYPES.get(word[0], word[0]), str(type))


def _body(returns: Type) -> str:
    return "pass" if returns == NONE else f"return {_default(returns)}"


def _default(type: Type) -> str:
    if type.kind is Kind.UNION:
        return "None" if NONE in type.parts else _default(type.parts[0])
    if type.kind is Kind.TUPLE:
        return f"({', '.join(map(_default, type.parts))}{',' * (len(type.parts) == 1)})"
    return _DEFAULTS.get(type.kind, "0")


def _literal(value: Any) -> str:
    """As `repr`, with double quotes, and with a set always in the same order."""
    if isinstance(value, dict):
        return f"{{{', '.join(f'{_literal(key)}: {_literal(value[key])}' for key in value)}}}"
    if isinstance(value, list | tuple | set) and value:
        items = ", ".join(map(_literal, in_order(value) if isinstance(value, set) else value))
        if isinstance(value, tuple):
            return f"({items}{',' * (len(value) == 1)})"
        return f"[{items}]" if isinstance(value, list) else f"{{{items}}}"
    return write_value(value) if isinstance(value, str) and value.isprintable() else repr(value)


def _is_utf8(data: bytes) -> bool:
    return data.decode(errors="ignore").encode() == data


DIALECT = _Python(
    grammar=grammar_of("python"),
    comment="#",
    program=_Program,
    function=_Function,
    compile_hints=(
        (
            r"in call to 'print'|^ *(?:.*: *)?print[ \t]++[^\s(=]|types must be parenthesized|<>",
            msg(
                "this looks like Python 2, and the judge runs Python 3: write print(x), not print x"
            ),
        ),
    ),
    exception=r"^(?:  File .*|    .*|  \[Previous .*)\n([A-Za-z_][\w.]*+)(?::|$)",
    exception_hints=(
        (
            r"^NameError: name '(raw_input|xrange|unicode|long)'|attribute '(maxint|iteritems)'",
            msg("this looks like Python 2, and the judge runs Python 3"),
        ),
        ("^EOFError: EOF when reading", msg("it read more lines than the input has")),
        (
            "^TypeError: .* with self, or",
            msg("a method needs `self` first, and a bare function has none"),
        ),
        (
            "^ModuleNotFoundError",
            msg("only the standard library, your own files and the problem's can be imported"),
        ),
    ),
    known_exceptions="|".join(
        name
        for name, value in vars(builtins).items()
        if isinstance(value, type) and issubclass(value, BaseException)
    ),
    foreign_frame=r'^  File "[^"\n]*grader_\w+\.py", line .*\n(?:    .*\n)*',
    innermost_first=False,
)
