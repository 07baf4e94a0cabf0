"""Runs in the jail: imports unit tests, and the student's modules for them.

A test file that needs something which the student lacks is loaded again with a stand-in for it, so
that only the tests which use that thing fail.
"""

from __future__ import annotations

import _imp
import builtins
import dis
import importlib
import marshal
import os
import sys
from collections.abc import Iterator
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import CodeType, ModuleType
from typing import Any, NoReturn

_OPERATORS = "add sub mul matmul truediv floordiv mod pow and or xor lshift rshift"
_GIVE_A_VALUE = "call getitem setitem neg pos abs invert lt le gt ge eq ne"
_NEED_A_VALUE = "bool len iter next contains int float index enter instancecheck subclasscheck"


class Lacking(Exception):
    """Its arguments: a file of the student's, a name, and the error of importing the file."""


class State:
    loading = True  # the tests are being collected
    lacking: Lacking | None = None  # what the running test has asked for, even if it caught that


def fail(why: Lacking) -> NoReturn:
    State.lacking = State.lacking or why
    raise why.with_traceback(None)


class StandIn:
    """While tests are collected, whatever is made from it is a stand-in too. Later, a use fails."""

    def __init__(self, name: str, why: Lacking) -> None:
        self.__name__, self._why = name, why

    def _derive(self, *_: object, **__: object) -> StandIn:
        return self if State.loading else fail(self._why)

    def _refuse(self, *_: object, **__: object) -> NoReturn:
        fail(self._why)

    def __getattr__(self, name: str) -> StandIn:
        if name.startswith(("_", "pytest")):  # what pytest asks of everything in a module
            raise AttributeError(name)
        return StandIn(name, self._why)._derive()

    def __mro_entries__(self, _: object) -> tuple[type]:
        return (type(self.__name__, (), {"__init__": self._refuse}),)

    def __repr__(self) -> str:
        return self.__name__


for _name in (*_GIVE_A_VALUE.split(), *(r + op for op in _OPERATORS.split() for r in ("", "r"))):
    setattr(StandIn, f"__{_name}__", StandIn._derive)
for _name in _NEED_A_VALUE.split():
    setattr(StandIn, f"__{_name}__", StandIn._refuse)


def global_names(code: CodeType) -> Iterator[str]:
    for instruction in dis.get_instructions(code):
        if instruction.opname in ("LOAD_GLOBAL", "LOAD_NAME"):
            yield instruction.argval
        elif isinstance(instruction.argval, CodeType):
            yield from global_names(instruction.argval)


class Importer:
    def __init__(self, order: dict[str, Any]) -> None:
        self.root = os.getcwd()
        self.own = {self.path(name): name for name in order["own"]}
        self.given = {self.path(name): name for name in order["given"]}
        self.prelude: dict[str, Any] = {}
        self.has_stand_ins = False
        self._codes = {self.path(name): code for name, code in order["codes"].items()}
        self._notebooks, self._absent = order["notebooks"], order["absent"]
        self._errors: dict[str, BaseException] = {}
        self._modules: list[ModuleType] = []  # the student's that were imported
        self._lenient = False
        self._moved = order["moved"]

    def path(self, name: str) -> str:
        return os.path.join(self.root, *name.split("/"))

    def install(self) -> None:
        """Again whenever pytest has put a finder of its own first."""
        if self in sys.meta_path:
            sys.meta_path.remove(self)
        elif self._moved:
            self._import, builtins.__import__ = builtins.__import__, self._import_moved
        sys.meta_path.insert(0, self)

    def _import_moved(self, name: str, *args: Any, **named: Any) -> ModuleType:
        """The student's `queue.py` hides Python's from the student's code alone."""
        if name in self._moved and sys._getframe(1).f_code.co_filename in self.own:
            return importlib.import_module(self._moved[name])
        return self._import(name, *args, **named)

    def find_spec(self, name: str, path: Any = None, target: object = None) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path)
        if spec and (spec.origin in self.own or spec.origin in self._codes):
            spec.loader = loader = SourceFileLoader(name, spec.origin)
            loader.exec_module = self._run_own if spec.origin in self.own else self._run_tests  # type: ignore[method-assign]
            return spec
        parent = sys.modules.get(name.rpartition(".")[0])
        asks = self._lenient and State.loading
        if spec is None and parent in self._modules and (asks or "_lacking" in vars(parent)):
            return ModuleSpec(name, self, is_package=True)  # type: ignore[arg-type]
        return None

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        """Of a module that the student's package lacks."""
        parent = vars(sys.modules[module.__name__.rpartition(".")[0]])
        file = module.__name__.replace(".", "/") + ".py"
        self._stand_in_for(module, parent.get("_lacking") or Lacking(file, "", None))

    def _run_tests(self, module: ModuleType) -> None:
        """From memory, as the student's code may write to the file."""
        code, space = marshal.loads(self._codes[str(module.__file__)]), vars(module)
        _imp._fix_co_filename(code, module.__file__)  # type: ignore[attr-defined]
        blank = dict(space)
        try:
            exec(code, space)
        except BaseException:
            if self._lenient or not State.loading:
                raise
            self._lenient = True
            for own in self._modules:
                self._offer_stand_ins(own)
            space.clear()
            space.update(blank)
            try:
                exec(code, space)
            finally:
                self._be_strict()

    def _be_strict(self) -> None:
        self._lenient = False
        for module in self._modules:
            if "_lacking" not in vars(module) and vars(module).pop("_lenient", False):
                del module.__getattr__

    def _run_own(self, module: ModuleType) -> None:
        path = str(module.__file__)
        name, space = self.own[path], vars(module)
        if name in self._absent:
            return self._stand_in_for(module, Lacking(name, "", None))
        blank = dict(space)
        self._modules.append(module)
        try:
            if path in self._errors:
                raise self._errors[path]
            space.update(self.prelude)
            with open(path, "rb") as file:
                text = file.read()
            if name in self._notebooks:
                space["display"] = print
                exec(__import__("grader_cells").compiled(text.decode(), path), space)
            else:
                exec(compile(text, path, "exec", dont_inherit=True), space)
        except BaseException as error:
            if not State.loading or self._is_asked_by_student():
                raise
            self._errors[path] = error
            if not self._lenient:
                raise
            space.clear()
            space.update(blank)
            return self._stand_in_for(module, Lacking(name, "", error))
        return self._offer_stand_ins(module) if self._lenient else None

    def _is_asked_by_student(self) -> bool:
        frame: Any = sys._getframe(2)
        while frame and frame.f_code.co_filename.startswith("<frozen"):
            frame = frame.f_back
        return bool(frame and frame.f_code.co_filename in self.own)

    def _offer_stand_ins(self, module: ModuleType) -> None:
        """For the names that it lacks."""
        space = vars(module)

        def find(name: str) -> StandIn:
            is_module = "__path__" in space and PathFinder.find_spec(name, space["__path__"])
            if name.startswith("__") or is_module or self._is_asked_by_student():
                raise AttributeError(name)
            self.has_stand_ins = True
            return StandIn(name, Lacking(self.own[space["__file__"]], name, None))

        if "__getattr__" not in space:
            space.update(__getattr__=find, _lenient=True)

    def _stand_in_for(self, module: ModuleType, why: Lacking) -> None:
        def find(name: str) -> object:
            if name == "__all__":  # for `import *`: whatever the importer would lack
                frame = sys._getframe(1)
                return list(set(global_names(frame.f_code)) - {*frame.f_globals, *vars(builtins)})
            if name.startswith("__"):
                raise AttributeError(name)
            if self._is_asked_by_student():
                raise ImportError(f"cannot import name {name!r} from {why.args[0]}")
            return StandIn(name, why)._derive()

        self.has_stand_ins = True
        self._modules.append(module)
        vars(module).update(__getattr__=find, _lacking=why)
