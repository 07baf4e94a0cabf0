"""What a name stands for: something of a library, or of the submission's own."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath
from typing import NamedTuple

from tree_sitter import Node

from grader.syntax.usage.model import File, Path, Scoping
from grader.syntax.usage.scopes import Binding, Match, Scope, Tree, path_in, text

# A method of one of these is the library's, even if a class of the submission has one so named.
_CONTAINER = re.compile(
    r"(?:[&\s]|mut |std::|typing\.)*(\[|(?:list|dict|set|str|string|vector|deque|List|ArrayList"
    r"|LinkedList|Map|HashMap|Set|HashSet|String|Vec|VecDeque)\b)"
)
_LOADERS = (("__import__",), ("import_module",))
_OWN_OBJECTS = ("Self", "exports", "module")
_MAX_ALIASES = 20  # in one chain


class Meaning(NamedTuple):
    path: Path = ()  # empty for what is not of a library. ("",) is some list or the like
    within: Path = ()
    bindings: Sequence[Binding] = ()


class Names:
    def __init__(self, files: Sequence[File], scoping: Scoping) -> None:
        self.scoping = scoping
        self.macros: dict[str, Match] = {}
        # Headers first, for their macros.
        ordered = sorted(files, key=lambda file: ".h" not in PurePosixPath(file.name).suffix)
        self.trees = [Tree(f._replace(text=scoping.live_text(f)), self.macros) for f in ordered]
        self.modules = _module_names([file for file in files if not file.given])
        self.given_modules = _module_names([file for file in files if file.given])
        self.members: dict[str, list[Binding]] = defaultdict(list)
        self.opened = {
            tree: [path for _, path, opens in tree.imports if opens] for tree in self.trees
        }
        for tree in self.trees:
            for member in tree.members:
                self.members[member.name].append(member)
        self._following: list[Binding] = []

    def meaning(self, node: Node, scope: Scope) -> Meaning:
        captures = scope.tree.of(node)
        if module := self.loaded(node, scope):
            return self.imported(module, scope.tree)
        if match := captures.get("access"):
            owner = self.meaning(match["object"], scope)
            for name in path_in(match["property"]):
                owner = self.attribute(owner, name, self._count(node, scope))
            return owner
        if "builtin" in captures:
            return Meaning(("",))
        if node.type in ("parenthesized_expression", "await_expression") and node.named_children:
            return self.meaning(node.named_children[-1], scope)
        if node.type in ("crate", "super", "self"):
            return Meaning((".",))
        is_name = node.type.endswith("identifier") and not node.children
        return self.named(text(node), node, scope) if is_name else Meaning()

    def loaded(self, node: Node, scope: Scope) -> Path:
        """The module, if this is a call such as `require("fs")`."""
        match = scope.tree.of(node).get("load", {})
        if "loader" in match and self.meaning(match["loader"], scope).path[-1:] not in _LOADERS:
            return ()
        return path_in(match["module"]) if match else ()

    def named(self, name: str, node: Node, scope: Scope) -> Meaning:
        """Of a bare name at the place of `node`."""
        tree, shared = scope.tree, self.scoping.shared
        found = self._visible(name, node, scope)
        count = self._count(node, scope) if self.scoping.implicit_this else None
        if not found and self.scoping.implicit_this and self._may_see_members(scope):
            found = self.members.get(name, [])
        if not found:
            opens_own = any(self.is_own(p, tree) or self.is_given(p) for p in self.opened[tree])
            others = (t for t in self.trees if shared or opens_own or t.file.prelude)
            found = [b for t in others if t is not tree for b in t.top.names.get(name, ())]
        if any(_takes(binding, count) for binding in found):
            return self._followed(found)
        if name in self.modules and name != _stem(tree.file):  # as Rust's `util::sort`
            return Meaning((".", name)) if "crate" in self.scoping.implied else Meaning((name,))
        opened = self.opened[tree]
        within = (*self.scoping.implied, *(part for path in opened for part in path))
        return Meaning((*self.scoping.supplier(name, opened), name), within)

    def attribute(self, owner: Meaning, name: str, count: int | None) -> Meaning:
        if owner.path[:1] == (".",):
            return self._exported((*owner.path, name))
        own = self.members.get(name, [])
        is_ours = not owner.path or owner.path[0] in _OWN_OBJECTS
        # What an object's attribute holds is unknown, and so is an object of the instructor's.
        is_ours |= owner.path[:1] == ("",) and len(owner.path) > 1
        if not is_ours:
            return Meaning((*owner.path, name), owner.within)
        if any(_takes(binding, count) for binding in own):
            return Meaning(bindings=own)
        return Meaning(("", name))

    def imported(self, path: Path, tree: Tree) -> Meaning:
        return self._exported((".", *path)) if self.is_own(path, tree) else Meaning(path)

    def is_own(self, path: Path, tree: Tree) -> bool:
        modules = self.modules - ({_stem(tree.file)} if not self.scoping.shared else set())
        return bool(path) and (path[0] == "." or self.scoping.is_local(path, modules))

    def is_given(self, path: Path) -> bool:
        return bool(self.given_modules.intersection(path[:1]))

    def _exported(self, path: Path) -> Meaning:
        """Of a path into the submission's own modules."""
        name = path[-1]
        found = [b for tree in self.trees for b in tree.top.names.get(name, ())]
        found = [binding for binding in found if binding not in self._following]
        defined = [binding for binding in found if binding.path is None]
        if found := defined or self.members.get(name) or found:
            return self._followed(found)
        rest = tuple(part for part in path if part != ".")
        is_module = name in self.modules or name in (".", "h", "hpp", "js", "mjs", "cjs")
        return Meaning(path if is_module or not self.modules.intersection(rest[:1]) else rest)

    def _may_see_members(self, scope: Scope) -> bool:
        """Such as inherited ones, or those of a namespace that the file opens."""
        tree, at = scope.tree, scope
        while at.parent and not at.is_class:
            if at.function and at.function.name and "::" in text(at.function.match["name"]):
                return True
            at = at.parent
        spaces = {name for each in self.trees for name in each.top.names}
        return at.is_class or any(path[0] in spaces for path in self.opened[tree] if path)

    def _visible(self, name: str, node: Node, scope: Scope) -> list[Binding]:
        at: Scope | None = scope
        while at:
            is_hidden = at.is_class and at is not scope and not self.scoping.implicit_this
            found = [] if is_hidden else at.names.get(name, [])
            if at.function is scope.function:
                found = [binding for binding in found if not _is_later(binding, node, scope)]
            if found:
                return found
            at = at.parent
        return []

    def _followed(self, bindings: Sequence[Binding]) -> Meaning:
        """A name that is bound to several things is taken for none of them."""
        meanings = [self._bound(binding) for binding in bindings[:_MAX_ALIASES]]
        agree = len({each.path for each in meanings}) == 1 and len(bindings) <= _MAX_ALIASES
        behind = [binding for each in meanings for binding in each.bindings]
        first = meanings[0] if agree else Meaning()
        return first._replace(bindings=list(dict.fromkeys([*bindings, *behind])))

    def _bound(self, binding: Binding) -> Meaning:
        scope, match = binding.scope, binding.match
        if binding in self._following or len(self._following) > _MAX_ALIASES:
            return Meaning()
        self._following.append(binding)
        try:
            if binding.path is not None:
                return self.imported(binding.path, scope.tree)
            if scope.tree.file.given and scope is scope.tree.top and "value" not in match:
                return Meaning((binding.name,), (_stem(scope.tree.file),))
            kind = "type" in match and _CONTAINER.match(text(match["type"]))
            if kind and not self.named(kind[1], match["type"], scope).bindings:
                return Meaning(("",))
            if "value" not in match:
                return Meaning()
            value = self.meaning(match["value"], scope)
            if "property" in match:  # as in `const {max} = Math`
                return self.attribute(value, text(match["property"]), None)
            return value
        finally:
            self._following.pop()

    def _count(self, node: Node, scope: Scope) -> int | None:
        """Of the arguments that it is called with, where that is certain."""
        arguments = scope.tree.of(node).get("called", {}).get("arguments")
        if arguments is None or re.search(r"[(,]\s*\*|\.\.\.", written := text(arguments)):
            return None
        return None if self.macros.keys() & re.findall(r"\w+", written) else _length(arguments)


def _is_later(binding: Binding, node: Node, scope: Scope) -> bool:
    """In `sum = sum(xs)`, the second is not yet the variable. Nor does Python hoist a `def`."""
    if binding.function and scope.tree.root.type == "module":
        # A notebook's cells may have run in another order, so a mere call above it is excused.
        is_above = node.start_byte < binding.function.node.start_byte
        return is_above and "called" not in scope.tree.of(node)
    value = binding.match.get("value")
    if value is None or node.start_byte >= value.end_byte or binding.scope.is_class:
        return False
    return node.start_byte >= value.start_byte or "called" in scope.tree.of(node)


def _takes(binding: Binding, count: int | None) -> bool:
    """False when a call cannot be of this function, so is of a library's of the same name."""
    parameters = binding.function and binding.function.match.get("parameters")
    if count is None or not parameters or re.search(r"=|\.\.\.|[(,]\s*[*/]|void", text(parameters)):
        return True
    has_self = bool(re.match(r"\([\s&]*(mut )?(self|cls|this)\b", text(parameters)))
    has_self |= binding.scope.is_class and binding.scope.tree.root.type == "module"
    return _length(parameters) - count in (0, has_self)


def _length(items: Node) -> int:
    if items.type == "generator_expression":
        return 1
    return sum(not child.is_extra for child in items.named_children)


def _stem(file: File) -> str:
    return PurePosixPath(file.name).stem


def _module_names(files: Sequence[File]) -> set[str]:
    def parts(file: File) -> Iterator[str]:
        yield from (*PurePosixPath(file.name).parts[:-1], _stem(file))

    return {part for file in files for part in parts(file)}
