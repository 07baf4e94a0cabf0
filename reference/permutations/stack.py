"""Permutations without recursion: the path is the stack, and its top is where to resume."""


def permutations(n: int) -> list[list[int]]:
    found: list[list[int]] = []
    path: list[int] = []
    number = 1  # the next one to try at the end of the path
    while path or number <= n:
        if number > n:  # nothing is left to try here, so go back one place
            number = path.pop() + 1
        elif number in path:
            number += 1
        else:
            path.append(number)
            number = 1
            if len(path) == n:
                found.append(path.copy())
                number = path.pop() + 1
    return found


if __name__ == "__main__":
    for permutation in permutations(int(input())):
        print(" ".join(map(str, permutation)))
