import sys


def arrangements(pool):
    if not pool:
        yield ""
    for first in sorted(pool):
        for rest in arrangements(pool - {first}):
            yield f"{first} {rest}"


size = int(sys.stdin.readline())
sys.stdout.write("\n".join(arrangements(set(range(1, size + 1)))))
