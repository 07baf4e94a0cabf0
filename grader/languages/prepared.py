"""Folders that make builds quicker, each made once and then shown read-only to jails."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path

from grader import cache, notices
from grader.cache.folders import remember_folder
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

    def make_in_jail() -> Mapping[str, bytes]:
        notices.preparing(what)
        with Builder(language, isolation) as builder:
            builder.limits = replace(
                builder.limits, cpu_seconds=300, memory_mib=2048, scratch_mib=1024
            )
            return make(builder)

    return remember_folder("prepared", key[:32], make_in_jail)
