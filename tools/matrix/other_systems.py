"""Windows under Wine, and an imitation of macOS. docs/windows-macos.md says what each shows."""

import shutil
import sys
from pathlib import Path

from tools.matrix.row import ROOT, Machine, Row, conda, debian, once, run, uv

_HERE = Path(__file__).parent
_MINGW = "x86_64-w64-mingw32-{}-win32"
_PYTHON = "3.12"
# Or Java would start Wine's desktop, which would then hold Java's output open.
_OPEN_DESKTOP = "import ctypes; ctypes.windll.user32.GetDesktopWindow()"
# Apple's `gcc` is Clang with libc++, and its linker has none of GNU's options.
_APPLE_COMPILER = """\
#!/bin/sh
case " $* " in *" -static "* | *-fuse-ld=gold* | *--whole-archive*) exit 1 ;; esac
exec {} "$@"
"""


def windows_path(path: Path) -> str:
    return "Z:" + str(path).replace("/", "\\")


def wine(folder: Path, *, runtimes: bool = False) -> Machine:
    debian("wine", "wine64", "g++-mingw-w64-x86-64-win32")
    python = conda(folder / "python", f"python={_PYTHON}", platform="win-64")
    prefix, compilers = folder / "prefix", folder / "mingw"
    paths = [compilers, python / "Library/bin"]
    if runtimes:
        more = conda(folder / "runtimes", "nodejs=22", "openjdk=21", platform="win-64")
        paths += more, more / "Library/lib/jvm/bin"
    env = {
        "WINEPREFIX": str(prefix),
        "WINEDEBUG": "-all",
        "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe,winedbg.exe=",  # no dialogs
        "WINEPATH": ";".join(map(windows_path, paths)),
        "DISPLAY": "",
        "LC_ALL": "C.UTF-8",
        "GRADER_CACHE": windows_path(folder / "cache of 林"),
    }

    def add_libraries() -> None:
        packages = python / "Lib/site-packages"
        shutil.rmtree(packages, ignore_errors=True)
        target = ("--python-platform", "windows", "--python-version", _PYTHON, "--target", packages)
        uv("pip", "install", "--quiet", *target, "-r", "pyproject.toml", "-c", "constraints.txt")
        (python / "DLLs/_wmi.pyd").unlink(missing_ok=True)  # Wine 8 aborts in it; it is optional
        (packages / "grader.pth").write_text(f"{windows_path(ROOT)}\n{_OPEN_DESKTOP * runtimes}")

    def make_windows() -> None:
        shutil.rmtree(prefix, ignore_errors=True)
        run("wine", "winecfg", "-v", "win10", env=env)
        gcc, dll = _MINGW.format("gcc"), prefix / "drive_c/windows/system32/bcryptprimitives.dll"
        run(gcc, "-shared", "-o", dll, _HERE / "wine/bcryptprimitives.c")
        compilers.mkdir(exist_ok=True)
        for name in ("gcc", "g++"):
            tool, program = f'-DTOOL="{_MINGW.format(name)}"', compilers / f"{name}.exe"
            run(gcc, "-O1", "-municode", tool, "-o", program, _HERE / "wine/compiler.c")

    lists = [(ROOT / name).read_text() for name in ("pyproject.toml", "constraints.txt")]
    once(python / ".libraries", (ROOT, lists), add_libraries)
    sources = [path.read_text() for path in sorted(_HERE.glob("wine/*.c"))]
    once(folder / ".windows", sources, make_windows)
    # Under Wine, Python does not start if its output is a Linux file. Nor may Wine outlive the row.
    start = 'set -o pipefail; { wine "$@" 2>&1 >&3 | cat >&2; } 3>&1 | cat'
    return Machine(["bash", "-c", start, "wine", str(python / "python.exe")], env)


def macos(folder: Path) -> Machine:
    debian("clang", "libc++-dev", "libc++abi-dev")
    for name, clang in (("gcc", "clang"), ("g++", "clang++ -stdlib=libc++")):
        script, text = folder / "bin" / name, _APPLE_COMPILER.format(clang)
        once(script, text, lambda: None)
        script.chmod(0o755)
    path = f"{folder / 'bin'}:/usr/local/bin:/usr/bin:/bin"
    return Machine([sys.executable, "-m", "tools.matrix.as_macos"], {"PATH": path})


_WITH_MINGW = {"python": rf"Python {_PYTHON}", "c": "win32", "cpp": "win32"}
ROWS = [
    Row(
        "wine",
        _WITH_MINGW,
        wine,
        left_out=(
            "double/make",  # there is no make.exe
            "double/wrong.c",  # the search for a fix in C needs `fork`
            "permutations/s04.cpp",  # Wine writes so slowly that its flood is TLE before it is OLE
        ),
    ),
    Row(
        "wine-runtimes",
        {"java": "javac 21", "javascript": "v22"},
        lambda folder: wine(folder, runtimes=True),
        left_out=("double/Wrong.java",),  # its faulty line was not found under Wine
    ),
    Row(
        "as-macos",
        {"python": "Python", "c": "clang", "cpp": "clang"},
        macos,
        left_out=("double/ranges.cpp",),  # libc++ 14 lacks the algorithms of ranges
    ),
]
