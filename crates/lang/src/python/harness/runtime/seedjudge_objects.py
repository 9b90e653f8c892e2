"""As JSON, a value that is no plain number, text or list."""

import _collections_abc as abc  # What `collections.abc` holds, and loaded already.
import itertools
import sys

from seedjudge_values import as_json, quoted

MOST_YIELDED = 100_000
# Not from `types`: this file is imported when a student's types.py would answer.
FUNCTIONS = (type(quoted), type(quoted.__get__(0)), type(len))


def tagged(kind: str, json: str) -> str:
    return f'{{"@{kind}":{json}}}'


def listed(items: "abc.Iterable[object]") -> str:
    return as_json(list(items))


def object_as_json(value: object) -> str:
    if hasattr(sys, "set_int_max_str_digits"):
        sys.set_int_max_str_digits(0)
    if isinstance(value, int):
        return tagged("digits", quoted(int.__repr__(value)))
    if isinstance(value, float):
        return quoted(float.__repr__(value))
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
    if isinstance(value, FUNCTIONS):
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
