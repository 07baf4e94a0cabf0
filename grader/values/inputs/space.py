"""All the valid inputs of one function, class or program."""

import ast
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from grader.locale import msg
from grader.values.inputs.constraints import NAMES, Clause, Env, fault, read_clauses, visible
from grader.values.inputs.domains import Scope
from grader.values.layout import Layout
from grader.values.signature import Call, Constraint, Declaration, Signature
from grader.values.types import Kind, Type, list_of

CALLS = "calls"  # in a class's constraints: the names of the methods that are called


class Space:
    """Raises InputError for a constraint that cannot be read."""

    def __init__(self, signature: Signature, function: str = "") -> None:
        self.signature, self.layout = signature, signature.layout
        self.first = signature.function(function) if function else signature.functions[0]
        self.methods = signature.functions[1:] if signature.is_class else ()
        own = {f.name: f.type for f in self.layout.fields} if self.layout else dict(self.first.args)
        implied = _implied(self.layout) if self.layout else ()
        constraints = (*map(Constraint, implied), *self.first.constraints)
        everything = {CALLS: list_of(Type(Kind.STR))} if self.methods else {}
        everything |= {name: type for method in self.methods for name, type in method.args} | own
        clauses = [clause for each in constraints for clause in read_clauses(each, everything)]
        outer = self._scope(own, None, clauses)
        self.scopes = {self.first.name: outer}
        for method in self.methods:
            types = own | dict(method.args)
            more = [clause for each in method.constraints for clause in read_clauses(each, types)]
            self.scopes[method.name] = self._scope(dict(method.args), outer, clauses + more)
        used = [clause for scope in self.scopes.values() for clause in scope.clauses]
        self.sequence = [clause for clause in clauses if clause not in used]
        for clause in self.sequence:
            if not {*clause.names} <= {*own, CALLS}:
                raise fault(clause.constraint, msg("mixes the arguments of different methods"))

    def _scope(self, own: dict[str, Type], outer: Scope | None, clauses: list[Clause]) -> Scope:
        given = outer.own if outer else {}
        relevant = [
            clause
            for clause in clauses
            if {*clause.names} <= {*own, *given} and (not given or {*clause.names} & {*own})
        ]
        return Scope(own, relevant, outer, is_text=self.layout is not None)

    def declarations(self) -> Sequence[Declaration]:
        return (self.first, *self.methods)

    @property
    def is_slow_to_check(self) -> bool:
        """Whether a constraint may look at every pair of elements."""

        def loops(clause: Clause) -> int:
            nodes = list(ast.walk(clause.tree))
            text = ast.unparse(clause.tree)
            own = sum(isinstance(node, ast.comprehension) for node in nodes) + len(clause.indexes)
            scans = any(word in text for word in (".count(", ".index(", ":]", "[:", "combinations"))
            return own + scans + ("combinations" in text)

        return any(
            loops(clause) > max(1, *(_levels(scope.types[name]) for name in clause.names), 1)
            for scope in self.scopes.values()
            for clause in scope.clauses
        )

    def values(self, call: Call) -> Env:
        """By name. A layout's sizes are among them."""
        if self.layout:
            return self.layout.values(call.args)
        return dict(zip(self.scopes[call.name].own, call.args, strict=True))

    def call(self, name: str, values: Mapping[str, Any]) -> Call:
        names = self.layout.args if self.layout else self.scopes[name].own
        return Call(name, [values[each] for each in names])

    def env(self, name: str, values: Mapping[str, Any], given: Mapping[str, Any] = {}) -> Env:
        types = self.scopes[name].own
        return {**NAMES, **given, **{n: visible(values[n], type) for n, type in types.items()}}

    def broken(self, calls: Sequence[Call], fields: Env | None = None) -> Constraint | None:
        given: Env = {}
        for call in calls:
            env = self.env(call.name, fields or self.values(call), given)
            if clause := self.scopes[call.name].broken(env):
                return clause.constraint
            given = given or env
        given[CALLS] = [call.name for call in calls[1:]]
        return next((c.constraint for c in self.sequence if not c.holds(given)), None)

    def written(self, calls: Sequence[Call]) -> bytes | None:
        """The input, if it is valid."""
        try:
            stdin = self.signature.write(calls if self.layout else self.signature.conform(calls))
        except ValueError:
            return None
        return None if self.broken(calls) else stdin


def _levels(type: Type) -> int:
    inner = max(map(_levels, type.parts), default=0)
    return inner + (
        type.kind not in (Kind.UNION, Kind.TUPLE) and bool(type.parts or type.kind is Kind.STR)
    )


def _implied(layout: Layout) -> Iterator[str]:
    """What it takes for values to be written as text and read back."""
    for field in layout.fields:
        part = field.name
        indexes = (
            index
            for index in "ijkpqrstuvwxyzabcdefgh"
            if index not in (f.name for f in layout.fields)
        )
        for size in field.dimensions:
            if size:
                yield f"len({part}) == {size}"
            part += f"[{next(indexes)}]"
        if field.type.leaf is Kind.CHAR:
            yield f"not {part}.isspace()"
        elif field.type.leaf is Kind.STR and not field.whole_line:
            yield f"len({part}) >= 1 and ' ' not in {part}"
