# 并查集
class Solution:
    def numIslands(self, grid):
        parent = {}

        def find(p):
            while parent[p] != p:
                parent[p] = parent[parent[p]]
                p = parent[p]
            return p

        for i in range(len(grid)):
            for j in range(len(grid[i])):
                if grid[i][j] == "1":
                    parent[i, j] = (i, j)
                    for other in ((i - 1, j), (i, j - 1)):
                        if other in parent:
                            parent[find((i, j))] = find(other)
        return sum(p == q for p, q in parent.items())
