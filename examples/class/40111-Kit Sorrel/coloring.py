# Graph coloring, week 7


def rec(g, bad, cur, out):
    u = len(cur)
    # base case: everything has a color
    if u == len(g):
        out.append(" ".join(cur))
        return
    for k, num in enumerate(bad[u]):
        if num:
            continue
        if upd(bad, g[u], k, +1):  # choose
            rec(g, bad, cur + [str(k)], out)
        upd(bad, g[u], k, -1)  # undo


def upd(bad, nbrs, k, delta):
    good = True
    for w in nbrs:
        bad[w][k] += delta
        if min(bad[w]) > 0:
            good = False
    return good


def load():
    V, E = map(int, input().split())
    g = [[] for i in range(V)]
    for i in range(E):
        x, y = sorted(map(int, input().split()))
        g[x].append(y)
    return g


def run():
    g = load()
    out = []
    rec(g, [[0, 0, 0] for i in g], [], out)
    print("\n".join(out))


run()
