"""Keeps programs working that were written against an earlier release. `old_names.toml` says what went where."""

import sys
import tomllib
from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial, wraps
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from operator import attrgetter
from pathlib import Path
from pkgutil import resolve_name
from types import ModuleType
from typing import Any

TABLE = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


class _Finder:
    """Makes up the modules that are gone, and lets those that remain find the names that they lost."""

    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        if name in TABLE["modules"]:
            return ModuleSpec(name, _Loader(name, ""))
        if name in TABLE["names"] and (spec := PathFinder.find_spec(name, path)) and spec.origin:
            spec.loader = _Loader(name, spec.origin)
            return spec
        return None


class _Loader(SourceFileLoader):
    """Runs a module's source, if it still has any."""

    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__getattr__"] = partial(_moved, self.name)
        if self.path:
            super().exec_module(module)


def _moved(module: str, name: str) -> Any:
    if new := TABLE["names"].get(module, {}).get(name):
        _restore_members()
        return resolve_name(new)
    for successor in () if name.startswith("__") else map(import_module, TABLE["modules"].get(module, ())):
        if hasattr(successor, name):
            _restore_members()
            return getattr(successor, name)
    raise AttributeError(f"module {module!r} has no attribute {name!r}")


@cache
def _restore_members() -> None:
    """Not until an old name is used, so that the project itself cannot lean on them."""
    for owner, renamed in TABLE["members"].items():
        kind = resolve_name(owner)
        kind.__init__ = _with_old_keywords(kind.__init__, renamed)
        for old, new in renamed.items():
            setattr(kind, old, property(attrgetter(new), partial(_assign, new)))


def _assign(name: str, owner: object, value: object) -> None:
    setattr(owner, name, value)


def _with_old_keywords(function: Callable[..., None], renamed: Mapping[str, str]) -> Callable[..., None]:
    @wraps(function)
    def call(*arguments: object, **keywords: object) -> None:
        function(*arguments, **{renamed.get(word, word): value for word, value in keywords.items()})

    return call


sys.meta_path.insert(0, _Finder())
