"""Where the generator's choices come from: a seed, or every combination in turn."""

import hashlib
from collections.abc import Iterator, Sequence
from typing import TypeVar

T = TypeVar("T")
_MULTIPLIER = 0x2360ED051FC65DA44385DF649FCCF645  # PCG's, for a state of 128 bits
_MASK = 2**128 - 1


class Chance:
    """A linear congruential generator, as `random` may change between versions of Python."""

    def __init__(self, *seed: str) -> None:
        self._state = int.from_bytes(hashlib.sha256("\0".join(seed).encode()).digest()[:16])

    def below(self, count: int) -> int:
        if count >> 64:
            return (self.below((count >> 32) + 1) << 32 | self.below(2**32)) % count
        self._state = state = (self._state * _MULTIPLIER + 1) & _MASK
        return state * count >> 128

    def percent(self, share: int) -> bool:
        return self.below(100) < share

    def between(self, low: int, high: int) -> int:
        return low + self.below(high - low + 1)

    def pick(self, options: Sequence[T]) -> T:
        return options[self.below(len(options))]

    def shuffled(self, items: Sequence[T]) -> list[T]:
        result = list(items)
        for at in range(len(result) - 1, 0, -1):
            other = self.below(at + 1)
            result[at], result[other] = result[other], result[at]
        return result

    def slice(self, items: Sequence[T]) -> Sequence[T]:
        """A run of at least one item, if there is one."""
        start = self.below(len(items) or 1)
        return items[start : start + 1 + self.below(len(items) - start or 1)]


class Exhaustive(Chance):
    """Each round makes the next combination of choices, as an odometer does."""

    def __init__(self) -> None:
        self._choices: list[list[int]] = []  # each choice, and how many options it had
        self._at = 0

    def rounds(self, most: int) -> Iterator[None]:
        for _ in range(most):
            self._at = 0
            yield
            while self._choices and self._choices[-1][0] + 1 >= self._choices[-1][1]:
                self._choices.pop()
            if not self._choices:
                return
            self._choices[-1][0] += 1

    def below(self, count: int) -> int:
        if self._at == len(self._choices):
            self._choices.append([0, count])
        self._at += 1
        return self._choices[self._at - 1][0]

    def percent(self, share: int) -> bool:
        return share >= 100
