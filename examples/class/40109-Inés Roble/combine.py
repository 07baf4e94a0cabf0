def main():
    n, k = [int(word) for word in input().split()]
    if k > n:
        return
    digits = list(range(1, k + 1))
    while True:
        print(" ".join(map(str, digits)))
        p = k - 1
        while p >= 0 and digits[p] == n - k + p + 1:
            p -= 1
        if p < 0:
            break
        digits[p:] = range(digits[p] + 1, digits[p] + 1 + k - p)


if __name__ == "__main__":
    main()
