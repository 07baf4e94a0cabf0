"""The spellings under which two ids, or two names, count as the same."""

import re
import unicodedata
from collections.abc import Sequence

_WORD = re.compile(r"[^\W_]+")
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


def listed(names: Sequence[str], most: int = 8) -> str:
    more = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(names[:most]) + more
