class Solution:
    def solveNQueens(self, n):
        full = (1 << n) - 1
        to_row = str.maketrans("01", ".Q")

        def go(down, left, right, placed):
            if down == full:
                yield [format(bit, f"0{n}b").translate(to_row) for bit in placed]
            options = full & ~(down | left | right)
            while options:
                bit = options & -options
                options ^= bit
                yield from go(down | bit, (left | bit) << 1, (right | bit) >> 1, placed + [bit])

        return list(go(0, 0, 0, []))
