from itertools import combinations as choose


def power_set(items):
    sizes = range(len(items) + 1)
    return [list(subset) for size in sizes for subset in choose(items, size)]
