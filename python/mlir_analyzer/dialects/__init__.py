"""A module for each dialect, with a class and a builder function for each of its ops.

Any other dialect of the current context is here too, under its name.
"""

import importlib
import importlib.util
from types import ModuleType

from .._native import Context
from ._members import members_of


def __dir__() -> list[str]:
    return (Context._current() or Context())._dialect_names()


def __getattr__(name: str) -> ModuleType:
    full_name = f"{__name__}.{name}"
    if name.isidentifier() and importlib.util.find_spec(full_name):
        return importlib.import_module(full_name)
    context = Context._current()
    if context is None or (definition := context._dialect(name)) is None:
        raise AttributeError(f"no dialect '{name}' is built in, or loaded in the current context")
    module = ModuleType(full_name)
    vars(module)["__getattr__"] = members_of(vars(module), definition)
    return module
