"""Reading the built-in languages and a course's own."""

from collections.abc import Sequence
from pathlib import Path

from grader import cache
from grader.files import read_bytes
from grader.languages.model import BUILT_IN, FILE_NAME, Languages


def load_languages(folders: Sequence[Path] = ()) -> Languages:
    """The built-in languages, changed by the languages.yaml of each folder that has one."""
    own = [folder / FILE_NAME for folder in folders if (folder / FILE_NAME).exists()]
    built_in = [Path(__file__).parent / name / FILE_NAME for name in BUILT_IN]
    files = [(path, read_bytes(path, 1)) for path in (*built_in, *own)]

    def parse() -> Languages:
        from grader.languages.spec import parse_languages  # slow to import

        return parse_languages(files)

    return cache.remember("languages", cache.digest(files, cache.code_version()), parse)
