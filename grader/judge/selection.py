"""Choosing the cases from all the inputs that the reference has answered."""

from collections import Counter
from collections.abc import Sequence

from grader.judge.solving import Answer

_CASES = 200
_FEWEST_CASES = 100  # beyond these, balance matters more than number
_USUAL_SHARE = 0.6
_SHARES = {"large": 11, "edge": 40, "constant": 40, "tiny": 30, "medium": 30}
_UNLIKELY_SHARES = {"graph": 60, "maze": 25, "notable": 50, "corner": 12}
_MISSES = 30
_MOST_FOR_BRANCHES = 40
_DULL = (b"", b"0", b"-1", b"[]", b"null", b'""', b"false", b"[[]]", b"0.0")


def size(answer: Answer) -> tuple[int, int, int, bytes]:
    given = answer.input
    return given.elements, given.magnitude, len(given.stdin), given.stdin


def hidden(answers: Sequence[Answer]) -> list[Answer]:
    """Every branch of the reference, some of each kind, and no answer much more than the others."""
    chosen = {each.input.stdin: each for each in _covering(answers)}
    counts = Counter(each.output for each in chosen.values())

    def take(pool: list[Answer], count: int, *, balanced: bool) -> None:
        pool = [each for each in pool if each.input.stdin not in chosen]
        for _ in range(min(count, len(pool))):
            best = min(pool, key=lambda each: counts[each.output])
            if (
                balanced
                and len(chosen) >= _FEWEST_CASES
                and counts[best.output] > _USUAL_SHARE * len(chosen)
            ):
                return
            pool.remove(best)
            chosen[best.input.stdin] = best
            counts[best.output] += 1

    for kind, share in _SHARES.items():
        pool = [each for each in answers if each.input.kind == kind]
        take(pool, share, balanced=kind == "medium")
    rest = [each for each in answers if each.input.kind not in (*_UNLIKELY_SHARES, "miss")]
    rest.sort(key=lambda each: each.input.kind in _SHARES)
    take(rest, max(_CASES - len(chosen), 60), balanced=True)
    for kind, share in _UNLIKELY_SHARES.items():  # the largest first
        take([each for each in answers[::-1] if each.input.kind == kind], share, balanced=False)
    usual = _usual(answers)
    misses = [each for each in answers if each.input.kind == "miss" and each.output == usual]
    take(misses, _MISSES, balanced=False)
    # Those may have tipped the balance.
    excess = round(max(counts.values(), default=0) / _USUAL_SHARE) - len(chosen)
    take([each for each in rest if each.output != usual], min(excess, 60), balanced=True)
    return sorted(chosen.values(), key=size)


def _covering(answers: Sequence[Answer]) -> list[Answer]:
    found: list[Answer] = []
    taken: set[bytes] = set()
    for each in sorted(answers, key=size):
        if not each.branches <= taken and len(found) < _MOST_FOR_BRANCHES:
            taken |= each.branches
            found.append(each)
    return found


def is_lopsided(answers: Sequence[Answer]) -> bool:
    usual = max(Counter(each.output for each in answers).values(), default=0)
    return len(answers) - usual < min(usual, _CASES // 2)


def rare(answers: Sequence[Answer]) -> list[Answer]:
    """Those whose neighbors are worth trying: with an uncommon answer, or a rare branch."""
    outputs = Counter(each.output for each in answers)
    branches = Counter(branch for each in answers for branch in each.branches)
    found = [each for each in answers if any(branches[branch] <= 4 for branch in each.branches)]
    for usual, count in outputs.most_common(1):
        if count > 0.55 * len(answers):
            others = sorted((each for each in answers if each.output != usual), key=size)
            # From small to large, or each round would double the inputs of the one before.
            found += others[:: len(others) // 60 + 1] or answers[-30:]
    return found


def worth_missing(answers: Sequence[Answer]) -> list[Answer]:
    """Where one answer is the usual one, some inputs with another: varied, but not long."""
    usual = _usual(answers)
    others = [each for each in answers if each.output != usual and each.input.elements <= 60]
    others.sort(key=lambda each: (min(each.input.variety, 4), size(each)))
    return others[len(others) // 2 :] if usual is not None else []


def _usual(answers: Sequence[Answer]) -> bytes | None:
    counts = Counter(each.output for each in answers).most_common(1)
    return next((output for output, count in counts if count > 0.4 * len(answers)), None)


def samples(answers: Sequence[Answer], is_class: bool) -> list[Answer]:
    """Two or three that are easy to read and to work out by hand, and whose answers differ."""
    outputs = Counter(each.output for each in answers)
    most_branches = max(len(each.branches) for each in answers) or 1

    def flaws(each: Answer) -> float:
        given, output = each.input, each.output.strip()
        odd = sum(
            not (chr(byte).isalnum() or byte in b' \n,-.[]()"') or byte > 127
            for byte in given.stdin
        )
        return (
            abs(given.elements - (7 if is_class else 5)) / 2
            + max(len(str(given.magnitude)) - 1, 0) * 0.7
            + max(len(given.stdin) - (140 if is_class else 60), 0) / 20
            + max(len(output) - 50, 0) / 20
            + odd / 3
            + (4 - min(given.variety, 4))
            + 3 * (output in _DULL)
            + 2 * (given.magnitude < 3 and not given.elements)
            + 2 * outputs[each.output] / len(answers)
            + 4 * (1 - len(each.branches) / most_branches)
        )

    ranked = sorted(answers, key=lambda each: (round(flaws(each), 3), size(each)))
    by_output = {each.output: each for each in reversed(ranked)}
    chosen = [each for each in ranked if by_output[each.output] is each][:3]
    return sorted(chosen if len(chosen) > 1 else ranked[:2], key=size)
