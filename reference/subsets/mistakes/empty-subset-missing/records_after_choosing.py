def subsets(nums):
    found, path = [], []
    def extend(start):
        for i in range(start, len(nums)):
            path.append(nums[i])
            found.append(path[:])
            extend(i + 1)
            path.pop()
    extend(0)
    return found
