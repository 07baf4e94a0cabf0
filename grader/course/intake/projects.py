"""Which of an upload's files make one project, and which only lie side by side."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from pathlib import PurePosixPath

from grader.archives import Budget, without_archive_suffix
from grader.clutter import is_executable
from grader.course.intake.guessing import is_among
from grader.course.intake.links import Links, Node, family_of, shared_folder
from grader.languages import Languages
from grader.languages.guess import defines_function
from grader.problem import Problem
from grader.project import MAX_FILES, MAX_MIB, as_source, check_paths
from grader.source import Source

# The first kind builds all that it names, so it is of no use to one exercise of several.
_SCRIPT = re.compile(r"(gnu)?makefile|CMakeLists\.txt", re.IGNORECASE)
# A macro, a forced include or a header that it writes: even one file may not build without it.
_SHAPES_SOURCE = re.compile(r"""[\s='"]-(D|include)|^[^\s:]+\.h(pp)? *:""", re.MULTILINE)
_MANIFEST = re.compile(r"pom\.xml|build\.gradle(\.kts)?|Cargo\.toml|go\.mod|package\.json")
_MAIN = re.compile(r"_*main", re.IGNORECASE)
_PICTURE = re.compile(r"\.(png|jpe?g|gif|bmp|svg|webp)", re.IGNORECASE)
# A contest habit: reading a file in place of stdin, wherever there is one.
_OWN_TEST_DATA = re.compile(r"(?i)(in|out|(input|output|sample|test).*)\d*\.\w+|.*\.(in|out)")
_REDIRECTS = re.compile(r"freopen|setIn|stdin *=|ONLINE_JUDGE|exists|isfile")
_DRIVERS_OWN = ("TreeNode", "ListNode")


class Projects:
    """One upload, seen from one problem."""

    def __init__(
        self,
        problem: Problem,
        nodes: Sequence[Node],
        exercises: Mapping[Node, Collection[str]],
        languages: Languages,
    ) -> None:
        """`exercises` has those that each file's name, function or folder points to."""
        self._problem, self._nodes, self._exercises = problem, nodes, exercises
        self._languages = languages
        self._tests = [_given(file) for file in problem.tests]
        self._provided = [_given(file) for file in problem.provided]
        self._links = Links([*nodes, *self._provided], self._may_borrow)

    def _is_foreign(self, node: Node) -> bool:
        return self._problem.id not in (self._exercises.get(node) or [self._problem.id])

    def _may_borrow(self, node: Node, other: Node) -> bool:
        if self._problem.signature and other.stem in _DRIVERS_OWN and not node.is_program:
            return False
        if node.is_given or not self._is_foreign(other):
            return True
        if node.family == "java":  # `Stack` may be the library's
            return other.stem in node.wants and "java.util.*" not in node.text
        return family_of(node.name) == "header"

    def asked_for(self) -> list[Node]:
        """The files that the problem names, or that its tests or its own program use."""
        names = self._problem.submit
        found: set[Node] = set()
        for name in names:  # a course system may have lost the folders
            exact = [node for node in self._nodes if is_among(node.parts, [name])]
            found.update(exact or (n for n in self._nodes if n.name == PurePosixPath(name).name))
        callers = self._tests or [node for node in self._provided if node.is_program]
        for given in self._links.closure(callers):
            found |= self._links.uses(given) if given.is_given else set()
        found = {node for node in found if not node.is_given}
        ours = {node for node in found if not self._is_foreign(node)}
        return [node for node in self._nodes if node in (ours or found if names else ours)]

    def entry_points(self, nodes: Sequence[Node]) -> list[Node]:
        """Those that no other uses. A file that is no answer by itself stands for its program."""
        users = [each for each in self._users(nodes) if each not in nodes]
        if users and not any(self._reads_input(node) or self._is_answer(node) for node in nodes):
            nodes = [*nodes, *users]
        needs = {node: self._links.closure([node]) for node in nodes}
        heads: list[Node] = []
        for node in sorted(nodes, key=lambda node: (-len(needs[node]), not node.is_program)):
            if not any(node in needs[head] for head in heads):
                heads.append(node)
        if any(_MAIN.match(head.name) and len(needs[head]) > 1 for head in heads):
            # The folder of another version is no less likely for having a different entry point.
            mains = [head for head in heads if _MAIN.search(head.name)]
            near = shared_folder(mains)
            heads = [h for h in heads if h in mains or not _is_in(h, near) or self._is_answer(h)]
        return [node for node in nodes if node in heads]

    def _is_answer(self, node: Node) -> bool:
        return defines_function(node.read(), self._languages, self._problem)

    def _reads_input(self, node: Node) -> bool:
        return node.is_program and any(each.reads_input for each in self._links.closure([node]))

    def _users(self, nodes: Sequence[Node]) -> Iterable[Node]:
        for other in self._nodes:
            is_ours = other.is_program and not (other.is_side or self._is_foreign(other))
            if is_ours and not self._links.closure([other]).isdisjoint(nodes):
                yield other

    def are_one(self, heads: Sequence[Node], *, decided: bool) -> bool:
        """Whether files that do not use each other are still parts of one program."""
        members = self._links.closure(heads)
        names = [name for head in heads for name in (head.name, *head.defines)]
        if len({head.family for head in heads}) > 1 or len(set(names)) < len(names):
            return False
        root = self._root(heads)
        is_built = any(_is_build_file(node) and node.parts[:-1] == root for node in self._nodes)
        programs = sum(head.is_program or self._is_answer(head) for head in heads)
        if decided:
            return programs < 2
        return programs == 1 and (is_built or len(members) > len(heads))

    def members(self, heads: Sequence[Node]) -> list[Node]:
        """A file that needs no other stays alone, unless its Makefile changes what it says."""
        needed = {node for node in self._links.closure(heads) if not node.is_given}
        opened = {name for node in needed for name in node.opens}
        if len(needed) == 1:
            is_habit = _REDIRECTS.search(heads[0].text)
            opened = {name for name in opened if not (is_habit or _OWN_TEST_DATA.fullmatch(name))}
        data = [node for node in self._nodes if node.name in opened and not node.is_code]
        needed |= {n for n in data if _is_in(n, shared_folder(needed))} or set(data)
        root = self._root(needed)
        near = {node for node in self._nodes if _is_in(node, root)} - needed
        is_shared = any(map(self._is_foreign, near))
        scripts = [node for node in near if _SCRIPT.fullmatch(node.name) and not is_shared]
        script = " ".join(node.text for node in scripts)
        if len(needed) == 1 and not (heads[0].family == "c" and _SHAPES_SOURCE.search(script)):
            return list(needed)
        text = " ".join(node.text for node in needed if node.is_code)
        defined = {name for node in needed for name in node.defines}

        def is_kept(node: Node) -> bool:
            if _SCRIPT.fullmatch(node.name):
                return node in scripts
            if not node.is_code:
                suffix = PurePosixPath(node.name).suffix
                return not _PICTURE.fullmatch(suffix) or suffix in text
            if node.stem == "__init__" or re.search(rf"\b{re.escape(node.stem)}\b", script):
                return True
            # It may be used in a way that the patterns miss, and does no harm if it is not.
            is_spare = node.is_side or node.is_program or self._is_foreign(node)
            return not (is_spare or is_shared or node.defines & defined or self._is_answer(node))

        return [node for node in self._nodes if node in needed or (node in near and is_kept(node))]

    def _root(self, nodes: Iterable[Node]) -> tuple[str, ...]:
        """Their folder, or the nearest above it that has a build file."""
        shared = shared_folder(nodes)
        built = (node.parts[:-1] for node in self._nodes if _is_build_file(node))
        return max((up for up in built if shared[: len(up)] == up), key=len, default=shared)

    def pack(self, members: Iterable[tuple[Node, bytes]]) -> Source:
        """Raises Unreadable."""
        budget, files = Budget(MAX_FILES, MAX_MIB), {}
        for node, data in members:
            if not is_executable(data):
                budget.admit(1, len(data))
                files["/".join([*map(without_archive_suffix, node.parts[:-1]), node.name])] = data
        check_paths(files)
        return as_source(self._problem.id, [Source(*file) for file in files.items()])


def _given(file: Source) -> Node:
    parts = PurePosixPath(file.name).parts
    return Node(parts, lambda: file, is_code=bool(family_of(file.name)), is_given=True)


def _is_build_file(node: Node) -> bool:
    return bool(_SCRIPT.fullmatch(node.name) or _MANIFEST.fullmatch(node.name))


def _is_in(node: Node, folder: tuple[str, ...]) -> bool:
    return node.parts[: len(folder)] == folder
