def subsetSum(nums, target):
    def extend(start, left, path):
        if left == 0:
            return path
        for i in range(start, len(nums)):
            if nums[i] <= left:
                found = extend(i, left - nums[i], path + [nums[i]])
                if found:
                    return found
        return []
    return extend(0, target, [])
