"""Drives doctest. A text file is one test, and so is each docstring of the teacher's module."""

# Importing the student's module runs their code, whatever that raises.
# ruff: noqa: BLE001

from __future__ import annotations

import ast
import doctest
import importlib
import os
import textwrap
from typing import Any

from seedjudge_found import Found
from seedjudge_layout import MOST_CHARACTERS
from seedjudge_session import Session
from seedjudge_top_level import CannotRun

# After the name of the teacher's module, which must not take the place of the student's.
DOCSTRINGS = ".docstrings"


def run(session: Session) -> None:
    session.guard.watch(doctest, doctest.OutputChecker, doctest.DocTestRunner, Runner, Session)
    paths = session.layout.test_files
    found = [test for path in paths for test in tests_in(path)]
    session.imports.begin_loading()
    names: dict[str, dict[str, Any]] = {it: {"__name__": "__main__"} for it in paths}
    for path in paths:
        if path.endswith(DOCSTRINGS) and session.layout.own:
            try:
                names[path] = vars(importlib.import_module(module_of(path)))
            except BaseException as error:
                session.note_unloaded(path, error)
    found = [it for it in found if it.path not in session.unloaded]
    for test in session.choose(found, passes_control):
        session.start(test)
        test.item.globs = dict(names[test.path])
        runner = Runner(session)
        runner.run(test.item, out=runner.written.append)
        if runner.failure:
            runner.failure["details"] = "".join(runner.written)[:MOST_CHARACTERS]
        session.end(test, runner.failure)


def module_of(path: str) -> str:
    return os.path.basename(path).partition(".")[0]


def tests_in(path: str) -> list[Found]:
    with open(path, encoding="utf-8") as file:
        text = file.read()
    shown, found = os.path.basename(path).replace(DOCSTRINGS, ""), []
    try:
        texts = docstrings(ast.parse(text), "") if path.endswith(DOCSTRINGS) else [(shown, 1, text)]
        for name, line, examples in texts:
            name = name or module_of(path)
            item = doctest.DocTestParser().get_doctest(examples, {}, name, shown, line - 1)
            if any(not it.options.get(doctest.SKIP) for it in item.examples):
                test = Found(path, name, item)
                test.line, test.code = line, textwrap.dedent(examples).strip()
                found.append(test)
    except (SyntaxError, ValueError) as error:
        raise CannotRun(f"doctest cannot read {shown}: {error}") from None
    return found


def docstrings(node: Any, name: str) -> list[tuple[str, int, str]]:
    text = ast.get_docstring(node, clean=False)
    found = [(name, node.body[0].lineno, text)] if text else []
    for it in node.body:
        if isinstance(it, (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)):
            found += docstrings(it, f"{name}.{it.name}".lstrip("."))
    return found


def passes_control() -> bool:
    test = doctest.DocTestParser().get_doctest(">>> 1\n2\n", {}, "control", "control", 0)
    return not doctest.DocTestRunner(verbose=False).run(test, out=len).failed


class Runner(doctest.DocTestRunner):
    def __init__(self, session: Session) -> None:
        flags = sum(getattr(doctest, it) for it in session.settings["doctest_flags"])
        super().__init__(verbose=False, optionflags=flags)
        self.layout = session.layout
        self.failure: dict[str, Any] | None = None
        self.written: list[str] = []

    def report_failure(self, out: Any, test: Any, example: Any, got: str) -> None:
        wanted, given = (it.strip() or "nothing" for it in (example.want, got))
        message = f"`{example.source.strip()}` should give {wanted}, and gives {given}"
        self.failure = self.failure or {"message": message[:MOST_CHARACTERS]}
        super().report_failure(out, test, example, got)

    def report_unexpected_exception(self, out: Any, test: Any, example: Any, exc_info: Any) -> None:
        failure = self.layout.failure(exc_info[1], f"`{example.source.strip()}`")
        self.failure = self.failure or failure
        out(f"Failed example:\n    {example.source}{failure['details']}")
