"""Pipes that are read and written without blocking. Windows has no `poll` for them."""

import os
import sys
import time
from collections.abc import Sequence

if sys.platform != "win32":
    import select

    pipe, read, write = os.pipe, os.read, os.write

    def unblock(writer: int, reader: int) -> None:
        os.set_blocking(writer, False)
        os.set_blocking(reader, False)

    def wait(readers: Sequence[int], writers: Sequence[int], seconds: float) -> set[int]:
        """Those that are ready. A writer may be ready without being among them."""
        events = select.poll()
        for descriptors, event in ((readers, select.POLLIN), (writers, select.POLLOUT)):
            for descriptor in descriptors:
                events.register(descriptor, event)
        return {descriptor for descriptor, _ in events.poll(seconds * 1000)}

else:
    import _winapi
    import msvcrt

    _BUFFER_BYTES = 1 << 18  # a write that does not fit whole may write nothing
    _PIPE_NOWAIT = 1
    _SPIN_SECONDS = 0.002  # an answer often comes sooner than the shortest sleep ends

    def pipe() -> tuple[int, int]:
        reader, writer = _winapi.CreatePipe(None, _BUFFER_BYTES)
        return msvcrt.open_osfhandle(reader, os.O_RDONLY), msvcrt.open_osfhandle(writer, 0)

    def unblock(writer: int, reader: int) -> None:
        _winapi.SetNamedPipeHandleState(msvcrt.get_osfhandle(writer), _PIPE_NOWAIT, None, None)

    def read(descriptor: int, size: int) -> bytes:
        if not _is_readable(descriptor):
            raise BlockingIOError
        return os.read(descriptor, size).replace(b"\r\n", b"\n")

    def write(descriptor: int, data: bytearray) -> int:
        return _winapi.WriteFile(msvcrt.get_osfhandle(descriptor), bytes(data))[0]

    def wait(readers: Sequence[int], writers: Sequence[int], seconds: float) -> set[int]:
        began, seconds = time.perf_counter(), min(seconds, _SPIN_SECONDS) if writers else seconds
        while not (ready := set(filter(_is_readable, readers))):
            if (waited := time.perf_counter() - began) >= seconds:
                break
            time.sleep(0 if waited < _SPIN_SECONDS else 0.001)
        return ready

    def _is_readable(descriptor: int) -> bool:
        try:
            return bool(_winapi.PeekNamedPipe(msvcrt.get_osfhandle(descriptor))[0])
        except BrokenPipeError:  # a read gives the end
            return True
