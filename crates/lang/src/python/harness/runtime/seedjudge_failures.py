"""Puts an exception into words. Only a case that fails pays for this file."""

import os


def describe(error: BaseException) -> str:
    """Its traceback, without our frames."""
    import traceback

    frames = traceback.extract_tb(error.__traceback__)
    shown = [
        it for it in frames if not os.path.basename(it.filename).startswith(("seedjudge_", "<"))
    ]
    lines = traceback.format_list(shown) + traceback.format_exception_only(type(error), error)
    return "Traceback (most recent call last):\n" + "".join(lines).rstrip()


def fault_of_snippet(error: Exception, failure: "BaseException | None") -> str:
    """The report, if the snippet itself raised it. Else it is the student's code that crashed."""
    trace = error.__traceback__
    if trace and trace.tb_next and not trace.tb_next.tb_next:
        return f"!{str(error) or 'an assertion failed'}"
    # The name is missing because the statement that defines it failed.
    if isinstance(error, NameError) and failure:
        raise failure from None
    raise error
