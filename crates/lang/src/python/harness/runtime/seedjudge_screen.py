"""Runs many changed copies of a program in one Python, each with fresh globals.

It knows no answer, and gives no grade: a copy that does well here is then graded as any program is.
"""

# Running others' code, whatever it raises, is this file's job.
# ruff: noqa: S102, BLE001

import io
import os
import sys

from seedjudge_values import as_json

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType
    from typing import Any

    # The kind of probe, its text, the input, the arguments, and the most steps and bytes of output.
    Case = tuple[str, str, str, list[str], int, int]
    # How it ended, its exit status, its steps, its report, its output and its waits for input.
    Result = tuple[str, int, int, str, str, list[list[int]]]

# A step is a line, a call or a return. A copy gets these, and a multiple of the original's.
LEAST_STEPS = 20_000
TIMES_THE_ORIGINAL = 10
# After so many the job ends, since the search may not need the rest.
STEPS_A_JOB = 1_000_000
# What each run starts with again, since a program may assign to them.
SETTINGS = {name: getattr(sys, name) for name in ("stdin", "stdout", "stderr", "argv")}
RECURSION_LIMIT = sys.getrecursionlimit()


class OutOfSteps(BaseException):
    """No `except Exception` of a student's may catch it."""


class Output(io.BytesIO):
    def close(self) -> None:
        """It is read after the program has let go of it."""


class Keyboard(io.BytesIO):
    """Gives a line at a time, and notes what had been printed and typed at each wait."""

    def __init__(self, given: bytes, printed: Output) -> None:
        super().__init__(given)
        self.printed = printed
        self.waits: dict[int, list[int]] = {}

    def read1(self, _size: "int | None" = -1, /) -> bytes:
        return self.typed(self.readline())

    def read(self, size: "int | None" = -1, /) -> bytes:
        return self.typed(super().read(size))

    def typed(self, text: bytes) -> bytes:
        self.waits[self.printed.tell()] = [self.printed.tell(), self.tell(), not text]
        return text


def stream(buffer: io.BytesIO) -> "io.TextIOWrapper[io.BytesIO]":
    return io.TextIOWrapper(buffer, "utf-8", newline="\n", write_through=True)


def loaded(code: "CodeType") -> "dict[str, Any]":
    """As a call sees it: with no input, and nothing printed."""
    names = {"__name__": "handed_in"}
    console = sys.stdin, sys.stdout
    sys.stdin, sys.stdout = stream(Output()), stream(Output())
    exec(code, names)
    sys.stdin, sys.stdout = console
    return names


def run(code: "CodeType", case: "Case", most_steps: int) -> "Result":
    kind, text, given, arguments, _, most_bytes = case
    probe = compile(text, "<probe>", "eval" if kind == "call" else "exec")
    steps, status, report, printed = 0, 0, "", Output()

    def count(*_: object) -> "Any":
        nonlocal steps
        steps += 1
        if steps > most_steps:
            raise OutOfSteps
        return count

    keyboard = Keyboard(given.encode(), printed)
    sys.stdin, sys.stdout = stream(keyboard), stream(printed)
    sys.stderr, sys.argv = stream(Output()), [code.co_filename, *arguments]
    sys.settrace(count)
    try:
        if kind == "script":
            exec(code, {"__name__": "__main__", "__file__": code.co_filename})
        else:
            report = as_json(eval(probe, loaded(code)))
    except SystemExit as end:
        status = end.code % 256 if isinstance(end.code, int) else int(end.code is not None)
    except BaseException:
        status, report = 1, "^"
    finally:
        sys.settrace(None)
        sys.setrecursionlimit(RECURSION_LIMIT)
        vars(sys).update(SETTINGS)
    if steps > most_steps:
        return "out-of-steps", 0, steps, "", "", []
    if printed.tell() > most_bytes:
        return "too-much-output", 0, steps, "", "", []
    output = printed.getvalue().decode(errors="replace")
    return "exited", status, steps, report, output, list(keyboard.waits.values())


def main(path: str, sources: "list[str]", cases: "list[Case]", runs: "list[list[int]]") -> None:
    """The first source is the original. Each run is a source and a case, and prints one line."""
    # A student's file must not stand in for the library's.
    del sys.path[0]
    original = compile(sources[0], path, "exec")
    if any(case[0] != "script" for case in cases):
        # This ends the job for a top level that waits or fails, which needs the real harness.
        loaded(original)
    codes: dict[int, CodeType] = {}
    bounds: dict[int, int] = {}
    spent = 0
    with open(os.dup(1), "w", encoding="utf-8", errors="replace") as results:
        for source, number in runs:
            case = cases[number]
            if number not in bounds:
                end, _, steps, *_ = run(original, case, case[4])
                bounds[number] = LEAST_STEPS + TIMES_THE_ORIGINAL * steps * (end == "exited")
            try:
                if source not in codes:
                    codes[source] = compile(sources[source], path, "exec")
            except (SyntaxError, ValueError):
                codes[source] = compile("raise SyntaxError", path, "exec")
            result = run(codes[source], case, bounds[number])
            print(as_json(list(result)), file=results, flush=True)
            spent += result[2]
            if spent > STEPS_A_JOB:
                break
