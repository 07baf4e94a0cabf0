"""Loading what a problem declares: its functions, class or input, and their constraints."""

import ast
import contextlib
from collections.abc import Iterator, Sequence
from dataclasses import replace

from grader.errors import suggest
from grader.locale import msg
from grader.problem.spec import ClassSpec, FunctionSpec, ProblemSpec
from grader.values.fields import has_layout, typed_fields
from grader.values.layout import Layout, parse_layout
from grader.values.signature import Constraint, Declaration, Signature, declare
from grader.values.types import NODES, NONE, Kind, parse_type
from grader.yamlfile import Document, Where

_TYPESET = str.maketrans({"≤": "<=", "≥": ">=", "≠": "!=", "\u2212": "-", "\u00a0": " "})
_MAX_CONSTRAINT_CHARACTERS = 2000
_CHANGEABLE = (Kind.LIST, Kind.SET, Kind.DICT, *NODES)


class Declarations:
    def __init__(self, document: Document, spec: ProblemSpec) -> None:
        self._document, self._spec = document, spec
        self._shared = self._constraints(spec.constraints, ())
        self.signature = self._signature()
        self.program_input = None if self.signature else self._program_input()

    @contextlib.contextmanager
    def _at(self, where: Where) -> Iterator[None]:
        try:
            yield
        except ValueError as error:
            raise self._document.error(where, str(error)) from None

    def _signature(self) -> Signature | None:
        spec = self._spec
        if sum(map(bool, (spec.function, spec.functions, spec.class_))) > 1:
            why = msg("give only one of function, functions and class")
            raise self._document.error(("class" if spec.class_ else "functions",), why)
        laid_out = any(own.input is not None or own.output for own in spec.functions)
        if laid_out or (spec.input is not None and (spec.functions or spec.class_)):
            why = msg("`input` and `output` are for a program or a lone `function`")
            raise self._document.error(("functions" if laid_out else "input",), why)
        if spec.class_:
            return self._class(spec.class_)
        functions: dict[str, Declaration] = {}
        for where, own in spec.each_function():
            if own.name in functions:
                raise self._document.error((*where, "name"), msg("is given twice"))
            functions[own.name] = self._function(own, where)
        if not functions:
            return None
        names = {name for function in functions.values() for name, _ in function.args}
        complete = tuple(self._with_shared(function, names) for function in functions.values())
        for constraint in self._shared:
            if not any(constraint in function.constraints for function in complete):
                why = msg("names the arguments of several functions; give it to one of them")
                raise self._document.error(("constraints",), why)
        return Signature(complete, layout=self._layout(complete[0]))

    def _with_shared(self, function: Declaration, all_args: set[str]) -> Declaration:
        """A top-level constraint is for each function that has the arguments that it names."""
        foreign = all_args - {name for name, _ in function.args}
        shared = (each for each in self._shared if not _names(each.text) & foreign)
        return replace(function, constraints=(*shared, *function.constraints))

    def _declare(self, name: str, args: dict[str, str], returns: str, where: Where) -> Declaration:
        for arg, text in args.items():
            if not text:
                raise self._document.error((*where, arg), msg("needs a type, such as int"))
            with self._at((*where, arg)):
                parse_type(text)
        with self._at((*where[:-1], "returns")):
            parse_type(returns)
        with self._at(where[:-1]):
            return replace(declare(name, args, returns), place=self._document.place(where))

    def _function(self, spec: FunctionSpec, where: Where) -> Declaration:
        function = self._declare(spec.name, spec.args, spec.returns or "None", (*where, "args"))
        if function.returns == NONE and not spec.changes:
            why = msg("is required, unless `changes` names the argument that is the answer")
            raise self._document.error((*where, "returns"), why)
        named = [("keeps", name) for name in spec.keeps]
        for key, name in [*named, ("changes", spec.changes)] if spec.changes else named:
            if name not in spec.args:
                hint = suggest(name, spec.args)
                why = msg("'{name}' is not an argument{hint}", name=name, hint=hint)
                raise self._document.error((*where, key), why)
        if spec.changes:
            changed = function.args[list(spec.args).index(spec.changes)][1]
            if not any(part.kind in _CHANGEABLE for part in changed.walk()):
                why = msg("a function cannot change {type} in place", type=changed.words)
                raise self._document.error((*where, "changes"), why)
        if spec.changes in spec.keeps:
            why = msg("'{name}' cannot be both changed and kept", name=spec.changes)
            raise self._document.error((*where, "keeps"), why)
        own = spec.checker
        strict = own if own and "strict_types" in own.model_fields_set else self._spec.checker
        return replace(
            function,
            changes=spec.changes,
            keeps=spec.keeps,
            constraints=self._constraints(spec.constraints, where),
            strict_types=strict.strict_types,
        )

    def _class(self, spec: ClassSpec) -> Signature:
        if spec.name in spec.methods:
            why = msg("has the name of the class; the constructor's arguments go under `init`")
            raise self._document.error(("class", "methods", spec.name), why)
        constraints = (*self._shared, *self._constraints(spec.constraints, ("class",)))
        constructor = self._declare(spec.name, spec.init, "None", ("class", "init"))
        methods = (
            self._declare(name, own.args, own.returns or "None", ("class", "methods", name, "args"))
            for name, own in spec.methods.items()
        )
        functions = (replace(constructor, constraints=constraints), *methods)
        strict = self._spec.checker.strict_types
        return Signature(tuple(replace(f, strict_types=strict) for f in functions), is_class=True)

    def _layout(self, function: Declaration) -> Layout | None:
        """Only a lone `function` can have one, with which whole programs are accepted too."""
        spec, own = self._spec, self._spec.function
        if own is None:
            return None
        input = spec.input if own.input is None else own.input
        if input is None and own.output is None:
            types = (*(type for _, type in function.args), function.answer)
            if not (all(map(has_layout, types)) and spec.has_text_cases):
                return None
        with self._at(("function",) if spec.input is None else ("input",)):
            return parse_layout(function.args, function.answer, input, own.output)

    def _program_input(self) -> Signature | None:
        input = self._spec.input
        if input is None:
            if self._shared:
                why = msg("need an `input`, a `function` or a `class` that declares their names")
                raise self._document.error(("constraints",), why)
            return None
        with self._at(("input",)):
            args = typed_fields(input)
            layout = parse_layout(args, None, input)
        place = self._document.place(("input",))
        return Signature(
            (Declaration("", args, constraints=self._shared, place=place),), layout=layout
        )

    def _constraints(self, texts: Sequence[str], owner: Where) -> tuple[Constraint, ...]:
        found = []
        for at, text in _rejoined(texts):
            where = (*owner, "constraints", at)
            with self._at(where):
                parts = _expressions(" ".join(text.translate(_TYPESET).strip().splitlines()))
            found += [Constraint(part, self._document.place(where)) for part in parts]
        return tuple(found)


def _rejoined(texts: Sequence[str]) -> Iterator[tuple[int, str]]:
    """YAML cuts `[graph(n, edges)]` at the comma. This puts such pieces together again."""
    at = 0
    while at < len(texts):
        ends = range(at + 1, min(len(texts), at + 50) + 1)
        end = next((end for end in ends if _parse(", ".join(texts[at:end]))), at + 1)
        yield at, ", ".join(texts[at:end])
        at = end


def _parse(text: str) -> ast.expr | None:
    """Only reads the expression. It is never run outside the jail."""
    if len(text) <= _MAX_CONSTRAINT_CHARACTERS:
        with contextlib.suppress(SyntaxError, ValueError, RecursionError, MemoryError):
            return ast.parse(text.translate(_TYPESET).strip(), mode="eval").body
    return None


def _names(text: str) -> set[str]:
    return {node.id for node in ast.walk(ast.parse(text)) if isinstance(node, ast.Name)}


def _expressions(text: str) -> list[str]:
    """Raises ValueError for what Python cannot read, or would read otherwise than it is meant."""
    tree = _parse(text)
    if tree is None:
        raise ValueError(
            msg(
                "'{text}' is not a Python expression, such as 1 <= len(nums) <= 10**4; "
                "if it holds ' #', put it in quotes",
                text=text[:80],
            )
        )
    for node in ast.walk(tree):
        match node:
            case ast.BinOp(left=left, op=ast.BitXor()) if not _names(ast.unparse(left)):
                raise ValueError(msg("write a power as 10**4: in Python, 10^4 is 14"))
            case ast.Attribute(attr="length" | "size", value=value):
                raise ValueError(msg("write a length as len({name})", name=ast.unparse(value)))
    match tree:
        # Statements write `1 <= m, n <= 50`, which to Python is a tuple and always true.
        case ast.Tuple(
            elts=[ast.Compare(ops=[_]) as low, *middle, ast.Compare(ops=[_]) as high]
        ) if not (_names(ast.unparse(low.left)) or any(isinstance(e, ast.Compare) for e in middle)):
            data = text.encode()
            first, last = low.comparators[0], high.left
            before, after = data[: first.col_offset], data[last.end_col_offset :]
            subjects = (data[e.col_offset : e.end_col_offset] for e in (first, *middle, last))
            return [(before + subject + after).decode() for subject in subjects]
        case ast.Tuple() | ast.List() | ast.Constant() | ast.Name():
            raise ValueError(
                msg(
                    "'{text}' is not one condition; give each its own line, starting with '- '",
                    text=text[:80],
                )
            )
    return [text]
