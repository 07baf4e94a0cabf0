"""Finding a submission's files and lines in what compilers and runtimes print."""

import re
from collections.abc import Iterator
from urllib.parse import quote

from grader import notebook
from grader.languages.dialect import Code
from grader.languages.paths import base_name

_IN_JAIL = re.compile(r"[/\\](?:box|scratch)[/\\]")


class Places:
    def __init__(self, code: Code) -> None:
        self._lone = None if code.submission.is_project else code
        self._files: dict[str, Code] = {}
        for each in code.sources[bool(self._lone) :]:
            name = code.name_of(each)
            self._files |= {quote(name): each, name: each}  # Node names a module by its URL
        known = sorted({*self._files, *map(base_name, self._files)}, key=len, reverse=True)
        names = [*map(re.escape, known), *[r"submission\.[\w+]{1,12}"] * bool(self._lone)]
        self._pattern = re.compile(
            r"""(?:(?<=\tat )(?P<frame>[\w.$/<>]{1,300}+\()|(?<![^\s"'(`‘]))"""
            rf"""(?P<path>(?:[^\s"'(`‘]{{0,300}}[/\\])?(?:{"|".join(names)}))(?!\w)"""
            r"""(?:(?P<before>", line |:)(?P<line>\d{1,7}))?"""
        )

    def lines(self, said: str) -> Iterator[tuple[Code, int]]:
        for match in self._pattern.finditer(said):
            if match["line"] and (file := self._file(match)):
                yield file, int(match["line"])

    def with_own_paths(self, said: str) -> str:
        """Each file as the student knows it, and each line of a notebook by its cell."""

        def rename(match: re.Match[str]) -> str:
            if not (file := self._file(match)):
                return match[0]
            name, rest = file.file.name, said[match.end("path") : match.end()]
            if match["line"] and notebook.is_notebook(name):
                cell, line = notebook.place(file.text, int(match["line"]))
                closing = '"' * match["before"].startswith('"')
                rest = f"{closing}, cell {cell}, line {line}"
            return f"{match['frame'] or ''}{name}{rest}"

        return self._pattern.sub(rename, said)

    def _file(self, match: re.Match[str]) -> Code | None:
        """The one whose path ends most like the path that was printed."""
        path, frame = match["path"].replace("\\", "/"), match["frame"] or ""
        if self._lone and base_name(path).startswith("submission."):
            return self._lone
        # The library may have a LinkedList.java or a queue.py too.
        is_outside = (path[0] == "/" or path[1:3] == ":/") and not _IN_JAIL.search(path)
        if frame.startswith(("java.", "jdk.")) or is_outside:
            return None
        # A frame of the JVM has the file's package in place of its folder.
        parts = [*frame.split(".")[:-2], *path.split("/")][::-1]

        def likeness(name: str) -> tuple[int, int]:
            pairs = zip(name.split("/")[::-1], parts, strict=False)
            same = [*(ours == theirs for ours, theirs in pairs), False]
            return same.index(False), -len(name)

        best = max(self._files, key=likeness, default=None)
        return self._files[best] if best and likeness(best)[0] else None
