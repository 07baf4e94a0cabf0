"""Telling the user what a slow first run is preparing, where a front end wants that."""

from collections.abc import Callable

_listeners: list[Callable[[str], None]] = []
_said: set[str] = set()


def listen(listener: Callable[[str], None]) -> None:
    _listeners.append(listener)


def preparing(what: str) -> None:
    """`what` completes "Preparing ...". Each is passed on once."""
    if what not in _said:
        _said.add(what)
        for listener in _listeners:
            listener(what)
