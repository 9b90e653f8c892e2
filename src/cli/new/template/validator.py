"""Exits with 0 when the input obeys the statement, and otherwise says why not."""

import sys


def require(holds: bool, rule: str) -> None:
    if not holds:
        sys.exit(rule)


try:
    count, *values = map(int, sys.stdin.read().split())
except ValueError:
    sys.exit("there must be a count, and then whole numbers")
require(1 <= count <= 1000, "the count must be from 1 to 1000")
require(len(values) == count, "there must be n numbers")
require(all(-1000 <= n <= 1000 for n in values), "each must be from -1000 to 1000")
