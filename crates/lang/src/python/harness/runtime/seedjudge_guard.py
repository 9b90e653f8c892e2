"""Notices a program that replaces a part of the test framework."""

from __future__ import annotations

import builtins
import unittest

from seedjudge_layout import Layout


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
