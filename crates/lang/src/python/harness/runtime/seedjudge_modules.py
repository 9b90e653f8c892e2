"""Lets Python's own `import` find a student's modules, and load them with no console."""

from __future__ import annotations

import _ast as ast
import os
import sys
import types
from _collections_abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader

from seedjudge_script import Script
from seedjudge_top_level import CannotRun, let_waits_through, parse, walk

FOLDER = os.path.dirname(os.path.abspath(__file__))
NAMELESS_PACKAGE = "handed_in"


def stem(path: str) -> str:
    return os.path.splitext(os.path.basename(path))[0]


def tree_of(path: str) -> ast.Module:
    with open(os.path.join(FOLDER, path), "rb") as file:
        return parse(file.read(), path)


def imports_of(teachers_file: str) -> set[str]:
    try:
        nodes = walk(tree_of(teachers_file))
    except SyntaxError as error:
        raise CannotRun(f"this machine's Python cannot read the teacher's file: {error}") from None
    plain = {alias.name for it in nodes if isinstance(it, ast.Import) for alias in it.names}
    return plain | {it.module for it in nodes if isinstance(it, ast.ImportFrom) and it.module}


class Loader(SourceFileLoader):
    def __init__(self, name: str, path: str, modules: Modules) -> None:
        super().__init__(name, path)
        self.modules = modules

    def exec_module(self, module: types.ModuleType) -> None:
        path = os.path.relpath(self.path, FOLDER)
        tree = tree_of(path)
        let_waits_through(tree)
        if path not in self.modules.own:
            # The teacher's, whose functions a student's script may ask for input with.
            code = compile(tree, self.path, "exec", dont_inherit=True)
            return exec(code, vars(module))  # noqa: S102
        self.modules.loaded[path] = module
        failure = Script(tree, path, module).run()
        self.modules.first_failure = self.modules.first_failure or failure


class Modules:
    """The finder of the modules in the working folder."""

    loader = Loader

    def __init__(self, own: list[str]) -> None:
        # The paths of the student's files, with the program's own first.
        self.own = own
        self.loaded: dict[str, types.ModuleType] = {}
        self.first_failure: BaseException | None = None
        # The paths of files that are imported by another name than Python would find them by.
        self.aliases: dict[str, str] = {}

    def expose(self, teachers_file: str = "") -> None:
        sys.path.remove(FOLDER)
        homes = [os.path.dirname(os.path.join(FOLDER, path)) for path in self.own[:1]]
        sys.path[:0] = dict.fromkeys([*homes, FOLDER])
        sys.meta_path.insert(0, self)
        if teachers_file and self.own:
            self.alias_only_absent(imports_of(teachers_file))

    def alias_only_absent(self, imported: set[str]) -> None:
        """An LMS renames files, so the one import that nothing answers is the student's program."""
        names = imported - {*sys.builtin_module_names, *sys.modules}
        absent = [name for name in names if "." not in name and not self.find_spec(name, None)]
        if len(absent) == 1:
            self.aliases[absent[0]] = self.own[0]

    def run_teachers_script(self, teachers_file: str) -> None:
        self.expose(teachers_file)
        with open(teachers_file, "rb") as file:
            names = {"__name__": "__main__", "__file__": os.path.abspath(teachers_file)}
            exec(compile(file.read(), teachers_file, "exec", dont_inherit=True), names)  # noqa: S102

    def find_spec(self, name: str, path: Sequence[str] | None, *_: object) -> ModuleSpec | None:
        if name in sys.builtin_module_names:
            return None
        spec = None if name in self.aliases else PathFinder.find_spec(name, path)
        if not spec or not spec.origin:
            # A file in any of the student's folders answers to its name.
            namesakes = (it for it in self.own if stem(it) == name)
            found = self.aliases.get(name) or next(namesakes, None)
            if found:
                spec = ModuleSpec(name, None, origin=os.path.join(FOLDER, found))
                spec.has_location = True
        origin = spec and spec.origin
        if spec and origin and origin.startswith(FOLDER + os.sep) and origin.endswith(".py"):
            spec.loader = self.loader(name, origin, self)
        return spec

    def load(self, path: str) -> types.ModuleType:
        """Imports a file of the student's, as a part of its package if it is in one."""
        if path in self.loaded:
            return self.loaded[path]
        root, parts = os.path.dirname(path), [stem(path).replace(".", "_")]
        while root and os.path.join(root, "__init__.py") in self.own:
            root, package = os.path.split(root)
            parts.insert(0, package)
        if len(parts) > 1:
            sys.path.insert(0, os.path.join(FOLDER, root))
        elif any(getattr(it, "level", 0) for it in walk(tree_of(path), but_not_into=(ast.expr,))):
            # For `from . import util` where the package's own folder was what was handed in.
            parts.insert(0, NAMELESS_PACKAGE)
            sys.modules[NAMELESS_PACKAGE] = types.ModuleType(NAMELESS_PACKAGE)
            sys.modules[NAMELESS_PACKAGE].__path__ = [os.path.join(FOLDER, root)]
        name = ".".join(parts)
        # Such as `math.py`, or the second `util.py`.
        while name in sys.modules or name in sys.builtin_module_names:
            name += "_"
        self.aliases[name] = path
        __import__(name)
        return self.loaded[path]
