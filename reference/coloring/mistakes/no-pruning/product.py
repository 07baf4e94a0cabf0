from itertools import product

v, e = map(int, input().split())
edges = [tuple(map(int, input().split())) for _ in range(e)]
for colors in product(range(3), repeat=v):
    if all(colors[a] != colors[b] for a, b in edges):
        print(*colors)
