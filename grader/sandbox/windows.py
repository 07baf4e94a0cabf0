"""The `none` level on Windows. It needs no supervisor, since a job ends with the grader."""

import contextlib
import os
import re
import signal
import struct
import subprocess
import sys
import time
from dataclasses import replace
from pathlib import Path
from typing import Any

import psutil

from grader import cache
from grader.cache.folders import remember_folder
from grader.files import when_free
from grader.sandbox.inside import folders
from grader.sandbox.inside.request import Request
from grader.sandbox.transfer import make_home
from grader.sandbox.tree import Tree, Trees
from grader.sandbox.types import Pipes, Run

assert sys.platform == "win32"

from grader.sandbox.job import Job, ascii_path, peak_bytes  # noqa: E402

# What Windows needs, and what finds a compiler's own parts, such as Visual Studio's linker.
_INHERITED = re.compile(
    r"SYSTEM(ROOT|DRIVE)|WINDIR|COMSPEC|PATH(EXT)?|PROGRAM(FILES.*|DATA)|LIB|INCLUDE|VC.*DIR"
)
_SUSPENDED = 0x4
_SAMPLE_SECONDS = 0.03  # a sample reads the whole machine's threads, and most runs need none
_SPARE_BYTES = 256 << 20
_STACK_OVERFLOW = 0xC00000FD
# How a crash ends on Linux. The statuses are those of ntstatus.h.
_SIGNALS = {
    **dict.fromkeys((0xC0000005, 0xC0000006, 0xC000008C, _STACK_OVERFLOW), signal.SIGSEGV),
    **dict.fromkeys(range(0xC000008D, 0xC0000096), signal.SIGFPE),
    **dict.fromkeys((0xC000001D, 0xC0000096, 0x80000003), signal.SIGILL),
    **dict.fromkeys((0xC0000374, 0xC0000409, 0x40000015), signal.SIGABRT),
}
# The loader's: a DLL is missing, is for another processor, lacks a function, or fails to start.
_NOT_LOADED = (0xC0000135, 0xC000007B, 0xC0000139, 0xC0000142)
_ABORTED = re.compile(rb"terminate called|Assertion failed")  # then `abort` exits with 3
# Windows has no such devices. These names for a run's own files are as long, so they fit a program.
_DEVICES = {b"/dev/stdin": b"..///stdin", b"/dev/stdout": b"..///stdout"}


class WindowsRunner:
    uid: int | None = None
    forks_python = False

    def __init__(self) -> None:
        self.home = ascii_path(make_home(None))
        if not self.home.isascii() and (shared := os.environ.get("PROGRAMDATA")):
            with contextlib.suppress(OSError):
                unused, self.home = self.home, make_home(None, shared)
                folders.remove(unused)
        self._trees, self._emptied = Trees(_JobTree, Path(self.home)), False
        self._box_version, self._programs = -1, dict[tuple[str, int], str]()

    def relocate(self, text: str) -> str:
        folder = str(cache.root())
        return text.replace(folder, ascii_path(folder))

    def base_env(self) -> dict[str, str]:
        inherited = {name: text for name, text in os.environ.items() if _INHERITED.fullmatch(name)}
        own = dict.fromkeys(("TEMP", "TMP", "USERPROFILE"), os.path.join(self.home, "scratch"))
        return inherited | own | {"PYTHONUTF8": "1"}

    def box(self) -> Path:
        return Path(self.home, "box")

    def empty_scratch(self, size: int) -> Path:
        scratch = Path(self.home, "scratch")
        when_free(lambda: _empty(scratch))
        self._emptied = True
        return scratch

    def run(self, request: Request, stdin: bytes | Pipes) -> Run:
        if not self._emptied:
            self.empty_scratch(request.scratch_bytes)
        self._emptied = False
        when_free(Path(self.home, "stdin").write_bytes, stdin if isinstance(stdin, bytes) else b"")
        argv = [when_free(self._program, request), *request.argv[1:]]
        if argv[0].lower().endswith("\\java.exe"):
            argv.insert(1, "-Dline.separator=\n")
        pipes = stdin if isinstance(stdin, Pipes) else None
        run = self._trees.run(Request(**vars(request) | {"argv": argv}), pipes)
        if run.exit_code in _NOT_LOADED:
            raise OSError(f"{argv[0]} lacks a DLL ({run.exit_code:#x}); put its folder on PATH")
        number = _SIGNALS.get(run.exit_code)
        if run.exit_code == 3 and _ABORTED.search(run.stderr):
            number = signal.SIGABRT
        return replace(
            run,
            # As on Linux, which keeps the last byte of `return -1`.
            exit_code=-number if number else run.exit_code & 255 or min(run.exit_code, 1),
            # Python is told to end its lines as on Linux, and some of ours print binary data.
            stdout=run.stdout if request.notes_start else run.stdout.replace(b"\r\n", b"\n"),
            stderr=run.stderr.replace(b"\r\n", b"\n").replace(os.fsencode(self.home), b""),
        )

    def close(self) -> None:
        with contextlib.suppress(OSError):  # a leftover in the temporary folder harms no grade
            self._trees.close()
            when_free(_empty, Path(self.home))
            os.rmdir(self.home)

    def _program(self, request: Request) -> str:
        """The size of a program's stack is written in its file, so we run a copy."""
        if request.box_version != self._box_version:
            self._box_version, self._programs = request.box_version, {}
            _rename_devices(self.box())
        key = name, size = request.argv[0], request.stack_bytes
        if key not in self._programs:
            path = Path(name)
            if path.is_relative_to(self.box()):
                built = path if path.exists() else Path(f"{name}.exe")
                path = Path(f"{name}-{size}.exe")
                path.write_bytes(_with_stack(built.read_bytes(), size))
            elif path.name.lower() == "node.exe" and "--stack-size" in "".join(request.argv):
                path = _copy_of_node(path)
            self._programs[key] = str(path)
        return self._programs[key]


def _empty(folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    for entry in folders.walk(str(folder)):
        os.chmod(entry.path, 0o700)  # a read-only file cannot be deleted
    folders.empty(str(folder))


def _rename_devices(box: Path) -> None:
    for path in filter(Path.is_file, box.rglob("*")):
        data = path.read_bytes()
        for device, file in _DEVICES.items():
            if device in data:
                path.write_bytes(data := data.replace(device, file))


def _with_stack(image: bytes, size: int) -> bytes:
    """With another SizeOfStackReserve in the optional header of the PE format."""
    header = int.from_bytes(image[60:64], "little")
    if image[header : header + 4] != b"PE\0\0":
        return image
    is_64_bit = image[header + 24 : header + 26] == b"\x0b\x02"
    field = struct.pack("<Q", size) if is_64_bit else struct.pack("<I", min(size, 1 << 28))
    return image[: header + 96] + field + image[header + 96 + len(field) :]


def _copy_of_node(node: Path) -> Path:
    """One for every limit: Node itself stops at its `--stack-size`."""
    status = node.stat()
    key = cache.digest("stack", node, status.st_size, status.st_mtime_ns)[:32]
    folder = remember_folder(
        "prepared", key, lambda: {"node.exe": _with_stack(node.read_bytes(), 1032 << 20)}
    )
    if folder is None:
        raise OSError(f"node.exe cannot be copied to {cache.root()}; is the disk full?")
    return folder / "node.exe"


class _JobTree(Tree):
    def start(self, **options: Any) -> None:
        request = self.request
        # Backstops: a job limits the memory that is promised, and we judge what is used.
        mapped = request.reserved_bytes + request.processes * request.stack_bytes
        self._job = Job(request.processes + 1, 2048 * request.memory_kib + mapped + _SPARE_BYTES)
        self._threads: dict[int, float] = {}
        with contextlib.ExitStack() as on_failure:
            on_failure.callback(self._job.close)
            flags = _SUSPENDED | subprocess.CREATE_NEW_PROCESS_GROUP  # Ctrl-C is for the grader
            self.child = subprocess.Popen(request.argv, creationflags=flags, **options)
            on_failure.callback(self.child.kill)
            self._handle = int(self.child._handle)  # type: ignore[attr-defined]
            self._job.adopt(self._handle)
            on_failure.pop_all()
        self._next_sample = time.monotonic() + _SAMPLE_SECONDS

    def wait(self) -> None:
        self.child.wait()

    def sample(self) -> None:
        counted, tasks, resident = self._job.cpu_seconds(), 0, 0
        self.cpu_seconds = max(self.cpu_seconds, counted)
        self.memory_kib = max(self.memory_kib, peak_bytes(self._handle) >> 10)
        if self.startup is None:
            self._next_sample = time.monotonic() + _SAMPLE_SECONDS
        if time.monotonic() < self._next_sample:
            return
        for pid in self._job.pids():
            with contextlib.suppress(psutil.Error, OSError):
                process = psutil.Process(pid)
                resident += process.memory_info().rss
                # Wine's jobs count no time, but its threads do.
                threads = [] if counted else process.threads()
                self._threads |= {each.id: each.user_time + each.system_time for each in threads}
                tasks += len(threads) or process.num_threads()
        self.tasks = max(self.tasks, tasks)
        self.cpu_seconds = max(self.cpu_seconds, sum(self._threads.values()))
        self._next_sample = time.monotonic() + _SAMPLE_SECONDS
        self.memory_kib = max(self.memory_kib, resident >> 10)

    def end(self) -> None:
        with contextlib.closing(self._job):
            self._job.end()
            self.waiter.join()
            self.cpu_seconds = max(self.cpu_seconds, self._job.cpu_seconds())
        used = peak_bytes(self._handle)
        if self.child.returncode == _STACK_OVERFLOW:
            used = max(used, self.request.stack_bytes)
        self.memory_kib = max(self.memory_kib, used >> 10)
