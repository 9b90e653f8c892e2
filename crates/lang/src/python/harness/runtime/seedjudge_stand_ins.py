"""What takes the place of a missing name, so that the tests load and only its users fail."""

from __future__ import annotations

import dis
import inspect
from types import CodeType, FunctionType, ModuleType
from typing import Any, Callable  # noqa: UP035

from seedjudge_top_level import CannotRun

OPERATORS = ["add", "sub", "mul", "truediv", "floordiv", "mod", "pow", "and", "or", "xor"]
USES = ["getitem", "setitem", "neg", "abs", "round", "lt", "le", "gt", "ge", "enter", "exit"]


class StandIns:
    def __init__(self, report: Callable[[str], None]) -> None:
        self.report = report
        self.is_loading = True
        self.is_reported = False
        # Each is kept alive with its reason, under its id.
        self.made: dict[int, tuple[object, str]] = {}

    def use(self, why: str) -> None:
        if not self.is_loading:
            self.blame(why)
            raise NameError(why)

    def blame(self, why: str) -> None:
        if not self.is_reported:
            self.is_reported = True
            self.report(why)

    def make(self, name: str, why: str) -> Any:
        def derive(*arguments: object, **_: object) -> Any:
            self.use(why)
            # As a decorator it would swallow the test, and so it is some library's.
            for it in arguments[1:]:
                if isinstance(it, (FunctionType, type)) and it.__name__.lower().startswith("test"):
                    raise CannotRun(f"a test is decorated with `{name}`, but {why}")
            return self.make(name, why)

        def attribute(_: object, wanted: str) -> Any:
            # A framework looks for its own marks on all that a test file holds.
            if wanted.startswith(("_", "pytest")):
                raise AttributeError(wanted)
            self.use(why)
            return self.make(wanted, why)

        def giving(value: Callable[..., object]) -> Callable[..., object]:
            def method(*arguments: object) -> object:
                self.use(why)
                return value(*arguments)

            return method

        special = ["call", *USES, *OPERATORS, *("r" + it for it in OPERATORS)]
        members: dict[str, object] = {f"__{it}__": derive for it in special}
        members.update(
            __getattr__=attribute,
            __bool__=giving(lambda _: True),
            __eq__=giving(lambda a, b: a is b),
            __hash__=object.__hash__,
            __iter__=None,
            __repr__=lambda _: name,
            __mro_entries__=lambda *_: (
                type(name, (), {"__init__": lambda *_, **__: self.use(why)}),
            ),
        )
        stand_in = type("Missing", (), members)()
        stand_in.__name__ = name
        self.made[id(stand_in)] = (stand_in, why)
        return stand_in

    def fill(self, module: ModuleType, star_names: list[str]) -> None:
        """Makes it a module that has every name."""

        def attribute(name: str) -> Any:
            if name.startswith(("_", "pytest")):
                raise AttributeError(name)
            why = f"there is no module `{module.__name__}`"
            self.use(why)
            return self.make(name, why)

        vars(module).update(__getattr__=attribute, __all__=star_names)

    def blame_if_named(self, function: Any) -> None:
        """To name one is enough, since `assert area is not None` would not touch it."""
        functions = [inspect.unwrap(function)] if self.made else []
        for it in functions:
            for name in globals_in(it.__code__) if hasattr(it, "__code__") else ():
                value = it.__globals__.get(name)
                if id(value) in self.made:
                    return self.blame(self.made[id(value)][1])
                is_helper = isinstance(value, FunctionType) and value.__globals__ is it.__globals__
                if is_helper and value not in functions:
                    functions.append(value)


def globals_in(code: CodeType) -> list[str]:
    inner = [name for it in code.co_consts if isinstance(it, CodeType) for name in globals_in(it)]
    return [it.argval for it in dis.get_instructions(code) if it.opname == "LOAD_GLOBAL"] + inner
