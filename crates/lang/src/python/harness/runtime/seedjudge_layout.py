"""Whose each file is, and how a failure is put into words."""

from __future__ import annotations

import os
import re
import traceback
from types import FrameType
from typing import Any

from seedjudge_modules import FOLDER

# Enough for any diff that a person would read.
MOST_CHARACTERS = 8_000
# As Python and `mock.patch` say it. An object that lacks an attribute may be a wrong result.
UNDEFINED_ATTRIBUTE = re.compile(r"(module|type object) '|<(module|class) .* does not have the ")


def is_about_a_name(error: BaseException) -> bool:
    if isinstance(error, AttributeError):
        return bool(UNDEFINED_ATTRIBUTE.match(str(error)))
    return type(error) in (NameError, ImportError)


class Layout:
    def __init__(self, settings: dict[str, Any]) -> None:
        self.own: list[str] = settings["own"]
        self.test_files: list[str] = settings["tests"]
        # Where the suite's files are, and the modules that they import.
        self.folder: str = settings["folder"]
        self.imports: list[str] = settings["imports"]
        # Whether a reference has passed, which shows that no library is missing.
        self.is_proven: bool = settings["is_proven"]
        self.own_files = {os.path.join(FOLDER, it): it for it in self.own}
        self.teachers_files = {os.path.join(FOLDER, it) for it in settings["teachers"]}

    def is_own(self, path: object) -> bool:
        return isinstance(path, str) and os.path.join(FOLDER, path) in self.own_files

    def is_teachers(self, path: object) -> bool:
        return isinstance(path, str) and os.path.join(FOLDER, path) in self.teachers_files

    def has_own_frame(self, frame: FrameType | None) -> bool:
        while frame and not self.is_own(frame.f_code.co_filename):
            frame = frame.f_back
        return frame is not None

    def failure(self, error: BaseException, about: str = "") -> dict[str, Any]:
        """`about` is the subtest or the fixture."""
        frames = traceback.extract_tb(error.__traceback__)
        shown = [it for it in frames if self.is_own(it.filename) or self.is_teachers(it.filename)]
        words = traceback.format_exception_only(type(error), error)
        places = [(it.filename, it.lineno) for it in shown]
        message = "".join(words).strip()
        if isinstance(error, SyntaxError):
            places.append((error.filename or "", error.lineno))
            message = words[-1].strip()
        trace = ["Traceback (most recent call last):\n", *traceback.format_list(shown), *words]
        summary = message.partition("\n")[0]
        # A diff comes between unittest's own words and the teacher's.
        if "\n : " in message:
            summary += " : " + message.rpartition("\n : ")[2]
        failure: dict[str, Any] = {
            "message": (f"{about}: {summary}" if about else summary)[:MOST_CHARACTERS],
            "details": "".join(trace)[:MOST_CHARACTERS],
        }
        if is_about_a_name(error) and not any(self.is_own(it.filename) for it in frames):
            failure["lacks_name"] = True
        for path, line in places:
            if self.is_own(path):
                failure.update(file=self.own_files[os.path.join(FOLDER, path)], line=line)
        return failure
