"""What the rules allow for each part of an argument: a range, choices, an alphabet, an order."""

import ast
import contextlib
import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any

from grader.errors import InputError
from grader.locale import joined, msg
from grader.values.inputs.constraints import NAMES, Clause, Env, compiled, fault, read_clauses
from grader.values.inputs.parts import NUMBERS, SIZED, items_of
from grader.values.inputs.ranges import ANY, Range, combined, narrowed, span
from grader.values.inputs.rules import LENGTH, Path, Reader, Rule, types_at
from grader.values.inputs.size import CHARACTERS
from grader.values.signature import Constraint
from grader.values.types import INTEGERS, Kind, Type

_COMPARISONS = ("<", "<=", ">", ">=", "==", "!=", "in", "not in")
_NOT_ASCII = "éñß中文"  # each is one unit in UTF-16 too
_MOST_CHOICES = 1000


class Domain:
    """The rules for one path."""

    def __init__(self, scope: "Scope", path: Path) -> None:
        self.scope, self.path = scope, path
        covering = [rule for rule in scope.rules if rule.covers(path)]
        self.rules = [rule for rule in covering if not rule.term.is_diagonal]
        self.kinds = [type.kind for type in types_at(scope.types, path)]
        self.whole = Kind.FLOAT not in self.kinds
        comparisons = [rule for rule in covering if rule.relation in _COMPARISONS]
        # These depend on other values, or on the position.
        self.relative = [rule for rule in comparisons if rule.names or rule.term.is_diagonal]
        self._items: dict[int | str | None, Domain] = {}

    def at(self, step: int | str | None) -> "Domain":
        """Of an item, or of the LENGTH."""
        if step != LENGTH and (self.path[0], len(self.path), step) not in self.scope.fixed:
            step = None
        if step not in self._items:
            self._items[step] = self.scope.domain((*self.path, step))
        return self._items[step]

    def having(self, *relations: str) -> list[Rule]:
        return [rule for rule in self.rules if rule.relation in relations]

    @cached_property
    def bounds(self) -> Range:
        return self.scope.bounds(self.path)

    @cached_property
    def tests(self) -> list[Any]:
        """Functions of the value, apart from those that `bounds` already covers."""
        numeric = all(kind in NUMBERS for kind in self.kinds)
        return [
            eval(f"lambda _: {ast.unparse(rule.other)}", dict(NAMES))
            for rule in self.having("test")
            if not (numeric and _is_bound(rule.other))
        ]

    def passes(self, value: Any) -> bool:
        for test in self.tests:
            try:
                if not test(value):
                    return False
            except (TypeError, AttributeError):  # it is meant for another side of a union
                continue
            except Exception:
                return False
        return True

    @cached_property
    def literals(self) -> list[Any]:
        """The numbers and strings that its own constraints spell out."""
        nodes = (node for rule in self.having("test") for node in ast.walk(rule.other))
        values = (_constant(node) for node in nodes if isinstance(node, ast.expr))
        return list(dict.fromkeys(v for v in values if isinstance(v, int | float | str)))

    @cached_property
    def choices(self) -> list[Any] | None:
        for rule in self.having("in", "=="):
            value = None if rule.names else _constant(rule.other)
            options: Any = [value] if rule.relation == "==" else value
            with contextlib.suppress(TypeError):
                if value is not None and len(options) <= _MOST_CHOICES:
                    return [option for option in items_of(options) if self.passes(option)]
        return None

    @cached_property
    def alphabet(self) -> str:
        """ASCII, unless the author names other characters or says nothing of a function's text."""
        if self.choices is not None:
            known = "".join(c for c in self.choices if isinstance(c, str) and len(c) == 1)
        else:
            known = CHARACTERS + "".join(text for text in self.literals if isinstance(text, str))
            in_string = len(self.path) > 1 and Kind.STR in self.scope.domain(self.path[:-1]).kinds
            if in_string and not (self.rules or self.scope.is_text):
                known += _NOT_ASCII
        return "".join(filter(self.passes, dict.fromkeys(known)))


class Scope:
    """The arguments of one call and their constraints. `outer` is a method's constructor."""

    def __init__(
        self,
        own: Mapping[str, Type],
        clauses: Sequence[Clause],
        outer: "Scope | None" = None,
        *,
        is_text: bool,
    ) -> None:
        self.own, self.is_text, self._outer = dict(own), is_text, outer
        self.types: dict[str, Type] = {**(outer.own if outer else {}), **own}
        self.clauses: list[Clause] = []
        self.rules: list[Rule] = []
        self._readers: dict[Clause, Reader] = {}
        self._domains: dict[Path, Domain] = {}
        self._add(clauses)
        for rule in [rule for rule in self.rules if rule.relation == "graph"]:
            self._add(self._graph_clauses(rule))
        # The positions that have rules of their own: an argument, a level and a position.
        self.fixed = {
            (rule.term.path[0], level, step)
            for rule in self.rules
            for level, step in enumerate(rule.term.path)
            if isinstance(step, int)
        }
        self.fixed |= {
            (name, level, at)
            for name, type in self.types.items()
            for level, count in _tuples(type, 1)
            for at in range(count)
        }

    def _add(self, clauses: Iterable[Clause]) -> None:
        for clause in clauses:
            self._readers[clause] = Reader(clause, self.types)
            self.clauses.append(clause)
            self.rules += self._readers[clause].rules

    def _graph_clauses(self, rule: Rule) -> Iterator[Clause]:
        """Vertices count from 0, unless the author's own range for them starts at 1."""
        edges, n, path = rule.term.path[0], ast.unparse(rule.other), rule.term.path
        if len(path) > 1:
            return
        first = int(self.bounds((*path, None, 0))[0] >= 1)
        texts = [
            f"len({edges}) <= ({n}) * (({n}) - 1) // 2",
            f"all(_[0] != _[1] for _ in {edges})",
            *(f"all({first} <= _[{end}] < ({n}) + {first} for _ in {edges})" for end in (0, 1)),
        ]
        is_list = Kind.LIST in [type.kind for type in types_at(self.types, (*path, None))]
        if is_list and self.bounds((*path, None, LENGTH))[1] == math.inf:
            texts.append(f"all(len(_) == 2 for _ in {edges})")
        for text in texts:
            for clause in read_clauses(Constraint(text), self.types):
                clause.constraint = rule.clause.constraint
                yield clause

    @cached_property
    def sizes(self) -> dict[str, tuple[Domain, Type]]:
        """The integers that say how long a container is, each with that container."""
        found: dict[str, tuple[Domain, Type]] = {}
        for rule in self.rules:
            path = rule.term.path
            is_length = path[-1] == LENGTH and rule.relation == "=="
            if is_length or rule.relation == "graph":
                path = path[: -1 if is_length else None]
                types = [type for type in types_at(self.types, path) if type.kind in SIZED]
                for name in rule.names if types else ():
                    if name in self.own and self.own[name].kind in INTEGERS:
                        found.setdefault(name, (self.domain(path), types[0]))
        return found

    @cached_property
    def order(self) -> list[str]:
        """In which to draw: sizes and limits, containers from the deepest on, then the rest."""
        limits = {
            name
            for rule in self.rules
            if len(rule.term.path) > 1 and (rule.term.path[-1] != LENGTH or "<" in rule.relation)
            for name in rule.names
            if name in self.own and (self.own[name].kind in NUMBERS or name not in rule.reads)
            if name != rule.term.path[0]
            if not any(each.relation == "in" for each in self.domain((name,)).relative)
        }

        def turn(name: str) -> tuple[bool, bool, int]:
            depth = sum(part.kind in SIZED for part in self.own[name].walk())
            return name not in self.sizes, name not in limits, -depth

        return sorted(self.own, key=turn)

    def domain(self, path: Path) -> Domain:
        if path not in self._domains:
            self._domains[path] = Domain(self, path)
        return self._domains[path]

    def points_to_itself(self, path: Path) -> bool:
        """Whether a part of this argument must be in it, as a neighbor is in a dict of them."""
        inner = (rule for rule in self.rules if rule.term.path[:1] == path != rule.term.path)
        return any(rule.relation == "in" and ast.unparse(rule.other) == path[0] for rule in inner)

    def broken(self, env: Env) -> Clause | None:
        return next((clause for clause in self.clauses if not clause.holds(env)), None)

    def bounds(self, path: Path, asking: tuple[Path, ...] = ()) -> Range:
        """Whatever the other values are. `asking` are the paths whose bounds wait for these."""
        if self._outer and path[0] not in self.own:
            return self._outer.bounds(path)
        found: Range = (0, math.inf) if path[-1] == LENGTH and len(path) > 1 else ANY
        whole = all(type.kind is not Kind.FLOAT for type in types_at(self.types, path))
        loose = ANY
        for rule in self.rules:
            if not rule.covers(path) or rule.term.is_diagonal:
                continue
            if rule.names and (path in asking or len(asking) > 2):
                continue
            relation, other = self._limit(rule, (*asking, path), whole)
            # `xs[i] <= n` says nothing of n when xs is empty, so it only stands in for no bound.
            if {*rule.names} - {*self.types} - {index for index, _, _ in rule.term.indexes}:
                loose = narrowed(loose, relation, other, whole)
            else:
                found = narrowed(found, relation, other, whole)
        return (
            found[0] if found[0] > -math.inf else loose[0],
            found[1] if found[1] < math.inf else loose[1],
        )

    def _limit(self, rule: Rule, asking: tuple[Path, ...], whole: bool) -> tuple[str, Range]:
        if rule.relation == "test":
            return "==", self._hull(rule, rule.other, whole)
        if rule.relation == "in" and rule.names:
            reader = self._readers[rule.clause]
            if (term := reader.term(rule.other)) is None:
                return "in", ANY
            item = (None, 0) if reader.is_dict(term) else (None,)
            return "in", self.bounds((*term.path, *item), asking)
        if rule.relation in _COMPARISONS:
            return rule.relation, self._range(rule, rule.other, asking)
        return "", ANY

    def _hull(self, rule: Rule, test: ast.expr, whole: bool) -> Range:
        """Of a test such as `_ == -1 or 1 <= _ <= 9`."""
        if not (isinstance(test, ast.BoolOp) and isinstance(test.op, ast.Or)):
            return ANY
        types = {"_": Type(Kind.INT if whole else Kind.FLOAT)}
        ranges = [
            Scope(types, [Clause(rule.clause.constraint, part, types)], is_text=False).bounds(
                ("_",)
            )
            for part in test.values
            if ast.unparse(part) != "_ is None"
        ] or [ANY]
        return min(low for low, _ in ranges), max(high for _, high in ranges)

    def _range(self, rule: Rule, node: ast.expr, asking: tuple[Path, ...]) -> Range:
        """Interval arithmetic, for the ends that constraints tend to have."""
        if term := self._readers[rule.clause].term(node):
            return self.bounds(term.path, asking)
        levels = {index: level for index, level, _ in rule.term.indexes}
        match node:
            case ast.Name(index) if index in levels:
                return 0, self.bounds((*rule.term.path[: levels[index] + 1], LENGTH), asking)[1] - 1
            case ast.UnaryOp(ast.USub(), inner):
                low, high = self._range(rule, inner, asking)
                return -high, -low
            case ast.BinOp(left, op, right) if rule.names:
                ends = self._range(rule, left, asking), self._range(rule, right, asking)
                return combined(op, *ends)
            case ast.Call(ast.Name("min" | "max" as name), [_, _, *_] as args):
                lows, highs = zip(*(self._range(rule, arg, asking) for arg in args), strict=True)
                return NAMES[name](lows), NAMES[name](highs)
        return span(_constant(node))

    def check_ranges(self, *, need_bounds: bool, place: str) -> None:
        """Raises InputError for a range that is empty, or that has no end where it needs one."""
        for rule in self.rules:
            low, high = self.bounds(rule.term.path)
            if low > high:
                culprit = [r for r in self.rules if r.covers(rule.term.path)][-1]
                raise unsatisfiable(culprit.clause.constraint)
        for name, type in self.own.items() if need_bounds else ():
            for path in self._unbounded((name,), type):
                near = (c.constraint.place for c in self.clauses if name in c.names)
                why = msg(
                    "{part} needs a bound before cases can be generated; "
                    "add a constraint such as 1 <= {part} <= 100",
                    part=_spelled(path),
                )
                raise InputError(joined(": ", filter(None, (next(filter(None, near), place), why))))

    def _unbounded(self, path: Path, type: Type) -> Iterator[Path]:
        """Text, and what is inside a set or a dict, have modest defaults."""
        if type.kind is Kind.UNION:
            for side in type.parts:
                yield from self._unbounded(path, side)
        elif type.kind is Kind.TUPLE:
            for at, part in enumerate(type.parts):
                yield from self._unbounded((*path, at), part)
        elif self.domain(path).choices is not None:
            return
        elif type.kind in NUMBERS and self._is_open(path):
            yield path
        elif type.kind in SIZED and type.kind is not Kind.STR:
            if self._is_open((*path, LENGTH)):
                yield (*path, LENGTH)
            most = self.bounds((*path, LENGTH))[1]
            each = most <= 8 and (path[0], len(path), 0) in self.fixed
            for step in range(int(most)) if each else [None]:
                if type.kind not in (Kind.SET, Kind.DICT):
                    yield from self._unbounded((*path, step), type.item)

    def _is_open(self, path: Path) -> bool:
        """A constraint that we cannot read may well be the bound, as in `sum(xs) <= 100`."""
        low, high = self.bounds(path)
        if -math.inf < low and high < math.inf:
            return False
        for rule in self.domain(path).relative:
            if any(
                isinstance(n, ast.Call) and ast.unparse(n.func) != "len"
                for n in ast.walk(rule.other)
            ):
                return False
        return not any(
            path[0] in clause.names and not reader.understood and "<" in clause.constraint.text
            for clause, reader in self._readers.items()
        )


def unsatisfiable(constraint: Constraint) -> InputError:
    return fault(constraint, msg("is met by no input that could be found, given the others"))


def _tuples(type: Type, level: int) -> Iterator[tuple[int, int]]:
    """The level and the length of each tuple in it."""
    if type.kind in (Kind.TUPLE, Kind.DICT):
        level += type.kind is Kind.DICT
        yield level, len(type.parts)
    for part in type.parts:
        yield from _tuples(part, level + (type.kind is not Kind.UNION))


def _spelled(path: Path) -> str:
    if path[-1] == LENGTH and len(path) > 1:
        return f"len({_spelled(path[:-1])})"
    letters = iter("ijklpqrstuvwxyzab")
    return str(path[0]) + "".join(f"[{next(letters) if at is None else at}]" for at in path[1:])


def _is_bound(test: ast.expr) -> bool:
    if not (
        isinstance(test, ast.Compare)
        and isinstance(test.ops[0], ast.Lt | ast.LtE | ast.Gt | ast.GtE)
    ):
        return False
    left, right = ast.unparse(test.left), ast.unparse(test.comparators[0])
    return "_" in (left, right) and (left + right).count("_") == 1


def _constant(node: ast.expr) -> Any:
    """None for an expression that has a variable, or that fails."""
    try:
        return eval(compiled(node), dict(NAMES))
    except Exception:
        return None
