"""Notes what a script left in a state that a real run might not, and finds the calls that see it."""

from __future__ import annotations

import gc
import os
import types

FOLDER = os.path.dirname(os.path.abspath(__file__))
ATOMS = {bool, int, float, str, bytes, type(None)}
# About a hundredth of a second for each look. What lies beyond counts as changed.
MOST_WATCHED = 5_000
# The reason for each doubt, by an object's id or a global's name. Every call sees `EVERYTHING`.
DOUBTS: dict[int | str, str] = {}
EVERYTHING = ""
# Kept alive, so that no other object gets one of their ids.
DOUBTED: list[object] = []


def names_in(code: types.CodeType) -> set[str]:
    inner = (names_in(it) for it in code.co_consts if isinstance(it, types.CodeType))
    return set(code.co_names).union(*inner)


def is_handed_in(names: dict[str, object]) -> bool:
    return str(names.get("__file__")).startswith(FOLDER)


class Snapshot:
    """What some globals hold, and what the functions among that read."""

    def __init__(self, wanted: set[str], names: dict[str, object]) -> None:
        self.globals = dict(names)
        self.read = set(wanted)
        self.objects: list[object] = []
        self.ids: set[int] = set()
        self.add([names[it] for it in wanted if it in names])
        self.parts: list[list[object]] = []
        for value in self.objects:
            if len(self.parts) == MOST_WATCHED:
                break
            self.parts.append(self.parts_of(value))
            self.add(self.parts[-1])
            if isinstance(value, types.FunctionType) and is_handed_in(value.__globals__):
                read = names_in(value.__code__)
                self.read |= read
                self.add([value.__globals__.get(it) for it in read])

    def add(self, values: list[object]) -> None:
        values = values[: MOST_WATCHED + 1]
        if not set(map(type, values)) <= ATOMS:
            new = {id(it): it for it in values if type(it) not in ATOMS and id(it) not in self.ids}
            self.ids.update(new)
            self.objects += new.values()

    @staticmethod
    def parts_of(value: object) -> list[object]:
        if isinstance(value, types.FunctionType):
            return [value.__closure__, value.__defaults__, *vars(value).values()]
        if isinstance(value, types.ModuleType):
            own = vars(value).items() if is_handed_in(vars(value)) else ()
            return [it for name, it in own if not name.startswith("__")]
        if isinstance(value, type):
            return list(vars(value).values())
        if isinstance(value, types.BuiltinFunctionType):
            return [value.__self__]
        try:
            # Such as a bytearray, or an array of numpy's.
            return [memoryview(value).tobytes()]  # type: ignore[arg-type]
        except (TypeError, ValueError, BufferError):
            return gc.get_referents(value)

    def doubt_changes(self, names: dict[str, object], reason: str) -> None:
        for name, value in names.items():
            if value is not self.globals.get(name):
                DOUBTS.setdefault(name, reason)
        for index, value in enumerate(self.objects):
            if index >= len(self.parts) or not are_same(self.parts[index], self.parts_of(value)):
                DOUBTS.setdefault(id(value), reason)
                DOUBTED.append(value)


def are_same(old: list[object], new: list[object]) -> bool:
    return len(old) == len(new) and all(
        a is b or (type(a) is bytes and type(b) is bytes and a == b) for a, b in zip(old, new)
    )


def doubt_about(code: types.CodeType, names: dict[str, object]) -> str:
    """Why the code may not see what it would in a real run. Empty if it does."""
    if not DOUBTS:
        return ""
    seen = Snapshot(names_in(code), names)
    keys = {EVERYTHING, *seen.read, *seen.ids}
    return next((reason for key, reason in DOUBTS.items() if key in keys), "")
