"""Which of the host's files a jail sees."""

from collections.abc import Iterable
from pathlib import Path

_hidden: set[Path] = set()


def hide_paths(paths: Iterable[Path]) -> None:
    """Keep these host folders from every jail that this process opens from now on."""
    _hidden.update(Path(path).resolve() for path in paths)
