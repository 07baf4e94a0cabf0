"""A script forked from the warm interpreter must act as it does when started cold."""

import sys

import pytest

from grader.sandbox import BOX, Command, Stop
from tests.support.jails import CONFINED, ROOMY, at, printed, run_python

# The source, its output and its exit code. Its stderr is compared with a cold start's.
HABITS = {
    "main": (
        """
        import __main__, os, sys
        print(__name__, __main__.__dict__ is globals(), __file__ == sys.argv[0], sys.argv[1:])
        print(*globals(), __spec__, __package__, type(__loader__).__name__, __builtins__.__name__)
        print(sys.flags.safe_path, os.path.dirname(__file__) in sys.path, sys.getrecursionlimit())
        """,
        "__main__ True True ['word']\n__name__ __doc__ __package__ __loader__ __spec__ "
        + "__annotations__ " * (sys.version_info < (3, 14))
        + "__builtins__ __file__ __cached__ __main__ os sys None None "
        "SourceFileLoader builtins\nTrue False 200000\n",
        0,
    ),
    "docstring": (
        "'about'\nx: int = 1\nprint(__doc__, *__import__('__main__').__annotations__)",
        "about x\n",
        0,
    ),
    "streams": (
        """
        import sys
        for stream in sys.stdin, sys.stdout, sys.stderr:
            print(stream.encoding, stream.errors, stream.line_buffering, stream.seekable())
        """,
        "utf-8 surrogateescape False True\n" * 2 + "utf-8 backslashreplace True False\n",
        0,
    ),
    "input": ("print(input(), input('?'), '中')", "?1 2 中\n", 0),
    "end-of-input": ("input(), input(), input()", "", 1),
    "raw": ("import os; os.write(1, os.read(0, os.fstat(0).st_size))", "1\n2\n", 0),
    "open-0": ("print(*open(0).read().split())", "1 2\n", 0),
    "dev-stdin": ("print(*open('/dev/stdin').read().split())", "1 2\n", 0),
    "dev-stdout": ("open('/dev/stdout', 'w').write('a')", "a", 0),
    "dev-stderr": ("open('/dev/stderr', 'w').write('a')", "", 0),
    "unclosed": ("out = open(1, 'w')\ndef f(): out.write('a')\nf()", "a", 0),
    "unclosed-elsewhere": ("import os; os.out = open(1, 'w'); os.out.write('a')", "a", 0),
    "new-stdout": ("import sys; sys.stdout = open(1, 'w'); print('a')", "a\n", 0),
    "rewrapped": (
        "import io, sys; sys.stdout = io.TextIOWrapper(sys.stdout.detach()); print('a')",
        "a\n",
        0,
    ),
    "closed-stdout": ("import sys; print('a'); sys.stdout.close()", "a\n", 0),
    "lost-stdout": ("import os; print('a'); os.close(1)", "", 120),
    "c-stdio": ("import ctypes; ctypes.CDLL(None).puts(b'a')", "a\n", 0),
    "finalizer": ("class A:\n def __del__(self): print('a')\na = A()", "a\n", 0),
    "generator": (
        "def g():\n try: yield\n finally: print('a')\nit = g()\nnext(it)",
        "a\n",
        0,
    ),
    "atexit": ("import atexit; atexit.register(print, 'b'); print('a'); exit(2)", "a\nb\n", 2),
    "late-thread": (
        """
        import atexit, threading, time
        atexit.register(print, 'c')
        threading.Thread(target=lambda: (time.sleep(0.05), print('b', flush=True))).start()
        threading.Thread(target=time.sleep, args=[30], daemon=True).start()
        """,
        "b\nc\n",
        0,
    ),
    "thread-pool": (
        "from concurrent.futures import *; print(*ThreadPoolExecutor(8).map(abs, [-1, -2]))",
        "1 2\n",
        0,
    ),
    "quit": ("print('a'); quit()", "a\n", 0),
    "exit-text": ("raise SystemExit('why')", "", 1),
    "exit-wraps": ("exit(256 + 7)", "", 7),
    "exit-negative": ("exit(-1)", "", 255),
    "hard-exit": ("import os; print('lost'); os._exit(4)", "", 4),
    "exception": ("def f():\n return 1 // 0\ntry: f()\nexcept Exception: [][0]", "", 1),
    "hook": ("import sys; sys.excepthook = lambda *_: print('a'); 1 / 0", "a\n", 1),
    "interrupt": ("import signal; signal.raise_signal(signal.SIGINT)", "", -2),
    "syntax-error": ("print('a'", "", 1),
    "syntax-warning": ("print(1 is 1)", "True\n", 0),
    "bom": ("\ufeffprint('a')\r\n", "a\n", 0),
    "no-packages": ("import pytest", "", 1),
    "subprocess": (
        "import subprocess, sys; subprocess.run([sys.executable, '-Sc', 'print(1)'])",
        "1\n",
        0,
    ),
    "asyncio": ("import asyncio; print(asyncio.run(asyncio.sleep(0, 'a')))", "a\n", 0),
    "deep": ("f = lambda n: n and f(n - 1) + 1\nprint(f(150_000))", "150000\n", 0),
    "runaway": ("def f(): f()\nf()", "", 1),
    "big-stack-recipe": (
        """
        import resource, sys, threading
        resource.setrlimit(resource.RLIMIT_STACK, (resource.RLIM_INFINITY,) * 2)
        sys.setrecursionlimit(10**6)
        threading.stack_size(512 << 20)
        threading.Thread(target=print, args=['a']).start()
        """,
        "a\n",
        0,
    ),
}


@at("namespaces", "landlock-4")
@pytest.mark.parametrize("habit", HABITS)
def test_warm_and_cold_agree(jail, monkeypatch, habit):
    source, stdout, exit_code = HABITS[habit]
    # The first run compiles the script, and the second inherits its code and imports.
    runs = [run_python(jail, source, "word", stdin=b"1\n2\n") for _ in range(2)]
    monkeypatch.setenv("GRADER_COLD_START", "1")
    jail.add_files({"changes-the-box": b""})
    cold = run_python(jail, source, "word", stdin=b"1\n2\n")
    assert (cold.stop, cold.stdout.decode(), cold.exit_code) == (None, stdout, exit_code)
    for run in runs:
        assert (run.stop, run.stdout, run.exit_code) == (None, cold.stdout, exit_code)
        assert run.stderr == cold.stderr


@at("namespaces")
def test_the_cold_start_is_cold(jail, monkeypatch):
    source = "import sys; print('_socket' in sys.modules)"
    assert printed(run_python(jail, source)) == "True"
    monkeypatch.setenv("GRADER_COLD_START", "1")
    assert printed(run_python(jail, source, "again")) == "False"


@pytest.mark.parametrize("start", ["main()", "threading.Thread(target=main).start()"])
def test_recursion_through_c_frames(jail, start):
    source = f"""
        import functools, sys, threading
        depth = 60_000 if sys.version_info[:2] == (3, 11) else 100  # later versions cap it
        f = functools.lru_cache(None)(lambda n: n and f(n - 1) + 1)
        main = lambda: print(f(depth) == depth)
        {start}
    """
    assert printed(run_python(jail, source)) == "True"


def test_runaway_recursion_past_the_limit_is_memory(jail):
    source = "import sys; sys.setrecursionlimit(10**7)\ndef f(): f()\nf()"
    assert run_python(jail, source).stop is Stop.MEMORY


@at("namespaces", "none")
def test_a_process_pool(jail):
    source = """
        import multiprocessing
        def square(n):
            return n * n
        if __name__ == "__main__":
            with multiprocessing.Pool(3) as pool:
                print(sum(pool.map(square, range(10))))
    """
    assert [printed(run_python(jail, source)) for _ in range(2)] == ["285"] * 2


def test_a_file_named_like_a_standard_module(jail):
    source = "import random, heapq; print(random.randint(1, 1))"
    assert [printed(run_python(jail, source, name="random.py")) for _ in range(2)] == ["1"] * 2


def test_random_differs_and_hashes_do_not(jail):
    source = "import random; print(random.random(), hash('a'))"
    draws, hashes = zip(*(printed(run_python(jail, source)).split() for _ in range(4)), strict=True)
    assert (len(set(draws)), len(set(hashes))) == (4, 1)


def test_no_state_is_carried_over(jail):
    source = """
        import collections, os
        print(hasattr(collections, "mark"), "MARK" in os.environ, "mark" in globals())
        collections.mark = os.environ["MARK"] = mark = "x"
    """
    assert {printed(run_python(jail, source)) for _ in range(3)} == {"False False False"}


@at("namespaces")
def test_an_earlier_case_is_not_in_memory(jail):
    source = """
        import sys
        text = input()
        print(text, file=sys.stderr)
        found = False
        with open("/proc/self/mem", "rb", 0) as memory:
            for line in open("/proc/self/maps").readlines():
                if " rw" in line:
                    start, end = (int(edge, 16) for edge in line.split()[0].split("-"))
                    memory.seek(start)
                    found |= b"terces-eht" in memory.read(end - start)[::-1]
        print(text, found)
    """
    assert printed(run_python(jail, source, stdin=b"the-secret")) == "the-secret True"
    assert printed(run_python(jail, source, stdin=b"another")) == "another False"


@at(*CONFINED)
def test_scripts_may_alternate_and_change(jail):
    jail.add_files({"a.py": b"print('a')", "b.py": b"import os; print(os.environ['X'])"})
    a = Command((f"{BOX}/a.py",), python=True)
    b = Command((f"{BOX}/b.py",), {"X": "b"}, python=True)
    assert [printed(jail.run(each, ROOMY)) for each in (a, b, a, a, b)] == list("abaab")
    jail.add_files({"a.py": b"print('c')"})
    assert printed(jail.run(a, ROOMY)) == "c"


@at("namespaces")
def test_only_harmless_modules_are_imported_ahead(jail):
    jail.add_files({"a.py": b"import sys; print({'heapq', 'this'} & set(sys.modules))"})
    command = Command((f"{BOX}/a.py",), python=True, imports=frozenset({"heapq", "this", "?"}))
    assert printed(jail.run(command, ROOMY)) == "{'heapq'}"
