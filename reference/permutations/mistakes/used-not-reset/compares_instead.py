class Solution:
    def permutations(self, n):
        found, used = [], [False] * (n + 1)

        def extend(path):
            if len(path) == n:
                found.append(path)
            for x in range(n, 0, -1):
                if not used[x]:
                    used[x] = True
                    extend(path + [x])
                    used[x] == False

        extend([])
        return found
