class Solution:
    def total(self, rows, scale):
        return [scale * (a + b) for a, b in reversed(rows)]
