def subsets(items, size):
    if size == 0:
        yield []
    else:
        while len(items) >= size:
            head, *items = items
            yield from ([head] + tail for tail in subsets(items, size - 1))


def combine(n, k):
    return list(subsets(list(range(1, n + 1)), k))
