"""Functions in C. A class is a struct and functions such as `lRUCacheCreate` and `lRUCacheGet`."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, ClassVar

from grader.languages.builder import CompileError
from grader.languages.c import calls
from grader.languages.c.native import (
    LIBRARY,
    NativeFunction,
    dispatch,
    has_typedef,
    headers_of,
    literal,
    own_struct,
)
from grader.languages.c.parameters import (
    Parameter,
    c_type,
    dimensions,
    is_expressible,
    parameters,
    written_types,
)
from grader.languages.dialect import Code
from grader.languages.model import Language
from grader.locale import msg
from grader.syntax import Function, Outline
from grader.tasks import Convention, FunctionTask
from grader.values.notation import in_order
from grader.values.signature import Call, Declaration, Signature
from grader.values.types import INT, NODES, NONE, Kind, Type

_FREE = Declaration("free", ())
_VALUE_MEMBERS = ("val", "value", "data", "key")
_DEFAULTS = {"bool": "false", "char": "'?'", "char*": '""'}


def _name(signature: Signature, function: Declaration) -> str:
    if not signature.is_class:
        return function.name
    owner, own = signature.name, "create" if function is signature.functions[0] else function.name
    return owner[0].lower() + owner[1:] + own[0].upper() + own[1:]


def _parameters(signature: Signature, function: Declaration) -> list[Parameter]:
    is_method = signature.is_class and function is not signature.functions[0]
    return [Parameter(f"{signature.name}*", "obj")] * is_method + parameters(function)


class _Task(FunctionTask):
    """Looks for each function by its name and its number of parameters in C."""

    @property
    def wanted(self) -> Sequence[Declaration]:
        return self.signature.functions

    def may_be_in(self, text: str) -> bool:
        return FunctionTask(self.signature, self.convention).may_be_in(text)

    def same_name(self, outline: Outline, wanted: Declaration | None = None) -> list[Function]:
        return self._in_c(wanted).same_name(outline)

    def candidates(self, outline: Outline, wanted: Declaration | None = None) -> list[Function]:
        return self._in_c(wanted).candidates(outline)

    def guess(self, outline: Outline, wanted: Declaration | None = None) -> Function | None:
        found = self._in_c(wanted).guess(outline)
        return found and replace(found, owners=())

    def _in_c(self, wanted: Declaration | None) -> FunctionTask:
        signature = self.signature
        functions = (
            Declaration(_name(signature, each), (("", INT),) * len(_parameters(signature, each)))
            for each in ([wanted] if wanted else self.wanted)
        )
        return FunctionTask(Signature(tuple(functions)), self.convention)


class CFunction(NativeFunction):
    convention = Convention(null=msg("NULL"))
    headers: ClassVar = {LIBRARY: "c/library.h"}
    first_header = "grader_wire.h"
    node_structs: ClassVar = {
        Kind.TREE: "struct TreeNode {\n    int val;\n    struct TreeNode *left, *right;\n};\n",
        Kind.LINKED: "struct ListNode {\n    int val;\n    struct ListNode* next;\n};\n",
    }

    def __init__(self, signature: Signature) -> None:
        super().__init__(signature)
        self.task = _Task(signature, self.convention)

    def can_express(self, type: Type) -> bool:
        return is_expressible(type)

    def supplied(self, code: Code) -> str:
        short = (
            k
            for k in NODES
            if self.uses(k) and not own_struct(code, k) and not has_typedef(code, k)
        )
        return super().supplied(code) + "".join(f"typedef struct {k} {k};\n" for k in short)

    def calls(self, code: Code, entry: Function) -> str:
        signature, bodies = self.signature, list[list[str] | None]()
        for function, found in zip(signature.functions, self.located(entry, code), strict=True):
            if found is None and signature.is_class:
                wanted = self.declaration(function)
                raise CompileError(msg("the function `{wanted}` is missing", wanted=wanted))
            bodies.append(self._call(function, found) if found else None)
        frees = self.task.candidates(code.outline, _FREE) if signature.is_class else []
        nodes = "".join(_node_functions(code, kind) for kind in NODES if self.uses(kind))
        finish = f"{frees[0].name}(grader_object);" if frees else ""
        return f"{nodes}static void* grader_object;\n{dispatch(bodies, finish)}"

    def _call(self, function: Declaration, found: Function) -> list[str]:
        types = [each.type for each in _parameters(self.signature, function)]
        if len(written := written_types(found.parameters)) == len(types):
            types = written
        if not self.signature.is_class:
            return list(calls.call(function, found.name, types))
        if function is self.signature.functions[0]:
            return list(calls.call(function, found.name, types, store="grader_object"))
        return list(calls.call(function, found.name, types[1:], first="grader_object"))

    def declaration(self, function: Declaration) -> str:
        signature = self.signature
        listed = ", ".join(map(" ".join, _parameters(signature, function))) or "void"
        makes = signature.is_class and function is signature.functions[0]
        returns = f"{signature.name}*" if makes else c_type(function.returns)
        return f"{returns} {_name(signature, function)}({listed})"

    def starter(self, language: Language) -> str:
        signature = self.signature
        functions, bodies = signature.functions, [_body(each) for each in signature.functions]
        parts = []
        if signature.is_class:
            parts.append(f"typedef struct {{\n    int size;\n}} {signature.name};\n")
            functions += (_FREE,)
            bodies = [[f"return calloc(1, sizeof({signature.name}));"], *bodies[1:], ["free(obj);"]]
        for function, body in zip(functions, bodies, strict=True):
            lines = "".join(f"    {line}\n" for line in body)
            parts.append(f"{self.declaration(function)} {{\n{lines}}}\n")
        includes = "#include <stdbool.h>\n#include <stdlib.h>\n\n"
        return includes + self.node_comments() + "\n".join(parts)

    def spell_value(self, value: Any, type: Type) -> str:
        if not dimensions(type):
            kind = Kind.STR if type.kind is Kind.UNION else type.kind
            return "NULL" if value is None else literal(value, kind)
        item, items = type.parts[0], in_order(value) if type.kind is Kind.SET else value
        return f"{{{', '.join(self.spell_value(each, item) for each in items)}}}"

    def spell_call(self, calls: Sequence[Call]) -> str:
        signature, lines = self.signature, list[str]()
        for call in calls:
            function = signature.function(call.name)
            words = ["obj"] if lines else []
            for value, (_, type) in zip(call.args, function.args, strict=True):
                words.append(self.spell_value(value, type))
                if dimensions(type):
                    words.append(str(len(value)))
                if dimensions(type) == 2:
                    rows = in_order(value) if type.kind is Kind.SET else value
                    words.append(f"{{{', '.join(str(len(row)) for row in rows)}}}")
            words += [f"&{each.name}" for each in _parameters(signature, function)[len(words) :]]
            start = f"{signature.name}* obj = " if signature.is_class and not lines else ""
            lines.append(f"{start}{_name(signature, function)}({', '.join(words)})")
        return "\n".join(lines)


def _node_functions(code: Code, kind: Kind) -> str:
    members = set()
    for outline in (each.outline for each in (code, *headers_of(code))):
        places = [mark for mark in (*outline["class"], *outline["alias"]) if mark.name == kind]
        members |= {name for place in places for name in outline.names("use", place)}
    value = next((name for name in _VALUE_MEMBERS if name in members), "val")
    return calls.node_functions(kind, own_struct(code, kind) or f"struct {kind}", value)


def _body(function: Declaration) -> list[str]:
    """A starter's statements, which return an empty answer."""
    if function.returns == NONE:
        return []
    returns = c_type(function.returns)
    sizes = ["*returnSize = 0;", "*returnColumnSizes = NULL;"][: dimensions(function.returns)]
    empty = "NULL" if "*" in returns else "0"
    return [*sizes, f"return {empty if sizes else _DEFAULTS.get(returns, empty)};"]
