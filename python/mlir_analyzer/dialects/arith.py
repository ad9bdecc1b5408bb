"""The `arith` dialect."""

from typing import Any, Self, cast

from .._attributes import DenseElementsAttr, FloatAttr, IntegerAttr
from .._native import Attribute, Attributes, InsertionPoint, Location, Type, Value
from .._types import IndexType, ShapedType
from .._views import OpView, builtin_view
from ._members import members_of

__getattr__ = members_of(globals())


def _attribute(result: Type | Attribute, value: Any) -> Attribute:
    if isinstance(result, Attribute):
        return result
    if isinstance(value, Attribute):
        return value
    if not isinstance(result, ShapedType):
        return Attributes.number(result, value)
    if isinstance(value, int | float):
        return Attributes.dense(result, [value])
    return Attributes.dense(result, value) if isinstance(value, list) else DenseElementsAttr.get(value, type=result)


@builtin_view("arith.constant")
class ConstantOp(OpView):
    """From an attribute, or from a type and a number, a flat list of numbers or a buffer."""

    def __init__(self, result: Type | Attribute, value: Any = None, **options: object) -> None:
        self._build(_attribute(result, value), **options)

    @classmethod
    def create_index(cls, value: int, **options: object) -> Self:
        return cls(IndexType.get(), value, **options)

    @property
    def type(self) -> Type:
        return self.result.type

    @property
    def literal_value(self) -> int | float:
        if not isinstance(value := self.value, IntegerAttr | FloatAttr):
            raise ValueError("only integer and float constants have literal values")
        return value.value


_build_constant = ConstantOp._builder


def constant(
    result: Type | Attribute, value: Any = None, *, loc: Location | None = None, ip: InsertionPoint | None = None
) -> Value:
    return cast(Value, _build_constant(_attribute(result, value), loc=loc, ip=ip))
