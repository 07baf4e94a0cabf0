import sys

_, width, *rows, target = sys.stdin.read().split()
stride = int(width) + 1
flat = "." * stride + ".".join(rows) + "." * (stride + 1)

stack = [(p, 1, 1 << p) for p, letter in enumerate(flat) if letter == target[0]]
while stack and stack[-1][1] < len(target):
    p, length, mask = stack.pop()
    for q in (p - 1, p + 1, p - stride, p + stride):
        if flat[q] == target[length] and not mask >> q & 1:
            stack.append((q, length + 1, mask | 1 << q))
print("true" if stack else "false")
