import sys
from pathlib import Path

input_file, _, feedback = sys.argv[1:]
n, secret = map(int, Path(input_file).read_text().split())


def reject(why):
    Path(feedback, "teammessage.txt").write_text(why)
    sys.exit(43)


print(n, flush=True)
for _ in range(20):
    try:
        guess = int(input())
    except EOFError:
        reject("the program ended before it had found the number")
    except ValueError:
        reject("a guess must be one integer on a line of its own")
    if guess == secret:
        print("correct", flush=True)
        sys.exit(42)
    print("higher" if secret > guess else "lower", flush=True)
reject("20 guesses did not find the number")
