import threading
from functools import cache


@cache
def cached(n):
    return n and cached(n - 1) + 1


def mapped(n):
    return n and sum(map(mapped, [n - 1])) + 1


def main():
    n = int(input())
    print(n + cached(30000 + n) - mapped(30000))


mapped(30000)
threading.Thread(target=main).start()
