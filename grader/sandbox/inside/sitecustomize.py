"""The settings of every Python run.

A warm interpreter calls `apply`. For a cold one, the jail copies this file onto its path and adds
that call.
"""

from __future__ import annotations

import _thread
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import TracebackType

_RECURSION_LIMIT = 200_000
_FRAMES_SHOWN = 1000
_LARGEST_STACK_ON_WINDOWS = 255 << 20


def apply(stack_bytes: int) -> None:
    sys.setrecursionlimit(_RECURSION_LIMIT)
    if sys.platform == "win32":
        stack_bytes = min(stack_bytes, _LARGEST_STACK_ON_WINDOWS)
    _thread.stack_size(stack_bytes)
    sys.path[:] = [path for path in sys.path if not path.endswith("-packages")]
    # For an interactor, whose forgotten flush would look like the submission's.
    sys.stdout.reconfigure(line_buffering="GRADER_FLUSH_LINES" in os.environ)  # type: ignore[union-attr]
    if sys.version_info >= (3, 13):
        sys.excepthook = _show_last_frames


def _show_last_frames(
    kind: type[BaseException], error: BaseException, frames: TracebackType | None
) -> None:
    """Python 3.13 formats every frame, which would turn runaway recursion into a timeout."""
    chain = []
    while frames:
        chain.append(frames)
        frames = frames.tb_next
    if len(chain) > _FRAMES_SHOWN:
        error.__traceback__ = chain[-_FRAMES_SHOWN]
    sys.__excepthook__(kind, error, error.__traceback__)
