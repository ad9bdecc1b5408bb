"""Finds what a dialect's module offers, when it is first asked for."""

import enum
import keyword
from collections.abc import Callable
from typing import Any

from .._native import DialectDefinition, OpDefinition

# A definition does not know its C++ name. These are the ones that do not follow from the op's own.
_CLASSES = {
    "complex.EqualOp": "eq",
    "complex.NotEqualOp": "neq",
    "llvm.GEPOp": "getelementptr",
    "llvm.NoneTokenOp": "none",
    "math.CountLeadingZerosOp": "ctlz",
    "math.CountTrailingZerosOp": "cttz",
    "vector.ContractionOp": "contract",
    "vector.MultiDimReductionOp": "multireduction",
    "vector.VectorScaleOp": "vscale",
}


def _identifier(name: str) -> str:
    return f"{name}_" if keyword.iskeyword(name) else name


def _by_function_name(dialect: DialectDefinition) -> dict[str, OpDefinition]:
    return {_identifier(op.name.partition(".")[2].replace(".", "_").replace("-", "_")): op for op in dialect.operations}


def _by_class_name(dialect: DialectDefinition, name: str) -> OpDefinition | None:
    """`AddIOp`, `AffineForOp` or `CondBranchOp`."""
    ops = {op.name.rpartition(".")[2].replace("_", ""): op for op in dialect.operations}
    ops |= {function.replace("_", ""): op for function, op in _by_function_name(dialect).items()}
    stem = _CLASSES.get(f"{dialect.name}.{name}") or name.removesuffix("Op").lower()
    return ops.get(stem) or ops.get(stem.removeprefix(dialect.name)) or ops.get(stem.replace("branch", "br"))


def _find(dialect: DialectDefinition, name: str) -> object:
    if op := _by_function_name(dialect).get(name):
        return op.view()._builder
    if name.endswith("Op") and (op := _by_class_name(dialect, name)):
        return op.view()
    for cpp_name, is_bits, cases in dialect.enums:
        if cpp_name.rpartition("::")[2] == name:
            kind: Callable[..., object] = enum.IntFlag if is_bits else enum.IntEnum
            # C++ spells a case as its keyword, in capitals or in camel case.
            spellings = (_identifier, str.upper, lambda case: case.title().replace("_", ""))
            return kind(name, {spell(case): value for spell in spellings for case, value in cases})
    raise AttributeError(f"the dialect '{dialect.name}' has no op or enum for '{name}'")


def members_of(namespace: dict[str, Any], definition: DialectDefinition | None = None) -> Callable[[str], Any]:
    """The `__getattr__` of the module with these globals, which by default is named after a built-in dialect."""

    def member(name: str) -> Any:
        dialect = definition or DialectDefinition.builtin(namespace["__name__"].rpartition(".")[2])
        if dialect is None or (name.startswith("__") and name != "__all__"):
            raise AttributeError(name)
        if name == "__all__":
            enums = filter(str.isidentifier, (cpp_name.rpartition("::")[2] for cpp_name, _, _ in dialect.enums))
            return sorted({*_by_function_name(dialect), *(op.view().__name__ for op in dialect.operations), *enums})
        return namespace.setdefault(name, _find(dialect, name))

    return member
