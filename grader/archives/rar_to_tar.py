"""A program that reads a rar archive on standard input and writes it as a tar archive.

libarchive is C code that reads a student's file here. In a process of its own, a crash or an
endless loop costs that one archive instead of the batch.
"""

import os
import sys

NO_LIBRARY = 3  # the exit status
_CPU_SECONDS = 300

if __name__ == "__main__":
    if sys.platform == "win32":
        sys.exit(NO_LIBRARY)
    import resource

    resource.setrlimit(resource.RLIMIT_CPU, (_CPU_SECONDS, _CPU_SECONDS))
    try:
        import libarchive
    except (OSError, AttributeError):  # how ctypes reports a missing library
        sys.exit(NO_LIBRARY)
    # Left to guess, libarchive would read a zip that is stored inside the rar instead.
    version = "rar5" if os.pread(0, 1, len("Rar!\x1a\x07")) == b"\x01" else "rar"
    with libarchive.fd_reader(0, version) as rar, libarchive.fd_writer(1, "pax") as tar:
        tar.add_entries(rar)
