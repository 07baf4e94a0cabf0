def permutations(n):
    found, slots = [], [0] * n

    def extend(k):
        if k == n:
            found.append(slots)
            return
        for x in range(1, n + 1):
            slots[k] = x
            if x not in slots[:k]:
                extend(k + 1)

    extend(0)
    return found
