"""Subsets of size k without recursion: the path is the stack, and its top is where to resume."""


def combine(n: int, k: int) -> list[list[int]]:
    found: list[list[int]] = []
    path: list[int] = []
    number = 1  # the next one to try at the end of the path
    while True:
        needed = k - len(path)
        if needed == 0:
            found.append(path.copy())
            number = path.pop()
        elif n - number + 1 >= needed:  # the pruning: enough numbers must remain
            path.append(number)
        elif path:
            number = path.pop()
        else:
            return found
        number += 1


if __name__ == "__main__":
    n, k = map(int, input().split())
    for subset in combine(n, k):
        print(" ".join(map(str, subset)))
