"""The first pass over a file: its scopes, what each binds, and where names are mentioned."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from tree_sitter import Node

from grader.syntax.parsing import Parser
from grader.syntax.usage.model import File, Path

Match = dict[str, Node]
# These describe the other captures of their pattern.
_PARTS = {"name", "body", "parameters", "value", "type", "object", "property", "arguments"}
_PARTS |= {"alias", "prefix", "module", "loader"}
# In a pattern or a declarator, these fields hold no name that is being declared.
_NOT_DECLARED = {"type", "value", "right", "size", "default_value", "parameters", "condition"}
_NAMES = {"identifier", "field_identifier", "type_identifier", "namespace_identifier"}
_NAMES |= {"shorthand_property_identifier_pattern", "shorthand_field_identifier"}


@dataclass(eq=False)
class Scope:
    tree: "Tree"
    parent: "Scope | None" = None
    function: "Definition | None" = None
    is_class: bool = False
    names: dict[str, list["Binding"]] = field(default_factory=lambda: defaultdict(list))


@dataclass(eq=False)
class Definition:
    """Of a function."""

    node: Node
    match: Match
    scope: Scope  # around it
    name: str


@dataclass(eq=False)
class Binding:
    name: str
    scope: Scope
    match: Match = field(default_factory=dict)  # may have its `value` and `type`
    path: Path | None = None  # of an import
    function: Definition | None = None
    is_variable: bool = False


class Site(NamedTuple):
    node: Node
    scope: Scope
    holders: tuple["Site", ...] = ()  # the variables whose value it is a part of


def text(node: Node) -> str:
    """Normalized, as Python reads a name in full-width letters."""
    return unicodedata.normalize("NFKC", (node.text or b"").decode(errors="replace"))


def path_in(node: Node) -> Path:
    """Of a name, qualified or in quotes. A relative one starts with a dot."""
    written = re.sub(r"""^[rbuf]*["'`]|^<|(?<=[\w\s])[<(][\s\S]*""", "", text(node))
    return (".",) * written.startswith(".") + tuple(re.findall(r"[\w$#+-]+", written))


class Tree:
    def __init__(self, file: File, macros: dict[str, Match]) -> None:
        self.file, self.macros = file, macros
        self.top = Scope(self)
        self.members: list[Binding] = []
        self.functions: dict[Node, Definition] = {}
        self.sites: list[Site] = []  # every node that a query captured, or that has an error
        self.imports: list[tuple[Site, Path, bool]] = []  # each with whether it opens a namespace
        self.captures: dict[Node, dict[str, Match]] = defaultdict(dict)
        self.values: dict[Node, Site] = {}  # each with the variable that it is given to
        self._declared: set[Node] = set()
        self._parts: set[Node] = set()  # names that mean nothing alone, as the `b` of `a.b`
        parser = Parser.of(file.grammar)
        self.root = parser.parse(file.text.encode())
        for found in parser.matches(self.root):
            match = {capture: nodes[0] for capture, nodes in found.items()}
            for capture in match.keys() - _PARTS:
                for node in found[capture] if capture[0] != "_" else ():
                    self.captures[node][capture] = match | self.captures[node].get(capture, {})
            for whole, part in (("access", "property"), ("import", "alias")):
                if whole in match and part in match:
                    self._parts.add(match[part])
        self._walk()

    def of(self, node: Node) -> dict[str, Match]:
        return self.captures.get(node) or {}

    def is_use(self, node: Node) -> bool:
        is_other = node in self._declared or node in self._parts or "ignore" in self.of(node)
        return node.type in _NAMES and not is_other

    def _walk(self) -> None:
        waiting = [Site(self.root, self.top)]
        while waiting:
            node, scope, holders = site = waiting.pop()
            if node in self.values:
                holders = (*holders, self.values[node])
                site = Site(node, scope, holders)
            captures, children = self.of(node), node.children
            if "disabled" in captures and text(captures["disabled"]["name"]) not in self.macros:
                children = node.children_by_field_name("alternative")
            elif captures.keys() & {"skip", "tokens", "import"}:
                children = []
            for each in ("bind", "changed"):
                if value := captures.get(each, {}).get("value"):
                    self.values[value] = site
            is_word = not children and (node.type in _NAMES or node.type.isalpha())
            if captures or is_word or node.is_error:
                self.sites += [] if captures.keys() & {"skip", "import"} else [site]
                self._declare(site, captures)
                scope = self._enter(node, scope, captures)
            if scope.function is not site.scope.function:
                holders = ()
            waiting += (Site(child, scope, holders) for child in reversed(children))

    def _enter(self, node: Node, scope: Scope, captures: dict[str, Match]) -> Scope:
        match = captures.get("function") or captures.get("class") or {}
        name = "".join(path_in(match["name"])[-1:]) if "name" in match else ""
        if not match or name in self.macros:  # `rep(i, n) {...}` looks like a function
            return Scope(self, scope, scope.function) if "scope" in captures else scope
        function = Definition(node, match, scope, name) if "function" in captures else None
        if name:
            self._declared.add(match["name"])
            self._add(Binding(name, scope, function=function), "member" in self.of(match["name"]))
        self.functions |= {node: function} if function else {}
        return Scope(self, scope, function or scope.function, is_class=not function)

    def _add(self, binding: Binding, only_member: bool = False) -> None:
        if only_member or binding.scope.is_class:
            self.members.append(binding)
        if not only_member:
            binding.scope.names[binding.name].append(binding)

    def _declare(self, site: Site, captures: dict[str, Match]) -> None:
        node, scope, _ = site
        if match := captures.get("macro"):
            self.macros[text(match["name"])] = match
        if "member" in captures and node not in self._declared:
            self._declared.add(node)
            self._add(Binding("".join(path_in(node)[-1:]), scope), only_member=True)
        if "namespace" in captures:
            self._declared.add(node)
            self._add(Binding(text(node), scope, path=(".",)))
        if match := captures.get("bind"):
            home = self.top if "outer" in captures else scope
            while "leaks" in captures and home.parent and home.parent.function is home.function:
                home = home.parent  # Python's `:=` binds outside its comprehension
            for name in self._names(node):
                own = self.of(name).get("bind") or (match if name == node else {})
                if name not in self._declared and text(name) not in self.macros:
                    self._declared.add(name)
                    self._add(Binding(text(name), home, own, is_variable=True))
        if match := captures.get("import"):
            self._import(site, match)

    def _names(self, pattern: Node) -> Iterator[Node]:
        waiting = [pattern]
        for node in waiting:
            if self.of(node).keys() & {"access", "ignore", "element", "skip"}:
                continue
            if node.type in _NAMES:
                yield node
            for at, child in enumerate(node.children):
                field = node.field_name_for_child(at)
                if field not in _NOT_DECLARED or node.type == "pair_pattern":
                    waiting.append(child)

    def _import(self, site: Site, match: Match) -> None:
        path = path_in(site.node)
        above: Node | None = site.node
        while above := above and above.parent:
            if group := self.of(above).get("group"):
                path = path_in(group["prefix"]) + path
        path = path[:-1] if path[1:] and path[-1] in ("self", "default") else path
        self.imports.append((site, path, "wildcard" in match))
        if "alias" in match:
            self._add(Binding(text(match["alias"]), site.scope, path=path))
        elif path and "wildcard" not in match:
            known = path[:1] if "package" in match else path
            self._add(Binding(known[-1], site.scope, path=known))
