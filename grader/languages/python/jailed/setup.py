"""Runs in the jail: gives a submission its other files, the packages and the prelude."""

from __future__ import annotations

import builtins
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

BOX = os.path.dirname(__file__)


def set_up(space: dict[str, Any], name: str, packages: str, prelude: str) -> None:
    """Before the box's file `name` is run in `space`. The last two may be empty."""
    sys.dont_write_bytecode = True
    *folders, _ = name.split("/")
    space["__file__"] = os.path.join(BOX, name)
    # Imports may count from the file's folder or, as in an IDE, from any folder above it.
    roots = [os.path.join(BOX, *folders[:depth]) for depth in range(len(folders), -1, -1)]
    roots += filter(os.path.isdir, [os.path.join(BOX, "src")])
    plain = [root for root in roots if not is_package(root)]
    sys.path[:] = [*plain, *(path for path in sys.path if path not in roots)]
    if packages:
        sys.path.append(packages)
    sys.path += filter(is_package, roots)  # last, or a package's `queue.py` would hide Python's
    forget_hidden(plain)
    space["__package__"] = package_of(folders)
    if name.lower().endswith(".ipynb"):
        space["display"] = lambda *values, **_: print(*values, file=sys.stderr)
    if prelude:
        run_prelude(space, prelude)


def is_package(folder: str) -> bool:
    return folder != BOX and os.path.exists(os.path.join(folder, "__init__.py"))


def forget_hidden(roots: list[str]) -> None:
    """A module that was loaded ahead must not take the place of the student's of that name."""
    names = {entry.removesuffix(".py") for root in roots for entry in os.listdir(root)}
    for name in names & sys.modules.keys() - {"__main__", "submission"}:
        is_own = any(os.path.isfile(f"{root}/{name}.py") for root in roots)
        origin = getattr(sys.modules[name].__spec__, "origin", "")
        if is_own and origin not in ("built-in", "frozen"):
            del sys.modules[name]


def package_of(folders: list[str]) -> str:
    """What a relative import counts from."""
    depths = range(len(folders))
    top = next((at for at in depths if is_package(os.path.join(BOX, *folders[: at + 1]))), 0)
    if folders and "." not in "".join(folders[top:]):
        return ".".join(folders[top:])
    package = sys.modules["grader_project"] = type(sys)("grader_project")
    package.__path__ = [os.path.join(BOX, *folders)]
    return package.__name__


def run_prelude(space: dict[str, Any], prelude: str) -> None:
    """As if it stood above the submission. The student's other files may use its names too."""
    path, own_name = os.path.join(BOX, prelude), space["__name__"]
    module = type(sys)(os.path.splitext(prelude)[0])
    sys.modules.setdefault(module.__name__, module)  # an import of it gives the same classes
    space["__name__"] = module.__name__
    with open(path, "rb") as file:
        exec(compile(file.read(), path, "exec", dont_inherit=True), space)
    vars(module).update(space)
    space["__name__"] = own_name
    for name, value in space.items():
        if not name.startswith("__"):
            vars(builtins).setdefault(name, value)
