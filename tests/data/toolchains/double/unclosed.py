n = int(input())
print(f"{2 * n")
