"""Messages of plain values, with descriptors, over a packet socket."""

from __future__ import annotations

import _socket
import marshal
import struct

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

MESSAGE_BYTES = 120 * 1024
_ROOM_FOR_DESCRIPTORS = _socket.CMSG_SPACE(16)


def pair() -> tuple[_socket.socket, _socket.socket]:
    return _socket.socketpair(_socket.AF_UNIX, _socket.SOCK_SEQPACKET)


def send(link: _socket.socket, message: Any, *descriptors: int) -> None:
    rights = struct.pack(f"{len(descriptors)}i", *descriptors)
    extras = [(_socket.SOL_SOCKET, _socket.SCM_RIGHTS, rights)] if descriptors else []
    link.sendmsg([marshal.dumps(message)], extras, _socket.MSG_NOSIGNAL)


def receive(link: _socket.socket) -> tuple[Any, list[int]]:
    """Raises EOFError when the other end is closed."""
    data, extras, _, _ = link.recvmsg(
        MESSAGE_BYTES, _ROOM_FOR_DESCRIPTORS, _socket.MSG_CMSG_CLOEXEC
    )
    return marshal.loads(data), memoryview(extras[0][2]).cast("i").tolist() if extras else []
