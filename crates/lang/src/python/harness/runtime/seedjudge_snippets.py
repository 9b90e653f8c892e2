"""Runs a call or a piece of code among a student's names, and returns the report."""

from __future__ import annotations

import _ast as ast
import builtins
import sys

from seedjudge_modules import Modules, tree_of
from seedjudge_top_level import CannotRun, bound_names, parse, walk
from seedjudge_values import as_json

PROBE = "<probe>"
# With these, a snippet reaches the student's code without naming it.
INDIRECT = {"__import__", "dir", "eval", "exec", "globals", "locals", "vars"}


def free_names(nodes: list[ast.AST]) -> list[str]:
    """Those that a snippet uses and does not define, the outermost first."""
    bound = bound_names(nodes[0]) | {it.arg for it in nodes if isinstance(it, ast.arg)}
    used = (it.id for it in nodes if isinstance(it, ast.Name) and it.id not in bound)
    return list(dict.fromkeys(used))


def students_names(wanted: list[str], modules: Modules) -> dict[str, object]:
    """Those of the program's own file. Another is imported only for a name that it alone has."""
    names = vars(modules.load(modules.own[0]))
    for path in modules.own[1:]:
        missing = {it for it in wanted if it not in names}
        if missing and may_define(path, missing):
            names = {**vars(modules.load(path)), **names}
    return names


def may_define(path: str, names: set[str]) -> bool:
    try:
        tree = tree_of(path)
    except SyntaxError:
        # Importing it shows the error, which matters unless only builtins are missing.
        return not names <= vars(builtins).keys()
    imported = {it.asname or it.name for it in walk(tree) if isinstance(it, ast.alias)}
    return bool(names & (bound_names(tree) | imported))


def builtins_in_its_place(nodes: list[ast.AST], wanted: list[str]) -> list[str]:
    """For a snippet that has none of the student's names: the builtins that would answer."""
    if INDIRECT.intersection(wanted) or any(isinstance(it, ast.alias) for it in nodes):
        return []
    if not all(it in vars(builtins) for it in wanted):
        return []
    called = {getattr(it.func, "id", "") for it in nodes if isinstance(it, ast.Call)}
    return [it for it in wanted if it in called and it != "print"]


def run_snippet(kind: str, text: str, modules: Modules) -> str:
    try:
        code = compile(text, PROBE, "eval" if kind == "call" else "exec", dont_inherit=True)
    except SyntaxError as error:
        raise CannotRun(f"this machine's Python cannot read it: {error.msg}") from None
    nodes = walk(parse(text, PROBE))
    wanted = free_names(nodes)
    modules.expose()
    names = students_names(wanted, modules) if modules.own else {}
    if not any(it in names for it in wanted):
        absent = builtins_in_its_place(nodes, wanted)
        if absent:
            return "!your code has no " + " or ".join(f"`{it}`" for it in absent)
    try:
        value = eval(code, names)
    except (NameError, TypeError, AttributeError, AssertionError) as error:
        trace = error.__traceback__
        if trace and trace.tb_next and not trace.tb_next.tb_next:
            return f"!{str(error) or 'an assertion failed'}"
        # The name is missing because the statement that defines it failed.
        if isinstance(error, NameError) and modules.first_failure:
            raise modules.first_failure from None
        raise
    if hasattr(sys, "set_int_max_str_digits"):
        sys.set_int_max_str_digits(0)
    return as_json(value)
