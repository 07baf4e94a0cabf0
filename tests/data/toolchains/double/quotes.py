found = {"n": int(input())}
print(f"{2 * found["n"]}")
