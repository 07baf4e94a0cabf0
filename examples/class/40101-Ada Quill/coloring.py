def read_graph():
    vertex_count, edge_count = map(int, input().split())
    later = [[] for _ in range(vertex_count)]
    for _ in range(edge_count):
        low, high = sorted(map(int, input().split()))
        later[low].append(high)
    return later


def adjust(blocked, targets, color, amount):
    """Count, for each later neighbor, how many vertices forbid this color."""
    alive = True
    for target in targets:
        blocked[target][color] += amount
        if min(blocked[target]) > 0:
            alive = False
    return alive


def explore(later, blocked, chosen, lines):
    vertex = len(chosen)
    if vertex == len(later):
        lines.append(" ".join(chosen))
        return
    for color, count in enumerate(blocked[vertex]):
        if count:
            continue
        if adjust(blocked, later[vertex], color, +1):
            explore(later, blocked, chosen + [str(color)], lines)
        adjust(blocked, later[vertex], color, -1)


def main():
    later = read_graph()
    lines = []
    explore(later, [[0, 0, 0] for _ in later], [], lines)
    print("\n".join(lines))


main()
