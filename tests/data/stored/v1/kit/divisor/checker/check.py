import sys

assert sys.argv[4:] == ["proper"]
n = int(open(sys.argv[1]).read())
words = sys.stdin.buffer.read().split()
if len(words) == 1 and words[0].isdigit() and len(words[0]) < 20:
    if 1 < int(words[0]) < n and n % int(words[0]) == 0:
        sys.exit(42)
with open("teammessage.txt", "w") as message:
    message.write(f"expected a proper divisor of {n}")
sys.exit(43)
