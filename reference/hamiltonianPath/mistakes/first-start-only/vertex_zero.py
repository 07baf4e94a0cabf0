def hamiltonianPath(n, edges):
    neighbors = [[] for _ in range(n)]
    for a, b in edges:
        neighbors[a].append(b)
        neighbors[b].append(a)
    visited = set()
    def extend(path):
        if len(path) == n:
            return path
        visited.add(path[-1])
        for vertex in neighbors[path[-1]]:
            if vertex not in visited and (found := extend(path + [vertex])):
                return found
        visited.remove(path[-1])
    for start in [0]:
        if found := extend([start]):
            return found
    return []
