"""What a top level is run with: no console, and no `except` that catches a wait for input."""

# The files that it opens stand in for the console, and outlive the function.
# ruff: noqa: SIM115

from __future__ import annotations

import _ast as ast  # The nodes of `ast`, without its slow imports.
import builtins
import errno
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from threading import Thread

NAMED = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
DEFINITIONS = (*NAMED, ast.Import, ast.ImportFrom)
# No source can spell this name, so it is none of a student's.
WAIT_GUARD = "<waits for input>"
# A thread that runs the script soon fails to read. One that idles must not hold up the case.
THREAD_WAIT_SECONDS = 0.2
# The names that the statements set aside would have set. To need one is to wait for input too.
AWAITED: set[str] = set()


class CannotRun(BaseException):
    """The teacher's fault or the machine's. No `except Exception` of a student's may catch it."""


class NoConsole:
    """While it lasts, what is printed is dropped, and a read of standard input raises EBADF.

    It changes the descriptors, so `read = sys.stdin.readline` still works when a case calls it.
    """

    depth = 0

    def __init__(self, keeps_output: bool = False) -> None:
        self.descriptors = (0,) if keeps_output else (0, 1)

    def __enter__(self) -> None:
        self.stdout, self.threads = sys.stdout, other_threads()
        try:
            self.stdout.flush()
            self.saved = {descriptor: os.dup(descriptor) for descriptor in self.descriptors}
            self.nowhere = open(os.devnull, "w")
            for descriptor in self.saved:
                os.dup2(self.nowhere.fileno(), descriptor)
        except OSError as error:
            raise CannotRun(f"standard input cannot be set aside: {error}") from None
        # A test may be capturing it.
        if 1 in self.descriptors and self.stdout is not sys.__stdout__:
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
    if isinstance(error, NameError):
        return any(f"name '{it}'" in str(error) for it in AWAITED)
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


def place_at(new: ast.AST, old: ast.AST) -> None:
    for node in walk(new):
        for attribute in node._attributes:
            setattr(node, attribute, getattr(old, attribute))


def let_waits_through(tree: ast.Module) -> None:
    """Gives each `try` a first handler that raises a wait again. Else a loop that asks until it
    gets a number would never end, and one that falls back on a default would go on with it."""
    vars(builtins)[WAIT_GUARD] = lambda: Exception if is_wait(sys.exc_info()[1]) else ()
    for node in walk(tree, but_not_into=(ast.expr,)):
        if isinstance(node, ast.Try) and node.handlers:
            name = ast.Name(WAIT_GUARD, ast.Load())
            guard = ast.ExceptHandler(ast.Call(name, [], []), None, [ast.Raise(None, None)])
            place_at(guard, node.handlers[0])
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
