def power_set(items):
    # No itertools here: this function is my own.
    def combinations(start, chosen):
        yield chosen
        for at in range(start, len(items)):
            yield from combinations(at + 1, [*chosen, items[at]])

    return list(combinations(0, []))
