class Solution:
    def coloring(self, v, edges):
        adj = [set() for _ in range(v)]
        for a, b in edges:
            adj[a].add(b)
            adj[b].add(a)
        res = []

        def paint(done):
            u = len(done)
            for c in (0, 1, 2):
                if all(done[w] != c for w in adj[u] if w < u):
                    if u + 1 == v:
                        res.append(done + [c])
                        break
                    paint(done + [c])

        paint([])
        return res
