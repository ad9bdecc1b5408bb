"""Dialects that are defined by Python classes.

class MyInt(Dialect, name="myint"):
    pass

class AddOp(MyInt.Operation, name="add"):
    lhs: Operand[IntegerType[32]]
    rhs: Operand[IntegerType[32]]
    res: Result[IntegerType[32]]

MyInt.load()
"""

import inspect
import sys
import warnings
from collections.abc import Sequence
from types import GenericAlias
from typing import Any, ClassVar, Self, cast

from .. import _native
from .._attributes import TypeAttr
from .._module import Module
from .._native import Context, DialectDefinition, OpDefinition, Region, define_dialect, register_class, static_irdl
from .._signatures import parameters_of, python_name, required_first
from .._traits import (
    AlwaysSpeculatable,
    IsIsolatedFromAboveTrait,
    IsTerminatorTrait,
    NoMemoryEffect,
    NoTerminatorTrait,
    Pure,
    RecursivelySpeculatable,
    RecursiveMemoryEffectsTrait,
    library_name,
)
from .._views import OpView, complete
from ._annotations import Group, Item, Operand, Result, only_value, read

__all__ = [
    "AlwaysSpeculatable",
    "Attribute",
    "Dialect",
    "IsIsolatedFromAboveTrait",
    "IsTerminatorTrait",
    "NoMemoryEffect",
    "NoTerminatorTrait",
    "Operand",
    "Operation",
    "Pure",
    "RecursiveMemoryEffectsTrait",
    "RecursivelySpeculatable",
    "Region",
    "Result",
    "Type",
    "static_irdl",
]

#: The methods of an op that MLIR's own bindings call to verify it.
_VERIFIERS = ("verify_invariants", "verify_region_invariants")


class _Item(Item):
    _dialect: ClassVar["type[Dialect] | None"] = None
    #: Inherited ones first.
    _fields: ClassVar[dict[str, object]] = {}
    #: By name, with `None` for one that is not of this package.
    _traits: ClassVar[list[str | None]] = []
    _op_name: ClassVar[str]

    def __init_subclass__(
        cls,
        name: str | None = None,
        dialect: "type[Dialect] | None" = None,
        traits: Sequence[object] | None = None,
        **rest: object,
    ) -> None:
        super().__init_subclass__(**rest)
        if cls.__module__ == __name__ and dialect is None:
            return
        bases = [base for base in cls.__bases__ if issubclass(base, _Item)]
        # Annotations that are strings may name the locals of the function that the class is in.
        caller = sys._getframe(1)
        scope = {**caller.f_locals, **{it.__name__: it for it in getattr(cls, "__type_params__", ())}, **vars(cls)}
        own = inspect.get_annotations(cls, globals=caller.f_globals, locals=scope, eval_str=True)
        fields = [field for base in bases for field in base._fields.items()] + list(own.items())
        cls._fields = dict(fields)
        if len(cls._fields) < len(fields):
            raise TypeError(f"{cls.__name__} has two fields of one name")

        traits = traits or []
        cls._traits = [trait for base in bases for trait in base._traits] + [library_name(trait) for trait in traits]
        unchecked = [f"the trait {trait!r}" for trait in traits if library_name(trait) is None]
        unchecked += [f"the method '{method}'" for method in _VERIFIERS if method in vars(cls)]
        for what in unchecked:
            warnings.warn(f"{what} of {cls.__name__} is not run, so what it verifies is not checked", stacklevel=2)

        cls._dialect = dialect or cls._dialect
        cls._full_name = None
        if name is not None:
            if cls._dialect is None:
                raise TypeError(f"{cls.__name__} has a name but no dialect")
            cls._op_name = name
            cls._full_name = f"{cls._dialect.DIALECT_NAMESPACE}.{name}"
            cls._dialect._add(cls)

    @classmethod
    def _describe(cls) -> tuple[str, str, list[str | None], list[tuple[str, _native.Annotation]]]:
        fields = []
        for name, annotation in cls._fields.items():
            try:
                fields.append((name, read(annotation)))
            except (TypeError, ValueError) as error:
                error.add_note(f"in the field '{name}' of {cls.__name__}")
                raise
        return cls._kind, cls._op_name, cls._traits, fields

    @classmethod
    def _definition(cls) -> DialectDefinition:
        if cls._dialect is None or cls._dialect._loaded is None or cls._full_name is None:
            raise RuntimeError(f"{cls.__name__} has no name, or its dialect is not loaded")
        return cls._dialect._loaded


def _segments(groups: list[tuple[str, int]]) -> list[int] | None:
    sizes = [size for _, size in groups]
    return None if all(size == 1 for size in sizes) else sizes


class Operation(_Item, OpView):
    """The base of a dialect's ops."""

    _kind = "Operation"

    def __init__(self, *args: object, **kwargs: object) -> None:
        """A class's own `__init__` reaches the one that follows from its fields through `super()`."""
        if "_builder" not in vars(type(self)):
            raise RuntimeError(f"{type(self).__name__} has no name, or its dialect is not loaded")
        self._build(*args, **kwargs)

    @classmethod
    def _complete(cls, definition: OpDefinition) -> None:
        fields = [cls._fields[name] for name, _ in definition.results]
        fixed = [only_value(field.constraint) if isinstance(field, Group) else None for field in fields]
        infers = all(isinstance(it, _native.Type) for it in fixed)
        order = [python_name(name) for name in cls._fields]
        inputs = parameters_of("operand", definition.operands) + parameters_of("attribute", definition.attributes)
        inputs.sort(key=lambda parameter: order.index(parameter.name))
        parameters = required_first([*([] if infers else parameters_of("result", definition.results)), *inputs])
        cls._ODS_OPERAND_SEGMENTS = _segments(definition.operands)
        cls._ODS_RESULT_SEGMENTS = _segments(definition.results)
        sized = cls._ODS_OPERAND_SEGMENTS is not None, cls._ODS_RESULT_SEGMENTS is not None
        complete(cls, definition, parameters, cast(list[_native.Type], fixed) if infers else [], sized)


class _Parametric(_Item):
    def __class_getitem__(cls, constraints: object) -> GenericAlias:
        """`Word[IntegerType[8], Any]`: its instances whose fields meet these constraints, in order."""
        return GenericAlias(cls, constraints)

    @classmethod
    def get(cls, *parameters: _native.Type | _native.Attribute, context: Context | None = None) -> Self:
        """From a value for each field, in order."""
        values = [TypeAttr.get(it) if isinstance(it, _native.Type) else it for it in parameters]
        return cast(Self, cls._definition().instance(str(cls._full_name), cls._kind == "Type", values))

    @classmethod
    def _complete(cls) -> None:
        def accessor(index: int, keeps_attribute: bool) -> property:
            def parameter(self: Any) -> object:
                value = (self._parts() if cls._kind == "Type" else self._value())[index]
                return value.value if isinstance(value, TypeAttr) and not keeps_attribute else value

            return property(parameter)

        for index, (name, annotation) in enumerate(cls._fields.items()):
            setattr(cls, name, accessor(index, annotation is TypeAttr))
        register_class(str(cls._full_name), cls._kind == "Type", cls)


class Type(_Parametric, _native.Type):
    """The base of a dialect's types."""

    _kind = "Type"


class Attribute(_Parametric, _native.Attribute):
    """The base of a dialect's attributes."""

    _kind = "Attribute"


class _IrdlModule:
    """Parsed for each use, so that a class keeps no context alive."""

    def __get__(self, instance: object, dialect: "type[Dialect]") -> Module:
        if dialect._loaded is None:
            raise AttributeError(f"{dialect.__name__} is not loaded")
        return Module.parse(dialect._loaded.irdl, Context._current() or Context())


class Dialect:
    """The base of a dialect. Its items derive from its `Operation`, `Type` and `Attribute`."""

    DIALECT_NAMESPACE: ClassVar[str]
    Operation: ClassVar[Any]
    Type: ClassVar[Any]
    Attribute: ClassVar[Any]
    operations: ClassVar[list[type[_Item]]]
    _items: ClassVar[list[type[_Item]]]
    _loaded: ClassVar[DialectDefinition | None]
    _mlir_module = _IrdlModule()

    def __init_subclass__(cls, name: str) -> None:
        if not (name.isascii() and name.replace("$", "_").isidentifier()):
            raise ValueError(f"{name!r} cannot be the name of a dialect")
        cls.DIALECT_NAMESPACE, cls.operations, cls._items, cls._loaded = name, [], [], None
        for base in (Operation, Type, Attribute):
            setattr(cls, base.__name__, type(base.__name__, (base,), {}, dialect=cls))

    @classmethod
    def _add(cls, item: type[_Item]) -> None:
        if any(other._op_name == item._op_name for other in cls._items):
            raise ValueError(f"'{item._full_name}' is defined twice")
        cls._items.append(item)
        if item._kind == "Operation":
            cls.operations.append(item)

    @classmethod
    def load(cls, context: Context | None = None) -> None:
        """Loads the classes that are defined so far into the context, in place of any dialect of this name."""
        if (context := context or Context._current()) is None:
            raise RuntimeError("a Context is needed: pass one, or enter one as in `with Context():`")
        cls._loaded = define_dialect(cls.DIALECT_NAMESPACE, [item._describe() for item in cls._items], context)
        ops = {op.name: op for op in cls._loaded.operations}
        for item in cls._items:
            if issubclass(item, Operation):
                item._complete(ops[str(item._full_name)])
            elif issubclass(item, _Parametric):
                item._complete()
