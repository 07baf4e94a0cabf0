"""JavaScript of several files, which Node.js loads by their own names."""

import json
import posixpath
import re
from collections.abc import Mapping, Sequence
from typing import Any

from grader.languages.builder import Builder
from grader.languages.dialect import Code
from grader.languages.links import refuse_dependency
from grader.languages.paths import base_name, folder_of
from grader.source import Source

_MANIFEST = "package.json"


def declared_main(files: Mapping[str, Source]) -> Sequence[str]:
    """What `npm start` runs, or else the package's `bin` or `main`."""
    name = min((name for name in files if base_name(name) == _MANIFEST), key=len, default="")
    manifest = _read(files[name].text) if name else {}
    for value in (
        _table(manifest, "scripts").get("start"),
        manifest.get("bin"),
        manifest.get("main"),
    ):
        if paths := re.findall(r"[\w./-]+\.[cm]?js\b", str(value)[:1000]):
            return [posixpath.normpath(folder_of(name) + path) for path in paths]
    return ()


def checked_files(builder: Builder, code: Code, text: str) -> dict[str, bytes]:
    """For the box, with `text` as the main file. Raises CompileError for a file that it loads."""
    files = code.files()
    manifests = [name for name in files if base_name(name) == _MANIFEST]
    loaded = _loaded(code, text)
    for name in manifests:
        manifest = _read(Source(name, files[name]).text)
        files[name] = json.dumps(manifest).encode()  # Node takes no damaged one
        for package in _table(manifest, "dependencies"):
            if any(
                f"{path}/".startswith(f"{package}/") for paths in loaded.values() for path in paths
            ):
                raise refuse_dependency(package)
    # An older Node does not see by itself that a .js file is a module.
    plain = [
        each for each in code.sources if each.file.name in loaded and each.file.name.endswith(".js")
    ]
    if plain and all(each.outline["module"] for each in plain):
        manifest = _read(files.get(_MANIFEST, b"").decode()) | {"type": "module"}
        files[_MANIFEST] = json.dumps(manifest).encode()
    for each in code.sources:
        if each.file.name in loaded:
            name = code.name_of(each)
            builder.compile(
                name, {n: files[n] for n in (name, *manifests, _MANIFEST) if n in files}
            )
    return files | {code.main_name: text.encode()}


def _loaded(code: Code, text: str) -> dict[str, set[str]]:
    """Each file that the main one loads, directly or not, with what it imports."""
    by_name = {each.file.name: each for each in code.sources}
    loaded: dict[str, set[str]] = {}
    waiting = [code]
    for file in waiting:
        if file.file.name in loaded:
            continue
        paths = {path for path in file.outline.names("import") if file is not code or path in text}
        loaded[file.file.name] = paths
        for path in sorted(path for path in paths if path.startswith(".")):
            path = posixpath.normpath(folder_of(file.file.name) + path)
            names = (path, f"{path}.js", f"{path}/index.js")
            waiting += [by_name[name] for name in names if name in by_name][:1]
    return loaded


def _read(text: str) -> dict[str, Any]:
    try:
        manifest = json.loads(text)
    except (ValueError, RecursionError):
        return {}
    return manifest if isinstance(manifest, dict) else {}


def _table(manifest: Mapping[str, Any], key: str) -> Mapping[str, Any]:
    table = manifest.get(key)
    return table if isinstance(table, dict) else {}
