N = int(input())
order = list(range(N))


def show():
    for column in order:
        cells = ["."] * N
        cells[column] = "Q"
        print(*cells, sep="")


def arrange(t, sums, differences):
    if t >= N:
        return show()
    for u in range(t, N):
        order[t], order[u] = order[u], order[t]
        plus, minus = t + order[t], t - order[t]
        if plus not in sums and minus not in differences:
            arrange(t + 1, sums | {plus}, differences | {minus})
        order[t], order[u] = order[u], order[t]


arrange(0, frozenset(), frozenset())
