from itertools import batched

print(sum(next(batched([int(input())] * 3, 2))))
