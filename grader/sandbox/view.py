"""Which of the host's files a jail sees."""

import functools
import glob
import os
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from grader import cache

_SYSTEM = (
    *("/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64"),
    *("/etc/alternatives", "/etc/ld.so.cache", "/etc/ssl/openssl.cnf"),
)
# Where container images keep an application and its data.
_APPLICATIONS = ("/usr/src", "/usr/local/src", "/usr/app")

_hidden: set[str] = set()


@dataclass(frozen=True)
class View:
    # Real paths, outermost first, each shown or hidden with all that lies under it.
    rules: list[tuple[str, bool]]
    links: list[tuple[str, str]]  # other names of shown paths


def hide_paths(paths: Iterable[Path]) -> None:
    """Keep these host folders from every run that this process starts from now on."""
    _hidden.update(os.path.realpath(path) for path in paths)


def hidden_paths() -> tuple[Path, ...]:
    """All that `hide_paths` was given, for passing on to another process."""
    return tuple(map(Path, sorted(_hidden)))


def revision() -> int:
    """Changes when more is hidden."""
    return len(_hidden)


@functools.cache
def interpreter() -> str:
    """The program behind a virtual environment's `python`."""
    return os.path.realpath(getattr(sys, "_base_executable", sys.executable))


def plan(toolchain: Iterable[Path]) -> View:
    """Of two nested paths the inner one decides, so a hidden folder may hold a shown one."""
    needed = [*_SYSTEM, interpreter(), *library_folders()]
    named = [*needed, *map(os.path.abspath, toolchain)]
    real = {name: os.path.realpath(name) for name in named if os.path.exists(name)}
    wishes = dict.fromkeys(real.values(), True)
    wishes |= dict.fromkeys([*_own_folders(), str(cache.root()), *_hidden], False)
    wishes |= {real[name]: True for name in needed if name in real}
    rules: list[tuple[str, bool]] = []
    for path, shown in sorted(wishes.items()):
        if shown != _is_shown(path, rules) and os.path.exists(path):
            rules.append((path, shown))
    links = [(name, path) for name, path in real.items() if name != path]
    return View(rules, sorted(link for link in links if not _is_shown(link[0], rules)))


def lies_in(path: str, folder: str) -> bool:
    return path == folder or path.startswith(folder + "/")


def _is_shown(path: str, rules: list[tuple[str, bool]]) -> bool:
    return next((shown for folder, shown in reversed(rules) if lies_in(path, folder)), False)


def library_folders() -> set[str]:
    """The standard library, and beside it the shared libraries that its modules load."""
    prefixes = {sys.base_prefix, sys.base_exec_prefix}
    return {os.path.join(prefix, name) for prefix in prefixes for name in ("lib", sys.platlibdir)}


@functools.cache
def _own_folders() -> set[str]:
    """The grader's install or checkout, and wherever another copy of it could be installed."""
    folders = {*_APPLICATIONS, str(Path(__file__).resolve().parents[2])}
    folders.update(entry for entry in sys.path if entry.endswith("-packages"))
    if sys.prefix != sys.base_prefix:
        folders.add(sys.prefix)
    for library in {"/usr/lib", "/usr/lib64", "/usr/local/lib", *library_folders()}:
        for version in glob.glob(f"{glob.escape(library)}/python3*"):
            folders.update((f"{version}/site-packages", f"{version}/dist-packages"))
    return set(map(os.path.realpath, folders))
