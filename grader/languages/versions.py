"""Telling a source's own fault from a failure that is due to the toolchain's age."""

import re

from grader.errors import JudgeError
from grader.languages.dialect import Code
from grader.languages.toolchain import toolchain_version
from grader.locale import msg
from grader.syntax import blanked

# These count only where our grammar, which knows the newer syntax, finds no error.
_SYNTAX, _NESTED = "SyntaxError", "function definition is not allowed here"
_ABSENT = r"\b({})\b.* is not (?:a function|defined)"
_NO_METHOD = r"symbol: +method ({})\("
_NOT_IN_PYTHON = r"(?:module .* no attribute|cannot import name) '({})'"
_NOT_IN_CPP = r"error: [‘']?(?:std::)?({})\b"
# The first version with a feature, the words of an older one, and the feature in the source.
# None stands for the name that those words give.
_Features = tuple[tuple[str, str, str | None], ...]
_NODE: _Features = (
    ("12.17", "", ""),  # our driver
    ("14.18", r"Cannot find (?:module|package) 'node:|ERR_UNSUPPORTED_ESM_URL", ""),
    ("14.8", _SYNTAX, r"\?\?|\?\.\D|#\w+\(|(?m:^\S.*\bawait\b|^await\b)"),
    ("15", _SYNTAX, r"\?\?=|\|\|=|&&="),
    ("15", _ABSENT.format("replaceAll"), None),
    ("16.11", _SYNTAX, r"\bstatic\s*\{"),
    ("16.9", _ABSENT.format("at|hasOwn|performance"), None),
    ("17", _ABSENT.format("structuredClone"), None),
    ("17", r"(?:Cannot find|No such built-in) .*readline/promises", ""),
    ("18", _ABSENT.format("findLast|findLastIndex"), None),
    ("20", _ABSENT.format("toSorted|toReversed|toSpliced|with"), None),
    ("21", _ABSENT.format("groupBy"), None),
    ("22", _ABSENT.format("union|intersection|difference|isSubsetOf|isSupersetOf"), None),
)
_JDK: _Features = (
    ("9", r"cannot use '<>' with anonymous", ""),
    ("10", r"symbol: +method (?:of|copyOf|entry)\(.*\n.*interface (?:List|Set|Map)\b", ""),
    ("9", _NO_METHOD.format("compare|mismatch|readAllBytes") + r".*\n.*(?:Arrays|Stream)", None),
    ("10", r"symbol: +class var\b", ""),
    ("11", _NO_METHOD.format("repeat|isBlank|strip|lines") + r".*\n.*\bString\b", None),
    ("11", r"for toArray\(.*::|int to char\n.*Character\.toString", ""),
    ("14", r"\b(?:case\b.*|default\s*)->|(?:=|return)\s*switch\b", r"\bswitch\b"),
    ("15", r'"""', ""),
    ("15", _NO_METHOD.format("formatted"), None),
    ("16", r"\brecord\s+[A-Z]\w*\s*[(<]|\binstanceof\s+[\w.]+\s+[a-z]", ""),
    ("16", _NO_METHOD.format("toList") + r".*\n.*\bStream\b", None),
    ("17", r"\bsealed\s+(?:abstract|class|interface)\b", ""),
    ("21", r"patterns.* (?:are a preview|are not supported)", ""),
    (
        "21",
        _NO_METHOD.format("reversed|clamp|(?:get|add|remove)(?:First|Last)")
        + r".*\n.*(?:List|Deque|Set|Math)\b",
        None,
    ),
)
_GCC: _Features = (
    ("7", "", ""),  # our driver
    ("10", _NOT_IN_CPP.format("ranges|views"), r"\b(?:ranges|views)\s*::"),
    (
        "10",
        _NOT_IN_CPP.format("concepts?|span|numbers|compare"),
        r"<(?:concepts|span|numbers|compare)>|\bspan\s*<|\bconcept\s",
    ),
    ("10", r"error: .*(?:operator<=|before .>. token)", "<=>"),
    ("10", _NOT_IN_CPP.format("ssize"), None),
    ("11", r"basic_string.* no member named .(contains)", None),
    ("11", r"a label can only be part|label at end of compound", ""),
    ("13", _NOT_IN_CPP.format("format"), r"<format>|std::format\b"),
    ("14", _NOT_IN_CPP.format("print|println"), r"<print>|std::print"),
)
_PYTHON: _Features = (
    ("3.12", "SyntaxError: f-string(?:: unmatched|: expecting '}'|.* include a backslash)", ""),
    ("3.12", r"""\bf(["'])(?:(?!\1).)*\{(?:(?!\1)[^}\n])*\1.*\n.*\nSyntaxError""", ""),
    ("3.12", _SYNTAX, r"(?m)^[ \t]*(?:(?:def|class) \w+\[|type \w+(?:\[.*\])? *=)"),
    ("3.12", _NOT_IN_PYTHON.format("batched|sumprod|override"), None),
    ("3.14", _NOT_IN_PYTHON.format("heap(?:ify|push|pop|replace|pushpop)_max"), None),
)
_TOOLCHAINS = {
    "javascript": ("Node.js", r"^v(\d+\.\d+)", _NODE),
    "java": ("JDK", r"^javac (?:1\.)?(\d+)", _JDK),
    "c": ("GCC", r"^\S*g(?:cc|\+\+)\S* \(.*\) (\d+)", _GCC),
    "cpp": ("GCC", r"^\S*g(?:cc|\+\+)\S* \(.*\) (\d+)", _GCC),
    "python": ("Python", r"^Python (\d+\.\d+)", _PYTHON),
}
_CLANG: _Features = (  # what only GCC takes
    ("12", r"variable-sized object may not be initialized|'(?:bits|ext)/\S+' file not found", ""),
    ("12", r"undeclared identifier '(?:__gcd|__lg|__gnu_pbds|ranges|views)'", ""),
    ("12", r"no member named .*\b(?:ranges|views)'", ""),
    ("12", _NESTED, ""),
    ("12", r"\.c:.*: expected (?:expression|statement)", r":\s*(?:\}|(?:int|long|char|double) )"),
)


def require_version(code: Code, said: str) -> None:
    """Raises JudgeError if a newer toolchain would spare the code the failure that `said` tells."""
    if code.language.dialect not in _TOOLCHAINS:
        return
    tool, pattern, features = _TOOLCHAINS[code.language.dialect]
    version = toolchain_version(code.language)
    if number := re.search(pattern, version):
        own = _numbers(number[1])
    elif "clang" in version:
        own, features = [], _CLANG
    else:
        return
    needed = [
        first
        for first, sign, feature in features
        if own < _numbers(first) and _uses(code, re.search(sign, said), feature)
    ]
    if needed:
        raise JudgeError(
            msg(
                "this code needs {tool} {needed} or newer, and the judge has {version}; install "
                "that, or do without the newer feature",
                tool=tool,
                needed=max(needed, key=_numbers),
                version=version,
            )
        )


def _numbers(version: str) -> list[int]:
    return [int(part) for part in version.split(".")]


def _uses(code: Code, said: re.Match[str] | None, feature: str | None) -> bool:
    if not said or (
        (_SYNTAX in said[0] or _NESTED in said[0])
        and any(f.outline.has_errors for f in code.sources)
    ):
        return False
    feature = rf"\b{said[1]}\b" if feature is None else feature
    return any(re.search(feature, blanked(f.text, f.outline["text"])) for f in code.sources)
