"""A thread that works on the database behind the requests."""

import logging
import threading
import time
from abc import ABC, abstractmethod
from typing import Self

from grader.text import printable

log = logging.getLogger("grader.web")


class Background(ABC):
    """Takes a step when it is woken, and after each rest."""

    def __init__(self, name: str, rest_seconds: float) -> None:
        self._rest_seconds = rest_seconds
        self._wake = threading.Event()
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, name=name, daemon=True)
        self.stepped_at = time.monotonic()  # when a step last went well

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._stopping.set()
        self._wake.set()
        self._thread.join()

    def wake(self) -> None:
        self._wake.set()

    @abstractmethod
    def _step(self) -> None: ...

    def _run(self) -> None:
        while True:
            self._wake.clear()
            if self._stopping.is_set():
                return
            try:
                self._step()
                self.stepped_at = time.monotonic()
            except Exception as error:
                # Most likely the database is away. What was not stored is still due.
                cause = printable(str(error)).partition("\n")[0]
                log.error("%s is paused: %s", self._thread.name, cause)
                self._stopping.wait(min(self._rest_seconds, 2))
            self._wake.wait(self._rest_seconds)
