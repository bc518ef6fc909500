"""Keeps the names of earlier releases importable, from the table in `moved_names`."""

import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType

from rundown_engine.moved_names import MOVED


def forward_moved_modules() -> None:
    """Python asks this finder last, so a module that exists is never slowed or hidden by it."""
    sys.meta_path.append(_Forwarder())


def forward_moved_names(module_name: str) -> None:
    """For a module that stays, but has lost or renamed some of its names. Call it on that module's last line."""
    _forward_names(module_name, sys.modules[module_name])


def _forward_names(old_name: str, module: ModuleType) -> None:
    others = vars(module).get("__getattr__")

    def find(name: str) -> object:
        if place := MOVED.get(f"{old_name}:{name}"):
            new_module, _, new_name = place.partition(":")
            return getattr(import_module(new_module), new_name)
        if others:
            return others(name)
        raise AttributeError(f"module {module.__name__!r} has no attribute {name!r}")

    vars(module)["__getattr__"] = find


def _new_name_of(module_name: str) -> str | None:
    package, _, last = module_name.rpartition(".")
    return MOVED.get(module_name) or (f"{MOVED[package]}.{last}" if package in MOVED else None)


class _Forwarder:
    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        if (new_name := _new_name_of(name)) is None:
            return None
        try:
            is_package = hasattr(import_module(new_name), "__path__")
        except ModuleNotFoundError as error:
            if error.name == new_name:
                return None
            raise
        return ModuleSpec(name, self, is_package=is_package)  # type: ignore[arg-type]  # importlib.abc is slow to load.

    def create_module(self, spec: ModuleSpec) -> None:
        """Python's own empty module will do."""

    def exec_module(self, module: ModuleType) -> None:
        # A package stays empty. As the new package, it would load each module in it a second time under the old name.
        if not hasattr(module, "__path__"):
            moved = sys.modules[module.__name__] = import_module(_new_name_of(module.__name__) or "")
            _forward_names(module.__name__, moved)
