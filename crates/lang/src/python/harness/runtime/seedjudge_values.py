"""A value as JSON. A kind of value that JSON does not have is wrapped in its name."""

ESCAPES = {code: f"\\u{code:04x}" for code in (*range(ord(" ")), ord('"'), ord("\\"))}


def quoted(text: str) -> str:
    return f'"{str.translate(text, ESCAPES)}"'


def as_json(value: object) -> str:
    if value is None:
        return "null"
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int) and -(2**63) <= value < 2**64:
        return int.__repr__(value)
    if isinstance(value, float) and abs(value) < float("inf"):
        return float.__repr__(value)
    if isinstance(value, str):
        return quoted(value)
    if type(value) is list:
        return f"[{','.join(map(as_json, value))}]"
    from seedjudge_objects import object_as_json

    return object_as_json(value)
