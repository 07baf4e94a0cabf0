def subsetSum(nums, target):
    def extend(start, left, path):
        if left == 0:
            return path
        for i in range(start, len(nums)):
            if nums[i] <= left:
                return extend(i + 1, left - nums[i], path + [nums[i]])
        return []
    return extend(0, target, [])
