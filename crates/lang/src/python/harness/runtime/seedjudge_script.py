"""Runs a module. Once it waits for input, each later statement runs if it can without any."""

# Running others' code, whatever it raises, is this file's job.
# ruff: noqa: S102, BLE001

from __future__ import annotations

import _ast as ast
import builtins
import errno
import os
import sys
import time
import types

from seedjudge_top_level import (
    AWAITED,
    DEFINITIONS,
    NAMED,
    CannotRun,
    NoConsole,
    bound_names,
    is_wait,
    walk,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from _typeshed import TraceFunction

# Lines, calls and returns of one statement: enough to fill a large table, and about a quarter
# of a second, which the case pays for.
MOST_STEPS = 1_000_000
COLLECTIONS = (list, dict, set, bytearray)


class Endless(OSError):
    """It has a wait's number, so that no `except` catches it."""


def run_bounded(code: types.CodeType, names: dict[str, object]) -> None:
    steps = 0

    def count(_frame: types.FrameType, _event: str, _value: object) -> TraceFunction:
        nonlocal steps
        steps += 1
        if steps > MOST_STEPS:
            raise Endless(errno.EBADF, "too many steps")
        return count

    def refuse_pause(_frame: types.FrameType, event: str, function: object) -> None:
        if event == "c_call" and (function is time.sleep or function is os._exit):
            raise OSError(errno.EBADF, "the script pauses or ends")

    tracer, profiler = sys.gettrace(), sys.getprofile()
    sys.settrace(count)
    sys.setprofile(refuse_pause)
    try:
        exec(code, names)
    finally:
        sys.settrace(tracer)
        sys.setprofile(profiler)


def codes_and_lines(error: BaseException, names: object) -> list[tuple[types.CodeType, int]]:
    """Where it was raised in the module that has these names, the outermost first."""
    found, trace = [], error.__traceback__
    while trace:
        if trace.tb_frame.f_globals is names:
            found.append((trace.tb_frame.f_code, trace.tb_lineno))
        trace = trace.tb_next
    return found


def from_line(block: list[ast.stmt], line: int) -> list[ast.stmt]:
    """The statement that has the line, and those after it."""
    start = max((it.lineno for it in block if it.lineno <= line), default=0)
    return [it for it in block if it.lineno >= start]


class Script:
    def __init__(self, tree: ast.Module, path: str, module: types.ModuleType) -> None:
        self.tree, self.path, self.names = tree, path, vars(module)
        self.statements = tree.body
        self.futures = [it for it in tree.body if getattr(it, "module", "") == "__future__"]
        # The old values of the variables that the statements set aside would have changed.
        self.stale: dict[str, object] = {}
        self.functions: dict[str, object] = {}
        self.undefined: list[ast.stmt] = []
        # Why a name may be missing.
        self.failure: BaseException | None = None

    def run(self) -> BaseException | None:
        """A script that exits or fails, as one that wants arguments or a file does, ends as one
        that waits. Returns what it failed with."""
        code = compile(self.tree, self.path, "exec", dont_inherit=True)
        with NoConsole():
            try:
                exec(code, self.names)
                return None
            except (Exception, SystemExit) as error:
                line = self.line_of(error)
                if isinstance(error, Exception) and not is_wait(error):
                    if isinstance(from_line(self.statements, line)[0], DEFINITIONS):
                        raise
                    self.failure = error
        before = dict(self.names)
        filled = {name: it.copy() for name, it in before.items() if type(it) in COLLECTIONS and it}
        self.go_on(self.statements, line)
        AWAITED.clear()
        for name, value in self.stale.items():
            self.names.setdefault(name, value)
        self.put_back(before, filled)
        # An old value is good enough for the default of a parameter.
        for statement in self.undefined[:]:
            self.attempt(statement)
        AWAITED.clear()
        return self.failure

    def line_of(self, error: BaseException) -> int:
        return next((line for _, line in codes_and_lines(error, self.names)), 0)

    def go_on(self, block: list[ast.stmt], line: int) -> None:
        stopped, *rest = from_line(block, line)
        self.set_aside(stopped, line)
        for statement in rest:
            self.attempt(statement)

    def attempt(self, statement: ast.stmt) -> None:
        self.functions.update((name, it) for name, it in self.names.items() if callable(it))
        self.tree.body = [*self.futures, statement]
        try:
            with NoConsole():
                run_bounded(compile(self.tree, self.path, "exec", dont_inherit=True), self.names)
        except Endless as error:
            self.set_aside(statement, 0)
            self.drop_half_filled(error)
        except (Exception, SystemExit) as error:
            self.set_aside(statement, self.line_of(error))

    def set_aside(self, statement: ast.stmt, line: int) -> None:
        """It stopped at `line`. What it would have set is hidden, so no old value is used."""
        if isinstance(statement, NAMED):
            self.undefined.append(statement)
            return
        body, orelse = getattr(statement, "body", []), getattr(statement, "orelse", [])
        if isinstance(statement, ast.Try):
            self.go_on(body + orelse + statement.finalbody, line)
        elif (
            isinstance(statement, (ast.If, ast.With)) and line >= body[0].lineno > statement.lineno
        ):
            self.go_on(orelse if orelse and line >= orelse[0].lineno else body, line)
        else:
            for name in bound_names(statement):
                AWAITED.add(name)
                if name in self.names and not callable(self.names[name]):
                    self.stale[name] = self.names.pop(name)
            if any(isinstance(it, DEFINITIONS) for it in walk(statement)):
                self.add_new_names(body + orelse)

    def add_new_names(self, block: list[ast.stmt]) -> None:
        """The input decides whether this block runs, so it replaces nothing."""
        for statement in block:
            if not isinstance(statement, (*DEFINITIONS, ast.Assign, ast.AnnAssign)):
                self.add_new_names(
                    getattr(statement, "body", []) + getattr(statement, "orelse", [])
                )
            elif bound_names(statement).isdisjoint([*self.names, *self.stale]):
                self.attempt(statement)

    def drop_half_filled(self, error: Endless) -> None:
        """A case that needs such a table has no verdict."""
        for code, _ in codes_and_lines(error, self.names):
            for name in code.co_names:
                if type(self.names.get(name, self.stale.get(name))) in COLLECTIONS:
                    self.names.pop(name, None)
                    self.stale.pop(name, None)
        where = f"line {self.line_of(error)} of {self.path}"
        self.failure = CannotRun(f"{where} was stopped after {MOST_STEPS:,} steps")

    def put_back(self, before: dict[str, object], filled: dict[str, object]) -> None:
        """A script may end with `area = area(2)`, `sum = 0` or `table.clear()`."""
        for name, function in self.functions.items():
            if not callable(self.names.get(name)):
                self.names[name] = function
        for name, full in filled.items():
            if self.names.get(name) is before[name] and not before[name]:
                self.names[name] = full
        for name in (self.names.keys() & vars(builtins).keys()) - before.keys():
            if not callable(self.names[name]) and not self.is_constant(name):
                del self.names[name]

    def is_constant(self, name: str) -> bool:
        """As `max = 100` is, where a function reads `max` and nothing calls it."""
        nodes = [node for it in self.statements for node in walk(it)]
        inner = [node for it in nodes if isinstance(it, NAMED) for node in walk(it)]
        called = [it.func for it in nodes if isinstance(it, ast.Call)]
        is_read = any(isinstance(it, ast.Name) and it.id == name for it in inner)
        return is_read and not any(isinstance(it, ast.Name) and it.id == name for it in called)
