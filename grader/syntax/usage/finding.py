"""The second pass: each use of a library or a construct, and which function may call which."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence

from tree_sitter import Node

from grader.syntax.usage.model import File, Routine, Scoping, Usage, Use, reached
from grader.syntax.usage.names import Meaning, Names
from grader.syntax.usage.scopes import Binding, Definition, Match, Site, text

_CONSTRUCTS = ("for", "while", "comprehensions", "globals", "lambdas", "classes")
_KEYWORDS = re.compile(
    "assert|break|continue|del|delete|else|goto|if|in|new|nonlocal|raise|return|switch|throw|try"
    "|unsafe|with|yield"
)
_CHANGES = re.compile(
    r"(append|add|push|pop|insert|extend|emplace|remove|put|offer|poll)(left|_\w+|[A-Z]\w*)?"
    "|clear|update|discard|setdefault|erase|resize|assign|set|delete|shift|unshift|splice|fill"
)
# These are called without being named, so by anything, themselves included.
_SPECIAL = re.compile(r"__(?!call)\w+__|operator.*|constructor|toString|equals|hashCode|fmt|drop")
# In a macro's text: a string, a comment, or a name with what stands before and after it.
_TOKEN = re.compile(
    r""""(?>\\.|[^"\\])*+"|'(?:\\.|[^'\\])'|//[^\n]*|/\*.*?\*/|\bwhile\s*\(\s*(?:0|false)\s*\)"""
    r"|((?<!\.)\.\s*|->\s*)?\b([A-Za-z_]\w*+(?>\s*::\s*\w++)*+)(?=(\s*(?:[(!]|(?:::)?<\w))?)",
    re.DOTALL,
)


class Finder:
    def __init__(self, files: Sequence[File], scoping: Scoping) -> None:
        self.names = Names(files, scoping)
        self.trees = [tree for tree in self.names.trees if not tree.file.given]
        functions = (function for tree in self.trees for function in tree.functions.values())
        self.numbers = {function: at for at, function in enumerate(functions)}
        self.uses: list[Use] = []
        self.held_as: dict[Definition, str] = {}  # as in `f = lambda: 0`
        self.unclear: list[Use] = []
        # From a function, a variable or None (the top level) to what it mentions or holds.
        self.edges: dict[Hashable, set[Hashable]] = defaultdict(set)
        self.sure: dict[Definition | None, set[Definition]] = defaultdict(set)

    def usage(self) -> Usage:
        headers = {}
        for tree in self.trees:
            self._bind_undeclared(tree.sites)
        for tree in self.trees:
            for site, path, opens in tree.imports:
                self._import(site, path, idle=not opens)
            for site in tree.sites:
                self._visit(site, tree.of(site.node))
            ends = (node.end_byte for node, found in tree.captures.items() if "header" in found)
            headers[tree.file.name] = max(ends, default=0)
        for function in self.numbers:
            self._link(function)
        functions = list(map(self._routine, self.numbers))
        uses = sorted(dict.fromkeys(self.uses), key=lambda use: use[:2])
        return Usage(uses, functions, self._callees(None), self.unclear, headers)

    def _bind_undeclared(self, sites: Sequence[Site]) -> None:
        """A name that is assigned, or that a macro may declare, is a variable of the student's."""
        for node, scope, _ in sites:
            tree, names = scope.tree, []
            if "changed" in tree.of(node) and not node.children:
                names = [node]
            elif text(node) in self.names.macros and (call := tree.of(node).get("called")):
                body = self.names.macros[text(node)].get("value")
                if body and "arguments" in call and re.search(r"\w[\s&]+\w+\s*[=:;]", text(body)):
                    names = [each for each in call["arguments"].children if tree.is_use(each)]
            for name in names:
                if not self.names.named(text(name), name, scope).bindings:
                    home = tree.top if name is node else scope
                    home.names[text(name)].append(Binding(text(name), home, is_variable=True))

    def _use(self, site: Site, **facts: object) -> Use:
        function = self.numbers.get(site.scope.function) if site.scope.function else None
        line = site.node.start_point[0] + 1
        return Use(site.scope.tree.file.name, line, function, **facts)  # type: ignore[arg-type]

    def _import(self, site: Site, path: tuple[str, ...], *, idle: bool) -> None:
        tree = site.scope.tree
        if self.names.is_own(path, tree):
            path = self.names.imported(path, tree).path
            self.uses += [self._use(site, path=path, idle=idle)] if path[:1] != (".",) else []
            return
        is_free = self.names.is_given(path) or path[:1] in (("typing",), ("__future__",))
        is_free |= "using" in tree.of(site.node)
        self.uses.append(self._use(site, path=path, construct="imports" * (not is_free), idle=idle))

    def _visit(self, site: Site, captures: dict[str, Match]) -> None:
        node, scope, _ = site
        self.uses += (self._use(site, construct=each) for each in _CONSTRUCTS if each in captures)
        if function := scope.tree.functions.get(node):
            self._hold(site, [function])
            for holder in site.holders[-1:] if scope.tree.values.get(node) else ():
                self.held_as[function] = text(holder.node).rpartition(".")[2]
        if "changed" in captures:
            self._change(site, node)
        if "tokens" in captures:
            self._scan(site, text(node), set())
        if module := self.names.loaded(node, scope):
            self._import(site, module, idle=True)
        elif node.is_error:
            loose = " ".join(text(each) for each in node.children if not each.children)
            words = (token[2] for token in _TOKEN.finditer(loose) if token[2])
            self.unclear += (self._use(site, path=(word,)) for word in words)
        elif "access" in captures and "ignore" not in captures:
            self._access(site, captures["access"], "called" in captures)
        elif not node.children:
            self._word(site, "called" in captures)

    def _word(self, site: Site, called: bool) -> None:
        node, scope, _ = site
        word = text(node)
        if not node.is_named and _KEYWORDS.fullmatch(word):
            self.uses.append(self._use(site, path=(word,)))
        elif word in self.names.macros and node.type.endswith("identifier"):
            self._expand(site, word, set())
        elif scope.tree.is_use(node) and not (node.parent and node.parent.is_error):
            self._mention(site, self.names.named(word, node, scope), called, sure=True)

    def _access(self, site: Site, match: Match, called: bool) -> None:
        owner, name = match["object"], text(match["property"])
        called |= bool(re.search(r"\.(call|apply|bind)$", text(site.node.parent or site.node)))
        at_name = site._replace(node=match["property"])
        meaning = self.names.meaning(site.node, site.scope)
        self._mention(at_name, meaning, called, sure=text(owner) in ("self", "this", "Self"))
        if called and _CHANGES.fullmatch(name):
            self._change(site, owner)

    def _mention(self, site: Site, meaning: Meaning, called: bool, *, sure: bool) -> None:
        path, bindings = meaning.path, meaning.bindings
        is_variable = any(binding.is_variable for binding in bindings[:1])
        self._hold(site, bindings)
        self.edges[site.scope.function].update(bindings)
        if called and sure and len(bindings) == 1 and bindings[0].function:
            self.sure[site.scope.function].add(bindings[0].function)
        if called and is_variable and self._is_passed_itself(site):
            self.edges[site.scope.function].add(site.scope.function)
        if path[:1] in ((), (".",)) or path == ("",):
            if bindings and (called or not is_variable):
                self.uses.append(self._use(site, path=(bindings[0].name,), own=True))
        elif called or not (is_variable or path[0] == ""):
            self.uses.append(self._use(site, path=path, within=meaning.within))

    def _is_passed_itself(self, site: Site) -> bool:
        """As in `self(self, i + 1)`, which is how a lambda calls itself."""
        arguments = site.scope.tree.of(site.node).get("called", {}).get("arguments")
        return bool(arguments and text(site.node) in map(text, arguments.children))

    def _hold(self, site: Site, things: Sequence[Hashable]) -> None:
        for node, scope, _ in site.holders if things else ():
            names = self.names.meaning(self._variable(node, site), scope).bindings
            for binding in names[:1] or scope.names.get(text(node), ()):
                self.edges[binding].update(things)
            if match := scope.tree.of(node).get("access"):
                for member in self.names.members.get(text(match["property"]), ()):
                    self.edges[member].update(things)

    def _variable(self, node: Node, site: Site) -> Node:
        """The `a` of `a[i].x`."""
        while node.named_children:
            match = site.scope.tree.of(node).get("access")
            node = match["object"] if match else node.named_children[0]
        return node

    def _change(self, site: Site, target: Node) -> None:
        if site.scope.function is None:
            return
        for binding in self.names.meaning(self._variable(target, site), site.scope).bindings[:1]:
            tree, name = binding.scope.tree, binding.match.get("bind")
            is_global = binding.scope is tree.top or bool(name and "static" in tree.of(name))
            if binding.is_variable and is_global and not tree.file.given:
                self.uses.append(self._use(site, construct="globals"))

    def _expand(self, site: Site, name: str, seen: set[str]) -> None:
        """A macro counts where it is used, so that an unused one breaks no rule."""
        macro = self.names.macros[name]
        seen.add(name)
        if "value" in macro and site.node != macro["name"]:
            own = re.findall(r"\w+", text(macro["parameters"])) if "parameters" in macro else []
            self._scan(site, text(macro["value"]).replace("\\\n", " "), seen, own)

    def _scan(self, site: Site, tokens: str, seen: set[str], own: Sequence[str] = ()) -> None:
        """Text that has no tree. Only what is called in it is surely no variable."""
        for token in _TOKEN.finditer(tokens):
            first, *rest = re.findall(r"\w+", token[2] or "") or [None]
            if first is None or first in own or first in seen:
                continue
            if first in self.names.macros:
                self._expand(site, first, seen)
            elif first in ("for", "while"):
                self.uses.append(self._use(site, construct=first))
            elif _KEYWORDS.fullmatch(first):
                self.uses.append(self._use(site, path=(first,)))
            elif token[3] or rest or token[2] == tokens.partition("//")[0].strip():
                meaning = self.names.named(first, site.node, site.scope)
                for name in [first] * bool(token[1]) + rest:
                    owner = Meaning() if token[1] and name is first else meaning
                    meaning = self.names.attribute(owner, name, None)
                self._mention(site, meaning, called=True, sure=False)

    def _link(self, function: Definition) -> None:
        scope = function.scope
        names = [*scope.names.get(function.name, ()), *self.names.members.get(function.name, ())]
        for binding in names:
            self.edges[binding].add(function)
        # A lambda, or a method of a local class, may be called by whatever it is handed to.
        if not function.name or (scope.is_class and scope.function):
            self.edges[scope.function].add(function)
        if _SPECIAL.fullmatch(function.name):
            self.edges[None].add(function)
            self.edges[function].add(function)

    def _callees(self, source: Definition | None) -> frozenset[int]:
        def step(node: Hashable) -> Iterator[Hashable]:
            yield from () if isinstance(node, Definition) else self.edges.get(node, ())

        found = reached(self.edges.get(source, ()), step)
        return frozenset(self.numbers[each] for each in found if each in self.numbers)

    def _routine(self, function: Definition) -> Routine:
        tree, body = function.scope.tree, function.match.get("body")
        span, is_expression = None, False
        if body and "unwatched" not in tree.of(function.node):
            is_expression = "block" not in tree.of(body)
            braces = not is_expression and body.children[0].type == "{"
            # Java's `super(...)` must stay first.
            first = [each.end_byte for each in body.children if "first" in tree.of(each)]
            span = max([body.start_byte + braces, *first]), body.end_byte - braces
        line = function.match.get("name", function.node).start_point[0] + 1
        sure = frozenset(self.numbers[each] for each in self.sure[function] if each in self.numbers)
        calls = self._callees(function)
        is_local = function.scope.function is not None
        name = self.held_as.get(function, function.name)
        return Routine(name, tree.file.name, line, span, is_expression, is_local, calls, sure)
