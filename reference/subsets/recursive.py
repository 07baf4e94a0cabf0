"""Subsets by recursion. Every path is an answer, whatever its length."""


def subsets(nums: list[int]) -> list[list[int]]:
    found: list[list[int]] = []
    path: list[int] = []

    def extend(start: int) -> None:
        found.append(path.copy())
        for at in range(start, len(nums)):
            path.append(nums[at])
            extend(at + 1)
            path.pop()

    extend(0)
    return found
