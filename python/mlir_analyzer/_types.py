"""The builtin types. Any type suits any context, so `context=` and `loc=` are accepted and not needed."""

from collections.abc import Sequence
from types import GenericAlias
from typing import ClassVar, Self, cast

from ._affine import AffineMap
from ._attributes import AffineMapAttr, annotation
from ._native import Attribute, Context, Location, Type, Types, register_class

__all__ = [
    "BF16Type",
    "ComplexType",
    "F16Type",
    "F32Type",
    "F64Type",
    "F80Type",
    "F128Type",
    "Float4E2M1FNType",
    "Float6E2M3FNType",
    "Float6E3M2FNType",
    "Float8E3M4Type",
    "Float8E4M3B11FNUZType",
    "Float8E4M3FNType",
    "Float8E4M3FNUZType",
    "Float8E4M3Type",
    "Float8E5M2FNUZType",
    "Float8E5M2Type",
    "Float8E8M0FNUType",
    "FloatTF32Type",
    "FloatType",
    "FunctionType",
    "IndexType",
    "IntegerType",
    "MemRefType",
    "NoneType",
    "RankedTensorType",
    "ShapedType",
    "TupleType",
    "UnrankedMemRefType",
    "UnrankedTensorType",
    "VectorType",
]

_DYNAMIC = -(2**63)


class BuiltinType(Type):
    _kind: ClassVar[str]

    def __init_subclass__(cls, kind: str | None = None) -> None:
        if cls.__module__ == __name__:
            cls._kind = kind or cls.__name__
            register_class(cls._kind, True, cls)

    def __class_getitem__(cls, arguments: object) -> GenericAlias:
        """`IntegerType[32]`: that one type, in the annotations of a dialect."""
        return annotation(cls, arguments)


class _KeywordType(BuiltinType):
    @classmethod
    def get(cls, context: Context | None = None) -> Self:
        return cast(Self, Types.keyword(cls._kind))


class IndexType(_KeywordType, kind="index"):
    pass


class NoneType(_KeywordType, kind="none"):
    pass


class IntegerType(BuiltinType):
    @staticmethod
    def get_signless(width: int, context: Context | None = None) -> "IntegerType":
        return Types.integer(width, 0)

    @staticmethod
    def get_signed(width: int, context: Context | None = None) -> "IntegerType":
        return Types.integer(width, 1)

    @staticmethod
    def get_unsigned(width: int, context: Context | None = None) -> "IntegerType":
        return Types.integer(width, 2)

    get = get_signless

    @property
    def width(self) -> int:
        return int(self._parts()[0])

    @property
    def is_signless(self) -> bool:
        return bool(self._parts()[1] == 0)

    @property
    def is_signed(self) -> bool:
        return bool(self._parts()[1] == 1)

    @property
    def is_unsigned(self) -> bool:
        return bool(self._parts()[1] == 2)


class FloatType(BuiltinType):
    @property
    def width(self) -> int:
        return int(self._parts()[0])


class BF16Type(FloatType, _KeywordType, kind="bf16"):
    pass


class F16Type(FloatType, _KeywordType, kind="f16"):
    pass


class F32Type(FloatType, _KeywordType, kind="f32"):
    pass


class F64Type(FloatType, _KeywordType, kind="f64"):
    pass


class F80Type(FloatType, _KeywordType, kind="f80"):
    pass


class F128Type(FloatType, _KeywordType, kind="f128"):
    pass


class FloatTF32Type(FloatType, _KeywordType, kind="tf32"):
    pass


class Float4E2M1FNType(FloatType, _KeywordType, kind="f4E2M1FN"):
    pass


class Float6E2M3FNType(FloatType, _KeywordType, kind="f6E2M3FN"):
    pass


class Float6E3M2FNType(FloatType, _KeywordType, kind="f6E3M2FN"):
    pass


class Float8E3M4Type(FloatType, _KeywordType, kind="f8E3M4"):
    pass


class Float8E4M3Type(FloatType, _KeywordType, kind="f8E4M3"):
    pass


class Float8E4M3B11FNUZType(FloatType, _KeywordType, kind="f8E4M3B11FNUZ"):
    pass


class Float8E4M3FNType(FloatType, _KeywordType, kind="f8E4M3FN"):
    pass


class Float8E4M3FNUZType(FloatType, _KeywordType, kind="f8E4M3FNUZ"):
    pass


class Float8E5M2Type(FloatType, _KeywordType, kind="f8E5M2"):
    pass


class Float8E5M2FNUZType(FloatType, _KeywordType, kind="f8E5M2FNUZ"):
    pass


class Float8E8M0FNUType(FloatType, _KeywordType, kind="f8E8M0FNU"):
    pass


class ComplexType(BuiltinType):
    @staticmethod
    def get(element_type: Type) -> "ComplexType":
        return Types.complex(element_type)

    @property
    def element_type(self) -> Type:
        return cast(Type, self._parts()[0])


class TupleType(BuiltinType):
    @staticmethod
    def get_tuple(elements: Sequence[Type], context: Context | None = None) -> "TupleType":
        return Types.tuple(elements)

    get = get_tuple

    @property
    def num_types(self) -> int:
        return len(self._parts()[0])

    def get_type(self, pos: int) -> Type:
        return cast(Type, self._parts()[0][pos])


class FunctionType(BuiltinType):
    @staticmethod
    def get(inputs: Sequence[Type], results: Sequence[Type], context: Context | None = None) -> "FunctionType":
        return Types.function(inputs, results)

    @property
    def inputs(self) -> list[Type]:
        return list(self._parts()[0])

    @property
    def results(self) -> list[Type]:
        return list(self._parts()[1])


class ShapedType(BuiltinType):
    @property
    def has_rank(self) -> bool:
        return self._parts()[0] is not None

    @property
    def shape(self) -> list[int]:
        if not self.has_rank:
            raise ValueError(f"'{self}' has no rank")
        return list(self._parts()[0])

    @property
    def element_type(self) -> Type:
        return cast(Type, self._parts()[1])

    @property
    def rank(self) -> int:
        return len(self.shape)

    @property
    def has_static_shape(self) -> bool:
        return self.has_rank and _DYNAMIC not in self.shape

    def get_dim_size(self, dim: int) -> int:
        return self.shape[dim]

    def is_dynamic_dim(self, dim: int) -> bool:
        return self.shape[dim] == _DYNAMIC

    @staticmethod
    def get_dynamic_size() -> int:
        return _DYNAMIC

    @staticmethod
    def is_dynamic_size(dim_size: int) -> bool:
        return dim_size == _DYNAMIC

    get_dynamic_stride_or_offset = get_dynamic_size


class VectorType(ShapedType):
    @staticmethod
    def get(
        shape: Sequence[int],
        element_type: Type,
        *,
        scalable: Sequence[bool] | None = None,
        scalable_dims: Sequence[int] = (),
        loc: Location | None = None,
    ) -> "VectorType":
        if scalable_dims and (scalable is not None or not set(scalable_dims) <= set(range(len(shape)))):
            raise ValueError("'scalable_dims' must be within the shape, and excludes 'scalable'")
        flags = [dim in scalable_dims for dim in range(len(shape))] if scalable is None else scalable
        return Types.vector(shape, element_type, flags)

    @property
    def scalable_dims(self) -> list[bool]:
        return list(self._parts()[2])

    @property
    def scalable(self) -> bool:
        return any(self.scalable_dims)


class RankedTensorType(ShapedType):
    @staticmethod
    def get(
        shape: Sequence[int], element_type: Type, encoding: Attribute | None = None, loc: Location | None = None
    ) -> "RankedTensorType":
        return cast(RankedTensorType, Types.tensor(list(shape), element_type, encoding))

    @property
    def encoding(self) -> Attribute | None:
        return cast(Attribute | None, self._parts()[2])


class UnrankedTensorType(ShapedType):
    @staticmethod
    def get(element_type: Type, loc: Location | None = None) -> "UnrankedTensorType":
        return cast(UnrankedTensorType, Types.tensor(None, element_type, None))


class MemRefType(ShapedType):
    @staticmethod
    def get(
        shape: Sequence[int],
        element_type: Type,
        layout: Attribute | None = None,
        memory_space: Attribute | None = None,
        loc: Location | None = None,
    ) -> "MemRefType":
        return cast(MemRefType, Types.memref(list(shape), element_type, layout, memory_space))

    @property
    def layout(self) -> Attribute:
        layout: Attribute | None = self._parts()[2]
        return AffineMapAttr.get(AffineMap.get_identity(self.rank)) if layout is None else layout

    @property
    def memory_space(self) -> Attribute | None:
        return cast(Attribute | None, self._parts()[3])


class UnrankedMemRefType(ShapedType):
    @staticmethod
    def get(element_type: Type, memory_space: Attribute | None, loc: Location | None = None) -> "UnrankedMemRefType":
        return cast(UnrankedMemRefType, Types.memref(None, element_type, None, memory_space))

    @property
    def memory_space(self) -> Attribute | None:
        return cast(Attribute | None, self._parts()[3])
