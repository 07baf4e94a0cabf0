"""The files of release 1.0.0, and comparing today's answers with them."""

import json

from tests.support import ROOT

STORED = ROOT / "tests" / "data" / "stored"
V1 = STORED / "v1"

# When work is judged again these fields must be there, but their values may differ.
MEASURED = {"time_ms", "memory_kib", "isolation", "toolchain", "problem_digest", "fingerprint"}
WORDED = {"message", "notes", "warnings", "reason"}
# The release went on in English after these words; the whole sentence is now translated.
_HALF_TRANSLATED = "在这个输入上："
_LISTS_THAT_MAY_GROW = {"problems", "findings"}


def stored(name):
    return json.loads((V1 / name).read_bytes())


def broken(old, new, free=(), where=""):
    """Each place where `new` does not hold what `old` held. Fields may have been added."""
    key = where.rpartition("/")[2]
    if key in free or (free and all(str(each).startswith(_HALF_TRANSLATED) for each in (old, new))):
        return []
    if key == "picture" and old is None:  # more failures have one now
        return []
    if key == "title" and where.startswith("/bugs/"):  # worded, as a message is
        return []
    if isinstance(old, dict) and isinstance(new, dict):
        gone = [f"{where}/{name} is gone" for name in old if name not in new]
        pairs = [(name, old[name], new[name]) for name in old if name in new]
    elif key in _LISTS_THAT_MAY_GROW:
        return [f"{where} lacks {a}" for a in old if all(broken(a, b, free) for b in new)]
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        gone, pairs = [], zip(range(len(old)), old, new, strict=True)
    else:
        return [] if old == new else [f"{where} was {old!r} and is {new!r}"]
    return gone + [line for name, a, b in pairs for line in broken(a, b, free, f"{where}/{name}")]
