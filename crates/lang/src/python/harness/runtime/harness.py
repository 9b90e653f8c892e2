"""Runs one probe against a student's modules, and reports what happened as JSON."""

# Running others' code, and reporting whatever it raises, is this file's job.
# ruff: noqa: S102, BLE001

from __future__ import annotations

import sys

# A student's json.py or unittest.py must not stand in for the library's.
FOLDER = sys.path.pop(0)

import ast
import importlib.machinery
import io
import itertools
import json
import os
import types
from collections import abc

DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
IMPORTS = (ast.Import, ast.ImportFrom)
PROBE = "<probe>"
MOST_YIELDED = 100_000


def names_in(node: ast.AST) -> set[str]:
    words = (getattr(inner, "id", getattr(inner, "attr", "")) for inner in ast.walk(node))
    return set(words)


def run_quietly(module: types.ModuleType, path: str) -> None:
    """Runs a module's top level, but for the statements that ask for input or fail without it."""
    with open(path, "rb") as file:
        statements = ast.parse(file.read(), path).body
    asking = {"input", "stdin"}
    definitions = {it.name: names_in(it) for it in statements if isinstance(it, DEFINITIONS)}
    for _ in definitions:
        asking |= {name for name, used in definitions.items() if used & asking}
    streams = sys.stdin, sys.stdout
    sys.stdin, sys.stdout = io.StringIO(), io.TextIOWrapper(io.BytesIO())
    futures = [it for it in statements if getattr(it, "module", "") == "__future__"]
    try:
        for statement in statements:
            is_script = not isinstance(statement, DEFINITIONS + IMPORTS)
            calls = [it for it in ast.walk(statement) if isinstance(it, ast.Call)]
            if is_script and any(names_in(call) & asking for call in calls):
                continue
            try:
                exec(compile(ast.Module([*futures, statement], []), path, "exec"), vars(module))
            except (Exception, SystemExit):
                if not is_script:
                    raise
    finally:
        sys.stdin, sys.stdout = streams


class StudentLoader(importlib.machinery.SourceFileLoader):
    def exec_module(self, module: types.ModuleType) -> None:
        run_quietly(module, self.path)


class StudentFinder:
    """Finds the student's modules by name. A name in `aliases` is the first of them."""

    def __init__(self, paths: list[str], aliases: set[str]) -> None:
        self.paths = {stem(path): path for path in reversed(paths)}
        self.paths.update({alias: paths[0] for alias in aliases if paths})

    def find_spec(self, name: str, *_: object) -> importlib.machinery.ModuleSpec | None:
        if name not in self.paths or name in sys.builtin_module_names:
            return None
        return importlib.machinery.ModuleSpec(name, StudentLoader(name, self.paths[name]))


def stem(path: str) -> str:
    return os.path.splitext(os.path.basename(path))[0]


def expose(own: list[str], teachers_file: str) -> None:
    """An LMS renames files, so the one import that nothing answers is the student's program."""
    sys.path[:0] = [os.path.join(FOLDER, os.path.dirname(path)) for path in own[:1]] + [FOLDER]
    imported: set[str] = set()
    if teachers_file:
        with open(teachers_file, "rb") as file:
            for node in ast.walk(ast.parse(file.read())):
                if isinstance(node, ast.Import):
                    imported |= {alias.name for alias in node.names}
                elif isinstance(node, ast.ImportFrom):
                    imported.add(node.module or "")
    known = {*sys.builtin_module_names, *sys.modules, *map(stem, own), ""}
    find = importlib.machinery.PathFinder.find_spec
    absent = {name for name in imported - known if "." not in name and not find(name)}
    sys.meta_path.insert(0, StudentFinder(own, absent if len(absent) == 1 else set()))


def plain(value: object) -> object:
    """As JSON has it. Any other kind of value is wrapped in its name."""
    # Asking by name spares an import, which would hide a student's module of that name.
    library = type(value).__module__.partition(".")[0]
    if isinstance(value, int) and not -(2**63) <= value < 2**64:
        return {"@digits": str(value)}
    if isinstance(value, float) and value - value != 0:
        return str(value)
    if value is None or isinstance(value, (int, float, str)):
        return value
    if library in ("numpy", "pandas", "array") and hasattr(value, "tolist"):
        native = value.tolist()
        if type(native) is not type(value):
            return plain(native)
    if library in ("numpy", "decimal", "fractions") and hasattr(value, "as_integer_ratio"):
        try:
            numerator, denominator = value.as_integer_ratio()
        except (OverflowError, ValueError):
            return plain(float(str(value)))
        return plain(numerator if denominator == 1 else numerator / denominator)
    if isinstance(value, abc.Mapping):
        entries = {str(key): plain(item) for key, item in value.items()}
        return entries if all(isinstance(key, str) for key in value) else {"@map": entries}
    if isinstance(value, abc.Set):
        return {"@set": [plain(item) for item in sorted(value, key=str)]}
    if isinstance(value, (abc.Sequence, abc.ValuesView)) and not isinstance(value, bytes):
        items = [plain(item) for item in value]
        kind = "@tuple" if isinstance(value, tuple) else "@sequence"
        return items if isinstance(value, list) else {kind: items}
    if isinstance(value, (types.FunctionType, types.MethodType, types.BuiltinFunctionType)):
        return {"@function": "a function"}
    # An address differs on each run, so it says nothing of the value.
    is_opaque = " at 0x" in repr(value)
    if isinstance(value, abc.Iterable) and (is_opaque or library == "itertools"):
        yielded = list(itertools.islice(value, MOST_YIELDED + 1))
        if len(yielded) > MOST_YIELDED:
            return {"@unfinished": f"an iterator of more than {MOST_YIELDED} items"}
        return {"@sequence": plain(yielded)}
    if is_opaque:
        return {"@opaque": f"an object of type {type(value).__name__}"}
    return {"@printed": repr(value)}


def run_snippet(kind: str, text: str, own: list[str]) -> str:
    import textwrap

    expose(own, "")
    names: dict[str, object] = {}
    for path in reversed(own):
        module = sys.modules.get(stem(path))
        if getattr(getattr(module, "__loader__", None), "path", "") != path:
            module = types.ModuleType(stem(path))
            module.__file__ = path
            sys.modules.setdefault(module.__name__, module)
            run_quietly(module, path)
        names = {**names, **vars(module)} if len(own) > 1 else vars(module)
    mode = "eval" if kind == "call" else "exec"
    try:
        value = eval(compile(textwrap.dedent(text).strip(), PROBE, mode), names)
    except (NameError, TypeError, AttributeError, AssertionError) as error:
        trace = error.__traceback__
        if trace and trace.tb_next and not trace.tb_next.tb_next:
            return f"!{error or 'an assertion failed'}"
        raise
    if hasattr(sys, "set_int_max_str_digits"):
        sys.set_int_max_str_digits(0)
    return json.dumps(plain(value))


def run_unittest(name: str, own: list[str], teachers_file: str) -> str:
    import unittest

    expose(own, teachers_file)
    tests = types.ModuleType("teachers_tests")
    sys.modules[tests.__name__] = tests
    with open(teachers_file, "rb") as file:
        exec(compile(file.read(), teachers_file, "exec"), vars(tests))
    result = unittest.TestResult()
    unittest.TestLoader().loadTestsFromName(name, tests).run(result)
    for _, trace in result.errors + result.failures:
        print(trace, file=sys.stderr)
        last_frame = trace.rpartition('\n  File "')[2].splitlines()[1:]
        return "!" + next((line for line in last_frame if line[:1].strip()), "it failed")
    if result.skipped:
        return "!it was skipped"
    return json.dumps(result.wasSuccessful() and result.testsRun == 1)


def run_pytest(name: str, own: list[str], teachers_file: str) -> str:
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    try:
        pytest = importlib.import_module("pytest")
    except ImportError:
        return "?it needs pytest, which this machine's Python does not have"
    expose(own, teachers_file)
    passed: list[bool] = []
    faults: list[str] = []

    class Recorder:
        def pytest_runtest_logreport(self, report: types.SimpleNamespace) -> None:
            if report.when == "call":
                passed.append(report.passed)
            self.pytest_collectreport(report)

        def pytest_collectreport(self, report: types.SimpleNamespace) -> None:
            if report.failed:
                crash = getattr(report.longrepr, "reprcrash", None)
                faults.append(crash.message if crash else str(report.longrepr).splitlines()[-1])

    # The student's conftest.py and settings are no part of the teacher's tests.
    options = ["-q", "-s", "--tb=short", "--noconftest", "-c", os.devnull, "--rootdir", FOLDER]
    options += ["--confcutdir", FOLDER]
    test = "::".join([teachers_file, *name.split(".")])
    options += ["-p", "no:cacheprovider", "-p", "no:faulthandler"]
    if pytest.main([*options, test], [Recorder()]) == pytest.ExitCode.INTERRUPTED:
        faults.append("it was stopped before its end")
    return f"!{faults[0]}" if faults else json.dumps(bool(passed) and all(passed))


def main(own: list[str], teachers_file: str, probes: dict[str, list[str]]) -> None:
    kind, text = probes[os.environ.get("SEEDJUDGE_PROBE", "")]
    report_path = os.path.abspath("seedjudge-report")
    try:
        if kind == "script":
            expose(own, teachers_file)
            with open(teachers_file, "rb") as file:
                exec(compile(file.read(), teachers_file, "exec"), {"__name__": "__main__"})
            return
        with open(report_path, "w", encoding="utf-8") as report:
            if kind == "unittest":
                report.write(run_unittest(text, own, teachers_file))
            elif kind == "pytest":
                report.write(run_pytest(text, own, teachers_file))
            else:
                report.write(run_snippet(kind, text, own))
    except Exception as error:
        import traceback

        if kind != "script":
            with open(report_path, "w", encoding="utf-8") as report:
                report.write("^")
        frames = traceback.extract_tb(error.__traceback__)
        shown = [it for it in frames if it.filename != __file__ and it.filename[:1] != "<"]
        lines = traceback.format_list(shown) + traceback.format_exception_only(type(error), error)
        sys.exit("Traceback (most recent call last):\n" + "".join(lines).rstrip())
