"""Runs one probe against a student's modules, and reports what happened.

Each case starts a new Python, so these files import little: `json` or `ast` would double its time.
Any Python 3 can read this one, and so say that it is too old for the others.
"""

# Running others' code, and reporting whatever it raises, is this file's job.
# ruff: noqa: BLE001

import gc
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TextIO

OLDEST_PYTHON = (3, 7)


def run(kind: str, text: str, own: "list[str]", teachers_file: str, report: "TextIO") -> str:
    if sys.version_info < OLDEST_PYTHON:
        return "?it needs Python {}.{} or later".format(*OLDEST_PYTHON)
    # To collect what Python itself started with would take a tenth of the case's time.
    gc.freeze()
    # Last, since a student's types.py or unittest.py must not stand in for the library's.
    folder = os.path.dirname(os.path.abspath(__file__))
    sys.path[:] = [it for it in sys.path if os.path.abspath(it) != folder] + [folder]
    is_snippet = kind in ("call", "code")
    try:
        if is_snippet:
            from seedjudge_snippets import run_snippet
        else:
            from seedjudge_modules import Modules
    except Exception as error:
        return "?seedjudge's harness does not start in this Python: " + repr(error)
    if is_snippet:
        return run_snippet(kind, text, own, report)
    Modules(own).run_teachers_script(teachers_file)
    return ""


def main(own: "list[str]", teachers_file: str, probes: "dict[str, list[str]]") -> None:
    kind, text = probes[os.environ.get("SEEDJUDGE_PROBE", "")]
    # The teacher's script is a whole program, which leaves no report.
    path = os.devnull if kind == "script" else "seedjudge-report"
    with open(path, "w", encoding="utf-8", errors="replace") as report:
        try:
            report.write(run(kind, text, own, teachers_file, report))
        except Exception as error:
            from seedjudge_failures import describe

            report.write("^")
            sys.exit(describe(error))
        except BaseException as error:
            # By name, since the usual case does not import it.
            if type(error).__name__ != "CannotRun" or kind == "script":
                raise
            report.write("?" + str(error))
