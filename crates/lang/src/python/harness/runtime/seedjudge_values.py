"""A value as JSON. A kind of value that JSON does not have is wrapped in its name."""

from __future__ import annotations

import _collections_abc as abc  # What `collections.abc` holds, and loaded already.
import itertools
import types

MOST_YIELDED = 100_000
ESCAPES = {code: f"\\u{code:04x}" for code in (*range(ord(" ")), ord('"'), ord("\\"))}


def quoted(text: str) -> str:
    return f'"{str.translate(text, ESCAPES)}"'


def tagged(kind: str, json: str) -> str:
    return f'{{"@{kind}":{json}}}'


def listed(items: abc.Iterable[object]) -> str:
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
    # Asking by name spares an import, which would hide a student's module of that name.
    library = type(value).__module__.partition(".")[0]
    if library in ("numpy", "pandas", "array") and hasattr(value, "tolist"):
        native = value.tolist()
        if type(native) is not type(value):
            return as_json(native)
    if library in ("numpy", "decimal", "fractions") and hasattr(value, "as_integer_ratio"):
        try:
            numerator, denominator = value.as_integer_ratio()
        except (OverflowError, ValueError):
            return as_json(float(str(value)))
        return as_json(numerator if denominator == 1 else numerator / denominator)
    # Python 3.7's Fraction has no `as_integer_ratio`.
    if library == "fractions" and hasattr(value, "__float__"):
        return as_json(value.__float__())
    if isinstance(value, abc.Mapping):
        entries = ",".join(f"{quoted(str(key))}:{as_json(item)}" for key, item in value.items())
        are_keys_text = all(isinstance(key, str) for key in value)
        return f"{{{entries}}}" if are_keys_text else tagged("map", f"{{{entries}}}")
    if isinstance(value, abc.Set):
        return tagged("set", listed(sorted(value, key=str)))
    if isinstance(value, list):
        return listed(value)
    if isinstance(value, (abc.Sequence, abc.ValuesView)) and not isinstance(value, bytes):
        return tagged("tuple" if isinstance(value, tuple) else "sequence", listed(value))
    if isinstance(value, (types.FunctionType, types.MethodType, types.BuiltinFunctionType)):
        return tagged("function", quoted("a function"))
    # An address differs on each run, so it says nothing of the value.
    is_opaque = " at 0x" in repr(value)
    if isinstance(value, abc.Iterable) and (is_opaque or library == "itertools"):
        yielded = list(itertools.islice(value, MOST_YIELDED + 1))
        if len(yielded) > MOST_YIELDED:
            return tagged("unfinished", quoted(f"an iterator of more than {MOST_YIELDED} items"))
        return tagged("sequence", listed(yielded))
    if is_opaque:
        return tagged("opaque", quoted(f"an object of type {type(value).__name__}"))
    return tagged("printed", quoted(repr(value)))
