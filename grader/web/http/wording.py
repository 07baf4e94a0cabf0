"""The site's own words for messages that were written for the command line."""

from collections.abc import Callable
from typing import Any

from grader.locale import Message, msg, plural

_REWORDED: dict[str, Callable[[dict[str, Any]], Message]] = {
    "; `grader list` shows the ids": lambda _: msg("; the page “Problems” shows the ids"),
    "This link was used, or has expired. Restart with --setup for a new one.": lambda _: msg(
        "This link was used, or has expired. Sign in, or ask whoever runs the server for a new one."
    ),
    "is required, with at least one case": lambda _: msg(
        "there are none yet; give samples, or constraints with a signature or a program's input"
    ),
    "{file}: has no function or class to write; for a whole program, run "
    "`grader init` without --from, and declare its `input`": lambda values: msg(
        "{file}: has no function or class for students to write, and reads no input", **values
    ),
    "{file}: name the column to fill with --column; {has}": lambda values: msg(
        "{file}: name the column to fill; {has}", **values
    ),
    "{path}: holds several problems; unpack it for --problem-dir": lambda values: msg(
        "{path}: holds several problems; unpack it", **values
    ),
    "{n:,} submission was only just over the time limit ({names}), so a busy machine may have "
    "cost it points. When the machine is quiet, run the batch again with `--rejudge --jobs 1`, "
    "or use Regrade on the web judge.": lambda values: plural(
        "{n:,} submission was only just over the time limit ({names}). Run it again.",
        "{n:,} submissions were only just over the time limit ({names}). Run them again.",
        values["n"],
        names=values["names"],
    ),
}


def reworded(text: Any) -> Any:
    """Also where such a message is a part of another. Anything else is left as it is."""
    if not isinstance(text, Message):
        return text
    english, values = str.__str__(text), dict(text.values)
    for name, old in text.values.items():
        if (new := reworded(old)) is not old:
            english, values[name] = english.replace(str(old), new), new
    if text.id in _REWORDED:
        return _REWORDED[text.id](values)
    return text if english == text else Message(english, text.id, values, text.translations)
