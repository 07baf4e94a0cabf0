"""The two ways in which a call can fail, kept apart because they blame different people."""

import sys
from collections.abc import Iterable

_MINGW, _XCODE = "winget install BrechtSanders.WinLibs.POSIX.UCRT", "xcode-select --install"
# For each of Debian's packages, the command on Windows and the one on macOS.
_ELSEWHERE = {
    "gcc": (_MINGW, _XCODE),
    "g++": (_MINGW, _XCODE),
    "make": ("winget install ezwinports.make", _XCODE),
    "default-jdk-headless": ("winget install Microsoft.OpenJDK.21", "brew install --cask temurin"),
    "nodejs": ("winget install OpenJS.NodeJS.LTS", "brew install node"),
    "rustc": ("winget install Rustlang.Rustup", "brew install rust"),
    "golang-go": ("winget install GoLang.Go", "brew install go"),
}


class InputError(Exception):
    """A bad call or a bad file. The message is one line that names the file and the cause."""


class JudgeError(Exception):
    """A failure of the judge, its machine or a problem's own programs: never a student's fault."""


def how_to_install(tool: str, command: str) -> str:
    """With this system's own command in place of one for apt."""
    from grader.locale import msg

    if sys.platform in ("win32", "darwin") and command.startswith("sudo apt install "):
        if not (commands := _ELSEWHERE.get(command.split()[-1])):
            return msg("install {tool}, and put it on PATH", tool=tool)
        command = commands[sys.platform == "darwin"]
    return msg("install {tool}, as with `{command}`", tool=tool, command=command)


def suggest(word: str, known: Iterable[str]) -> str:
    """The tail of a message about an unknown word: its nearest spelling, if one is near."""
    import difflib

    from grader.locale import msg  # here, to keep `import grader` instant

    by_folded = {name.casefold(): name for name in known}
    near = difflib.get_close_matches(word.casefold(), by_folded, n=1)
    return msg("; did you mean '{name}'?", name=by_folded[near[0]]) if near else ""
