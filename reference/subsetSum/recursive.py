"""One subset by recursion. The numbers are positive, so a sum that is too large is a dead end."""


def subsetSum(nums: list[int], target: int) -> list[int]:
    path: list[int] = []

    def extend(start: int, left: int) -> bool:
        if left <= 0:
            return left == 0
        for at in range(start, len(nums)):
            path.append(nums[at])
            if extend(at + 1, left - nums[at]):
                return True
            path.pop()
        return False

    extend(0, target)
    return path
