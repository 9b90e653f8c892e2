"""Logs the values of one line. It reads only built-in types, so none of the student's code runs."""

import ast
import builtins
import os
import sys
from collections.abc import Iterable, Iterator
from itertools import chain, islice, repeat
from types import FrameType
from typing import Any

# More would not fit in a cell of the table.
MOST_ITEMS = 14
MOST_CHARACTERS = 50
MOST_BITS = 128
BRACKETS: "dict[type, str]" = {list: "[%s]", tuple: "(%s)", set: "{%s}", dict: "{%s}"}


class Unknown(Exception):
    """There is no value. Its argument is what the table says instead."""


def variable(name: str, frame: FrameType) -> Any:
    code = frame.f_code
    if name in frame.f_locals:
        return frame.f_locals[name]
    is_local = name in code.co_varnames + code.co_cellvars + code.co_freevars
    if not is_local and name in frame.f_globals:
        return frame.f_globals[name]
    raise Unknown("" if not is_local and name in frame.f_builtins else "not set")


def element(whole: Any, key: Any) -> Any:
    if type(whole) in (list, tuple, str) and type(key) is int:
        if -len(whole) <= key < len(whole):
            return whole[key]
        raise Unknown("out of bounds")
    if type(whole) is dict and type(key) in (int, str):
        if key in whole:
            return whole[key]
        raise Unknown("no such key")
    raise Unknown("")


def value(node: ast.expr, frame: FrameType) -> Any:
    if isinstance(node, ast.Name):
        return variable(node.id, frame)
    if isinstance(node, ast.Constant):
        return node.value
    if isinstance(node, ast.Subscript):
        return element(value(node.value, frame), value(node.slice, frame))
    if isinstance(node, ast.Attribute):
        owner = value(node.value, frame)
        return object.__getattribute__(owner, "__dict__")[node.attr]
    if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub):
        return -integer(node.operand, frame)
    if isinstance(node, ast.BinOp) and isinstance(node.op, (ast.Add, ast.Sub)):
        sign = 1 if isinstance(node.op, ast.Add) else -1
        return integer(node.left, frame) + sign * integer(node.right, frame)
    raise Unknown("")


def integer(node: ast.expr, frame: FrameType) -> int:
    number = value(node, frame)
    if type(number) is not int:
        raise Unknown("")
    return number


def shown(it: Any, depth: int = 0) -> str:
    kind = type(it)
    if kind is int and it.bit_length() > MOST_BITS:
        return "a huge number"
    if kind in (int, float, bool, range, type(None)):
        return repr(it)
    if kind is str:
        return repr(it[:MOST_CHARACTERS])
    if kind not in (list, tuple, set, dict):
        is_data = depth or not (callable(it) or kind is type(sys))
        return f"<{kind.__name__}>" if is_data else ""
    if depth > 1:
        return BRACKETS[kind] % "..."
    if kind is dict:
        pairs = islice(it.items(), MOST_ITEMS)
        items = [f"{shown(key, depth + 1)}: {shown(item, depth + 1)}" for key, item in pairs]
    else:
        items = [shown(item, depth + 1) for item in islice(it, MOST_ITEMS)]
    if kind is set and not items:
        return "set()"
    return BRACKETS[kind] % (", ".join(items) + ("," if kind is tuple and len(it) == 1 else ""))


class Watch:
    def __init__(self, before: "list[str]", after: "list[str]", most_times: int) -> None:
        columns = list(enumerate(ast.parse(it, mode="eval").body for it in before + after))
        self.read_before, self.read_after = (
            columns[: len(before)],
            columns[len(before) :],
        )
        self.times, self.most_times = 0, most_times
        vars(builtins)["seedjudge_watch"] = self

    def log(self, time: int, columns: "list[tuple[int, ast.expr]]", frame: FrameType) -> None:
        for column, node in columns:
            try:
                text = shown(value(node, frame))
            except Unknown as unknown:
                text = unknown.args[0]
            except (AttributeError, KeyError, TypeError):
                continue
            except RecursionError:
                # The program is about to run out of stack, a little sooner than the original.
                os.write(2, b"\n@more\n")
                return
            os.write(2, f"\n@value {time} {column} {text[:MOST_CHARACTERS]}\n".encode())

    def begin(self, depth: int = 1) -> int:
        """Which time this is, or 0 once there have been too many to log."""
        self.times += 1
        if self.times > self.most_times:
            if self.times == self.most_times + 1:
                os.write(2, b"\n@more\n")
            return 0
        os.write(2, b"\n@time %d\n" % self.times)
        self.log(self.times, self.read_before, sys._getframe(depth))
        return self.times

    def end(self, time: int) -> None:
        if time:
            self.log(time, self.read_after, sys._getframe(1))

    def result(self, time: int, text: str) -> None:
        if time:
            os.write(2, f"\n@value {time} {len(self.read_before)} {text}\n".encode())

    def test(self, time: int, condition: object) -> bool:
        holds = bool(condition)
        self.result(time, str(holds))
        return holds

    def rounds(self, items: "Iterable[object]") -> "Iterator[object]":
        """Pairs each item with a text for `round`, which the loop sets after its own variables."""
        ending: Iterator[object] = iter(lambda: self.result(self.begin(2), "ends"), None)
        return chain(zip(items, repeat("goes on")), ending)

    round = property(fset=lambda self, text: self.result(self.begin(2), text))
