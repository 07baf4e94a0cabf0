class Solution:
    def exist(self, board, word):
        self.where = {}
        for r, line in enumerate(board):
            for c, letter in enumerate(line):
                self.where.setdefault(letter, []).append((r, c))
        return self.grow([], word)

    def grow(self, trail, word):
        if len(trail) == len(word):
            return True
        for cell in self.where.get(word[len(trail)], []):
            if trail and abs(cell[0] - trail[-1][0]) + abs(cell[1] - trail[-1][1]) != 1:
                continue
            if cell not in trail and self.grow(trail + [cell], word):
                return True
        return False
