"""Combinations by recursion. A path never goes back to an earlier candidate, so none repeats."""


def combinationSum(candidates: list[int], target: int) -> list[list[int]]:
    found: list[list[int]] = []
    path: list[int] = []

    def extend(start: int, left: int) -> None:
        if left == 0:
            found.append(path.copy())
        for at in range(start, len(candidates)):
            if candidates[at] <= left:
                path.append(candidates[at])
                extend(at, left - candidates[at])
                path.pop()

    extend(0, target)
    return found
