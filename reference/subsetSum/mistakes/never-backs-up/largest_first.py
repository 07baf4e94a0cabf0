def subsetSum(nums, target):
    chosen = []
    for number in sorted(nums, reverse=True):
        if sum(chosen) + number <= target:
            chosen.append(number)
    return chosen if sum(chosen) == target else []
