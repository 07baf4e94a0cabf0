"""A frame's variables, and their values as the record writes them. No student's code is called."""

from __future__ import annotations

import _json
import marshal
from itertools import islice

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import FrameType
    from typing import Any

CUT = {"text": "…"}
MAX_VARIABLES = 30
MAX_PARTS = 300  # of one value
MAX_DEPTH = 6
SCALARS = (int, float, str, type(None))
MUTABLE = (list, dict, set, bytearray)
NOT_DATA = (type, type(marshal))

_encode: Any = _json.make_encoder(
    None, repr, _json.encode_basestring_ascii, None, ":", ",", False, True, True
)
_texts: dict[bytes, str] = {}


def as_json(value: object) -> str:
    return "".join(_encode(value, 0))


def is_mutable(value: object) -> bool:
    return issubclass(type(value), MUTABLE) or type(value).__name__ == "deque"


def size(value: Any) -> int:
    """Of a collection that can be changed, and else 0. A subclass's own `__len__` is not asked."""
    bases = [base for base in type(value).__mro__ if base in MUTABLE or base.__name__ == "deque"]
    return bases[-1].__len__(value) if bases else 0  # type: ignore[attr-defined]


def fields(value: object) -> dict[str, Any]:
    try:
        return dict(object.__getattribute__(value, "__dict__"))
    except AttributeError:
        slots = getattr(type(value), "__slots__", ())
        found = {}
        for name in slots:
            try:  # noqa: SIM105
                found[name] = object.__getattribute__(value, name)
            except AttributeError:  # it is not set yet
                pass
        return found


def is_data(value: object) -> bool:
    if issubclass(type(value), (*SCALARS, *MUTABLE, tuple, frozenset, range)) or is_mutable(value):
        return True
    foreign = type(value).__module__ in ("builtins", "typing", "_io", "__future__", "itertools")
    return not (foreign or callable(value) or issubclass(type(value), NOT_DATA))


def variables(frame: FrameType) -> dict[str, Any]:
    """Its own, its closure's, the attributes of `self`, and the globals that it names."""
    found, space = dict(frame.f_locals), frame.f_globals
    if "self" in found:
        owner = found.pop("self")
        of_class = {n: v for n, v in vars(type(owner)).items() if n[:1] != "_" and is_mutable(v)}
        found.update({f"self.{name}": value for name, value in (of_class | fields(owner)).items()})
    found.update({n: space[n] for n in frame.f_code.co_names if n in space and n not in found})
    kept = (p for p in found.items() if p[0][:2] != "__" and p[0] != "_" and is_data(p[1]))
    return dict(islice(kept, MAX_VARIABLES))


def snapshot(value: Any, parts: int = MAX_PARTS) -> str:
    """As JSON. Most values are the same at the next line, which marshal tells far sooner."""
    key = None
    is_short = type(value) in (list, tuple) and len(value) < parts == MAX_PARTS
    if is_short and (not value or size(value[-1]) * len(value) < parts):
        try:
            key = marshal.dumps(value)
        except ValueError:
            key = None
        if key in _texts:
            return _texts[key]
    try:
        text = as_json(_Writer(parts).write(value, ()))
    except Exception:  # a subclass of the student's may do anything
        text = as_json({"text": type(value).__name__})
    if key and len(key) < 20 * MAX_PARTS:
        _texts[key] = text
    return text


class _Writer:
    def __init__(self, parts: int) -> None:
        self.left = parts

    def write(self, value: Any, above: tuple[int, ...]) -> Any:
        self.left -= 1
        if isinstance(value, SCALARS):
            return self.scalar(value)
        if id(value) in above or len(above) >= MAX_DEPTH:
            return CUT
        above = (*above, id(value))
        if isinstance(value, dict):
            pairs = self.each((part for pair in dict.items(value) for part in pair), above)
            pairs += [CUT] * (len(pairs) % 2)
            return {"map": [pairs[at : at + 2] for at in range(0, len(pairs), 2)]}
        if isinstance(value, (set, frozenset)):
            items = self.each(value, above)
            return {"set": sorted(items, key=lambda v: (v if type(v) is int else 0, as_json(v)))}
        if isinstance(value, tuple):
            return {"tuple": self.each(value, above)}
        if is_mutable(value):
            return self.each(value, above)
        if type(value).__module__ == "numpy":
            return self.write(value.tolist(), above) if value.size <= MAX_PARTS else CUT
        if isinstance(value, range) or type(value).__name__ in ("Fraction", "Decimal"):
            return {"text": repr(value)[:100]}
        return self.instance(value, above)

    def scalar(self, value: Any) -> Any:
        if isinstance(value, str) and len(value) > max(self.left, 100):
            return value[: max(self.left, 100)] + "…"
        if isinstance(value, int) and value.bit_length() > 1000:
            return CUT
        is_finite = not isinstance(value, float) or value - value == 0
        return value if is_finite else {"text": repr(value)}

    def each(self, items: Any, above: tuple[int, ...]) -> list[Any]:
        written: list[Any] = []
        for item in items:
            if self.left <= 0:
                return [*written, CUT]
            written.append(self.write(item, above))
        return written

    def instance(self, value: Any, above: tuple[int, ...]) -> Any:
        """A node is shown by its value, and written as a case writes its tree or list."""
        name, own = type(value).__name__, fields(value) if is_data(value) else {}
        links = next((c for c in (("left", "right"), ("next",)) if own.keys() >= set(c)), ())
        if not links:
            plain = [(key, each) for key, each in own.items() if isinstance(each, SCALARS)][:4]
            shown = ", ".join(f"{key}={as_json(self.scalar(each))[:30]}" for key, each in plain)
            return {"text": f"{name}({shown})" if own else f"<{name}>"}
        label = next((key for key in own if key not in links), "")
        nodes = [value]
        for node in islice(nodes, MAX_PARTS // 3):
            nodes += [fields(node).get(link) for link in links if node is not None]
        while nodes[-1] is None:
            nodes.pop()
        values = self.each((None if n is None else fields(n).get(label) for n in nodes), above)
        shown = " → ".join(map(as_json, values[: 8 if len(links) == 1 else 1]))
        more = " → …" if len(links) == 1 and len(values) > 8 else ""
        return {"text": f"{name}({shown}{more})", "value": values}
