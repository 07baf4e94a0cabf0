def combinationSum(candidates, target):
    found = []
    def extend(start, left, path):
        if left == 0:
            return found.append(path)
        for i in range(start, len(candidates)):
            if candidates[i] > left:
                break
            extend(i, left - candidates[i], path + [candidates[i]])
    extend(0, target, [])
    return found
