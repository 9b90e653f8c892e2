"""Drives unittest."""

# Loading a test file runs others' code, whatever that raises.
# ruff: noqa: BLE001

from __future__ import annotations

import importlib
import os
import sys
import unittest
from typing import Any

from seedjudge_found import Found
from seedjudge_modules import FOLDER, stem
from seedjudge_session import Session


def run(session: Session) -> None:
    session.guard.watch(Recorder, Session)
    session.imports.begin_loading()
    found = []
    for path in session.layout.test_files:
        try:
            suite = unittest.TestLoader().loadTestsFromModule(load(path, session))
        except unittest.SkipTest as skip:
            session.note_skipped_file(path, str(skip))
        except BaseException as error:
            session.note_unloaded(path, error)
        else:
            found += [found_in(path, it) for it in cases_of(suite) if not is_own(it, session)]
    chosen = session.choose(found, passes_control)
    recorder = Recorder(session, chosen)
    recorder.buffer = session.settings["buffers"]
    unittest.TestSuite(it.item for it in chosen).run(recorder)


def load(path: str, session: Session) -> Any:
    root, name = os.path.dirname(path), stem(path).replace(".", "_")
    while root and session.layout.is_teachers(os.path.join(root, "__init__.py")):
        root, package = os.path.split(root)
        name = f"{package}.{name}"
    sys.path.insert(0, os.path.normpath(os.path.join(FOLDER, root)))
    # Two folders may each have a file of this name.
    while getattr(sys.modules.get(name), "__file__", None) not in (
        None,
        os.path.join(FOLDER, path),
    ):
        name += "_"
    session.imports.aliases[name] = path
    return importlib.import_module(name)


def cases_of(suite: Any) -> list[Any]:
    if isinstance(suite, unittest.BaseTestSuite):
        return [case for it in suite for case in cases_of(it)]
    return [suite]


def is_own(case: Any, session: Session) -> bool:
    """`from lab import *` brings the student's tests too, and `load_tests` their doctests."""
    home = getattr(case, "_dt_test", None)
    module = sys.modules.get(type(case).__module__)
    return session.layout.is_own(home.filename if home else getattr(module, "__file__", None))


def found_in(path: str, case: Any) -> Found:
    method, test_class = case._testMethodName, type(case)
    is_wrapper = test_class.__module__ in ("doctest", "unittest.case")
    name = case.id() if is_wrapper else f"{test_class.__name__}.{method}"
    return Found(path, name, case, getattr(case, method, None), test_class)


def passes_control() -> bool:
    """Whether any false claim passes."""
    case = unittest.TestCase()
    claims = [
        lambda: case.assertEqual(1, 2),
        lambda: case.assertEqual([1], [2]),
        lambda: case.assertEqual("a", "b"),
        lambda: case.assertTrue(False),
        lambda: case.assertFalse(True),
        lambda: case.assertIn(1, []),
        lambda: case.assertAlmostEqual(1.0, 2.0),
        lambda: case.assertRaises(ValueError, int),
    ]
    result = unittest.TestResult()
    for claim in claims:
        unittest.FunctionTestCase(claim).run(result)
    return len(result.failures) + len(result.errors) < len(claims)


class Recorder(unittest.TestResult):
    def __init__(self, session: Session, chosen: list[Found]) -> None:
        super().__init__()
        self.session, self.waiting = session, list(chosen)
        self.failure: dict[str, Any] | None = None
        self.skip: str | None = None
        self.has_passed = False

    def startTest(self, test: Any) -> None:
        self.failure, self.skip, self.has_passed = None, None, False
        self.session.start(self.found(test))
        super().startTest(test)

    def stopTest(self, test: Any) -> None:
        super().stopTest(test)
        # With no outcome, an interrupt is on its way to end the process.
        if self.has_passed or self.failure or self.skip is not None:
            found = self.found(test)
            self.waiting.remove(found)
            self.session.end(found, self.failure, self.skip)

    def found(self, test: Any) -> Found:
        return next(it for it in self.waiting if it.item is test)

    def addSuccess(self, test: Any) -> None:
        self.has_passed = True

    def addExpectedFailure(self, test: Any, err: Any) -> None:
        self.has_passed = True

    def addUnexpectedSuccess(self, test: Any) -> None:
        self.failure = {"message": "it is expected to fail, and passes"}

    def addFailure(self, test: Any, err: Any) -> None:
        self.addError(test, err)

    def addError(self, test: Any, err: Any) -> None:
        if isinstance(test, unittest.TestCase):
            self.note(err[1], "")
        else:
            fixture = test.id().partition(" ")[0]
            self.end_group(test, self.session.failure(err[1], f"in {fixture}"), None)

    def addSubTest(self, test: Any, subtest: Any, err: Any) -> None:
        if err:
            self.note(err[1], "in the subtest " + subtest._subDescription())

    def addSkip(self, test: Any, reason: str) -> None:
        if not isinstance(test, unittest.TestCase):
            self.end_group(test, None, reason)
        elif hasattr(test, "test_case") and not self.session.is_skipped_by_student:
            # One subtest is skipped, and the others decide.
            self.has_passed = True
        else:
            self.skip = reason

    def note(self, error: BaseException, about: str) -> None:
        self.failure = self.failure or self.session.failure(error, about)
        self._mirrorOutput = True

    def end_group(self, holder: Any, failure: dict[str, Any] | None, skip: str | None) -> None:
        """unittest names a fixture as `setUpClass (module.Class)`, and passes over its tests."""
        fixture, _, scope = holder.id().rstrip(")").partition(" (")
        while self.waiting and fixture.startswith("setUp"):
            owner = type(self.waiting[0].item)
            if scope not in (owner.__module__, f"{owner.__module__}.{owner.__qualname__}"):
                break
            self.session.end(self.waiting.pop(0), failure, skip)
