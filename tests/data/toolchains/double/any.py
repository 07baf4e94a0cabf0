def twice(n):
    def reaches(k):
        return k == 0 or any(reaches(each) for each in [k - 1])

    return 2 * n * reaches(4000)
