import sys

from primes import smallest_divisor

n = int(input())
if n < 4 or smallest_divisor(n) == n:
    sys.exit("n should be composite")
sys.exit(42)
