"""Folders that make builds quicker, each made once and then shown read-only to jails."""

import contextlib
import os
import shutil
import sys
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path

from grader import cache, notices
from grader.languages.builder import Builder
from grader.languages.model import Language
from grader.languages.toolchain import find_toolchain
from grader.sandbox import Isolation


def prepared_folder(
    what: str,
    language: Language,
    isolation: Isolation,
    make: Callable[[Builder], Mapping[str, bytes]],
    inputs: object = (),
) -> Path | None:
    """The files that `make` gives, in a jail that no submission has been in.

    None when it gives none or the disk is full: the build must then do without.
    """
    toolchain = find_toolchain(language)
    recipe = (language.build, language.build_options, language.env, inputs)
    key = cache.digest(what, recipe, toolchain.stamp, toolchain.version)
    folder = cache.root() / "prepared" / key[:32]
    if not folder.is_dir():
        with contextlib.suppress(OSError), _locked(folder.with_suffix(".lock")):
            if not folder.is_dir():
                notices.preparing(what)
                with Builder(language, isolation) as builder:
                    builder.limits = replace(
                        builder.limits, cpu_seconds=300, memory_mib=2048, scratch_mib=1024
                    )
                    _write(folder, make(builder))
    return folder if folder.is_dir() and any(folder.iterdir()) else None


def _write(folder: Path, files: Mapping[str, bytes]) -> None:
    draft = folder.with_suffix(".draft")
    shutil.rmtree(draft, ignore_errors=True)
    try:
        draft.mkdir()
        for name, data in files.items():
            (draft / name).parent.mkdir(parents=True, exist_ok=True)
            (draft / name).write_bytes(data)
        for path in (draft, *draft.rglob("*")):  # a jail may run as another user
            path.chmod(0o755 if path.is_dir() else 0o644)
        os.rename(draft, folder)
    finally:
        shutil.rmtree(draft, ignore_errors=True)


@contextlib.contextmanager
def _locked(path: Path) -> Iterator[None]:
    path.parent.mkdir(exist_ok=True)
    with path.open("ab") as lock:
        if sys.platform != "win32":
            import fcntl

            fcntl.flock(lock, fcntl.LOCK_EX)
        yield
