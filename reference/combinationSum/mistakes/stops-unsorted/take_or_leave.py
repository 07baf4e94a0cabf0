def combinationSum(candidates, target):
    def decide(i, left):
        if left == 0:
            return [[]]
        if i == len(candidates) or candidates[i] > left:
            return []
        taken = [[candidates[i], *rest] for rest in decide(i, left - candidates[i])]
        return taken + decide(i + 1, left)
    return decide(0, target)
