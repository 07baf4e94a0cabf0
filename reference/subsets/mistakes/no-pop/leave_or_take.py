def subsets(nums):
    found, path = [], []
    def decide(i):
        if i == len(nums):
            return found.append(path[:])
        decide(i + 1)
        path.append(nums[i])
        decide(i + 1)
    decide(0)
    return found
