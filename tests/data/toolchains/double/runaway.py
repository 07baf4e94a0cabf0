def twice(n):
    return twice(n - 1) + 2
