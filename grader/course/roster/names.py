"""The spellings under which two ids, or two names, count as the same."""

import re
import unicodedata
from collections.abc import Sequence

from grader.locale import joined, msg

_WORD = re.compile(r"[^\W_]+")
_CHINESE_RUN = re.compile("[\u3400-\u9fff]+")
_MOST_WORDS = 8


def id_key(id: str) -> str:
    """Brightspace puts # before an id, and people put ' to keep Excel from making it a number."""
    return unicodedata.normalize("NFKC", id).strip().lstrip("#'").casefold()


def words(name: str) -> list[str]:
    """Without letter case, accents or punctuation."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    return _WORD.findall("".join(char for char in letters if not unicodedata.combining(char)))


def name_key(name: str) -> str:
    return "".join(words(name))


def name_keys(name: str) -> set[str]:
    """Every `name_key` of this name with its family name moved to the front or the back."""
    parts = words(name)
    turns = range(min(len(parts), _MOST_WORDS))
    return {"".join(parts[turn:] + parts[:turn]) for turn in turns}


def name_parts(text: str) -> set[str]:
    """The words that could be part of a name. Chinese has no spaces, so each short run is one."""
    runs = _CHINESE_RUN.findall(text)
    pieces = {run[at : at + size] for run in runs for size in (2, 3, 4) for at in range(len(run))}
    return {*words(re.sub(r"\d+", " ", _CHINESE_RUN.sub(" ", text))), *pieces}


def listed(names: Sequence[str], most: int = 8) -> str:
    shown = joined(", ", names[:most])
    if len(names) <= most:
        return shown
    return msg("{names} and {count:,} more", names=shown, count=len(names) - most)


def name_and_id(name: str, id: str) -> str:
    return id if name in ("", id) else f"{name} ({id})"
