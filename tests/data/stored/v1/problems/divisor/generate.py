import random
import sys

seed, most, kind = sys.argv[1:]
print({"even": 2}[kind] * random.Random(seed).randint(3, int(most)))
