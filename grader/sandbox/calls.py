"""Linux calls that a Python lacks if it was built for an old C library, as conda's and uv's are."""

import fcntl
import os
import resource
import struct

F_SETPIPE_SZ = 1031
_F_ADD_SEALS = 1033
_NO_SHRINKING_GROWING_OR_WRITING = 2 | 4 | 8
_CLOSE_ON_EXEC, _ALLOW_SEALING = 1, 2


def memory_file(name: str, *, sealable: bool = False) -> int:
    flags = _CLOSE_ON_EXEC | _ALLOW_SEALING * sealable
    if hasattr(os, "memfd_create"):
        return os.memfd_create(name, flags)
    from grader.sandbox.inside import libc

    return libc.call("memfd_create", name.encode(), flags)


def seal(file: int) -> None:
    fcntl.fcntl(file, _F_ADD_SEALS, _NO_SHRINKING_GROWING_OR_WRITING)


def set_soft_limit(pid: int, kind: int, value: int) -> None:
    limits = value, resource.getrlimit(kind)[1]
    if hasattr(resource, "prlimit"):
        resource.prlimit(pid, kind, limits)
        return
    from grader.sandbox.inside import libc

    libc.call("prlimit64", pid, kind, struct.pack("qq", *limits), None)
