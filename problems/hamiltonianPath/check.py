from itertools import pairwise


def accepts(n, edges, result, expected):
    if not result:
        return not expected or "there is a path, but the result is empty"
    if sorted(result) != list(range(n)):
        return f"the path should have each vertex from 0 to {n - 1} exactly once"
    for a, b in pairwise(result):
        if [a, b] not in edges and [b, a] not in edges:
            return f"no edge joins {a} and {b}"
    return True
