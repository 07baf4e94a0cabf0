class Solution:
    def permutations(self, n):
        self.found, self.current = [], []
        self.extend(set(range(1, n + 1)))
        return self.found

    def extend(self, left):
        if len(left) == 0:
            self.found.append(self.current)
        for number in left:
            self.current.append(number)
            self.extend(left - {number})
            del self.current[-1]
