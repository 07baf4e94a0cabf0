"""Telling the user what a slow first run is preparing, and what looks wrong in their files."""

import sys
from collections.abc import Callable

from grader.locale import DEFAULT_LOCALE, joined, translate

_listeners: list[Callable[[str], None]] = []
_said: set[str] = set()
_locale = DEFAULT_LOCALE


def use_locale(locale: str) -> str:
    """Sets the language of warnings and errors. Returns it, as an option's callback must."""
    global _locale
    _locale = locale
    return locale


def say(text: str) -> None:
    print(translate(text, _locale), file=sys.stderr)


def listen(listener: Callable[[str], None]) -> None:
    _listeners.append(listener)


def preparing(what: str) -> None:
    """`what` completes "Preparing ...". Each is passed on once."""
    if what not in _said:
        _said.add(what)
        for listener in _listeners:
            listener(what)


def warn(text: str) -> None:
    """Each is printed once. `text` must be printable."""
    if text not in _said:
        _said.add(text)
        say(joined(": ", ["grader", text]))
