import sys

count, *values = map(int, sys.stdin.read().split())
print(max(values))
