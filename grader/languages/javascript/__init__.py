"""JavaScript, run by Node.js."""

import json
import re
import textwrap
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from grader.languages.builder import Builder, CompilerFailed, Launch
from grader.languages.dialect import (
    Code,
    Dialect,
    Driver,
    FunctionDriver,
    ProgramDriver,
    bundled_file,
    grammar_of,
)
from grader.languages.javascript.leftovers import without_leftovers
from grader.languages.javascript.project import checked_files, declared_main
from grader.languages.javascript.quick import quick_start
from grader.languages.links import NO_PACKAGES
from grader.languages.model import Language
from grader.languages.untyped import plans
from grader.locale import msg
from grader.source import Source
from grader.syntax import Function, fold
from grader.tasks import Convention
from grader.values.conform import Leeway, part_of
from grader.values.notation import in_order, write_value
from grader.values.signature import Call, Declaration, Signature
from grader.values.types import NODES, NONE, Kind, Type

_TYPES = {"bool": "boolean", "char": "character", "str": "string", "bigint": "bigint"}
_TYPES |= {Kind.NONE: "null", **{kind: str(kind) for kind in NODES}}
_DEFAULTS = {"bool": "false", "char": '"?"', "str": '""', "bigint": "0n", "list": "[]"}
_DEFAULTS |= {"set": "new Set()", "dict": "new Map()", "tuple...": "[]"}
_DEFAULTS |= dict.fromkeys((Kind.NONE, *NODES), "null")
_NODE_NOTES = {
    Kind.TREE: "// Supplied: new TreeNode(val = 0, left = null, right = null)\n\n",
    Kind.LINKED: "// Supplied: new ListNode(val = 0, next = null)\n\n",
}
_AS_JSON = (Kind.INT, Kind.FLOAT, Kind.BOOL, Kind.CHAR, Kind.STR, Kind.NONE)


def _encode(signature: Signature, calls: Sequence[Call]) -> bytes:
    """An expression, since JSON has no Infinity, BigInt, Map or Set."""

    def literal(call: Call) -> str:
        function = signature.function(call.name)
        types = (type for _, type in function.args)
        args = (_literal(*pair, as_nodes=True) for pair in zip(call.args, types, strict=True))
        return f"[{signature.functions.index(function)}, [{', '.join(args)}]]"

    return f"[{', '.join(map(literal, calls))}]".encode()


def _literal(value: Any, type: Type, *, as_nodes: bool = False) -> str:
    """With `as_nodes`, the driver's functions make the nodes of a tree or a linked list."""
    kind = type.kind
    if type.leaf in _AS_JSON:
        return json.dumps(value) if as_nodes else write_value(value)
    if kind in (Kind.LONG, Kind.BIGINT):
        return f"{value}n" if kind is Kind.BIGINT or abs(value) > 2**53 else str(value)
    if kind in NODES:
        maker = "tree" if kind is Kind.TREE else "linkedList"
        return f"{maker}({json.dumps(value)})" if as_nodes else json.dumps(value)
    if kind is Kind.UNION:
        return _literal(value, part_of(type, value), as_nodes=as_nodes)
    if kind is Kind.DICT:
        value, parts = list(value.items()), [Type(Kind.TUPLE, type.parts)] * len(value)
    else:
        parts = list(type.parts) if kind is Kind.TUPLE else [type.item] * len(value)
    items = zip(in_order(value) if kind is Kind.SET else value, parts, strict=True)
    array = f"[{', '.join(_literal(*item, as_nodes=as_nodes) for item in items)}]"
    return {Kind.SET: f"new Set({array})", Kind.DICT: f"new Map({array})"}.get(kind, array)


class _Node(Driver):
    quick_start = staticmethod(quick_start)


class _Program(_Node, ProgramDriver):
    def build(
        self, builder: Builder, code: Code, entry: Function | None, prepared: Path | None
    ) -> Launch:
        name = _check_syntax(builder, code)
        builder.jail.add_files(
            _files(builder, code, without_leftovers(code.text, code.outline), name)
        )
        return Launch(name)


class _Function(_Node, FunctionDriver):
    convention = Convention(msg("undefined or null"), _encode, needs=~Leeway.BOOLS)
    construction = "const obj = new {call}"

    def build(
        self, builder: Builder, code: Code, entry: Function | None, prepared: Path | None
    ) -> Launch:
        name, signature = _check_syntax(builder, code), self.signature
        places: Sequence[Function | None] = [self.required(entry, code)]
        if signature.is_class:
            names = {fold(function.name) for function in signature.functions}
            parts = [each for each in code.outline.functions if fold(each.name) in names]
            kept = [mark for mark in code.outline["class"] if fold(mark.name) in names]
            kept += (part.place for part in parts if not part.local)
        else:
            places = self.located(entry, code)
            kept = [place.place for place in places if place]
        elsewhere = self._elsewhere(places, code)
        kept = [mark for mark in kept if not elsewhere or mark in code.outline["function"]]
        called = {place.name for place in places if place}
        # Appended to the file, where the student's own names are in scope and no line moves.
        text = f"{without_leftovers(code.text, code.outline, called, kept)}\n{self._found(places)}"
        files = {"grader_driver.cjs": bundled_file("javascript/driver.cjs")}
        if re.search(r"Queue|Deque", code.text):
            wraps = re.search(r"\.element\b|\{\s*(element|priority)\s*[,}]", code.text)
            setting = f"const WRAPS = {json.dumps(bool(wraps))};".encode()
            files["grader_queues.cjs"] = setting + bundled_file("javascript/queues.cjs")
        builder.jail.add_files(_files(builder, code, text, name) | elsewhere | files)
        return Launch("grader_driver.cjs", args=(name, "{output_mib}", *elsewhere))

    def takes_batches(self, code: Code) -> bool:
        """Node cannot forget a module that a file has imported."""
        return len(code.sources) == 1 and not code.submission.is_project

    def _elsewhere(self, places: Sequence[Function | None], code: Code) -> dict[str, bytes]:
        """The other files that define wanted functions. Each hands them to the driver."""
        files = {}
        for file in self.linked(code)[1:]:
            if own := [each for each in places if each and self.file_of(each, code) is file]:
                names, kept = {each.name for each in own}, [each.place for each in own]
                found = self._found([each if each in own else None for each in places])
                text = without_leftovers(file.text, file.outline, names, kept)
                files[code.name_of(file)] = f"{text}\n{found}".encode()
        return files

    def _found(self, places: Sequence[Function | None]) -> str:
        """What driver.cjs needs of the file: for each function, the objects that may have it."""
        is_class, functions = self.signature.is_class, []
        for at, plan in enumerate(plans(self.signature, places)):
            owners, owner = [], plan["owner"]
            if at < len(places) and places[at]:
                owners = [f"new {owner}()", owner] * bool(owner) + [f"({{{plan['name']}}})"]
                owners += ["new Solution()", "Solution"] * (not is_class) + ["module.exports"]
                owners += ["new module.exports()"] * bool(owner)
                owners += [f"({{{plan['name']}: module.exports}})"] * is_class
            reach = ", ".join(f"() => {each}" for each in owners)
            functions.append(f"{{...{json.dumps(plan)}, places: [{reach}]}}")
        nodes = ", ".join(f"{name}: () => {name}" for name in (*NODES, "Node"))
        return (
            f";globalThis.graderFind({{functions: [{', '.join(functions)}], "
            f"isClass: {json.dumps(is_class)}, nodes: {{{nodes}}}}});\n"
        )

    def declaration(self, function: Declaration) -> str:
        name = f"function {function.name}"
        if self.signature.is_class:
            name = "constructor" if function.name == self.signature.name else function.name
        return f"{name}({', '.join(dict(function.args))})"

    def starter(self, language: Language) -> str:
        notes = "".join(_NODE_NOTES[kind] for kind in NODES if self.uses(kind))
        text = "\n".join(map(self._stub, self.signature.functions))
        if self.signature.is_class:
            text = f"class {self.signature.name} {{\n{textwrap.indent(text, '    ')}}}\n"
        return notes + text

    def _stub(self, function: Declaration) -> str:
        tags = [f"@param {{{_type(type)}}} {name}" for name, type in function.args]
        body = ""
        if function.returns != NONE:
            tags.append(f"@return {{{_type(function.returns)}}}")
            body = f"    return {_default(function.returns)};\n"
        comment = "".join(["/**\n", *(f" * {tag}\n" for tag in tags), " */\n"]) if tags else ""
        return f"{comment}{self.declaration(function)} {{\n{body}}}\n"

    def spell_value(self, value: Any, type: Type) -> str:
        return _literal(value, type)


def _check_syntax(builder: Builder, code: Code) -> str:
    """The name under which the text is valid: a script's, or a module's."""
    if code.submission.is_project:  # its files load each other by name; `_files` checks them
        return code.main_name
    script, module = "submission.cjs", "submission.mjs"
    if not code.outline["module"]:
        try:
            builder.compile(script, {script: code.text.encode()})
            return script
        except CompilerFailed:
            if "await" not in code.text:  # which a module may do at its top level
                raise
    builder.compile(module, {module: code.text.encode()})
    return module


def _files(builder: Builder, code: Code, text: str, name: str) -> dict[str, bytes]:
    return (
        checked_files(builder, code, text) if code.submission.is_project else code.files(text, name)
    )


def _type(type: Type) -> str:
    parts = [_type(part) for part in type.parts]
    match type.kind:
        case Kind.LIST | Kind.TUPLE_OF:
            return f"({parts[0]})[]" if type.item.kind is Kind.UNION else f"{parts[0]}[]"
        case Kind.TUPLE:
            return f"[{', '.join(parts)}]"
        case Kind.SET | Kind.DICT:
            return f"{'Set' if type.kind is Kind.SET else 'Map'}<{', '.join(parts)}>"
        case Kind.UNION:
            return "|".join(dict.fromkeys(parts))
    return _TYPES.get(type.kind, "number")


def _default(type: Type) -> str:
    if type.kind is Kind.UNION:
        return "null" if NONE in type.parts else _default(type.parts[0])
    if type.kind is Kind.TUPLE:
        return f"[{', '.join(map(_default, type.parts))}]"
    return _DEFAULTS.get(type.kind, "0")


class _JavaScript(Dialect):
    def declared_main(self, files: Mapping[str, Source]) -> Sequence[str]:
        return declared_main(files)


DIALECT = _JavaScript(
    grammar=grammar_of("javascript"),
    comment="//",
    program=_Program,
    function=_Function,
    compile_hints=(
        (
            r"[\w)]:\s*+(?:number|string|boolean|void)\b",
            msg("this looks like TypeScript; remove the types, as the judge runs JavaScript"),
        ),
    ),
    exception=r"^(\w*Error)\b.*\n    at ",
    known_exceptions="(Type|Range|Reference|Syntax|Assertion)?Error",
    exception_hints=((r"^Error\b.*: Cannot find (?:module '[^./]|package )", NO_PACKAGES),),
    foreign_frame=(
        r"^    at .*(?:node:|grader_\w+\.c?js).*\n|^Node\.js v.*\n?"
        r"|^(?:node:|\S*grader_\w+\.c?js).*\n.*\n *\^+\n"
    ),
)
