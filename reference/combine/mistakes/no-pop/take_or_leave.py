n, k = map(int, input().split())
path = []

def decide(x):
    if len(path) == k:
        print(*path)
    elif len(path) + n - x + 1 >= k:
        path.append(x)
        decide(x + 1)
        decide(x + 1)

decide(1)
