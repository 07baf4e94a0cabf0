"""One path by recursion. Its first vertex may be any, and each later one is a neighbor."""


def hamiltonianPath(n: int, edges: list[list[int]]) -> list[int]:
    neighbors: list[list[int]] = [[] for _ in range(n)]
    for a, b in edges:
        neighbors[a].append(b)
        neighbors[b].append(a)
    path: list[int] = []

    def extend(options: list[int]) -> bool:
        for vertex in options:
            if vertex not in path:
                path.append(vertex)
                if len(path) == n or extend(neighbors[vertex]):
                    return True
                path.pop()
        return False

    extend(list(range(n)))
    return path
