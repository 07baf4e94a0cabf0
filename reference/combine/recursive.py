"""Subsets of size k by recursion, each built in increasing order so that it is found once."""


def combine(n: int, k: int) -> list[list[int]]:
    found: list[list[int]] = []
    path: list[int] = []

    def extend(start: int) -> None:
        needed = k - len(path)
        if needed == 0:
            found.append(path.copy())
            return
        # The pruning: past this number, fewer remain than are needed.
        last = n - needed + 1
        for number in range(start, last + 1):
            path.append(number)
            extend(number + 1)
            path.pop()

    extend(1)
    return found


if __name__ == "__main__":
    n, k = map(int, input().split())
    for subset in combine(n, k):
        print(" ".join(map(str, subset)))
