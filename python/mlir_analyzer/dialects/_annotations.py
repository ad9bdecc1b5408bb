"""Reads live annotations into the form that the static reader makes from their text."""

import collections.abc
from types import NoneType, UnionType
from typing import Any, ClassVar, TypeVar, Union, get_args, get_origin

from .._attributes import BuiltinAttribute, TypeAttr
from .._native import Annotation, Attribute, Region, Type
from .._types import BuiltinType


class Group:
    """`Operand[…]` or `Result[…]`. It equals only itself, or `typing` would swap it for one with another order."""

    def __init__(self, role: type, constraint: object) -> None:
        self.role, self.constraint = role, constraint

    def __or__(self, other: object) -> object:
        return Union[self, other]  # noqa: UP007

    def __ror__(self, other: object) -> object:
        return Union[other, self]  # noqa: UP007


class Operand:
    """`Operand[constraint]` is a field that is an operand."""

    def __class_getitem__(cls, constraint: object) -> Group:
        return Group(cls, constraint)


class Result:
    """`Result[constraint]` is a field that is a result."""

    def __class_getitem__(cls, constraint: object) -> Group:
        return Group(cls, constraint)


class Item:
    """A class of a dialect's ops, types or attributes."""

    _kind: ClassVar[str]
    #: With its dialect. A class that only others inherit from has none.
    _full_name: ClassVar[str | None] = None


def exact(annotation: object) -> Any:
    """`IntegerType[32]` as that type, and likewise within its arguments. Anything else stays as it is."""
    origin: Any = get_origin(annotation)
    if isinstance(origin, type) and issubclass(origin, BuiltinType | BuiltinAttribute):
        return origin.get(*map(exact, get_args(annotation)))  # type: ignore[union-attr]
    return [exact(item) for item in annotation] if isinstance(annotation, list | tuple) else annotation


def _is_parametric(annotation: object) -> bool:
    origin = get_origin(annotation)
    return isinstance(origin, type) and issubclass(origin, Item)


def only_value(constraint: object) -> Type | Attribute | None:
    """The one type or attribute that meets a constraint, if there is just one. Its dialect must be loaded."""
    if _is_parametric(constraint):
        origin: Any = get_origin(constraint)
        parameters = [only_value(parameter) for parameter in get_args(constraint)]
        return None if any(parameter is None for parameter in parameters) else origin.get(*parameters)
    value = exact(constraint)
    return value if isinstance(value, Type | Attribute) else None


def _parametric(cls: Any, constraints: tuple[object, ...]) -> Annotation:
    if len(constraints) != len(cls._fields):
        raise TypeError(f"{cls.__name__} takes {len(cls._fields)} constraints, but has {len(constraints)}")
    return _class(cls).parametric([read(constraint) for constraint in constraints])


def _builtin_class(cls: type) -> Annotation:
    """IRDL has no name for some classes. Those stand for all their subclasses, or else for their base."""
    for each in cls.__mro__:
        if each in (BuiltinType, BuiltinAttribute):
            break
        if named := Annotation.builtin_class(each.__name__):
            return named
    subclasses: list[type] = cls.__subclasses__()
    if not subclasses:
        raise TypeError(f"IRDL cannot name the class {cls.__name__}")
    return Annotation.union([_builtin_class(subclass) for subclass in subclasses])


def _class(cls: type) -> Annotation:
    if issubclass(cls, Item) and cls._full_name and cls._kind != "Operation":
        return Annotation.dialect_class(cls._full_name, cls._kind == "Type")
    if issubclass(cls, Type | Attribute) and cls.__name__ in ("Type", "Attribute"):
        return Annotation.ANY
    if issubclass(cls, BuiltinType | BuiltinAttribute):
        return _builtin_class(cls)
    raise TypeError(f"{cls.__name__} is not a class of types or attributes that IRDL can name")


def read(annotation: object) -> Annotation:
    annotation = exact(annotation)
    origin, arguments = get_origin(annotation), get_args(annotation)
    if annotation is Operand or annotation is Result:
        annotation = Group(annotation, Any)
    match annotation:
        case _ if annotation is Any:
            return Annotation.ANY
        case _ if annotation is None or annotation is NoneType:
            return Annotation.NONE
        case _ if annotation is Region:
            return Annotation.REGION
        case _ if origin is Union or origin is UnionType:
            return Annotation.union([read(choice) for choice in arguments])
        case _ if origin is collections.abc.Sequence and len(arguments) == 1:
            return read(arguments[0]).sequence()
        case _ if _is_parametric(annotation):
            return _parametric(origin, arguments)
        case Group(role=role, constraint=constraint):
            return read(constraint).operand() if role is Operand else read(constraint).result()
        case TypeVar(__bound__=bound, __constraints__=choices):
            whole = Annotation.union([read(choice) for choice in choices or [Any if bound is None else bound]])
            return whole.type_variable(id(annotation))
        case Type():
            return Annotation.exactly(TypeAttr.get(annotation))
        case Attribute():
            return Annotation.exactly(annotation)
        case type():
            return _class(annotation)
    raise TypeError(f"{annotation!r} is not a constraint")
