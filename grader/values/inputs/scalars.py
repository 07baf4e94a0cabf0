"""Choosing one number or character, in the manner of a recipe."""

import math
import string
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

from grader.values.inputs.chance import Chance
from grader.values.inputs.ranges import Range
from grader.values.inputs.size import rank

Manner = Literal[
    "tiny", "near", "signed", "negative", "few", "any", "ends", "low", "high", "corner", "constants"
]
Order = Literal["any", "sorted", "reversed", "same", "mirrored", "distinct", "nearly"]


@dataclass(frozen=True)
class Recipe:
    """What one input should look like, as far as the constraints allow."""

    size: int  # of its containers
    manner: Manner = "near"  # of its numbers and characters
    spread: int = 3  # about how many different ones
    order: Order = "any"
    full: bool = False  # every container has that size, rather than any up to it
    echo: int = 0  # how often, in percent, a value is made from earlier ones
    constants: tuple[Any, ...] = ()  # from the reference
    corner: int = 0  # in that manner: a bit for each argument or column, set where it is high


class NoValueError(Exception):
    """What was chosen so far leaves no room for the next value."""


class Scalars:
    """Remembers its choices, so that they recur within one input."""

    def __init__(self, chance: Chance, recipe: Recipe) -> None:
        self.chance, self.recipe = chance, recipe
        self._few: list[int] = []
        self._palettes: dict[tuple[str, Manner, int], str] = {}

    def integer(self, low: int, high: int, manner: Manner, spread: int) -> int:
        if low > high:
            raise NoValueError
        plainest = max(low, min(0, high))
        if manner == "tiny":
            near = (
                plainest + (step + 1) // 2 * (1 if step % 2 else -1) for step in range(2 * spread)
            )
            return self.chance.pick([n for n in near if low <= n <= high][:spread])
        if manner in ("near", "signed", "negative"):
            start = plainest - (spread if manner != "near" or plainest == high else 0)
            end = plainest + (spread if manner != "negative" or plainest == low else -1)
            return self.chance.between(max(low, start), min(high, end))
        if manner in ("low", "high"):
            return low if manner == "low" else high
        if manner == "ends":
            ends = (low, high, low, high, low + 1, high - 1, plainest, 1, -1)
            return self.chance.pick([n for n in ends if low <= n <= high])
        if manner == "any":  # each number of digits is as likely
            bits = max(high - plainest, plainest - low).bit_length()
            reach = 1 << min(bits, self.chance.between(2, bits + 3))
            return self.integer(low, high, "signed", reach)
        return self._recurring(low, high, manner, spread)

    def _recurring(self, low: int, high: int, manner: Manner, spread: int) -> int:
        known = self._few if manner == "few" else self.recipe.constants
        fitting = [n for n in known if type(n) is int and low <= n <= high]
        if manner == "few" and len(fitting) < min(spread, 6):
            self._few.append(self.integer(low, high, "any", spread))
            return self._few[-1]
        if fitting and (manner == "few" or self.chance.percent(75)):
            return self.chance.pick(fitting)
        return self.integer(low, high, "signed", spread)

    def real(self, bounds: Range, manner: Manner, spread: int) -> float:
        """With few decimals, so that it reads well and means the same in every language."""
        low, high = bounds
        fitting = [c for c in self.recipe.constants if not isinstance(c, str) and low <= c <= high]
        if low == high or (manner == "constants" and fitting and self.chance.percent(75)):
            return float(low if low == high else self.chance.pick(fitting))
        scale = 2 if manner == "tiny" else self.chance.pick((1, 2, 4, 10, 100))
        while (high - low) * scale < 2 and scale < 10**15:
            scale *= 10
        first, last = math.ceil(low * scale), math.floor(high * scale)
        first, last = first + (first / scale < low), last - (last / scale > high)
        is_near = manner in ("near", "signed", "negative") and scale <= 100
        return self.integer(first, last, manner, spread * (scale if is_near else 1)) / scale

    def character(self, alphabet: str, manner: Manner, spread: int) -> str:
        if not alphabet:
            raise NoValueError
        if (alphabet, manner, spread) not in self._palettes:
            self._palettes[alphabet, manner, spread] = self._palette(alphabet, manner, spread)
        return self.chance.pick(self._palettes[alphabet, manner, spread])

    def _palette(self, alphabet: str, manner: Manner, spread: int) -> str:
        """The characters of one input. One that is listed twice is twice as likely."""
        if manner in ("tiny", "near", "low"):
            return alphabet[: 1 if manner == "low" else max(spread, 2)]
        if manner in ("ends", "high"):
            ends = [c for c in "azAZ09 `{@[/:~!" if c in alphabet] + [alphabet[0], alphabet[-1]]
            return max(alphabet, key=rank) if manner == "high" else "".join(ends)
        kinds = _by_kind(alphabet)
        count = 40 if manner == "any" else min(spread + 1, 12)
        chosen = [self.chance.pick(self.chance.pick(kinds)) for _ in range(count)]
        chosen += [c.swapcase() for c in chosen[:1] if c.swapcase() in alphabet]
        if manner != "constants":
            return "".join(chosen)
        texts = (text for text in self.recipe.constants if isinstance(text, str))
        return "".join([c for text in texts for c in text if c in alphabet] * 2 + chosen[:2])


def _by_kind(alphabet: str) -> Sequence[str]:
    """Grouped, so that a space is as likely as a digit or a capital."""
    lower = string.ascii_lowercase
    kinds = [lower, lower, lower, string.ascii_uppercase, string.digits, " ", string.punctuation]
    groups = ["".join(c for c in alphabet if c in kind) for kind in kinds]
    groups.append("".join(c for c in alphabet if not any(c in kind for kind in kinds)))
    return [alphabet] if len(alphabet) <= 12 else [group for group in groups if group]
