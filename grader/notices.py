"""Telling the user what a slow first run is preparing, where a front end wants that."""

from collections.abc import Callable

_listeners: list[Callable[[str], None]] = []


def listen(listener: Callable[[str], None]) -> None:
    _listeners.append(listener)


def preparing(what: str) -> None:
    for listener in _listeners:
        listener(f"Preparing {what} (first run only)")
