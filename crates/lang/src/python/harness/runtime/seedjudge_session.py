"""One listing or one run, and what is the same in it for every framework."""

from __future__ import annotations

import importlib
import os
import sys
import traceback
import unittest
from typing import TYPE_CHECKING, Any, Callable  # noqa: UP035

from seedjudge_found import Found, listed
from seedjudge_guard import Guard, equal_to_anything
from seedjudge_imports import Imports
from seedjudge_layout import Layout
from seedjudge_top_level import CannotRun

if TYPE_CHECKING:
    from seedjudge_runner import Channel

# Parts of a score are rounded: ten tenths add up to a little less than 1.
SCORE_SLACK = 1e-6


def unclear_owner(helper: str, sign: str) -> CannotRun:
    return CannotRun(
        f"{helper} beside the tests may be a helper or a solution, and {sign}: "
        "list it in `tests` if it is a helper, or else move it away"
    )


class Session:
    def __init__(self, channel: Channel, settings: dict[str, Any]) -> None:
        self.send, self.settings, self.layout = channel.send, settings, Layout(settings)
        with open(settings["selection"], encoding="utf-8") as file:
            self.chosen = [it for it in file.read().split("\n") if it]
        self.open = set(self.chosen)
        self.guard = Guard(self.layout)
        self.imports = Imports(self.layout, lambda why: self.send("unbuilt", why=why))
        # For each test file that did not load, its event and that event's fields.
        self.unloaded: dict[str, tuple[str, dict[str, Any]]] = {}
        self.is_skipped_by_student = False

    def run(self) -> None:
        sys.argv[:] = self.layout.test_files[:1]
        # So that what a test printed is seen even if it never ends.
        sys.stdout.reconfigure(line_buffering=True)  # type: ignore[union-attr]
        self.note_who_raises(unittest.SkipTest)
        if not self.settings["is_students"]:
            # A teacher's test that is switched off counts. `skipIf` uses the original.
            vars(unittest)["skip"] = lambda reason: reason if callable(reason) else lambda it: it
        # A file may end by running its own tests.
        vars(unittest)["main"] = lambda *_, **__: None
        try:
            if self.settings["contested"]:
                raise unclear_owner(self.settings["contested"], "the student's file differs")
            importlib.import_module("seedjudge_" + self.settings["framework"]).run(self)
        except CannotRun as error:
            self.send("cannot_run", why=str(error))
        except (KeyboardInterrupt, SystemExit):
            return
        if not self.open:
            self.send("done")

    def note_who_raises(self, kind: type[BaseException]) -> None:
        original = kind.__init__

        def noting(error: BaseException, *arguments: Any, **named: Any) -> None:
            self.is_skipped_by_student |= self.layout.has_own_frame(sys._getframe())
            original(error, *arguments, **named)

        kind.__init__ = noting  # type: ignore[method-assign,assignment]

    def note_unloaded(self, path: str, error: BaseException) -> None:
        self.unloaded[path] = ("failed", self.failure(error))

    def failure(self, error: BaseException, about: str = "") -> dict[str, Any]:
        """One that is not the program's fault leaves it without a grade."""
        failure, missing = self.layout.failure(error, about), self.imports.missing_library(error)
        callers = [frame.f_code.co_name for frame, _ in traceback.walk_tb(error.__traceback__)]
        is_refused = isinstance(error, (PermissionError, BlockingIOError)) and "file" not in failure
        if isinstance(error, CannotRun):
            self.send("cannot_run", why=str(error))
        elif missing:
            why = f"it needs {missing}, which this machine's Python does not have"
            self.send("cannot_run", why=why)
        elif self.imports.missing_module(error):
            why = (
                f"the tests import `{self.imports.missing_module(error)}`, which is neither "
                "installed nor handed in: install it, or give a `reference` that has it"
            )
            self.send("cannot_run", why=why)
        elif is_refused and "_execute_child" in callers:
            why = "a test starts a program, so the problem needs `processes` and `programs`"
            self.send("cannot_run", why=why)
        return failure

    def note_skipped_file(self, path: str, why: str) -> None:
        self.unloaded[path] = ("skipped", {"why": why, "by_student": self.is_skipped_by_student})

    def choose(self, found: list[Found], control: Callable[[], bool]) -> list[Found]:
        """Returns those to run, once the tests are loaded. `control` says whether it passed."""
        self.imports.end_loading()
        counts: dict[str, int] = {}
        for test in found:
            # By position, since the names of parameters may come from the program.
            counts[test.id] = counts.get(test.id, 0) + 1
            test.id += f"#{counts[test.id]}"
        if not self.chosen:
            for event, fields in self.unloaded.values():
                if event == "failed":
                    self.send("not_loaded", **fields)
            for entry in listed(found, self.layout):
                self.send("listed", tests=[entry])
            return []
        self.check_framework()
        self.send("found", ids=[it.id for it in found])
        self.send("control", passed=control())
        loaded = {it.id for it in found}
        for absent in [it for it in self.chosen if it not in loaded]:
            why = f"with this program the framework does not find the test `{absent}`"
            path = absent.partition("::")[0]
            if path not in self.unloaded:
                raise CannotRun(why)
            event, fields = self.unloaded[path]
            self.open.remove(absent)
            self.send(event, id=absent, **fields)
        return [it for it in found if it.id in self.open]

    def check_framework(self, test_class: type | None = None) -> None:
        replaced = self.guard.replaced(test_class)
        why = replaced and f"it replaces `{replaced}`, which the tests rely on"
        for path in list(self.imports.loaded):
            why = why or equal_to_anything(path, self.imports.sources[path])
        if why:
            self.send("forged", why=why)
            os._exit(0)

    def start(self, test: Found) -> None:
        self.is_skipped_by_student = False
        self.send("started", id=test.id)
        self.imports.stand_ins.is_reported = False

    def end(self, test: Found, failure: dict[str, Any] | None, skip: str | None = None) -> None:
        self.open.discard(test.id)
        self.check_framework(test.test_class)
        if self.is_skipped_by_student and skip is not None:
            self.send("skipped", id=test.id, why=skip, by_student=True)
        elif skip is not None and not failure:
            self.send("skipped", id=test.id, why=skip, by_student=self.imports.missed_program)
        else:
            self.imports.stand_ins.blame_if_named(test.function)
            self.end_unskipped(test, failure)

    def end_unskipped(self, test: Found, failure: dict[str, Any] | None) -> None:
        score, weight, credit = test.mark("score"), test.mark("weight"), None
        if score is not None and weight:
            credit = max(0.0, min(1.0, float(score / weight)))
            if score < weight - SCORE_SLACK and not failure:
                failure = {"message": f"it earns {score} of {weight}"}
        if self.settings["helpers"] and self.layout.own and not self.imports.reaches_program():
            sign = "the tests import nothing of the student's"
            self.send("cannot_run", why=str(unclear_owner(self.settings["helpers"][0], sign)))
        if not failure:
            return self.send("passed", id=test.id)
        doubt = self.imports.doubt_about(test.functions())
        if doubt:
            self.send("cannot_run", why=f"`{test.name}` fails, but {doubt}")
        if test.mark("hide_errors"):
            failure = {"message": str(test.mark("hide_errors"))}
        self.send("failed", id=test.id, credit=credit, **failure)
