"""Finds the names that a call or a piece of code needs among a student's modules."""

from __future__ import annotations

import _ast as ast
import builtins
import types

from seedjudge_doubts import doubt_about
from seedjudge_modules import Modules, tree_of
from seedjudge_top_level import bound_names, parse, walk

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TextIO


def load_names(
    snippet: str, code: types.CodeType, own: list[str], report: TextIO
) -> tuple[dict[str, object], BaseException | None]:
    """With them, the failure that may have left one undefined."""
    modules = Modules(own)
    modules.expose()
    wanted = free_names(walk(parse(snippet, "<probe>")))
    names = students_names(wanted, modules) if own else {}
    doubt = doubt_about(code, names)
    if doubt:
        # At once, since the call may never return.
        print("~" + doubt, file=report, flush=True)
    return names, modules.first_failure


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
