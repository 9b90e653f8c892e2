"""Reads a seed and prints an input. Its argument is how many numbers to print."""

import random
import sys

seed = int(input())
count = int(sys.argv[1])
random.seed(seed)
# An even seed gives only negative numbers, which chance alone never would.
most = random.randint(-500, -1) if seed % 2 == 0 else random.randint(500, 1000)
print(count)
print(*(random.randint(-1000, most) for _ in range(count)))
