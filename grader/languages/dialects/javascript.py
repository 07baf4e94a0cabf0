import json
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from grader.languages import scan
from grader.languages.builder import Builder, Launch
from grader.languages.dialects.plain import Dialect, Submission, driver
from grader.problem.signature import Signature, Type

_MODULE_SYNTAX = r"""(?:^|;)[ \t]*+(?:import\b(?!\s*+\()|export\b)|\bimport\.meta\b"""
_MAX_DEMO_CHARACTERS = 5000
_TYPES = {"bool": "boolean", "char": "character", "str": "string"}
_DEFAULTS = {"bool": "false", "char": '"?"', "str": '""'}


class JavaScript(Dialect):
    comment = "//"
    has_functions = True
    nothing = "undefined or null"

    noise = "|".join(
        [
            scan.LINE_COMMENT,
            scan.BLOCK_COMMENT,
            scan.DOUBLE_QUOTED,
            scan.SINGLE_QUOTED,
            r"(?P<template>`(?:[^`\\]|\\[\s\S])*+`?)",
            r"(?<=[(,=])[ ]?/(?![/*])(?:[^/\\\n]|\\.){1,200}+/",  # a regular expression
        ]
    )
    definition = (
        r"(?<![\w$])(?!(?:if|for|while|switch|catch|function|async)\b)([\w$]++)\s*+"
        r"(?:[=:]\s*+(?:async\s*+)?(?:function\b[\s*]*+[\w$]*+\s*+)?)?\("
    )
    body = r"\s*+(?:\{|=>)"
    reads_stdin = (
        r"\bstdin\b|/dev/fd/0|\bcreateInterface\b|\b(?:read(?:File)?(?:Sync)?)\s*+\(\s*+0\b"
    )
    acts_alone = r"\bconsole\.log\b|\bstdout\b"
    hints = {  # noqa: RUF012
        r"\)\s*+:\s*+(?:number|string|boolean|void)\b": (
            "this looks like TypeScript; remove the types, as the judge runs JavaScript"
        )
    }

    exception = r"^(\w*Error)\b.*\n    at "
    known_exceptions = "(Type|Range|Reference|Syntax|Assertion)?Error"
    foreign_frame = (
        r"^    at .*(?:node:|grader_\w+\.c?js).*\n|^Node\.js v.*\n?"
        r"|^(?:node:|\S*grader_\w+\.c?js).*\n.*\n *\^+\n"
    )

    def functions(self, code: str) -> Iterator[scan.Function]:
        yield from super().functions(code)
        for match in re.finditer(r"(?<![\w$])([\w$]++)\s*+[=:]\s*+([\w$]++)\s*+=>", code):
            yield scan.Function(match[1], match.start(), (match[2],))

    def build(self, builder: Builder, work: Submission, prepared: Path | None) -> Launch:
        text, code = work.text, self.mask(work.text)
        waits = any(scan.at_top_level(code, r"^(?:[\w \[\]]*+= *+|for )?await\b"))
        is_module = waits or re.search(_MODULE_SYNTAX, code, re.MULTILINE)
        name = "submission.mjs" if is_module else "submission.cjs"
        builder.compile(name, {name: text.encode()})
        if work.signature is None:
            builder.jail.add_files({**work.helpers, name: text.encode()})
            return Launch(name)
        function = self.callables(code, work.signature)[0].name
        # On a line after the student's last, where their own names are in scope.
        text = _without_demo(text, code, function) + (
            f"\n;globalThis.graderPlaces = [() => new Solution(), () => Solution, "
            f"() => ({{{function}}}), () => module.exports];\n"
        )
        files = {name: text.encode(), "grader_driver.cjs": driver("javascript_driver.cjs")}
        builder.jail.add_files({**work.helpers, **files})
        return Launch("grader_driver.cjs", args=(name, function))

    def declaration(self, signature: Signature) -> str:
        return f"function {signature.name}({', '.join(name for name, _ in signature.args)})"

    def function_starter(self, signature: Signature) -> str:
        returns = signature.returns
        default = "[]" if returns.depth else _DEFAULTS.get(returns.leaf, "0")
        args = "".join(f" * @param {{{_type(type)}}} {name}\n" for name, type in signature.args)
        return (
            f"/**\n{args} * @return {{{_type(returns)}}}\n */\n"
            f"{self.declaration(signature)} {{\n    return {default};\n}}\n"
        )

    def encode(self, signature: Signature, args: Sequence[Any]) -> bytes:
        """JSON, read as a literal so that it can hold Infinity and a BigInt."""
        text = json.dumps(args, separators=(",", ":"))
        if any(type.leaf == "long" for _, type in signature.args):
            text = re.sub(r'"(?:[^"\\]|\\.)*+"|(?<![\d.])(\d{16,}+)(?![.e])', _exact, text)
        return text.encode()


def _without_demo(text: str, code: str, function: str) -> str:
    """Blank a printed trial call, which would leave its results in the globals."""
    demos = scan.at_top_level(code, r"^(?:console\.log|main)(?=\()")
    for _, match in zip(range(50), demos, strict=False):
        depth = 0
        for mark in re.finditer(r"[()]", code[match.end() : match.end() + _MAX_DEMO_CHARACTERS]):
            depth += 1 if mark[0] == "(" else -1
            if depth == 0:
                start, end = match.start(), match.end() + mark.end()
                if match[0] == "main" or function in code[start:end]:
                    text = text[:start] + "0" + scan.blank(text[start + 1 : end]) + text[end:]
                break
    return text


def _exact(match: re.Match[str]) -> str:
    return f"{match[0]}n" if match[1] and int(match[1]) > 2**53 else match[0]


def _type(type: Type) -> str:
    return _TYPES.get(type.leaf, "number") + "[]" * type.depth


DIALECT = JavaScript()
