"""What editors, operating systems and builds leave among a student's files."""

import re
from collections.abc import Sequence

_FLAGS = re.IGNORECASE | re.DOTALL
_LITTER = re.compile(
    r"\..*|__MACOSX|__pycache__|node_modules|venv|site-packages|cmake-build-.*|CMakeFiles|.*\.dSYM"
    r"|Thumbs\.db|desktop\.ini|~\$.*|.*~",
    _FLAGS,
)
_OUTPUT_FOLDER = re.compile(
    r"target|out|build|dist|obj|debug|release|x64|nbproject|gradle|htmlcov|.*\.egg-info", _FLAGS
)
# What builds and IDEs write, office documents, films, and archives inside the submission.
_NEVER_READ = re.compile(
    r".*\.(o|obj|a|so|dll|dylib|lib|exe|class|jar|py[cod]|[gp]ch|pdb|ilk|tlog|gcda|gcno|rlib|bak|swp"
    r"|iml|sln|suo|user|vcxproj|filters|cbp|depend|layout|ctxt|pdf|docx?|odt|rtf|wps|pages|pptx?"
    r"|mp4|mov|heic|zip|7z|rar|tar|tgz|tar\.\w+)|a\.out|CMakeCache\.txt|(gradle|mvn)w(\.\w+)?"
    r"|#.*#|Icon\r",
    _FLAGS,
)
_CODE = re.compile(r".*\.(py|java|go|rs|c|cc|cpp|h|hpp)", _FLAGS)
_NOTES = re.compile(r"(readme|license)(\.(md|txt|rst))?|.*\.md", _FLAGS)
_EXECUTABLE = (b"\x7fELF", b"MZ\x90\0", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe")
VENV_MARK = "pyvenv.cfg"  # lies at the top of a virtual environment, whatever that is called


def is_litter(name: str) -> bool:
    """Whether a file or folder of this name is a tool's, wherever it lies."""
    return bool(_LITTER.fullmatch(name))


def is_clutter(parts: Sequence[str], *, is_folder: bool = False) -> bool:
    """Whether a project builds and runs as well without what lies at this path."""
    if any(map(is_litter, parts)) or (not is_folder and _NEVER_READ.fullmatch(parts[-1])):
        return True
    for depth, folder in enumerate(parts[:-1], 2):
        if "src" in (folder, parts[depth - 1]):
            break
        if _OUTPUT_FOLDER.fullmatch(folder):
            # Code right inside shows a package that happens to have such a name.
            return is_folder or depth < len(parts) or not _CODE.fullmatch(parts[-1])
    return False


def is_executable(head: bytes) -> bool:
    return head.startswith(_EXECUTABLE)


def is_notes(name: str) -> bool:
    return bool(_NOTES.fullmatch(name))
