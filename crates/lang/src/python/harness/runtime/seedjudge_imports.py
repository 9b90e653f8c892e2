"""How a teacher's tests find and import the student's modules."""

from __future__ import annotations

import _ast as ast
import builtins
import os
import re
import sys
from importlib.machinery import ModuleSpec, SourceFileLoader
from types import FrameType, ModuleType, SimpleNamespace
from typing import Any, Callable  # noqa: UP035

from seedjudge_doubts import DOUBTS, doubt_about
from seedjudge_layout import Layout
from seedjudge_modules import FOLDER, Loader, Modules, stem, tree_of
from seedjudge_script import Script
from seedjudge_stand_ins import StandIns
from seedjudge_top_level import bound_names, let_waits_through, parse, walk

# What tests commonly import, and no student is asked to write.
LIBRARIES = {
    *("pytest", "gradescope_utils", "hypothesis", "parameterized", "timeout_decorator", "mock"),
    *("nose", "freezegun", "numpy", "pandas", "scipy", "matplotlib", "sklearn", "torch", "PIL"),
    *("requests", "yaml", "networkx", "sympy", "flask", "pygame", "tkinter"),
}
GRADESCOPE_FILES = "gradescope_utils.autograder_utils.files"
READS_INPUT = re.compile(rb"input|stdin|getpass|open\s*\(\s*0")


def contents(path: str) -> bytes:
    with open(os.path.join(FOLDER, path), "rb") as file:
        return file.read()


class TestedLoader(Loader):
    """Python's own import, unless a script may wait for input that no test gives."""

    def exec_module(self, module: ModuleType) -> None:
        imports, path = self.modules, os.path.relpath(self.path, FOLDER)
        assert isinstance(imports, Imports)
        is_own = path in imports.own
        if is_own:
            if imports.loaded.get(path) is module:
                DOUBTS.clear()
            imports.loaded[path] = module
        if not imports.may_wait or (builtins.input, sys.stdin) != imports.console:
            SourceFileLoader.exec_module(self, module)
        elif is_own:
            tree = parse(imports.sources[path], self.path)
            let_waits_through(tree)
            Script(tree, self.path, module).run_as_import()
        else:
            super().exec_module(module)


class Imports(Modules):
    loader = TestedLoader

    def __init__(self, layout: Layout, report: Callable[[str], None]) -> None:
        super().__init__(layout.own)
        self.layout, self.stand_ins = layout, StandIns(report)
        self.console, self.real_import = (builtins.input, sys.stdin), builtins.__import__
        # Read at once, since a test may mock `open`.
        self.sources = {it: contents(it) for it in layout.own}
        helpers = layout.teachers_files - {os.path.join(FOLDER, it) for it in layout.test_files}
        texts = [*self.sources.values(), *map(contents, helpers)]
        self.may_wait = any(map(READS_INPUT.search, texts))
        # With no program, a test that looks for its file may skip itself for that reason alone.
        self.missed_program = False
        # The top-level modules that the teacher's code asked for, and that nothing has.
        self.unfound: set[str] = set()
        # The packages that nothing has, and that the student's folder stands for.
        self.made_up: set[str] = set()

    def begin_loading(self) -> None:
        if "gradescope_utils" in (it.partition(".")[0] for it in self.layout.imports):
            self.import_first("gradescope_utils.autograder_utils.decorators")
            self.import_first(GRADESCOPE_FILES)
            if GRADESCOPE_FILES in sys.modules:
                # Its own default is a folder of Gradescope's machines.
                sys.modules[GRADESCOPE_FILES].check_submitted_files.__defaults__ = (FOLDER,)
        self.expose()
        sys.path.insert(0, os.path.normpath(os.path.join(FOLDER, self.layout.folder)))
        sys.meta_path.append(SimpleNamespace(find_spec=self.find_absent))
        builtins.__import__ = self.import_names
        wanted = {it for it in self.layout.imports if "." not in it} - LIBRARIES
        if not self.own:
            self.watch_for_program()
        elif stem(self.own[0]) not in wanted:
            self.alias_only_absent(wanted)

    def end_loading(self) -> None:
        builtins.__import__ = self.real_import
        self.stand_ins.is_loading = False

    def import_first(self, name: str) -> None:
        """Before a student's file can answer to its name."""
        sys.path.remove(FOLDER)
        try:
            self.real_import(name)
        except ImportError:
            pass  # The teacher may provide it. If not, the tests' own import says so.
        sys.path.append(FOLDER)

    def watch_for_program(self) -> None:
        stat = os.stat

        def watching(path: Any, *arguments: Any, **named: Any) -> os.stat_result:
            try:
                return stat(path, *arguments, **named)
            except FileNotFoundError:
                is_asked = self.layout.is_teachers(asker(sys._getframe()).f_code.co_filename)
                self.missed_program |= is_asked and str(path).endswith(".py")
                raise

        os.stat = watching

    def missing_library(self, error: BaseException) -> str:
        """One that the teacher's code imports."""
        name = (error.name or "") if isinstance(error, ModuleNotFoundError) else ""
        is_wanted = name in (it.partition(".")[0] for it in self.layout.imports)
        return name if name in LIBRARIES and is_wanted else ""

    def missing_module(self, error: BaseException) -> str:
        """One that the teacher's code imports, and that may be a library or the student's."""
        if self.layout.is_proven or not self.own or not isinstance(error, ModuleNotFoundError):
            return ""
        name = error.name or ""
        return name if name in self.unfound or name.partition(".")[0] in self.made_up else ""

    def reaches_program(self) -> bool:
        """Whether the tests import something of the student's, or look for it in vain."""
        parts = {part for it in self.layout.imports for part in it.split(".")}
        return bool(self.loaded or self.unfound or parts & set(map(stem, self.own)))

    def find_absent(self, name: str, path: object, *_: object) -> ModuleSpec | None:
        """The last finder, for what the teacher's code imports and nothing else has."""
        file, (package, _dot, last) = (
            asker(sys._getframe()).f_code.co_filename,
            name.rpartition("."),
        )
        if not self.layout.is_teachers(file) or name.partition(".")[0] in LIBRARIES:
            return None
        if not self.own:
            if package and path:
                return None
            loader: Any = SimpleNamespace(
                create_module=lambda _: None,
                exec_module=lambda module: self.stand_ins.fill(module, unbound_names(file)),
            )
            return ModuleSpec(name, loader, is_package=True)
        # The package's own folder was what was handed in, or its one file under another name.
        home = os.path.dirname(os.path.join(FOLDER, self.own[0]))
        if name == "src" or any(it.startswith(name + ".") for it in self.layout.imports):
            spec = ModuleSpec(name, None, is_package=True)
            spec.submodule_search_locations = [home]
            if not package and name != "src":
                self.made_up.add(name)
            return spec
        siblings = [it for it in self.layout.imports if it.startswith(package + ".") and it != name]
        if package == "src" and len(self.own) == 1 and not siblings and not last.startswith("_"):
            self.aliases[name] = self.own[0]
            return self.find_spec(name, None)
        if not package:
            self.unfound.add(name)
        return None

    def import_names(self, name: str, *arguments: Any, **named: Any) -> Any:
        """`__import__`, but `from lab import a, b` in a teacher's file survives a missing name."""
        module, frame = self.real_import(name, *arguments, **named), sys._getframe(1)
        names = arguments[2] if len(arguments) > 2 else None
        if not names or frame.f_code.co_name != "<module>":
            return module
        file = getattr(module, "__file__", None)
        if not self.layout.is_teachers(frame.f_code.co_filename) or not self.layout.is_own(file):
            return module
        missing = [it for it in names if it != "*" and not hasattr(module, it)]
        if not missing or has_fallback(frame):
            return module
        present = {it: getattr(module, it) for it in names if it not in missing}
        for it in missing:
            why = f"{os.path.basename(str(file))} does not define `{it}`"
            present[it] = self.stand_ins.make(it, why)
        return SimpleNamespace(**present)

    def doubt_about(self, functions: list[Any]) -> str:
        """Why a test with these functions may have seen a half-run script."""
        if not DOUBTS:
            return ""
        own = {name: it for module in self.loaded.values() for name, it in vars(module).items()}
        for function in functions:
            # A module counts only for those of its names that the test spells.
            names = {**own, **function.__globals__}
            names = {name: it for name, it in names.items() if not isinstance(it, ModuleType)}
            doubt = doubt_about(function.__code__, names)
            if doubt:
                return doubt
        return "" if functions else next(iter(DOUBTS.values()))


def asker(frame: FrameType) -> FrameType:
    """The nearest that is neither ours nor a part of Python's way to find files."""
    while frame.f_back and str(frame.f_globals.get("__name__")).startswith(
        ("importlib", "_frozen_importlib", "seedjudge_", "genericpath", "pathlib")
    ):
        frame = frame.f_back
    return frame


def has_fallback(frame: FrameType) -> bool:
    """Its import is in a `try` that does something else than raise."""
    for node in walk(tree_of(frame.f_code.co_filename)):
        if isinstance(node, ast.Try) and node.handlers:
            is_inside = node.lineno <= frame.f_lineno < node.handlers[0].lineno
            if is_inside and not isinstance(node.handlers[0].body[-1], ast.Raise):
                return True
    return False


def unbound_names(path: str) -> list[str]:
    """What the file expects of `from lab import *`."""
    nodes = walk(tree_of(path))
    bound = bound_names(nodes[0]) | set(vars(builtins))
    bound |= {it.asname or it.name.partition(".")[0] for it in nodes if isinstance(it, ast.alias)}
    used = {it.id for it in nodes if isinstance(it, ast.Name)}
    return sorted(it for it in used - bound if not it.startswith(("_", "pytest")))
