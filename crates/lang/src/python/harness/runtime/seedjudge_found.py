"""A test that a framework has found, and what a listing says of it."""

from __future__ import annotations

import _ast as ast
import inspect
import os
import sys
from functools import lru_cache
from typing import Any

from seedjudge_layout import Layout
from seedjudge_modules import FOLDER, tree_of
from seedjudge_top_level import walk

HIDDEN = ("hidden", "after_due_date", "after_published")


class Found:
    def __init__(
        self, path: str, name: str, item: Any, function: Any = None, test_class: type | None = None
    ) -> None:
        """`item` is the framework's own, and `path` is the test file that it was found in."""
        self.path, self.item, self.function, self.test_class = path, item, function, test_class
        self.name = " ".join(name.splitlines())
        self.bare_name = self.name.partition("[")[0]
        self.id = f"{path}::{self.bare_name}"
        # Those of a doctest, which has no function.
        self.line, self.code = 0, ""

    def mark(self, name: str) -> Any:
        """What a decorator of gradescope-utils says."""
        return getattr(self.function, f"__{name}__", None)

    def functions(self) -> list[Any]:
        set_ups = ("setUp", "setUpClass", "setup_method")
        functions: list[Any] = [self.function]
        functions += [getattr(self.test_class, it, None) for it in set_ups]
        return [it for it in map(inspect.unwrap, functions) if hasattr(it, "__code__")]

    def place(self, layout: Layout) -> tuple[str, int]:
        """By name first, since a decorator may hide the function."""
        name = self.bare_name.rpartition(".")[2]
        owner = next(
            (it for it in getattr(self.test_class, "__mro__", ()) if name in vars(it)), None
        )
        path = getattr(sys.modules.get(owner.__module__), "__file__", "") if owner else self.path
        if self.function and layout.is_teachers(path):
            line = definitions(path).get((owner.__name__ if owner else "", name))
            if line:
                return path, line
        code = getattr(inspect.unwrap(self.function), "__code__", None)
        if code and layout.is_teachers(code.co_filename):
            return code.co_filename, code.co_firstlineno
        return self.path, self.line


@lru_cache(None)
def definitions(path: str) -> dict[tuple[str, str], int]:
    """The line of each function, by its class's name and its own."""
    scopes = [it for it in walk(tree_of(path)) if isinstance(it, (ast.Module, ast.ClassDef))]
    return {
        (getattr(scope, "name", ""), it.name): it.lineno
        for scope in scopes
        for it in scope.body
        if isinstance(it, (ast.FunctionDef, ast.AsyncFunctionDef))
    }


def listed(found: list[Found], layout: Layout) -> list[dict[str, object]]:
    # On Gradescope, a test with no weight earns nothing.
    usual_weight = 0 if any(it.mark("weight") for it in found) else None
    has_several_files = len({it.path for it in found}) > 1
    entries: list[dict[str, object]] = []
    for test in found:
        path, line = test.place(layout)
        module, weight = os.path.basename(test.path).partition(".")[0], test.mark("weight")
        entries.append(
            {
                "id": test.id,
                "name": f"{module}.{test.name}" if has_several_files else test.name,
                "file": os.path.relpath(
                    os.path.join(FOLDER, path), os.path.join(FOLDER, layout.folder)
                ),
                "line": line,
                "code": test.code,
                "weight": usual_weight if weight is None else float(weight),
                "hidden": test.mark("visibility") in HIDDEN,
            }
        )
    return entries
