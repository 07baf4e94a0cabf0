"""Rust."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from grader.languages.builder import Builder, CompilerFailed, Launch
from grader.languages.dialect import (
    Code,
    Dialect,
    FunctionDriver,
    ProgramDriver,
    bundled_file,
    grammar_of,
)
from grader.languages.model import Language
from grader.languages.paths import folder_of
from grader.languages.rust import spelling
from grader.languages.rust.project import compile_crate, crate_root, module_path
from grader.languages.rust.spelling import spell_default, spell_name, spell_type
from grader.syntax import Function, Outline, blanked
from grader.tasks import Convention
from grader.values.signature import Call, Declaration
from grader.values.types import NONE, Kind, Type

_DRIVER = "grader_driver.rs"
# It follows the student's last line, so their lines keep their numbers.
_INCLUDE, _INCLUDE_MAIN = 'include!("grader_opening.rs");', 'include!("grader_main.rs");'
_OPENING = b"mod grader_driver; use self::grader_driver::prelude::*;"
# The driver lies inside the function's module, to see what is private there. So the crate's root
# may have no path to it, and calls it by its symbol.
_MAIN = b'fn main() { extern "Rust" { fn grader_serve(); } unsafe { grader_serve() } }'
_SERVE = """#[no_mangle] pub fn grader_serve() {{
let mut wire = Wire::open(); let w = &mut wire; while w.next_input() {{ {object}
for _ in 0..w.count() {{ match w.count() {{
{calls}
_ => w.put("<missing>\\n"), }} }} }} wire.close(); }}
"""
_MAX_TUPLE = 12  # as in driver.rs, and in Rust's own library
_HEADINGS = {
    Kind.DICT: "use std::collections::HashMap;\n",
    Kind.SET: "use std::collections::HashSet;\n",
    Kind.TREE: "use std::cell::RefCell;\nuse std::rc::Rc;\n\n// Supplied: struct TreeNode "
    "{ val: i32, left: Option<Rc<RefCell<TreeNode>>>, right: Option<Rc<RefCell<TreeNode>>> }\n",
    Kind.LINKED: "// Supplied: struct ListNode { val: i32, next: Option<Box<ListNode>> }\n",
}
_STATIC = re.compile(r"(?<!')\bstatic\b")
_SELF = re.compile(r"\(\s*(&\s*('\w+\s+)?)?(mut\s+)?self\b")
_REFERENCE = re.compile(r"&\s*(?:'\w+\s+)?(mut\b)?")


class _Program(ProgramDriver):
    def build(
        self, builder: Builder, code: Code, entry: Function | None, prepared: Path | None
    ) -> Launch:
        compile_crate(builder, code, code, code.files())
        return Launch(code.main_name)


class _Function(FunctionDriver):
    convention = Convention(null="None")
    construction = "let mut obj = {call}"

    def can_express(self, type: Type) -> bool:
        if type.kind is Kind.UNION:
            return len(type.parts) == 2 and NONE in type.parts
        if type.kind in (Kind.SET, Kind.DICT):  # a float has no hash
            return all(each.kind is not Kind.FLOAT for each in type.parts[0].walk())
        return type.kind is not Kind.BIGINT and len(type.parts) <= _MAX_TUPLE

    def build(
        self, builder: Builder, code: Code, entry: Function | None, prepared: Path | None
    ) -> Launch:
        name, outline, signature = code.main_name, code.outline, self.signature
        targets = self._targets(entry, code)
        calls = [self._call(at, found, code) if found else "" for at, found in enumerate(targets)]
        head = bundled_file("rust/driver.rs").decode() + "".join(_own_nodes(code, targets))
        owner = targets[0].owners if targets[0] and signature.is_class else None
        held = f"let mut object: Option<{_path(*owner)}> = None;" if owner else ""
        driver = head + _SERVE.format(object=held, calls="\n".join(calls))
        root, folder = crate_root(code), folder_of(name)
        texts = {name: code.text}
        texts[code.name_of(root)] = blanked(root.text, root.outline["main"], start_with=b"m4in")
        texts[code.name_of(root)] += f"\n{_INCLUDE_MAIN}"
        texts[name] += f"\n{_INCLUDE}\n"
        ours = {
            **{path: text.encode() for path, text in texts.items()},
            f"{folder_of(code.name_of(root))}grader_main.rs": _MAIN,
            f"{folder}grader_opening.rs": _OPENING,
            folder + _DRIVER: driver.encode(),
        }
        try:
            compile_crate(builder, code, root, code.files() | ours, editions=())
        except CompilerFailed as error:
            if 'include!("grader_' in str(error) and (
                outline.has_errors or root.outline.has_errors
            ):
                # Without our line, an unclosed brace is reported at the student's own last line.
                compile_crate(builder, code, root, code.files())
            errors = re.split(r"^(?=error)", str(error), flags=re.MULTILINE)
            places = [(*re.findall(r"--> (.+):(\d+):\d", each), ("", "0"))[0] for each in errors]
            names = set(map(code.name_of, code.sources))
            if own := [each for each, at in zip(errors, places, strict=True) if at[0] in names]:
                raise CompilerFailed("".join(own).replace("grader_driver::prelude::", "")) from None
            first_call = head.count("\n") + 4
            for file, line in places:
                if file == folder + _DRIVER and 0 <= int(line) - first_call < len(calls):
                    raise self.wrong_parameters(
                        signature.functions[int(line) - first_call]
                    ) from None
            raise
        return Launch(name)

    def takes_batches(self, code: Code) -> bool:
        return not any(_STATIC.search(each.text) for each in code.sources)

    def _targets(self, entry: Function | None, code: Code) -> Sequence[Function | None]:
        name = self.required(entry, code).name
        if not self.signature.is_class:
            return self.located(entry, code)
        constructor, *methods = self.signature.functions
        return [
            self.member(code, constructor, name, "new"),
            *(self.member(code, each, name, each.name, spell_name(each.name)) for each in methods),
        ]

    def _call(self, index: int, found: Function, code: Code) -> str:
        """One line, so that the line of an error tells which function has the wrong types."""
        file = self.file_of(found, code)
        outline, module = file.outline, "super" if file is code else module_path(file, code)
        function = self.signature.functions[index]
        written = [mark.name for mark in outline.inside("parameter_type", found.place)]
        written += _parameter_types(function)[len(written) :]
        reads, args = [], []
        for (name, type), text in zip(function.args, written, strict=False):
            own, reference = f"arg_{name}", _REFERENCE.match(text)
            read = f"::<{spell_type(type, declared=True)}, _>(w);"
            shared = any(each.kind is Kind.TREE for each in type.walk())
            if name == function.changes and not (shared or (reference and reference[1])):
                raise self.wrong_parameters(function)
            if reference:
                reads.append(f"let {own} = lend{read}")
                args.append(f"&{reference[1] or ''} *{own}")
            elif name in function.keeps and not shared:
                reads.append(f"let ({own}, given_{name}) = twice{read}")
                args.append(f"given_{name}")
            else:
                reads.append(f"let {own} = read{read}")
                watched = name in (function.changes, *function.keeps)
                args.append(f"Clone::clone(&{own})" if watched else own)
        call = f"{self._callee(found, outline, module)}({', '.join(args)})"
        if self.signature.is_class and index == 0:
            call = f"object = Some({call})"
        elif function.changes or function.returns == NONE:
            call = f"std::mem::forget({call})"
        changed = f"w.answer(arg_{function.changes});"
        steps = [f"{call}; {changed}" if function.changes else f"w.answer({call});"]
        steps += (f"w.answer(arg_{name});" for name in function.keeps)
        return f"{index} => {{ {' '.join([*reads, *steps])} }}"

    def _callee(self, found: Function, outline: Outline, module: str) -> str:
        # A function that was only guessed at has no parameters to go by.
        is_method = self.signature.is_class and found.name != "new"
        if not (_SELF.match(found.parameters) if found.parameters else is_method):
            return _path(*found.owners, found.name, module=module)
        if self.signature.is_class:
            return f"object.as_mut().unwrap().{found.name}"
        has_new = any(
            (f.owners, f.name, f.most) == (found.owners, "new", 0) for f in outline.functions
        )
        return f"({_path(*found.owners)}{'::new()' if has_new else ' {}'}).{found.name}"

    def spell_name(self, function: Declaration) -> str:
        creates = self.signature.is_class and function.name == self.signature.name
        return f"{function.name}::new" if creates else spell_name(function.name)

    def spell_value(self, value: Any, type: Type) -> str:
        return spelling.spell_value(value, type)

    def spell_arguments(self, call: Call) -> str:
        function = self.signature.function(call.name)
        return ", ".join(
            "&mut " * (name == function.changes) + self.spell_value(value, type)
            for value, (name, type) in zip(call.args, function.args, strict=True)
        )

    def declaration(self, function: Declaration) -> str:
        types = zip(function.args, _parameter_types(function), strict=True)
        args = [f"{spell_name(name)}: {type}" for (name, _), type in types]
        if self.signature.is_class and function.name == self.signature.name:
            return f"pub fn new({', '.join(args)}) -> Self"
        args = ["&mut self"] * self.signature.is_class + args
        result = "" if function.returns == NONE else f" -> {spell_type(function.returns)}"
        return f"pub fn {spell_name(function.name)}({', '.join(args)}){result}"

    def starter(self, language: Language) -> str:
        signature = self.signature
        methods: list[str] = []
        for function in signature.functions:
            body = "" if function.returns == NONE else f"        {spell_default(function.returns)}"
            if signature.is_class and not methods:
                body = "        Self {}"
            methods.append(f"    {self.declaration(function)} {{\n{body}\n    }}\n")
        name = signature.name if signature.is_class else "Solution"
        parts = [text for kind, text in _HEADINGS.items() if self.uses(kind)]
        parts += [f"struct {name} {{}}\n"] * signature.is_class
        return "\n".join([*parts, f"impl {name} {{\n" + "\n".join(methods) + "}\n"])


def _parameter_types(function: Declaration) -> list[str]:
    return ["&mut " * (name == function.changes) + spell_type(type) for name, type in function.args]


def _path(*names: str, module: str = "super") -> str:
    return "::".join([module, *names])


def _own_nodes(code: Code, targets: Sequence[Function | None]) -> Iterator[str]:
    """Lines that teach the driver the student's own TreeNode or ListNode, by any name."""
    named = {"TreeNode", "ListNode"}
    for found in filter(None, targets):
        named.update(re.findall(r"Option<[\w<]*<(\w+)>", found.parameters))
    # One from another file is known here by the name under which it is imported.
    others = named & code.outline.names("use") - code.outline.names("struct")
    structs = [(code.outline, struct) for struct in code.outline["struct"]]
    structs += {
        struct.name: (each.outline, struct)
        for each in code.sources[1:]
        for struct in each.outline["struct"]
        if struct.name in others
    }.values()
    for outline, struct in structs:
        values, links = (outline.inside(kind, struct) for kind in ("value_field", "link_field"))
        top_level = not any(
            outer.holds(struct) for outer in (*outline["function"], *outline["namespace"])
        )
        if struct.name in named and top_level and len(values) == 1 and len(links) in (1, 2):
            names = sorted((link.name for link in links), key=lambda name: name == "right")
            fields = ", ".join([values[0].name, *names])
            yield f"node!({_path(struct.name)}, {len(links)}, {fields});\n"


DIALECT = Dialect(
    grammar=grammar_of("rust"),
    comment="//",
    needs_main=True,
    program=_Program,
    function=_Function,
    exception=r"thread '[^'\n]*' (?:\(\d+\) )?(panic)ked at",
    known_exceptions="panic",
    foreign_frame=r"^note: run with `RUST_BACKTRACE.*\n",
)
