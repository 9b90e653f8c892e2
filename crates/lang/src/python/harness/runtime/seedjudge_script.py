"""Runs a module. Once it waits for input, each later statement runs if it can without any."""

# Running others' code, whatever it raises, is this file's job.
# ruff: noqa: S102, BLE001

from __future__ import annotations

import _ast as ast
import _signal  # type: ignore[import-not-found]  # `signal`, without its slow imports.
import builtins
import errno
import os
import sys
import time
import types

from seedjudge_doubts import DOUBTS, EVERYTHING, Snapshot
from seedjudge_top_level import (
    AWAITED,
    DEFINITIONS,
    NAMED,
    CannotRun,
    NoConsole,
    bound_names,
    is_wait,
    place_at,
    walk,
)

# Processor time for the statements after the wait: enough to fill a table of some millions, and
# well within a time limit, since the case pays for it.
SET_UP_SECONDS = 0.5
# What each statement gets once that is spent: enough for any definition.
LEAST_SECONDS = 0.05
COLLECTIONS = (list, dict, set, bytearray)


class Endless(OSError):
    """It has a wait's number, so that no `except` catches it."""


def stop(*_: object) -> None:
    raise Endless(errno.EBADF, "it takes too long")


def refuse_pause(_frame: types.FrameType, event: str, function: object) -> None:
    if event == "c_call" and (function is time.sleep or function is os._exit):
        raise OSError(errno.EBADF, "the script pauses or ends")


def run_bounded(
    code: types.CodeType, names: dict[str, object], seconds: float, may_pause: bool
) -> None:
    try:
        _signal.signal(_signal.SIGVTALRM, stop)
        outer = _signal.setitimer(_signal.ITIMER_VIRTUAL, seconds, LEAST_SECONDS)
    except (OSError, ValueError) as error:
        raise CannotRun(f"the script after its wait for input cannot be timed: {error}") from None
    profiler = sys.getprofile()
    try:
        # Watching each call slows them all down.
        if may_pause:
            sys.setprofile(refuse_pause)
        exec(code, names)
    finally:
        sys.setprofile(profiler)
        _signal.setitimer(_signal.ITIMER_VIRTUAL, *outer)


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
        nodes = walk(tree)
        spelled = {getattr(it, field, None) for it in nodes for field in ("attr", "name", "id")}
        self.may_pause = not spelled.isdisjoint(("sleep", "_exit"))
        self.deadline = 0.0
        # From before the statement that is running.
        self.snapshot = Snapshot(set(), self.names)
        # Why a name may be missing.
        self.failure: BaseException | None = None

    def run(self) -> BaseException | None:
        """A script that exits or fails, as one that wants arguments or a file does, ends as one
        that waits. Returns what it failed with."""
        code = self.watched_code()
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
        self.run_rest(line)
        return self.failure

    def run_as_import(self) -> None:
        """It prints and fails as any module does. Only a wait is set aside."""
        code = self.watched_code()
        with NoConsole(keeps_output=True):
            try:
                return exec(code, self.names)
            except OSError as error:
                if not is_wait(error):
                    raise
                line = self.line_of(error)
        self.run_rest(line)

    def run_rest(self, line: int) -> None:
        self.doubt_changes(line)
        self.deadline = time.process_time() + SET_UP_SECONDS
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

    def watched_code(self) -> types.CodeType:
        """The module, with a call of `watch` before each statement that may have one."""
        # No source can spell this name, so it is none of a student's.
        name = f"<watch {self.path}>"
        statements = iter(it for it in self.statements if not self.is_heading(it))
        vars(builtins)[name] = lambda: self.watch(next(statements))
        self.tree.body = []
        for statement in self.statements:
            if not self.is_heading(statement):
                call = ast.Expr(ast.Call(ast.Name(name, ast.Load()), [], []))
                self.tree.body.append(call)
                place_at(call, statement)
            self.tree.body.append(statement)
        return compile(self.tree, self.path, "exec", dont_inherit=True)

    def is_heading(self, statement: ast.stmt) -> bool:
        """A docstring and imports from `__future__` must come first."""
        return statement is self.statements[0] or statement in self.futures

    def watch(self, statement: ast.stmt) -> None:
        nodes = walk(statement, but_not_into=NAMED)
        self.snapshot = Snapshot({it.id for it in nodes if isinstance(it, ast.Name)}, self.names)

    def doubt_changes(self, line: int) -> None:
        reason = f"line {line} of {self.path} was stopped, and left what it changes half done"
        self.snapshot.doubt_changes(self.names, reason)

    def line_of(self, error: BaseException) -> int:
        """That of the outermost frame in this module."""
        trace = error.__traceback__
        while trace and trace.tb_frame.f_globals is not self.names:
            trace = trace.tb_next
        return trace.tb_lineno if trace else 0

    def go_on(self, block: list[ast.stmt], line: int) -> None:
        stopped, *rest = from_line(block, line)
        self.set_aside(stopped, line)
        for statement in rest:
            self.attempt(statement)

    def attempt(self, statement: ast.stmt) -> None:
        self.functions.update((name, it) for name, it in self.names.items() if callable(it))
        self.tree.body = [*self.futures, statement]
        self.watch(statement)
        seconds = max(self.deadline - time.process_time(), LEAST_SECONDS)
        try:
            code = compile(self.tree, self.path, "exec", dont_inherit=True)
            with NoConsole():
                run_bounded(code, self.names, seconds, self.may_pause)
        except Endless:
            # What it had yet to change is unknown.
            where = f"line {statement.lineno} of {self.path}"
            DOUBTS.setdefault(EVERYTHING, f"{where} was stopped, as it ran long after the input")
            self.set_aside(statement, 0)
        except (Exception, SystemExit) as error:
            self.doubt_changes(statement.lineno)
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

    def put_back(self, before: dict[str, object], filled: dict[str, object]) -> None:
        """A script may end with `area = area(2)`, `sum = 0` or `table.clear()`."""
        for name, function in self.functions.items():
            if not callable(self.names.get(name)):
                self.names[name] = function
        for name, full in filled.items():
            if self.names.get(name) is before[name] and not before[name]:
                self.names[name] = full
                reason = f"{self.path} empties `{name}` after its input"
                DOUBTS[name] = DOUBTS[id(full)] = reason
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
