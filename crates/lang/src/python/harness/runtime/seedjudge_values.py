"""A value as JSON. A kind of value that JSON does not have is wrapped in its name."""

import _collections_abc as abc  # What `collections.abc` holds, and loaded already.

ESCAPES = {code: f"\\u{code:04x}" for code in (*range(ord(" ")), ord('"'), ord("\\"))}


def quoted(text: str) -> str:
    return f'"{str.translate(text, ESCAPES)}"'


def tagged(kind: str, json: str) -> str:
    return f'{{"@{kind}":{json}}}'


def listed(items: "abc.Iterable[object]") -> str:
    return f"[{','.join(map(as_json, items))}]"


def as_json(value: object) -> str:
    if value is None:
        return "null"
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int):
        digits = int.__repr__(value)
        return digits if -(2**63) <= value < 2**64 else tagged("digits", quoted(digits))
    if isinstance(value, float):
        is_finite = abs(value) < float("inf")
        return float.__repr__(value) if is_finite else quoted(float.__repr__(value))
    if isinstance(value, str):
        return quoted(value)
    if type(value) is list:
        return listed(value)
    from seedjudge_objects import object_as_json

    return object_as_json(value)
