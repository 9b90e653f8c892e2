"""Runs one test of unittest's or of pytest's, and returns the report."""

# ruff: noqa: S102

from __future__ import annotations

import importlib
import os
import sys
import types

from seedjudge_modules import FOLDER, Modules
from seedjudge_top_level import CannotRun
from seedjudge_values import as_json


def run_unittest(name: str, modules: Modules, teachers_file: str) -> str:
    import unittest

    modules.expose(teachers_file)
    tests = types.ModuleType("teachers_tests")
    sys.modules[tests.__name__] = tests
    with open(teachers_file, "rb") as file:
        exec(compile(file.read(), teachers_file, "exec", dont_inherit=True), vars(tests))
    result = unittest.TestResult()
    unittest.TestLoader().loadTestsFromName(name, tests).run(result)
    for _, trace in result.errors + result.failures:
        print(trace, file=sys.stderr)
        last_frame = trace.rpartition('\n  File "')[2].splitlines()[1:]
        return "!" + next((line for line in last_frame if line[:1].strip()), "it failed")
    if result.skipped:
        return "!it was skipped"
    return as_json(result.wasSuccessful() and result.testsRun == 1)


def run_pytest(name: str, modules: Modules, teachers_file: str) -> str:
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    try:
        pytest = importlib.import_module("pytest")
    except ImportError:
        raise CannotRun("it needs pytest, which this machine's Python does not have") from None
    modules.expose(teachers_file)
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
    return f"!{faults[0]}" if faults else as_json(bool(passed) and all(passed))
