"""Runs a module's top level. Once that waits for input, only its later definitions are run."""

# Running others' code, whatever it raises, is this file's job.
# ruff: noqa: S102, BLE001, SIM115

from __future__ import annotations

import _ast as ast  # The nodes of `ast`, without its slow imports.
import builtins
import errno
import os
import sys
import types

TYPE_CHECKING = False
if TYPE_CHECKING:
    from threading import Thread

NAMED = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
DEFINITIONS = (*NAMED, ast.Import, ast.ImportFrom)
# No source can spell this name, so it is none of a student's.
WAIT_GUARD = "<waits for input>"
# A thread that runs the script soon fails to read. One that idles must not hold up the case.
THREAD_WAIT_SECONDS = 0.2


class CannotRun(BaseException):
    """The teacher's fault or the machine's. No `except Exception` of a student's may catch it."""


class NoConsole:
    """While it lasts, what is printed is dropped, and a read of standard input raises EBADF.

    It changes the descriptors, so `read = sys.stdin.readline` still works when a case calls it.
    """

    depth = 0

    def __enter__(self) -> None:
        self.stdout, self.threads = sys.stdout, other_threads()
        try:
            self.stdout.flush()
            self.saved = {descriptor: os.dup(descriptor) for descriptor in (0, 1)}
            self.nowhere = open(os.devnull, "w")
            for descriptor in self.saved:
                os.dup2(self.nowhere.fileno(), descriptor)
        except OSError as error:
            raise CannotRun(f"standard input cannot be set aside: {error}") from None
        # A test may be capturing it.
        if self.stdout is not sys.__stdout__:
            sys.stdout = self.nowhere
        NoConsole.depth += 1

    def __exit__(self, *_: object) -> None:
        for thread in other_threads() - self.threads:
            thread.join(THREAD_WAIT_SECONDS)
        NoConsole.depth -= 1
        if sys.stdout is self.nowhere:
            sys.stdout = self.stdout
        if not getattr(sys.stdout, "closed", True):
            sys.stdout.flush()
        for descriptor, saved in self.saved.items():
            os.dup2(saved, descriptor)
            os.close(saved)
        # `exit()` closes it.
        if getattr(sys.stdin, "closed", False):
            sys.stdin = open(0, closefd=False)


def other_threads() -> set[Thread]:
    threading = sys.modules.get("threading")
    if not threading:
        return set()
    return {it for it in threading.enumerate() if not it.daemon} - {threading.current_thread()}


def is_wait(error: BaseException | None) -> bool:
    return NoConsole.depth > 0 and isinstance(error, OSError) and error.errno == errno.EBADF


def walk(root: ast.AST, but_not_into: tuple[type, ...] = ()) -> list[ast.AST]:
    nodes = [root]
    for node in nodes:
        for field in () if isinstance(node, but_not_into) else node._fields:
            value = getattr(node, field, None)
            children = value if isinstance(value, list) else [value]
            nodes += [it for it in children if isinstance(it, ast.AST)]
    return nodes


def parse(source: bytes | str, path: str) -> ast.Module:
    tree = compile(source, path, "exec", ast.PyCF_ONLY_AST, dont_inherit=True)
    assert isinstance(tree, ast.Module)
    return tree


def let_waits_through(tree: ast.Module) -> None:
    """Gives each `try` a first handler that raises a wait again. Else a loop that asks until it
    gets a number would never end, and one that falls back on a default would go on with it."""
    vars(builtins)[WAIT_GUARD] = lambda: OSError if is_wait(sys.exc_info()[1]) else ()
    for node in walk(tree, but_not_into=(ast.expr,)):
        if isinstance(node, ast.Try) and node.handlers:
            name = ast.Name(WAIT_GUARD, ast.Load())
            guard = ast.ExceptHandler(ast.Call(name, [], []), None, [ast.Raise(None, None)])
            for new in walk(guard):
                for attribute in new._attributes:
                    setattr(new, attribute, getattr(node.handlers[0], attribute))
            node.handlers.insert(0, guard)


def bound_names(statement: ast.AST) -> set[str]:
    """What it defines or assigns to, also as `table[0] = 1` does."""
    names = set()
    for node in walk(statement, but_not_into=NAMED):
        if isinstance(node, NAMED):
            names.add(node.name)
        elif isinstance(getattr(node, "ctx", None), ast.Store):
            while isinstance(node, (ast.Subscript, ast.Attribute)):
                node = node.value
            if isinstance(node, ast.Name):
                names.add(node.id)
    return names


def is_main_guard(statement: ast.stmt) -> bool:
    condition = walk(statement.test) if isinstance(statement, ast.If) else []
    return any(isinstance(it, ast.Name) and it.id == "__name__" for it in condition)


class TopLevel:
    def __init__(self, tree: ast.Module, path: str, module: types.ModuleType) -> None:
        self.tree, self.path, self.names = tree, path, vars(module)
        self.futures = [it for it in tree.body if getattr(it, "module", "") == "__future__"]
        # The variables that the statements set aside would have changed.
        self.stale: dict[str, object] = {}
        self.later_variables: set[str] = set()
        self.undefined: list[ast.stmt] = []

    def run(self) -> Exception | None:
        """A script that exits or fails, as one that wants arguments or a file does, ends as one
        that waits. Returns what it failed with."""
        statements = self.tree.body
        code = compile(self.tree, self.path, "exec", dont_inherit=True)
        with NoConsole():
            try:
                exec(code, self.names)
                return None
            except (Exception, SystemExit) as error:
                trace = error.__traceback__
                line = trace.tb_next.tb_lineno if trace and trace.tb_next else 0
                start = max((it.lineno for it in statements if it.lineno <= line), default=0)
                stopped, *rest = [it for it in statements if it.lineno >= start]
                failure = error if isinstance(error, Exception) and not is_wait(error) else None
                if failure and isinstance(stopped, DEFINITIONS):
                    raise
            self.set_aside(stopped)
            for statement in rest:
                self.run_if_definition(statement)
            for name, value in self.stale.items():
                self.names.setdefault(name, value)
            # An old value is good enough for the default of a parameter.
            for statement in self.undefined:
                self.runs(statement)
        return failure

    def runs(self, statement: ast.stmt) -> bool:
        self.tree.body = [*self.futures, statement]
        try:
            exec(compile(self.tree, self.path, "exec", dont_inherit=True), self.names)
        except (Exception, SystemExit):
            return False
        return True

    def run_if_definition(self, statement: ast.stmt) -> None:
        if is_main_guard(statement):
            return
        if not (self.is_definition(statement) and self.runs(statement)):
            self.set_aside(statement)
        elif isinstance(statement, ast.Assign):
            self.later_variables.update(*map(bound_names, statement.targets))
        elif isinstance(statement, ast.AnnAssign):
            self.later_variables.update(bound_names(statement.target))

    def is_definition(self, statement: ast.stmt) -> bool:
        nodes = walk(statement, but_not_into=NAMED)
        if any(isinstance(it, ast.While) for it in nodes):
            return False
        if any(isinstance(it, DEFINITIONS) for it in nodes):
            return True
        # A script may end with `area = area(2)`, or with `sum = 0`.
        if any(map(self.is_function, bound_names(statement))):
            return False
        # `table = []` is not whole without the loop that fills it.
        fills = any(isinstance(it, ast.Name) and it.id in self.later_variables for it in nodes)
        return fills or isinstance(statement, (ast.Assign, ast.AnnAssign))

    def is_function(self, name: str) -> bool:
        return callable(self.names.get(name, vars(builtins).get(name)))

    def set_aside(self, statement: ast.stmt) -> None:
        """Hides what it would have changed, so that nothing is computed from an old value."""
        if isinstance(statement, NAMED):
            self.undefined.append(statement)
        elif any(isinstance(it, DEFINITIONS) for it in walk(statement)):
            for inner in getattr(statement, "body", []) + getattr(statement, "orelse", []):
                self.run_if_definition(inner)
        else:
            for name in bound_names(statement):
                if name in self.names and not self.is_function(name):
                    self.stale[name] = self.names.pop(name)
