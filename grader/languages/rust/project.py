"""Rust of several files: modules, and Cargo's library beside its program. Cargo is not run."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from grader.languages.builder import Builder, CompilerFailed
from grader.languages.dialect import Code
from grader.languages.links import refuse_dependency
from grader.languages.paths import base_name, folder_of, stem

_LIBRARY = "libgrader.rlib"


def crate_root(code: Code) -> Code:
    """The lib.rs or main.rs that has the main file as a module, or else that file."""
    path = code.file.name
    for root in sorted(code.sources[1:], key=lambda each: each.file.name):
        home = folder_of(root.file.name)
        if stem(root.file.name) in ("lib", "main") and path.startswith(home):
            module = path.removeprefix(home).partition("/")[0].removesuffix(".rs")
            if module in root.outline.names("namespace"):
                return root
    return code


def module_path(file: Code, code: Code) -> str:
    """Of another file in the main one's crate."""
    root = crate_root(code)
    path = file.file.name.removeprefix(folder_of(root.file.name)).removesuffix(".rs")
    return "crate" if file is root else "::".join(["crate", *path.removesuffix("/mod").split("/")])


def compile_crate(
    builder: Builder,
    code: Code,
    root: Code,
    files: Mapping[str, bytes],
    editions: Sequence[str] = ("2018", "2024"),
) -> None:
    """Cargo.toml may choose one of `editions` in place of the usual one."""
    if not code.submission.is_project:
        builder.compile(code.main_name, files)
        return
    manifest = _manifest(code)
    edition = _table(manifest, "package").get("edition")

    def rustc(file: Code, *flags: str) -> bytes:
        command = builder.build_command(code.name_of(file), flags)
        if edition in editions:
            argv = tuple(str(edition) if word == "2021" else word for word in command.argv)
            command = replace(command, argv=argv)
        return builder.make(command, files, code.language.artifacts).files.get("program", b"")

    flags = ["--crate-name=grader_program"]
    libraries = [each for each in code.sources if base_name(each.file.name) == "lib.rs"]
    name = _table(manifest, "lib").get("name") or _table(manifest, "package").get("name")
    name = re.sub(r"\W", "_", str(name or _first_crate(root)))
    used = any(re.search(rf"\b{name}::|\bcrate {name}\b", each.text) for each in code.sources)
    try:
        if libraries and name and used and libraries[0] is not root:
            built = rustc(libraries[0], "--crate-type=rlib", f"--crate-name={name}")
            files = {**files, _LIBRARY: built}
            flags += ["--extern", f"{name}={_LIBRARY}"]
        rustc(root, *flags)
    except CompilerFailed as error:
        for crate in _table(manifest, "dependencies"):
            if re.search(
                rf"(?:crate|import) (?:for )?`{re.escape(crate.replace('-', '_'))}\b", str(error)
            ):
                raise refuse_dependency(crate) from None
        raise


def _first_crate(root: Code) -> str:
    """Without Cargo.toml, the library goes by the name under which the program uses it."""
    known = {"std", "core", "alloc", "crate", "self", "super", *root.outline.names("namespace")}
    return next((name for name in re.findall(r"\buse (\w+)::", root.text) if name not in known), "")


def _manifest(code: Code) -> Mapping[str, Any]:
    import tomllib

    files = (*code.submission.provided, *code.submission.helpers)
    found = [file for file in files if base_name(file.name) == "Cargo.toml"]
    above = [file for file in found if code.file.name.startswith(folder_of(file.name))]
    try:
        return tomllib.loads(max(above, key=lambda file: len(file.name)).text) if above else {}
    except (ValueError, RecursionError):
        return {}


def _table(manifest: Mapping[str, Any], name: str) -> Mapping[str, Any]:
    table = manifest.get(name)
    return table if isinstance(table, dict) else {}
