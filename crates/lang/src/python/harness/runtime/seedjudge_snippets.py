"""Runs a call or a piece of code among a student's names, and returns the report."""

from __future__ import annotations

import _ast as ast
import builtins
import sys

from seedjudge_modules import Modules, tree_of
from seedjudge_top_level import CannotRun, bound_names, parse, walk
from seedjudge_values import as_json

PROBE = "<probe>"


def free_names(nodes: list[ast.AST]) -> list[str]:
    """Those that a snippet uses and does not define."""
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


def run_snippet(kind: str, text: str, modules: Modules) -> str:
    try:
        code = compile(text, PROBE, "eval" if kind == "call" else "exec", dont_inherit=True)
    except SyntaxError as error:
        raise CannotRun(f"this machine's Python cannot read it: {error.msg}") from None
    wanted = free_names(walk(parse(text, PROBE)))
    modules.expose()
    names = students_names(wanted, modules) if modules.own else {}
    try:
        value = eval(code, names)
    except (NameError, TypeError, AttributeError, AssertionError) as error:
        if isinstance(error, NameError) and isinstance(modules.first_failure, CannotRun):
            raise modules.first_failure from None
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
