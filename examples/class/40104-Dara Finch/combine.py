class Solution:
    def combine(self, n: int, k: int) -> list[list[int]]:
        level = [[0]]
        for remaining in range(k, 0, -1):
            level = [s + [x] for s in level for x in range(s[-1] + 1, n - remaining + 2)]
        return [s[1:] for s in level]
