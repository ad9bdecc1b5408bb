"""Modules and their symbols."""

import os
import sys

from ._attributes import StringAttr
from ._native import Block, Context, Location, Operation
from ._views import OpView


class Module:
    """A `builtin.module` that is in no block."""

    def __init__(self, operation: Operation) -> None:
        self.operation = operation

    @staticmethod
    def parse(asm: str | bytes, context: Context | None = None) -> "Module":
        """Parses and verifies. Ops that are not in one module get one around them."""
        return Module(Operation._parse(asm, "-", True, context))

    @staticmethod
    def parseFile(path: str | os.PathLike[str], context: Context | None = None) -> "Module":
        with open(path, "rb") as file:
            return Module(Operation._parse(file.read(), os.fspath(path), True, context))

    @staticmethod
    def create(loc: Location | None = None) -> "Module":
        operation = Operation.create("builtin.module", regions=1, loc=loc, ip=False)
        operation.regions[0].blocks.append()
        return Module(operation)

    @property
    def context(self) -> Context:
        return self.operation.context

    @property
    def body(self) -> Block:
        return self.operation.regions[0].blocks[0]

    def dump(self) -> None:
        self.operation.print(file=sys.stderr)

    def __str__(self) -> str:
        return str(self.operation)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Module) and self.operation == other.operation

    def __hash__(self) -> int:
        return hash(self.operation)


def operation_of(target: Module | Operation) -> Operation:
    if not isinstance(target, Module | Operation):
        raise TypeError(f"expected a Module or an Operation, got {type(target).__name__}")
    return target.operation


class SymbolTable:
    """The symbols directly inside an op, as they are at each moment."""

    def __init__(self, operation: Operation) -> None:
        self._body = operation.regions[0].blocks[0]

    def _find(self, name: str) -> OpView | None:
        wanted = StringAttr.get(name)
        return next((op for op in self._body if op.attributes.get("sym_name") == wanted), None)

    def __contains__(self, name: str) -> bool:
        return self._find(name) is not None

    def __getitem__(self, name: str) -> OpView:
        if (op := self._find(name)) is None:
            raise KeyError(f"Symbol '{name}' not in the symbol table.")
        return op

    def __delitem__(self, name: str) -> None:
        self[name].erase()

    @staticmethod
    def get_symbol_name(symbol: Operation) -> StringAttr:
        return StringAttr(symbol.attributes["sym_name"])
