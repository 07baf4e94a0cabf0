"""The two ways in which a call can fail, kept apart because they blame different people."""

from collections.abc import Iterable


class InputError(Exception):
    """A bad call or a bad file. The message is one line that names the file and the cause."""


class JudgeError(Exception):
    """A failure of the judge, its machine or a problem's own programs: never a student's fault."""


def suggest(word: str, known: Iterable[str]) -> str:
    """The tail of a message about an unknown word: its nearest spelling, if one is near."""
    import difflib

    from grader.locale import msg  # here, to keep `import grader` instant

    by_folded = {name.casefold(): name for name in known}
    near = difflib.get_close_matches(word.casefold(), by_folded, n=1)
    return msg("; did you mean '{name}'?", name=by_folded[near[0]]) if near else ""
