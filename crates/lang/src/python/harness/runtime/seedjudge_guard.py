"""Notices a program that replaces a part of the test framework, or defeats its assertions."""

from __future__ import annotations

import _ast as ast
import builtins
import unittest
from functools import lru_cache

from seedjudge_layout import Layout
from seedjudge_top_level import parse, walk


class Guard:
    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.watched: list[tuple[object, str, object, object]] = []
        self.watch(unittest.TestCase, unittest.TestResult, unittest.TestSuite, unittest.case)
        self.watched.append((builtins, "AssertionError", AssertionError, None))
        self.watched.append((unittest, "TestCase", unittest.TestCase, None))

    def watch(self, *owners: object) -> None:
        for owner in owners:
            for name, value in vars(owner).items():
                if callable(value):
                    self.watched.append((owner, name, value, getattr(value, "__code__", None)))

    def replaced(self, test_class: type | None) -> str:
        """The name of such a part. The teacher and a library may put in functions of their own."""
        for owner, name, value, code in self.watched:
            new = vars(owner).get(name)
            is_same = new is value and (not code or getattr(new, "__code__", None) is code)
            if not is_same and self.is_foreign(new):
                return name
        for owner in getattr(test_class, "__mro__", ()):
            for name, value in vars(owner).items():
                is_assertion = name.startswith(("assert", "fail"))
                if is_assertion and self.layout.is_own(source_of(value)):
                    return str(name)
        return ""

    def is_foreign(self, value: object) -> bool:
        path = source_of(value)
        return not path or path.startswith("<") or self.layout.is_own(path)


def source_of(function: object) -> str:
    return str(getattr(getattr(function, "__code__", None), "co_filename", ""))


@lru_cache(None)
def equal_to_anything(path: str, source: bytes) -> str:
    """Says where an `__eq__` is true whatever it is given. To call it might change a count."""
    try:
        nodes = walk(parse(source, path)) if b"__eq__" in source else []
    except (SyntaxError, ValueError):
        return ""  # Its import has failed too.
    for node in nodes:
        if isinstance(node, ast.FunctionDef) and node.name == "__eq__":
            ends = [it for it in walk(node) if isinstance(it, (ast.Return, ast.Raise, ast.Assert))]
            values = [getattr(it, "value", None) for it in ends if node.body[-1] in ends]
        elif isinstance(node, ast.Assign) and getattr(node.targets[0], "id", "") == "__eq__":
            values = [getattr(node.value, "body", None)]
        else:
            continue
        if values and all(getattr(it, "value", None) is True for it in values):
            return f"its `__eq__` at line {node.lineno} of {path} makes any test of equality pass"
    return ""
