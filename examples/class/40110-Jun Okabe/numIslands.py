import sys

tokens = sys.stdin.buffer.read().split()
w = int(tokens[1]) + 1
cells = bytearray(b"0".join(tokens[2:]) + b"0" * (w + 1))
groups = 0
start = cells.find(b"1")
while start != -1:
    groups += 1
    pending = [start]
    while pending:
        k = pending.pop()
        if cells[k] == 49:
            cells[k] = 48
            pending += [k + 1, k - 1, k + w, k - w]
    start = cells.find(b"1", start)
print(groups)
