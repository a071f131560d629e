"""Runs a designer's game afresh, with the modules of their own that it imports.

Python imports a module once in a process, under one name. So an edit would go unseen, and two
games with a `helper.py` each would share the first. Here each load has its own copies, under
private names, and keeps the text that it ran.
"""

import builtins
import importlib
import importlib.util
import itertools
import re
import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

import numpy as np

from simcore.common.whose import is_library

_serials = itertools.count()
_imports: dict[str, "GameImport"] = {}
_when_first_seen: dict[ModuleType, object] = {}
_DIFFERS_BY_LOAD = re.compile(r"0x[0-9a-fA-F]+|birdsim_game_\d+")


def folders_beside(path: Path) -> list[Path]:
    return [path, path.parent] if path.is_dir() else [path.parent]


class GameImport:
    """`sources` has each file as it was run. `folders` are those that modules were found in."""

    def __init__(self, path: Path, more_folders: Sequence[Path] = ()) -> None:
        self.sources: dict[Path, bytes] = {}
        self.folders = [*folders_beside(path), *more_folders]
        self._path = path
        self._name = f"birdsim_game_{next(_serials)}"
        self._helpers = f"{self._name}_helpers"
        self._specs: dict[str, ModuleSpec | None] = {}
        self._modules: list[str] = []
        self._callers_own: dict[str, bool] = {}
        self._builtins = vars(builtins) | {"__import__": self._import}
        _imports[self._name] = _imports[self._helpers] = self
        if _Finder not in sys.meta_path:
            sys.meta_path.insert(0, _Finder)

    def run(self) -> ModuleType:
        PathFinder.invalidate_caches()
        return importlib.import_module(self._name)

    def spec_for(self, name: str, path: Sequence[str] | None) -> ModuleSpec | None:
        if name == self._helpers:
            return ModuleSpec(name, None, is_package=True)
        if name == self._name:
            return self._spec(
                name, self._path / "__init__.py" if self._path.is_dir() else self._path
            )
        package, _, last = name.rpartition(".")
        found = (
            self._specs.get(last) if package == self._helpers else PathFinder.find_spec(name, path)
        )
        if found and isinstance(found.loader, SourceFileLoader):
            return self._spec(name, Path(found.loader.path))
        if found and found.origin is None:
            folder_of_modules = ModuleSpec(name, None, is_package=True)
            folder_of_modules.submodule_search_locations = _locations(found)
            return folder_of_modules
        return found

    def _spec(self, name: str, file: Path) -> ModuleSpec | None:
        self._modules.append(name)
        loader = _Loader(name, str(file.absolute()), self.sources, self._builtins)
        return importlib.util.spec_from_file_location(name, loader.path, loader=loader)

    def _import(
        self,
        name: str,
        globals: Any = None,
        locals: Any = None,
        fromlist: Any = (),
        level: int = 0,
    ) -> ModuleType:
        top = name.partition(".")[0]
        if level or not self._is_designers(top):
            return builtins.__import__(name, globals, locals, fromlist, level)
        known = set(self._modules)
        module = builtins.__import__(f"{self._helpers}.{name}", globals, locals, fromlist)
        if top not in self._callers_own:
            fresh = [
                sys.modules[new] for new in self._modules if new not in known and new in sys.modules
            ]
            self._callers_own[top] = self._caller_has_it(top, fresh)
        if self._callers_own[top]:
            return builtins.__import__(name, globals, locals, fromlist)
        return module if fromlist else sys.modules[f"{self._helpers}.{top}"]

    def _is_designers(self, top: str) -> bool:
        if top not in self._specs:
            self._specs[top] = self._find(top)
        return self._specs[top] is not None

    def _find(self, top: str) -> ModuleSpec | None:
        """A file beside the game goes before the designer's others, but not before a library."""
        try:
            usual = None if top == "__main__" else importlib.util.find_spec(top)
        except ValueError:  # The module was made in memory, and has no spec.
            return None
        if usual and not _is_loose_source(usual):
            return None
        beside = PathFinder.find_spec(top, [str(folder) for folder in self.folders])
        if beside and _is_loose_source(beside) and (beside.origin or not usual):
            return beside
        if usual:
            self.folders.append(Path([*_locations(usual), usual.origin or ""][0]).absolute().parent)
        return usual

    def _caller_has_it(self, top: str, fresh: list[ModuleType]) -> bool:
        """Whether to use the caller's own copy of the module, in which it may have set values.

        That copy counts until a `fresh` import differs from the first, as it does after an edit."""
        theirs, spec = sys.modules.get(top), self._specs[top]
        file = getattr(theirs, "__file__", None)
        if not (theirs and file and spec and spec.origin and Path(file).samefile(spec.origin)):
            return False
        contents = [(text_that_ran(vars(module)), _values_in(module)) for module in fresh]
        return _when_first_seen.setdefault(theirs, contents) == contents


def _values_in(module: ModuleType) -> str:
    """The module's globals as text, which changes with any data that the module read."""
    values = {name: value for name, value in vars(module).items() if not name.startswith("__")}
    with np.printoptions(threshold=sys.maxsize, floatmode="unique"):
        return _DIFFERS_BY_LOAD.sub("", repr(values))


def _locations(spec: ModuleSpec) -> list[str]:
    return list(spec.submodule_search_locations or ())


def _is_loose_source(spec: ModuleSpec) -> bool:
    places = [spec.origin] if spec.origin else _locations(spec)
    plain = spec.origin is None or spec.origin.endswith(".py")
    return plain and bool(places) and not any(map(is_library, places))


class _Finder:
    @staticmethod
    def find_spec(
        name: str, path: Sequence[str] | None = None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        owner = _imports.get(name.partition(".")[0])
        return owner.spec_for(name, path) if owner else None


class _Loader(SourceFileLoader):
    def __init__(
        self, name: str, path: str, sources: dict[Path, bytes], names: dict[str, Any]
    ) -> None:
        super().__init__(name, path)
        self._sources, self._builtins = sources, names

    def get_code(self, fullname: str) -> CodeType:
        # Python's own cache misses an edit that keeps the file's size and second.
        text = self._sources[Path(self.path)] = self.get_data(self.path)
        return compile(text, self.path, "exec", dont_inherit=True)

    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__builtins__"] = self._builtins
        super().exec_module(module)


def text_that_ran(namespace: dict[str, Any]) -> bytes | None:
    """The source of the module with these globals, if it was imported here or generated."""
    if "__source__" in namespace:
        return namespace["__source__"]
    loader = namespace.get("__loader__")
    return loader._sources[Path(loader.path)] if isinstance(loader, _Loader) else None
