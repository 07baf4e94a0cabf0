"""Permutations by recursion, with a table that says at once whether a number is in use."""


def permutations(n: int) -> list[list[int]]:
    found: list[list[int]] = []
    path: list[int] = []
    used = [False] * (n + 1)

    def extend() -> None:
        if len(path) == n:
            found.append(path.copy())  # a copy, because the path goes on changing
            return
        for number in range(1, n + 1):
            if not used[number]:
                used[number] = True
                path.append(number)
                extend()
                path.pop()
                used[number] = False

    extend()
    return found


if __name__ == "__main__":
    for permutation in permutations(int(input())):
        print(" ".join(map(str, permutation)))
