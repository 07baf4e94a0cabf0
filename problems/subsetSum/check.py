from collections import Counter


def accepts(nums, target, result, expected):
    if not result:
        return not expected or "there is a subset with this sum, but the result is empty"
    if extra := Counter(result) - Counter(nums):
        return f"{min(extra)} is used more often than nums has it"
    return sum(result) == target or f"the numbers add up to {sum(result)}, not {target}"
