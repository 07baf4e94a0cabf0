import sys

numbers = iter(map(int, sys.stdin.read().split()))
order, _ = next(numbers), next(numbers)
mask = [0] * order
for s, t in zip(numbers, numbers):
    mask[s] |= 1 << t
    mask[t] |= 1 << s
classes = [0, 0, 0]  # the vertices of each color, as bits


def assign(node, text):
    if node == order:
        print(text)
        return
    for shade in range(3):
        if classes[shade] & mask[node] == 0:
            classes[shade] ^= 1 << node
            assign(node + 1, f"{text}{shade} ")
            classes[shade] ^= 1 << node


assign(0, "")
