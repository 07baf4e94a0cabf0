"""Functions and classes in C++. The student's own parameter types say what driver.h reads."""

import re
import textwrap
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, ClassVar

from grader.languages.c.native import LIBRARY, NativeFunction, dispatch, literal
from grader.languages.cpp.headers import WHOLE_LIBRARY, library_options, precompiled
from grader.languages.cpp.types import FREE_SHAPE_NAMES, shape, usual_type
from grader.languages.dialect import Code
from grader.languages.links import names_in
from grader.languages.model import Argv, Language
from grader.locale import msg
from grader.sandbox import Isolation
from grader.syntax import Function, Outline
from grader.tasks import Convention
from grader.values.conform import part_of
from grader.values.notation import in_order
from grader.values.signature import Declaration
from grader.values.types import NODES, NONE, Kind, Type

_TREE_NODE = """\
struct TreeNode {
    int val;
    TreeNode *left, *right;
    TreeNode(int x = 0, TreeNode* l = nullptr, TreeNode* r = nullptr) : val(x), left(l), right(r) {}
};
"""
_LIST_NODE = """\
struct ListNode {
    int val;
    ListNode* next;
    ListNode(int x = 0, ListNode* n = nullptr) : val(x), next(n) {}
};
"""
_DEFAULTS = {
    Kind.BOOL: "false",
    Kind.CHAR: "'?'",
    Kind.STR: '""',
    **dict.fromkeys(NODES, "nullptr"),
}
_RECURSIVE_LAMBDA = re.compile(rb"(\[[&=\w, ]{0,200}\] *\( *)this +(?=(?:const +)?auto\b)")
_HEADERS = {"pair": "utility", "monostate": "variant"}  # any other is named as its type


class CppFunction(NativeFunction):
    convention = Convention(null=msg("nothing"))
    construction = "auto obj = {call}"
    headers: ClassVar = {LIBRARY: "cpp/library.h", "grader_driver.h": "cpp/driver.h"}
    first_header = "grader_driver.h"
    with_library = "using namespace std;\n"
    node_structs: ClassVar = {Kind.TREE: _TREE_NODE, Kind.LINKED: _LIST_NODE}

    def can_express(self, type: Type) -> bool:
        return type.kind is not Kind.BIGINT

    def prepare(self, code: Code, isolation: Isolation) -> Path | None:
        return precompiled(WHOLE_LIBRARY, code.language, isolation)

    def library_options(self, code: Code, prepared: Path | None) -> Sequence[Argv]:
        return library_options(code, prepared) if prepared else super().library_options(code, None)

    def sources(self, code: Code) -> dict[str, bytes]:
        """A lambda that takes `this` is common on LeetCode, but GCC has it only from 14 on."""
        return {
            name: _RECURSIVE_LAMBDA.sub(rb"RECURSIVE_LAMBDA \1THIS_LAMBDA ", text)
            for name, text in code.files().items()
        }

    def calls(self, code: Code, entry: Function) -> str:
        if self.signature.is_class:
            return self._of_class(code.outline, entry.name)
        located = zip(self.signature.functions, self.located(entry, code), strict=True)
        bodies = (self._of_function(code, f, at) if at else None for f, at in located)
        return FREE_SHAPE_NAMES + dispatch(bodies)

    def _of_function(self, code: Code, wanted: Declaration, found: Function) -> list[str]:
        outline = self.file_of(found, code).outline
        owner = "::".join(found.owners)
        target = f"{owner}::{found.name}"
        forms = [
            each
            for each in outline.functions
            if (each.owners, each.name) == (found.owners, found.name)
        ]
        types = _parameter_types(outline, wanted, target, forms or [found])
        namespaces = {name.rpartition(":")[2] for name in names_in(code.sources, "namespace")}
        if owner and found.owners[-1] not in namespaces:
            made = f"auto grader_object = new {owner}();"
            return [made, *_call(wanted, f"grader_object->{found.name}", types)]
        return list(_call(wanted, target, types))

    def _of_class(self, outline: Outline, name: str) -> str:
        constructor, *methods = self.signature.functions
        members = [each for each in outline.functions if each.owners[-1:] == (name,)]
        owner = "::".join(members[0].owners) if members else name
        # A constructor has no address to take its types from, so its parameters are declared anew.
        forms = [f for f in members if f.name == name and f.takes(len(constructor.args))]
        before, types = f"static {owner}* grader_object;\n", _usual_types(constructor)
        if len(forms) == 1 and _can_be_declared_outside(outline, forms[0]):
            before += f"void grader_constructor{forms[0].parameters};\n"
            types = "decltype(grader::parameters(&grader_constructor))"
        bodies = [list(_call(constructor, f"grader_object = new {owner}", types))]
        for wanted in methods:
            alike = [each for each in self.task.same_name(outline, wanted) if each in members]
            own = min((f.name for f in alike), key=wanted.name.__ne__, default=wanted.name)
            types = _parameter_types(
                outline, wanted, f"{owner}::{own}", [f for f in alike if f.name == own]
            )
            bodies.append(list(_call(wanted, f"grader_object->{own}", types)))
        return before + FREE_SHAPE_NAMES + dispatch(bodies)

    def declaration(self, function: Declaration) -> str:
        def parameter(name: str, type: Type) -> str:
            is_light = not type.parts or type.kind is Kind.UNION
            copied = type.kind in NODES or (is_light and name != function.changes)
            return f"{usual_type(type)}{'' if copied else '&'} {name}"

        line = f"{function.name}({', '.join(parameter(*each) for each in function.args)})"
        if not (self.signature.is_class and function is self.signature.functions[0]):
            line = f"{'void' if function.returns == NONE else usual_type(function.returns)} {line}"
        return line.replace("std::", "")

    def starter(self, language: Language) -> str:
        signature = self.signature
        methods = "\n".join(
            f"{self.declaration(f)} {{\n{_body(f)}}}\n" for f in signature.functions
        )
        types = [
            t for f in signature.functions for t in (*dict(f.args).values(), f.returns) if t != NONE
        ]
        names = {"string", "vector", *re.findall(r"std::(\w+)", " ".join(map(usual_type, types)))}
        headers = sorted({_HEADERS.get(name, name) for name in names})
        return (
            "".join(f"#include <{header}>\n" for header in headers)
            + f"using namespace std;\n\n{self.node_comments()}"
            + f"class {signature.name if signature.is_class else 'Solution'} {{\npublic:\n"
            + f"{textwrap.indent(methods, '    ')}}};\n"
        )

    def spell_value(self, value: Any, type: Type) -> str:
        if type.kind is Kind.UNION:
            nothing = "nullopt" if len(type.parts) == 2 else "monostate()"
            return nothing if value is None else self.spell_value(value, part_of(type, value))
        if not type.parts:
            return literal(value, type.kind)
        parts: Sequence[Type] = type.parts
        if type.kind is Kind.DICT:
            value, parts = list(value.items()), [Type(Kind.TUPLE, type.parts)]
        if type.kind is not Kind.TUPLE:
            value = in_order(value) if type.kind is Kind.SET else value
            parts = [parts[0]] * len(value)
        return f"{{{', '.join(map(self.spell_value, value, parts))}}}"


def _usual_types(function: Declaration) -> str:
    return f"grader::Types<{', '.join(usual_type(type) for _, type in function.args)}>"


def _is_generic(outline: Outline, function: Function) -> bool:
    templates = outline["generic"]
    return "auto" in function.parameters or any(mark.holds(function.place) for mark in templates)


def _parameter_types(
    outline: Outline, wanted: Declaration, target: str, forms: Sequence[Function]
) -> str:
    """The arguments get the types that the function asks for, where it has only one form."""
    if len(forms) > 1 or any(_is_generic(outline, form) for form in forms):
        return _usual_types(wanted)
    return f"decltype(grader::parameters(&{target}))"


def _can_be_declared_outside(outline: Outline, constructor: Function) -> bool:
    scopes = [*outline["class"], *outline["namespace"]]
    inner = {name for scope in scopes for name in outline.names("alias", scope)}
    has_default = constructor.least != constructor.most  # which may name a member
    words = re.findall(r"\w+", constructor.parameters)
    return not (_is_generic(outline, constructor) or has_default or inner.intersection(words))


def _call(function: Declaration, target: str, types: str) -> Iterator[str]:
    yield f"using grader_types = {types};"
    lines = {}
    for at, (name, type) in enumerate(function.args):
        changed = str(name == function.changes).lower()
        read = f"grader::argument<{at}, {shape(type)}, {changed}>"
        yield f"auto grader_{at} = {read}(grader_types());"
        lines[name] = f"grader::write_line<{shape(type)}>(grader_{at});"
    args = (f"grader::pass<{at}>(grader_{at}, grader_types())" for at in range(len(lines)))
    call = f"{target}({', '.join(args)})"
    if function.changes or function.returns == NONE:
        yield f"{call};"
        yield lines[function.changes] if function.changes else r'grader_print("null\n");'
    else:
        yield f"({call}, grader::Answer<{shape(function.returns)}>()).finish();"
    yield from (lines[name] for name in function.keeps)


def _body(function: Declaration) -> str:
    """A starter's statement, which returns an empty answer."""
    returns = function.returns
    if returns == NONE:
        return ""
    return f"    return {'{}' if returns.parts else _DEFAULTS.get(returns.kind, '0')};\n"
