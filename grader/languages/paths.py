"""What the path of a project's file says about it."""

import re
from pathlib import PurePosixPath

HEADERS = (".h", ".hpp", ".hh", ".hxx", ".h++", ".tpp", ".ipp", ".inl")
MAKEFILES = ("GNUmakefile", "makefile", "Makefile")  # in the order in which make looks for them
# The languages that a file of this name speaks for.
MANIFESTS = {
    "Cargo.toml": ("rust",),
    "go.mod": ("go",),
    "package.json": ("javascript",),
    **dict.fromkeys(("pom.xml", "build.gradle", "build.gradle.kts"), ("java",)),
    **dict.fromkeys((*MAKEFILES, "CMakeLists.txt"), ("c", "cpp")),
}

_USUAL_MAINS = ("__main__", "main", "solution", "index", "app", "program", "run", "driver")
# Under Maven's src/main a folder is a package, whatever its name.
_TEST_FOLDER = re.compile(
    r"(?i)(?:examples|demos|benches)/|(?!.*src/main/)(?:.*/)?(?:_*(?:unit_?)?tests?_*|specs?)/"
)
_TEST_NAME = re.compile(
    r"(?:[Tt]ests?|[Dd]emo)(?:[-_.\dA-Z].*)?|.*(?:[-_.](?:tests?|spec|demo)|Test(?:s|er)?|Demo)"
    r"|conftest|setup"
)


def stem(path: str) -> str:
    return PurePosixPath(path).stem


def suffix(path: str) -> str:
    return PurePosixPath(path).suffix.lower()


def base_name(path: str) -> str:
    return path.rpartition("/")[2]


def folder_of(path: str) -> str:
    """With its closing slash, so that a name can be added; empty at the top."""
    return path[: path.rfind("/") + 1]


def is_header(path: str) -> bool:
    return suffix(path) in HEADERS


def is_test(path: str) -> bool:
    """Whether it is named as a test or a demo, which a program seldom needs."""
    return bool(_TEST_FOLDER.match(path) or _TEST_NAME.fullmatch(stem(path)))


def main_rank(path: str) -> int:
    """How usual the name is for an entry point: 0 for not at all, and more for more."""
    name = stem(path).lower()
    return len(_USUAL_MAINS) - _USUAL_MAINS.index(name) if name in _USUAL_MAINS else 0


def harmless(path: str) -> str:
    """A path that no tool takes for an option, a placeholder or one of the grader's files."""
    path = re.sub(r'["\\{}\x00-\x1f]', "_", path).replace("grader_", "Grader_")
    return re.sub(r"(^|/)(?=[-@+=])", r"\1x", path)
