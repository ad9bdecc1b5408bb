"""Contexts, ops, regions, blocks, values, types and attributes."""

from collections.abc import Callable

from . import _affine, _attributes, _traits, _types
from ._affine import *
from ._attributes import *
from ._module import Module, SymbolTable
from ._native import (
    Attribute,
    Block,
    BlockArgument,
    Context,
    InsertionPoint,
    Location,
    MLIRError,
    Operation,
    OpOperand,
    OpResult,
    Region,
    Type,
    Value,
    WalkOrder,
    WalkResult,
)
from ._traits import *
from ._types import *
from ._views import OpView

__all__ = [
    "Attribute",
    "Block",
    "BlockArgument",
    "Context",
    "InsertionPoint",
    "Location",
    "MLIRError",
    "Module",
    "OpOperand",
    "OpResult",
    "OpView",
    "Operation",
    "Region",
    "SymbolTable",
    "Type",
    "Value",
    "WalkOrder",
    "WalkResult",
]
__all__ += _affine.__all__
__all__ += _attributes.__all__
__all__ += _traits.__all__
__all__ += _types.__all__


class _Current:
    """`Context.current` and the like: what this thread entered last, or `None`."""

    def __init__(self, find: Callable[[], object]) -> None:
        self._find = find

    def __get__(self, instance: object, owner: type) -> object:
        return self._find()


for _class in (Context, Location, InsertionPoint):
    _class.current = _Current(_class._current)  # type: ignore[assignment]
