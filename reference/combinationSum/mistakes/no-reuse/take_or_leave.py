def combinationSum(candidates, target):
    def decide(i, left):
        if left == 0:
            return [[]]
        if left < 0 or i == len(candidates):
            return []
        taken = [[candidates[i], *rest] for rest in decide(i + 1, left - candidates[i])]
        return taken + decide(i + 1, left)
    return decide(0, target)
