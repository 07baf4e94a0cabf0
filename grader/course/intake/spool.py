"""Keeping a class's files on disk rather than in memory."""

import io
import tempfile
from collections.abc import Callable, Iterator, Mapping
from pathlib import PurePath

from grader.source import Source

Reader = Callable[[], bytes]


class Spool(Mapping[str, Source]):
    """One nameless temporary file: no name in an archive becomes a path, and a kill leaves nothing.

    As a mapping, it gives the sources that were kept, by their SHA-256.
    """

    def __init__(self) -> None:
        self._file = tempfile.TemporaryFile()  # noqa: SIM115 - lives as long as the spool
        self._sources: dict[str, tuple[str, Reader]] = {}
        self.size = 0

    def close(self) -> None:
        self._file.close()

    def put(self, data: bytes) -> Reader:
        offset, size = self._file.seek(0, io.SEEK_END), len(data)
        self.size += self._file.write(data)

        def read() -> bytes:
            self._file.seek(offset)
            return self._file.read(size)

        return read

    def keep(self, problem: str, source: Source) -> str:
        """Stores it under the exercise's name, because two students may send the same bytes."""
        sha256 = source.sha256
        if sha256 not in self._sources:
            self._sources[sha256] = problem + PurePath(source.name).suffix, self.put(source.data)
        return sha256

    def __getitem__(self, sha256: str) -> Source:
        name, read = self._sources[sha256]
        return Source(name, read())

    def __iter__(self) -> Iterator[str]:
        return iter(self._sources)

    def __len__(self) -> int:
        return len(self._sources)
