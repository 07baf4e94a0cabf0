from feedback_kit import grid_picture, mistake, numbers, say
from primes import smallest_divisor

SIZE_LABEL = "n"


def probes():
    return ["6\n", "25\n", "15\n"]


def ladder():
    return ["8\n", "9\n", "21\n"]


def shrink(text):
    return [f"{n}\n" for n in range(int(text))[:20]]


def growth():
    return [(n, f"{n}\n") for n in (100, 10000)]


def explain(text, expected, got):
    (n,) = numbers(text)
    d = smallest_divisor(n)
    picture = grid_picture(["#" * (n // d)] * d, "A rectangle", {(0, 0): 1}, bad=[(1, 1)])
    return say(f"{n} is {d} times {n // d}.", f"{n} 等于 {d} 乘 {n // d}。", picture)


@mistake("stops-early")
def misses_the_square_root(runs):
    return runs.fail_only(lambda text: smallest_divisor(int(text)) ** 2 == int(text))
