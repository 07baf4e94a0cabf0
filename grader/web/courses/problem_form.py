"""A problem's files as the fields of a form. What no field changes stays as it was written."""

import ast
import json
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import yaml

from grader.errors import InputError
from grader.locale import msg
from grader.problem.discovery import SPEC_NAME
from grader.text import decode
from grader.web.courses.problem_files import Files

FILE = "file:"  # starts the name of a field that holds a whole file
_MOST_EDITED_FILES = 40
_MOST_EDITED_BYTES = 64 * 1024
_PACKAGE_FOLDERS = ("data/sample/", "data/secret/")

Spec = dict[str, Any]  # the keys of a problem.yaml, with every scalar as text


@dataclass(frozen=True)
class _Field:
    read: Callable[[Spec], str | None]  # None: only the file can say what this problem says
    write: Callable[[Spec, str], Spec]  # the keys to set; an empty one is removed


def fields_of(files: Files) -> dict[str, str]:
    spec = _spec(files)
    fields = {}
    for name, field in _FIELDS.items() if spec is not None else ():
        try:
            if (text := field.read(spec or {})) is not None:
                fields[name] = text
        except (AttributeError, KeyError, TypeError):  # loading the problem says what is wrong
            continue
    if spec is not None and "statement" not in spec:
        fields[f"{FILE}statement.md"] = ""
    first = (SPEC_NAME, "statement.md", str((spec or {}).get("reference")))
    order = sorted(files, key=lambda name: (name not in first, name.startswith("data/"), name))
    small = (name for name in order if len(files[name]) <= _MOST_EDITED_BYTES)
    for name in list(small)[:_MOST_EDITED_FILES]:
        if (text := decode(files[name])) is not None:
            fields[FILE + name] = as_typed(text)
    return fields


def declared_id(files: Files) -> str:
    return _text("id").read(_spec(files) or {}) or ""


def as_typed(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def changed(files: Files, changes: Mapping[str, str]) -> Files:
    """Whole files first, so that a field wins over the text of problem.yaml."""
    files = files | {n[len(FILE) :]: t.encode() for n, t in changes.items() if n.startswith(FILE)}
    for name in (name for name in _FIELDS if name in changes):
        try:
            spec = _spec(files)
            if spec is None:
                raise TypeError
            keys = _FIELDS[name].write(spec, changes[name].strip("\n"))
        except (AttributeError, KeyError, TypeError):
            raise InputError(
                msg("Mend problem.yaml first, then change the other fields.")
            ) from None
        text = as_typed(decode(files[SPEC_NAME]) or "")
        for key, value in keys.items():
            text = _with_key(text, key, value)
        files[SPEC_NAME] = text.encode()
    return files


def _spec(files: Files) -> Spec | None:
    """None for an ICPC package, and for a file that is not a mapping in YAML."""
    if any(name.startswith(_PACKAGE_FOLDERS) for name in files):
        return None
    try:
        spec = yaml.load(decode(files.get(SPEC_NAME, b"")) or "", yaml.BaseLoader) or {}
    except (yaml.YAMLError, RecursionError):
        return None
    return spec if isinstance(spec, dict) else None


def _with_key(text: str, key: str, value: object) -> str:
    """Only the lines of that key are written anew, so comments elsewhere are kept."""
    root = yaml.compose(text, yaml.BaseLoader)
    if isinstance(root, yaml.MappingNode) and (root.flow_style or root.start_mark.column):
        return _with_key(_dumped(yaml.load(text, yaml.BaseLoader)), key, value)
    lines, new = text.splitlines(keepends=True), _dumped({key: value}) if value else ""
    starts = [(name.value, name.start_mark.line) for name, _ in (root.value if root else ())]
    for at, (name, start) in enumerate(starts):
        if name == key:
            end = starts[at + 1][1] if at + 1 < len(starts) else len(lines)
            while lines[end - 1].startswith(("#", "\n")):
                end -= 1
            return "".join([*lines[:start], new, *lines[end:]])
    return f"{text.rstrip()}\n{new}".lstrip()


class _Dumper(yaml.SafeDumper):
    """Every scalar of a problem is read as text, so a number needs no quotes."""

    yaml_implicit_resolvers = {  # noqa: RUF012
        first: [each for each in resolvers if each[0].endswith(":null")]
        for first, resolvers in yaml.SafeDumper.yaml_implicit_resolvers.items()
    }


def _dumped(keys: Spec) -> str:
    return yaml.dump(keys, Dumper=_Dumper, allow_unicode=True, sort_keys=False, width=1000)


def _text(key: str) -> _Field:
    def read(spec: Spec) -> str | None:
        return value if isinstance(value := spec.get(key, ""), str) else None

    return _Field(read, lambda _, text: {key: text.strip()})


def _lines(key: str, applies: Callable[[Spec], bool]) -> _Field:
    def read(spec: Spec) -> str | None:
        value = spec.get(key, "")
        return (value if isinstance(value, str) else "\n".join(value)) if applies(spec) else None

    return _Field(read, lambda _, text: {key: _split(text)})


def _split(text: str) -> list[str]:
    return [line.strip() for line in text.splitlines() if line.strip()]


def _within(key: str, part: str) -> _Field:
    def write(spec: Spec, text: str) -> Spec:
        parts = spec.get(key, {}) | {part: text.strip()}
        return {key: {name: value for name, value in parts.items() if value}}

    return _Field(lambda spec: "".join(spec.get(key, {}).get(part, "")), write)


def _is_plain(spec: Spec) -> bool:
    """Whether it asks for one function or one program."""
    return not spec.keys() & {"functions", "class", "tests", "interactor"}


def _read_signature(spec: Spec) -> str | None:
    if not _is_plain(spec) or "function" not in spec:
        return "" if _is_plain(spec) else None
    function = spec["function"]
    args = ", ".join(f"{name}: {type}" for name, type in function.get("args", {}).items())
    returns = f" -> {function['returns']}" if "returns" in function else ""
    return f"{function['name']}({args}){returns}"


def _write_signature(spec: Spec, text: str) -> Spec:
    if not (text := text.strip().removeprefix("def ").removesuffix(":")):
        return {"function": None}
    try:
        [node] = ast.parse(f"def {text}: 0").body
        assert isinstance(node, ast.FunctionDef)
        types = {arg.arg: arg.annotation for arg in node.args.args if arg.arg != "self"}
        args = {name: ast.unparse(type) for name, type in types.items() if type}
        if args.keys() != types.keys():
            raise ValueError
    except (SyntaxError, ValueError, RecursionError):
        example = "count(words: list[str], k: int) -> int"
        raise InputError(
            msg("Write the signature with its types, like this: {example}", example=example)
        ) from None
    function = spec.get("function", {}) | {"name": node.name, "args": args}
    function.pop("returns", None)
    if node.returns:
        function["returns"] = ast.unparse(node.returns)
    return {"function": function}


def _read_samples(spec: Spec) -> str | None:
    """A call a line, or a program's inputs with a line of dashes between them."""
    key, answer = ("call", "returns") if "function" in spec else ("stdin", "stdout")
    cases = spec.get("cases", [])
    if not _is_plain(spec) or any(case.keys() - {answer} != {key} for case in cases):
        return None
    return ("\n" if key == "call" else "\n---\n").join(case[key].rstrip("\n") for case in cases)


def _write_samples(spec: Spec, text: str) -> Spec:
    if "function" in spec:
        key, inputs = "call", _split(text)
    else:
        parts = (part.strip("\n") for part in re.split(r"(?m)^--- *$", text))
        key, inputs = "stdin", [f"{part}\n" for part in parts if part]
    known = {case.get(key, "").rstrip("\n"): case for case in spec.get("cases", [])}
    return {"cases": [known.get(each.rstrip("\n"), {key: each}) for each in inputs]}


def bare_spec(reference: str) -> bytes:
    return f"reference: {json.dumps(reference)}\n".encode()


# In the order in which they are applied.
_FIELDS = {
    "title": _text("title"),
    "statement": _Field(
        lambda spec: _text("statement").read(spec) if "statement" in spec else None,
        _text("statement").write,
    ),
    "signature": _Field(_read_signature, _write_signature),
    "input": _lines("input", lambda spec: _is_plain(spec) and "function" not in spec),
    "constraints": _lines("constraints", lambda spec: "tests" not in spec),
    "samples": _Field(_read_samples, _write_samples),
    "any_order": _within("checker", "any_order"),
    "time": _within("limits", "time"),
    "memory": _within("limits", "memory"),
}
