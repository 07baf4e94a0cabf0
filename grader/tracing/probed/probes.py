"""A source with a probe at each call, statement and result. No line moves."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from grader.syntax.tree import Node

_NAMED = {"function_definition", "method_declaration", "constructor_declaration"}
_NAMED |= {"function_declaration", "method_definition"}
_FUNCTIONS = {*_NAMED, "lambda_expression", "arrow_function", "function_expression"}
_FUNCTIONS |= {"generator_function", "generator_function_declaration"}
_BLOCKS = {"compound_statement", "block", "constructor_body", "statement_block"}
_CASES = {"case_statement", "switch_block_statement_group", "switch_case", "switch_default"}
_DECLARATIONS = {"declaration", "field_declaration", "local_variable_declaration"}
_DECLARATIONS |= {"lexical_declaration", "variable_declaration"}
_BINDERS = {"for_range_loop", "enhanced_for_statement", "for_in_statement", "catch_clause"}
# Of a function's head: it may be suspended or run by the compiler, or the driver calls it.
_UNTRACED = r"\b(async|constexpr|consteval)\b|^(static\s+|function\s*)?\*|\b(Solution|\w*Node)\s*\("
_PLACE = r"(\w+)\)?(?:\[\w+\])?"
_GROWS = rf"{_PLACE}\s*(?:\.|->)(?:(?:push|emplace)(?:_back)?|pb|add|append|insert)\("
_COUNTS = rf"{_PLACE}\s*(?:\+\+|\+=\s*1\b)|\+\+[\s(*]*(?:this\W+)?(\w+)"
_SHRINKS = r"\b{0}\b[)\w\[\]]*\s*(--|-=|(\.|->)(pop|remove|erase|delete|poll|shift|splice|setL))"
_PRINTS = r"\b(printf|puts|putchar|cout|print(ln)?|console\.log|stdout\.write)\b"
_NOT_NAMES = ("type", "value", "default_value", "right", "size", "body", "parameters")
_MAX_VARIABLES = 16

Scope = Mapping[str, Node | None]  # each variable, with its declaration


class Site(NamedTuple):
    """Where a probe stands. The runtime writes its number, and the values of `names`."""

    kind: str  # call, line or result
    line: int
    names: list[str]
    file: int = 0
    function: str = ""
    parameters: int = 0  # the first so many names
    grows: str = ""  # a collection or counter that outlives the call and never shrinks
    prints: bool = False


class Probes:
    """A subclass has the text to insert. With `is_plain`, only calls and results are probed."""

    opening: str  # of a body, after its first probe
    closing: str

    def __init__(self, text: str, root: Node, file: int, sites: list[Site], is_plain: bool) -> None:
        self.data, self.root, self.file = text.encode(), root, file
        self.sites, self.is_plain = sites, is_plain
        self.edits: list[tuple[int, int, str]] = []
        found = ((self._name(node, above), node) for above in root.walk() for node in above.parts)
        self._names = {node.start: name for name, node in found if name}
        bodies = (n for n in root.walk() if n.type in _FUNCTIONS and n.start in self._names)
        self._calls = {
            self._names[node.start]: {*re.findall(r"(\w+)\s*\(", self.text(node.child("body")))}
            for node in bodies
        }

    def probe(self, test: str, site: int, flag: str, scope: Scope) -> str:
        raise NotImplementedError

    def result_type(self, function: Node, name: str) -> str:
        """Empty where there is no result."""
        raise NotImplementedError

    def text(self, node: Node | None) -> str:
        return self.data[node.start : node.end].decode() if node else ""

    def head(self, function: Node) -> str:
        return self.data[function.start : (function.child("body") or function).start].decode()

    def probed(self) -> str:
        self._outside(self.root, {})
        pieces, done = list[str](), 0
        for start, end, text in sorted(self.edits, key=lambda edit: edit[:2]):
            pieces += self.data[done:start].decode(), text
            done = end
        return "".join(pieces) + self.data[done:].decode()

    def _name(self, node: Node, above: Node) -> str:
        """Of a function that is traced. A lambda has that of its variable."""
        body = node.child("body") if node.type in _FUNCTIONS else None
        if not body or re.search(_UNTRACED, self.head(node)):
            return ""
        if body.type in ("method_invocation", "assignment_expression", "update_expression"):
            return "" if "->" in self.head(node) else self._variable(node, above)  # it may be void
        head = next((n for n in node.walk() if n.type == "function_declarator"), node)
        named = head.child("declarator") if node.type == "function_definition" else None
        return self.text(named or node.child("name")).split("::")[-1] or self._variable(node, above)

    def _variable(self, value: Node, above: Node) -> str:
        is_named = value.field in ("value", "right") and len(above.parts) > 1
        return self.text(above.parts[-2]).split(".")[-1].lstrip("& ") if is_named else ""

    def bound(self, node: Node) -> Iterator[str]:
        """The variables that a declaration, a parameter or a pattern brings in."""
        if node.type in ("identifier", "field_identifier", "shorthand_property_identifier_pattern"):
            yield self.text(node)
        elif not any(n.type in _FUNCTIONS for n in node.parts):
            for part in node.parts:
                is_name = part.field not in _NOT_NAMES or node.type == "pair_pattern"
                if is_name and part.type not in ("modifiers", "function_declarator"):
                    yield from self.bound(part)

    def _declared(self, node: Node) -> Scope:
        is_binder = node.type in _DECLARATIONS or node.type in _BINDERS
        return dict.fromkeys(self.bound(node), node) if is_binder else {}

    def _parameters(self, function: Node) -> Scope:
        head = (n for part in function.parts if part.field != "body" for n in part.walk())
        found = next((n for n in head if n.field in ("parameters", "parameter")), None)
        each = (found.parts if found.children else [found]) if found else []
        return {name: node for node in each for name in self.bound(node)}

    def _outside(self, node: Node, around: Scope) -> None:
        """Looks for functions. `around` has the variables that they may be using."""
        if node.type in _FUNCTIONS and node.start in self._names:
            self._function(node, around)
            return
        around = {**around, **(self._parameters(node) if node.type in _FUNCTIONS else {})}
        around |= {name: each for part in node.parts for name, each in self._declared(part).items()}
        for part in node.parts:
            self._outside(part, around)

    def _function(self, node: Node, around: Scope) -> None:
        name, body = self._names[node.start], node.child("body") or node
        every = self._parameters(node)
        own = {} if name == "main" else {n: p for n, p in every.items() if n not in ("self", name)}
        inner = {n for each in body.walk() for n in self._declared(each)} | {*every}
        inner |= {n for f in body.walk() if f.type in _FUNCTIONS for n in self._parameters(f)}
        words = (n for n in body.walk() if n.type == "identifier" and n.field != "field")
        used = {self.text(n) for n in words if n.field != "name"} - inner
        shared = {n: each for n, each in around.items() if n in used}
        fields = re.findall(r"\bthis\.(\w+)\b(?!\s*\()", self.text(body))
        shared |= {f"this.{field}": None for field in fields if field not in self._calls}
        is_early = node.type == "constructor_declaration"  # Java's final fields are not set yet
        scope = {**own, **({} if self.is_plain or is_early else shared)}
        has_recursion = any(each in called for each, called in self._calls.items())
        is_helper = has_recursion and not self._calls[name] & {*self._calls, *every}
        enter = self._site("enter", node.start, scope, is_helper, name, len(own))
        result = self.result_type(node, name)
        call = _Call({**around, **every}, result, {*inner} - {*every}, every)
        if body.type not in _BLOCKS:
            self._insert(body.start, f"{{ {enter} {self.opening} ")
            self._outside(body, call.around)
            self._return(body.start, body, body.end, result)
            self._insert(body.end, f"{self.closing} }}")
            return
        first = [part.end for part in body.parts if part.type == "explicit_constructor_invocation"]
        # To Java, what follows an `if` can be reached.
        guard = "if (1 > 0) {" if not result else "{"
        self._insert((first or [body.start + 1])[0], f" {enter} {self.opening} {guard}")
        self._inside(body, scope, call)
        last = "" if result and result != "let" else self._site("line", body.end, scope, True)
        self._insert(body.end - 1, f"}} {last} {self.closing}")

    def _inside(self, node: Node, scope: Scope, call: "_Call") -> None:
        is_listed = node.type in _BLOCKS | _CASES
        for part in node.parts:
            is_class = part.type in ("class_body", "field_declaration_list")
            if is_class or part.type in _FUNCTIONS - {"function_definition"}:
                self._outside(part, {**call.around, **scope})
                continue
            is_body = part.field in ("body", "consequence", "alternative") or "else" in node.type
            is_step = part.type.endswith(("_statement", "_loop")) or part.type in _DECLARATIONS
            is_step &= part.type not in _BLOCKS | _CASES and not self.is_plain
            is_step &= (is_listed or is_body) and self.stands_alone(part, is_listed)
            if is_step:
                self._insert(part.start, "{ " * (not is_listed) + self._line(part, scope, call))
            binds = self._declared(part)
            self._inside(part, {**scope, **binds} if part.type in _BINDERS else scope, call)
            if part.type == "return_statement" and part.parts and call.result:
                self._return(part.start, part.parts[0], part.end, call.result)
            if is_step and not is_listed:
                self._insert(part.end, " }")
            if part.type in _DECLARATIONS:
                scope = {**scope, **{name: part for name in binds if self.is_set(name, part)}}

    def stands_alone(self, statement: Node, is_listed: bool) -> bool:
        return True

    def is_set(self, name: str, declaration: Node) -> bool:
        return bool(re.search(rf"\b{re.escape(name)}\b[\[\]\s]*=", self.text(declaration)))

    def _return(self, start: int, value: Node, end: int, type: str) -> None:
        if value.type != "null_literal":  # which is what no result reads as
            self.sites.append(Site("result", 0, []))
            kept = self.probe("result", len(self.sites) - 1, "", {"gtrace_r": None})
            left, right = ("", "") if value.type == "initializer_list" else ("(", ")")
            before, after = (
                "\n" * self.data.count(b"\n", *at)
                for at in ((start, value.start), (value.end, end))
            )
            self.edits.append((start, value.start, f"{{ {type} gtrace_r = {left}{before}"))
            self.edits.append((value.end, end, f"{right}; {kept} return gtrace_r; }}{after}"))

    def _line(self, node: Node, scope: Scope, call: "_Call") -> str:
        text = self.text(node) if node.type in ("expression_statement", "return_statement") else ""
        names = [(name, False) for name in re.findall(_GROWS, text)]
        names += ((first or second, True) for first, second in re.findall(_COUNTS, text))
        grows = next((name for name, counts in names if self._lasts(name, counts, call)), "")
        prints = bool(re.search(_PRINTS, text))
        probe = self._site(
            "line", node.start, scope, bool(grows or prints) or "return" in node.type
        )
        self.sites[-1] = self.sites[-1]._replace(grows=grows, prints=prints)
        return probe

    def _lasts(self, name: str, counts: bool, call: "_Call") -> bool:
        parameter = self.text(call.parameters.get(name))
        is_copy = parameter and not re.search(r"[&*\[]", parameter)
        is_copy = is_copy and (counts or "gtrace_leave" in self.opening)
        shrinks = re.search(_SHRINKS.format(name) + rf"|--\s*{name}\b", self.data.decode())
        return not (is_copy or shrinks or name in call.locals)

    def _site(
        self, test: str, at: int, scope: Scope, flag: bool, function: str = "", parameters: int = 0
    ) -> str:
        shown = dict([*scope.items()][: max(_MAX_VARIABLES, parameters)])
        line, kind = self.data.count(b"\n", 0, at) + 1, "call" if function else "line"
        self.sites.append(Site(kind, line, [*shown], self.file, function, parameters))
        return self.probe(test, len(self.sites) - 1, f", {flag:d}", shown)

    def _insert(self, at: int, text: str) -> None:
        self.edits.append((at, at, text))


class _Call(NamedTuple):
    around: Scope
    result: str  # its type
    locals: set[str]
    parameters: Scope
