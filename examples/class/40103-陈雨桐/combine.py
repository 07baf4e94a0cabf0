n, k = map(int, input().split())
path = []


def dfs(start):
    need = k - len(path)
    if need == 0:
        print(*path)
        return
    for i in range(start, n - need + 2):  # 剪枝：剩下的数要够用
        path.append(i)
        dfs(i + 1)
        path.pop()


dfs(1)
