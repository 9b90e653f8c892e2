"""Runs a call or a piece of code among a student's names, and returns the report."""

# ruff: noqa: S102, BLE001

import _ast as ast
import os
import sys

from seedjudge_values import as_json

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TextIO

# Importing these prints nothing, and gives no way to read the input.
QUIET = ("math", "re", "random", "string", "collections", "itertools", "functools", "typing")


def is_plain(node: object) -> bool:
    """Importing it calls nothing, so it can neither print nor wait."""
    if isinstance(node, list):
        return all(map(is_plain, node))
    if isinstance(node, ast.Import):
        return all(it.name in QUIET for it in node.names)
    if isinstance(node, ast.ImportFrom):
        return node.module in QUIET
    if isinstance(node, ast.Call) or getattr(node, "decorator_list", None):
        return False
    if not isinstance(node, ast.AST):
        return True
    fields = list(node._fields)
    if isinstance(node, ast.FunctionDef) or (isinstance(node, ast.If) and is_main_test(node.test)):
        fields.remove("body")
    return is_plain([getattr(node, it, None) for it in fields])


def is_main_test(test: ast.expr) -> bool:
    return (
        isinstance(test, ast.Compare)
        and getattr(test.left, "id", "") == "__name__"
        and isinstance(test.ops[0], ast.Eq)
        and getattr(test.comparators[0], "value", "") == "__main__"
    )


def plain_names(own: "list[str]") -> "dict[str, object] | None":
    """Those of a lone module of plain definitions, which needs none of our slower files."""
    importable = [it for it in os.listdir() if it.endswith(".py") or "." not in it]
    if not own or own != [it for it in importable if not it.startswith(("seedjudge", "__"))]:
        return None
    path, name = own[0], own[0][: -len(".py")]
    if name in sys.modules or name in QUIET:
        return None
    module = type(sys)(name)
    module.__file__ = os.path.abspath(path)
    try:
        with open(path, "rb") as file:
            source = file.read()
        if not is_plain(compile(source, path, "exec", ast.PyCF_ONLY_AST)):
            return None
        exec(compile(source, path, "exec"), vars(module))
    except Exception:
        return None
    sys.modules[name] = module
    return vars(module)


def run_snippet(kind: str, text: str, own: "list[str]", report: "TextIO") -> str:
    try:
        code = compile(text, "<probe>", "eval" if kind == "call" else "exec")
    except SyntaxError as error:
        return f"?this machine's Python cannot read it: {error.msg}"
    names, failure = plain_names(own), None
    if names is None:
        from seedjudge_names import load_names

        names, failure = load_names(text, code, own, report)
    try:
        value = eval(code, names)
    except (NameError, TypeError, AttributeError, AssertionError) as error:
        from seedjudge_failures import fault_of_snippet

        return fault_of_snippet(error, failure)
    return as_json(value)
