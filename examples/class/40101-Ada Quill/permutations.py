def permutations(n):
    if n == 1:
        return [[1]]
    longer = []
    for shorter in permutations(n - 1):
        for at in range(n):
            longer.append(shorter[:at] + [n] + shorter[at:])
    return longer
