"""Drives pytest, as a plugin."""

from __future__ import annotations

import importlib
import inspect
import os
import sys
from typing import Any

from seedjudge_found import Found
from seedjudge_guard import source_of
from seedjudge_modules import FOLDER
from seedjudge_session import Session
from seedjudge_top_level import CannotRun
from seedjudge_unittest import passes_control

# No plugin may be found among the student's files.
sys.path.remove(FOLDER)
try:
    pytest: Any = importlib.import_module("pytest")
except ImportError:
    raise CannotRun("it needs pytest, which this machine's Python does not have") from None
runner: Any = importlib.import_module("_pytest.runner")
# pytest imports it late, when a student's code.py or cmd.py would be found first.
importlib.import_module("pdb")


def run(session: Session) -> None:
    plugin, main = Plugin(session), pytest.main
    # A file may end by running its own tests, which would run each of them twice.
    pytest.main = lambda *_, **__: 0
    session.note_who_raises(pytest.skip.Exception)
    session.note_who_raises(pytest.xfail.Exception)
    session.guard.watch(pytest, pytest.Function, runner, runner.TestReport, runner.CallInfo)
    session.guard.watch(Plugin, Session)
    options = ["-c", session.settings["configuration"] or os.devnull, "--rootdir", FOLDER]
    options += ["--confcutdir", FOLDER, "-s", "--tb=no", "--maxfail=0"]
    options += ["--continue-on-collection-errors", "--basetemp", os.path.join(FOLDER, ".tmp")]
    for unwanted in ("cacheprovider", "faulthandler", "randomly"):
        options += ["-p", "no:" + unwanted]
    status = main([*options, *session.layout.test_files], [plugin])
    if plugin.fault:
        raise plugin.fault
    if not plugin.is_collected and session.unloaded:
        session.send("not_loaded", **next(iter(session.unloaded.values()))[1])
    elif not plugin.is_collected or status in (3, 4):
        raise CannotRun(f"pytest stops with the status {int(status)}, and runs no more tests")


def passes_pytests_control() -> bool:
    def claim(holds: bool) -> None:
        if not holds:
            raise AssertionError

    claims = [lambda: claim(pytest.approx(1.0) == 2.0), lambda: pytest.fail("the control")]
    calls = [runner.CallInfo.from_call(it, "call") for it in claims]
    return passes_control() or any(it.excinfo is None for it in calls)


class Plugin:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.found: dict[object, Found] = {}
        self.is_collected = False
        self.fault: CannotRun | None = None
        self.failure: dict[str, Any] | None = None
        self.skip: str | None = None
        # What the last report is about.
        self.error: BaseException | None = None

    def note_unloaded(self, path: str, error: BaseException) -> None:
        # pytest wraps what a module raised in an error of its own.
        while type(error).__name__ in ("CollectError", "ConftestImportFailure"):
            cause = error.__cause__ or error.__context__
            if not cause:
                break
            error = cause
        self.session.note_unloaded(path, error)

    @pytest.hookimpl(hookwrapper=True)  # type: ignore[untyped-decorator]
    def pytest_load_initial_conftests(self) -> Any:
        # pytest's finder must stay the first, since it rewrites each `assert`.
        rewriter = sys.meta_path.pop(0)
        sys.path.append(FOLDER)
        self.session.imports.begin_loading()
        sys.meta_path.insert(0, rewriter)
        outcome = yield
        if outcome.excinfo:
            self.note_unloaded("conftest.py", outcome.excinfo[1])

    @pytest.hookimpl(trylast=True)  # type: ignore[untyped-decorator]
    def pytest_configure(self, config: Any) -> None:
        """Only what the tests print belongs in the output."""
        terminal = config.pluginmanager.get_plugin("terminalreporter")
        if terminal:
            terminal._tw._file = open(os.devnull, "w")  # noqa: SIM115

    @pytest.hookimpl(hookwrapper=True)  # type: ignore[untyped-decorator]
    def pytest_make_collect_report(self, collector: Any) -> Any:
        outcome = yield
        path = os.path.relpath(str(getattr(collector, "path", None) or collector.fspath), FOLDER)
        if outcome.excinfo:
            # Such as a script's `exit()`, which would end the whole run.
            self.note_unloaded(path, outcome.excinfo[1])
            outcome.force_result(runner.CollectReport(collector.nodeid, "passed", None, []))
        elif outcome.get_result().failed:
            self.note_unloaded(path, outcome.get_result().call.excinfo.value)
        elif outcome.get_result().skipped:
            self.session.note_skipped_file(path, outcome.get_result().longrepr[2])

    def pytest_itemcollected(self, item: Any) -> None:
        """A teacher's switched-off test counts. A conftest.py's conditions come later."""
        if self.session.settings["is_students"]:
            return
        for node in item.listchain():
            node.own_markers[:] = [it for it in node.own_markers if it.name != "skip"]

    @pytest.hookimpl(tryfirst=True)  # type: ignore[untyped-decorator]
    def pytest_runtestloop(self, session: Any) -> bool | None:
        self.is_collected = True
        found = [found_of(it) for it in session.items if not self.is_own(it)]
        try:
            chosen = self.session.choose(found, passes_pytests_control)
        except CannotRun as fault:
            self.fault, chosen = fault, []
        self.found = {it.item: it for it in chosen}
        session.items[:] = list(self.found)
        return None

    def is_own(self, item: Any) -> bool:
        """`from lab import *` brings the student's tests too."""
        test_class, layout = getattr(item, "cls", None), self.session.layout
        if test_class:
            return layout.is_own(getattr(sys.modules.get(test_class.__module__), "__file__", None))
        return layout.is_own(source_of(inspect.unwrap(getattr(item, "function", len))))

    @pytest.hookimpl(hookwrapper=True)  # type: ignore[untyped-decorator]
    def pytest_runtest_protocol(self, item: Any) -> Any:
        self.failure = self.skip = None
        self.session.start(self.found[item])
        outcome = yield
        if not outcome.excinfo:
            self.session.end(self.found[item], self.failure, self.skip)

    @pytest.hookimpl(hookwrapper=True)  # type: ignore[untyped-decorator]
    def pytest_runtest_makereport(self, call: Any) -> Any:
        yield
        self.error = call.excinfo.value if call.excinfo else None

    def pytest_runtest_logreport(self, report: Any) -> None:
        is_subtest = hasattr(report, "context")
        if report.failed:
            about = "" if report.when == "call" else f"in the {report.when}"
            if is_subtest:
                about = "in the subtest " + report._sub_test_description()
            self.failure = self.failure or self.failure_of(report, about)
        elif report.skipped:
            is_expected = hasattr(report, "wasxfail")
            why = report.wasxfail if is_expected else report.longrepr[2].partition(": ")[2]
            if self.session.is_skipped_by_student or not (is_expected or is_subtest):
                self.skip = why

    def failure_of(self, report: Any, about: str) -> dict[str, Any]:
        if type(self.error).__name__ == "FixtureLookupError":
            # No program can supply it.
            why = f"{report.head_line}: {report.longrepr.errorstring.splitlines()[0]}"
            self.session.send("cannot_run", why=why)
        if self.error is None:
            return {"message": str(report.longrepr)}
        return self.session.failure(self.error, about)


def found_of(item: Any) -> Found:
    path = os.path.relpath(str(getattr(item, "path", None) or item.fspath), FOLDER)
    classes = [it.name for it in item.listchain() if isinstance(it, pytest.Class)]
    function, test_class = getattr(item, "function", None), getattr(item, "cls", None)
    return Found(path, ".".join([*classes, item.name]), item, function, test_class)
