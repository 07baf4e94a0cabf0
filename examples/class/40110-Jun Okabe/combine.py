N, K = (int(t) for t in input().split())
frames = [(1, "", 0)]
output = []
while frames:
    candidate, text, count = frames.pop()
    if count == K:
        output.append(text)
    elif count + N - candidate + 1 >= K:
        frames.append((candidate + 1, text, count))
        frames.append((candidate + 1, text + "%d " % candidate, count + 1))
print("\n".join(output))
