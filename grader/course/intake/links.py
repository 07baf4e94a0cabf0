"""Which of a student's files need which others, as far as their text shows.

These are patterns rather than syntax trees, because a whole class is read before anything is
judged. What they find decides only which files are judged together.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import PurePosixPath

from grader.archives import path_parts
from grader.source import Source

Parts = tuple[str, ...]

_FAMILIES = {
    **dict.fromkeys((".py", ".ipynb"), "python"),
    **dict.fromkeys((".c", ".cc", ".cpp", ".cxx", ".c++"), "c"),
    **dict.fromkeys((".h", ".hh", ".hpp", ".hxx", ".tpp", ".inl", ".inc"), "header"),
    **dict.fromkeys((".js", ".mjs", ".cjs"), "javascript"),
    ".java": "java",
    ".go": "go",
    ".rs": "rust",
}
_INDEXES = ("__init__", "index", "mod")  # the file that stands for its folder

_NOT_CODE = re.compile(r"""//.*|/\*(?s:.*?)(?:\*/|\Z)|"(?:\\.|[^"\\\n])*"?|'\\?.'""")
_PYTHON_IMPORT = re.compile(
    r"(?m)(?:^|[;:])[ \t]*(?:from +([\w.]+) +)?import +(\([^()]*\)|[\w.,* ]+)"
)
_QUOTED_IMPORT = {
    "c": r'(?m)^[ \t]*#[ \t]*include *["<]([^">\n]+\.\w+)',
    "javascript": r"""\b(?:require|from|import)[ (]*['"`](\.[^'"`\n]*)""",
    "go": r'(?m)^[ \t]*(?:import +)?(?:[\w.]+ +)?"([^"\n/]+/[^"\n]+)"',
    "rust": r"(?m)^[ \t]*(?:pub\S* +)?mod +(\w+) *;",
    "": r"""(?m)^[ \t]*(?:from|import|use|require\w*)[ ('"./]+(\w+)""",
}
_C_SIGNATURE = r"(?<!\w)(\w+) *\([^;{}()]*(?:\([^;{}()]*\)[^;{}()]*){0,9}\)\s*(?:const\s*)?"
_DEFINES = {
    "c": rf"(?m)^(?!static)\w[^;{{}}()\n]{{0,99}}?{_C_SIGNATURE}[{{:]",
    "java": r"\b(?:class|interface|enum|record)\s+(\w+)",
    "go": r"(?m)^(?:func|type|var|const) +(?:\([^()]*\) *)?(\w+)",
}
_WANTS = {
    "c": rf"(?m)^[ \t]*(?!return|else|new|delete)\w[\w:<>]{{0,99}}[ *&]+(?:\w+[ *&]+){{0,4}}"
    rf"{_C_SIGNATURE};",
    "java": r"\b([A-Z]\w*)",
    "go": r"\b(\w+)",
}
_STARTS = {
    "python": r"(?m)^(?:(?:if|for|while|with)\b|[\w.]+\(|[^\s#].*(?:input\(|stdin))",
    "javascript": r"(?m)^(?:(?:if|for|while)\b|[\w.]+\(|[^\s/].*(?:stdin|readFileSync))",
}
_READS = re.compile(
    r"input\s*\(|stdin|scanf|\bcin\b|getchar|System\.in|Stdin|fmt\.Scan|(?:open|read\w*)\(0"
)
_QUOTED_FILE = re.compile(r"""["'`/\\]([\w-][\w. -]{0,99}\.\w{1,9})["'`]""")


@dataclass(eq=False)
class Node:
    """One file, which is read only if something is asked of its text."""

    parts: Parts
    read: Callable[[], Source]
    is_code: bool
    is_side: bool = False  # a test or a backup, which is used only where nothing else will do
    is_given: bool = False  # the instructor's

    @property
    def name(self) -> str:
        return self.parts[-1]

    @property
    def stem(self) -> str:
        return PurePosixPath(self.name).stem

    @cached_property
    def family(self) -> str:
        family = family_of(self.name)
        return "c" if family == "header" else family

    @cached_property
    def text(self) -> str:
        return self.read().text

    @cached_property
    def _code(self) -> str:
        return _NOT_CODE.sub(" ", self.text)

    @cached_property
    def imports(self) -> set[Parts]:
        if self.family == "python":
            return set(_python_imports(self.text))
        if self.family == "java" or not self.is_code:
            return set()
        found = re.findall(_QUOTED_IMPORT[self.family], self.text)
        if self.family == "rust" and re.search(r"\buse (?!std|crate|self|super)\w+::", self._code):
            found.append("lib")
        return {tuple(part for part in path_parts(path) if part != "..") for path in found} - {()}

    @cached_property
    def defines(self) -> set[str]:
        pattern = _DEFINES.get(self.family)
        return set(re.findall(pattern, self._code)) - {"init"} if pattern else set()

    @cached_property
    def wants(self) -> set[str]:
        """Names that another file may define, in languages that need no import for that."""
        if self.family not in _WANTS:
            return set()
        if self.name.endswith(".c"):  # C lets a call go without a prototype
            called = set(re.findall(r"(?<![\w.>])(\w+) *\(", self._code))
            return called - set(re.findall(rf"{_C_SIGNATURE}{{", self._code))
        standard = re.findall(r"import +javax?\.[\w.]*\.(\w+)", self._code)
        return set(re.findall(_WANTS[self.family], self._code)) - self.defines - set(standard)

    @cached_property
    def opens(self) -> set[str]:
        return set(_QUOTED_FILE.findall(self.text)) if self.is_code else set()

    @cached_property
    def is_program(self) -> bool:
        if self.family in _STARTS:
            return bool(re.search(_STARTS[self.family], self.text))
        return self.is_code and (not self.family or bool(re.search(r"\bmain\s*\(", self._code)))

    @property
    def reads_input(self) -> bool:
        return self.is_code and bool(_READS.search(self.text))


def family_of(name: str) -> str:
    return _FAMILIES.get(PurePosixPath(name).suffix.lower(), "")


def _python_imports(text: str) -> Iterator[Parts]:
    for package, names in _PYTHON_IMPORT.findall(text):
        for name in re.findall(r"(?:^|[(,])\s*([\w.*]+)", names):
            path = tuple(filter(None, f"{package}.{name}".split(".")))
            yield from (path[:end] for end in range(1, min(len(path), 9) + 1))


@dataclass
class Links:
    nodes: Sequence[Node]
    # Whether a file may take a name from another with no import, which could be a coincidence.
    may_borrow: Callable[[Node, Node], bool]
    _used: dict[Node, set[Node]] = field(default_factory=dict)

    def closure(self, roots: Iterable[Node]) -> set[Node]:
        found = set(roots)
        waiting = list(found)
        while waiting:
            new = self.uses(waiting.pop()) - found
            found |= new
            waiting += new
        return found

    def uses(self, node: Node) -> set[Node]:
        if node not in self._used:
            self._used[node] = set(self._find_used(node)) - {node}
        return self._used[node]

    def _find_used(self, node: Node) -> Iterator[Node]:
        for path in node.imports:
            # A Go import starts with the module's name, which is no folder's.
            key = path[-1:] if node.family == "go" else path[-3:]
            found = self._at(node.family, key)
            if node.family == "python":  # `import queue` never means Queue.py
                found = [each for each in found if key[-1] in (each.stem, *each.parts[-2:-1])]
            yield from _nearest(node, found)
        wanted = node.wants
        if family_of(node.name) == "header":
            twins = self._at("c", (node.stem,))
            for twin in _nearest(node, [each for each in twins if "main" not in each.defines]):
                wanted = wanted - twin.defines
                yield twin
        included = {PurePosixPath(path[-1]).stem for path in node.imports}
        for name in wanted:
            definers = self._by_name.get((node.family, name), [])
            definers = [each for each in definers if self._can_use(node, each)]
            named = [each for each in definers if each.stem == name or each.stem in included]
            yield from _nearest(node, named or definers)

    def _can_use(self, node: Node, other: Node) -> bool:
        if node.family == "go" and other.parts[:-1] != node.parts[:-1] and not node.is_given:
            return False
        is_rival = node.family != "java" and other.is_program
        return not is_rival and self.may_borrow(node, other)

    def _at(self, family: str, path: Parts) -> list[Node]:
        """The files that an import could mean, in any letter case, as on a student's machine."""
        return self._by_path.get((family, "/".join(path).casefold()), [])

    @cached_property
    def _by_path(self) -> dict[tuple[str, str], list[Node]]:
        found = defaultdict(list)
        for node in filter(lambda node: node.is_code, self.nodes):
            folder = node.parts[:-1]
            paths = [folder] if node.family == "go" else [(*folder, node.stem)]
            paths += [node.parts] if family_of(node.name) in ("header", "c", "javascript") else []
            paths += [folder] if node.stem in _INDEXES else []
            if node.family == "c" and family_of(node.name) == "header":
                paths.pop(0)  # a bare stem finds only the header's source
            if not node.name.endswith("_test.go"):
                for end in {path[-length:] for path in paths for length in (1, 2, 3)}:
                    found[node.family, "/".join(end).casefold()].append(node)
        return found

    @cached_property
    def _by_name(self) -> dict[tuple[str, str], list[Node]]:
        found = defaultdict(list)
        for node in self.nodes:
            for name in node.defines:
                found[node.family, name].append(node)
        return found


def _nearest(node: Node, others: Sequence[Node]) -> list[Node]:
    def rank(other: Node) -> tuple[int, ...]:
        shared = 0 if node.is_given else len(shared_folder([node, other]))
        depth = len(other.parts) if node.family in _STARTS else 0
        return other.is_given, shared, not other.is_side, -depth

    best = max(map(rank, others), default=None)
    return [other for other in others if rank(other) == best]


def shared_folder(nodes: Iterable[Node]) -> Parts:
    folders = [node.parts[:-1] for node in nodes]
    first, last = min(folders), max(folders)
    differing = (at for at, pair in enumerate(zip(first, last, strict=False)) if pair[0] != pair[1])
    return first[: next(differing, len(first))]
