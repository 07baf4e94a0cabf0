"""Permutations by recursion, scanning the numbers chosen so far for a repeat."""


def permutations(n: int) -> list[list[int]]:
    found: list[list[int]] = []
    path: list[int] = []

    def extend() -> None:
        if len(path) == n:
            found.append(path.copy())  # a copy, because the path goes on changing
            return
        for number in range(1, n + 1):
            if number not in path:
                path.append(number)
                extend()
                path.pop()

    extend()
    return found


if __name__ == "__main__":
    for permutation in permutations(int(input())):
        print(" ".join(map(str, permutation)))
