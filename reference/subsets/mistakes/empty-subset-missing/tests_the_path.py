def subsets(nums):
    found, path = [], []
    def decide(i):
        if i == len(nums):
            return path and found.append(path[:])
        decide(i + 1)
        path.append(nums[i])
        decide(i + 1)
        path.pop()
    decide(0)
    return found
