import itertools
import json
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from grader.languages import scan
from grader.languages.builder import Builder, CompilerFailed, Launch
from grader.languages.dialects.plain import Dialect, Submission, driver
from grader.problem.signature import Signature, Type

_MODULE_SYNTAX = r"""(?:^|;)[ \t]*+(?:import\b(?!\s*+\()|export\b)|\bimport\.meta\b"""
_CONTINUED = r"(?:[=>,?:&|+]|\belse|\b(?:if|for|while) *\([^\n;{}]*\))\s*\Z"
_DECLARED = r"\b(?:const|let|var) +"
_MAX_DEMOS = 50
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
        name = _check_syntax(builder, text, code)
        if work.signature is None:
            builder.jail.add_files({**work.helpers, name: text.encode()})
            return Launch(name)
        function = self.callables(code, work.signature)[0]
        # Where the student's own names are in scope, and no line of theirs moves.
        places = (
            f";globalThis.graderPlaces = [() => new Solution(), () => Solution, "
            f"() => ({{{function.name}}}), () => module.exports];"
        )
        if (demo := _demo_start(code, function, self._callers(code, function))) is None:
            text += f"\n{places}\n"
        else:
            text = f"{text[:demo]}{places} throw graderPlaces; {text[demo:]}"
        files = {name: text.encode(), "grader_driver.cjs": driver("javascript_driver.cjs")}
        builder.jail.add_files({**work.helpers, **files})
        return Launch("grader_driver.cjs", args=(name, function.name))

    def _callers(self, code: str, function: scan.Function) -> list[str]:
        """The function itself, and the others whose bodies call it, such as a `test`."""
        names = [function.name]
        for other in itertools.islice(super().functions(code), _MAX_DEMOS):
            _, end = scan.parameters(code, code.index("(", other.start))
            if opening := re.compile(r"\s*+(?:=>\s*+)?\{").match(code, end):
                rest = code[opening.end() : opening.end() + _MAX_DEMO_CHARACTERS]
                closing = next(scan.at_top_level(rest, r"\}"), None)
                if closing and f"{function.name}(" in rest[: closing.start()]:
                    names.append(other.name)
        return names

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


def _check_syntax(builder: Builder, text: str, code: str) -> str:
    """The name under which the text is valid: a script's, or a module's."""
    script, module = "submission.cjs", "submission.mjs"
    if not re.search(_MODULE_SYNTAX, code, re.MULTILINE):
        try:
            builder.compile(script, {script: text.encode()})
            return script
        except CompilerFailed:
            if not re.search(r"\bawait\b", code):  # which a module may do at its top level
                raise
    builder.compile(module, {module: text.encode()})
    return module


def _demo_start(code: str, function: scan.Function, callers: list[str]) -> int | None:
    """Loading stops at the first trial call, which would leave its results in the globals."""
    call = rf"(?<![\w$])(?:{'|'.join(map(re.escape, callers))})\("
    demo = (
        rf"^(?:main\(|(?:console\.\w++|assert[\w.]*+|for ?)\(\s*+.{{0,200}}?{call}"
        rf"|(?:(?:const|let|var) ++([\w$]++) *+= *+)?(?:new )?[\w$.()]{{0,80}}?{call})"
    )
    hoisted = code[: function.start].rstrip().endswith("function")
    for _, match in zip(range(_MAX_DEMOS), scan.at_top_level(code, demo), strict=False):
        before = code[: match.start()]
        if not (hoisted or match.start() > function.start) or re.search(_CONTINUED, before[-80:]):
            continue
        # A table that the function reads is no trial, unless that is a variable of its own.
        word = rf"(?<![\w$.]){re.escape(match[1] or '')}(?![\w$])"
        if not match[1] or not re.search(word, before) or re.search(_DECLARED + word, before):
            return match.start()
    return None


def _exact(match: re.Match[str]) -> str:
    return f"{match[0]}n" if match[1] and int(match[1]) > 2**53 else match[0]


def _type(type: Type) -> str:
    return _TYPES.get(type.leaf, "number") + "[]" * type.depth


DIALECT = JavaScript()
