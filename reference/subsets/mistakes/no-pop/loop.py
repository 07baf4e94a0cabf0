def subsets(nums):
    found, path = [], []
    def extend(start):
        found.append(path[:])
        for i in range(start, len(nums)):
            path.append(nums[i])
            extend(i + 1)
    extend(0)
    return found
