"""Flags with which a newer GCC, or Clang, takes the code that GCC 12 takes."""

import re
from collections.abc import Mapping

from grader.languages.model import Argv

# What GCC 14 and Clang 16 made errors: a missing include, an implicit `int`, a wrong pointer type.
_OLD_C = r"\[-W(?:implicit-|int-conv|incompatible-|return-|declaration-missing)"
_CLANG_ERRORS = (
    "implicit-int implicit-function-declaration int-conversion incompatible-pointer-types "
    "return-type return-mismatch"
)
OLD_C_FLAGS = ("-fpermissive", *(f"-Wno-{name}" for name in _CLANG_ERRORS.split()))
_TAKEN = r"error: (?:reference to|call of overloaded) .(?:{})\b.* is ambiguous"
_NEW_IN_23 = "print|println|generator|d?extents|mdspan|flat_map|flat_set"
# The compiler's words, what the source must have, and the flags.
_REMEDIES = (
    (rf"\.[ch]:\d+:\d+: error: .*{_OLD_C}", b"", OLD_C_FLAGS),
    (r"error: .assert. was not declared", rb"bits/stdc\+\+\.h", ("-include", "cassert")),
    (r"error: .*\bu?int(?:\d+|max|ptr)_t\b", rb"include *<(?!c)\w+>", ("-include", "cstdint")),
    (_TAKEN.format(_NEW_IN_23), b"", ("-std=gnu++20",)),
    (_TAKEN.format("format|formatter"), b"", ("-std=gnu++17",)),
    (r"\[-Wtemplate-body", b"", ("-Wno-template-body",)),
    (r"\[-Wc\+\+11-narrowing", b"", ("-Wno-c++11-narrowing",)),
    (r"\[-Wregister", b"", ("-Wno-register",)),
)


def lenient_flags(said: str, files: Mapping[str, bytes], tried: Argv) -> Argv:
    """For another try after these errors. Empty if no new flag could help."""
    return tuple(
        flag
        for sign, needed, flags in _REMEDIES
        if flags[-1] not in tried and re.search(sign, said)
        if any(re.search(needed, data) for data in files.values())
        for flag in flags
    )
