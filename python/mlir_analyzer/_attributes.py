"""The builtin attributes. Any attribute suits any context, so `context=` and `loc=` are accepted and not needed."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from types import GenericAlias
from typing import Any, ClassVar, Generic, Self, TypeVar, cast

from ._affine import AffineMap
from ._native import Attribute, Attributes, Context, Location, Type, Types, register_class

__all__ = [
    "AffineMapAttr",
    "ArrayAttr",
    "BoolAttr",
    "DenseArrayAttr",
    "DenseBoolArrayAttr",
    "DenseElementsAttr",
    "DenseF32ArrayAttr",
    "DenseF64ArrayAttr",
    "DenseFPElementsAttr",
    "DenseI8ArrayAttr",
    "DenseI16ArrayAttr",
    "DenseI32ArrayAttr",
    "DenseI64ArrayAttr",
    "DenseIntElementsAttr",
    "DictAttr",
    "FlatSymbolRefAttr",
    "FloatAttr",
    "IntegerAttr",
    "IntegerSetAttr",
    "StridedLayoutAttr",
    "StringAttr",
    "SymbolRefAttr",
    "TypeAttr",
    "UnitAttr",
]

Item = TypeVar("Item")


def annotation(cls: type, arguments: object) -> GenericAlias:
    """`cls[arguments]`. Lists become tuples, since the choices of a union are hashed."""
    given = arguments if isinstance(arguments, tuple) else (arguments,)
    return GenericAlias(cls, tuple(tuple(it) if isinstance(it, list) else it for it in given))


class BuiltinAttribute(Attribute):
    def __init_subclass__(cls, kind: str | None = None) -> None:
        super().__init_subclass__()
        if cls.__module__ == __name__:
            register_class(kind or cls.__name__, False, cls)

    def __class_getitem__(cls, arguments: object) -> GenericAlias:
        """`StringAttr["x"]`: that one attribute, in the annotations of a dialect."""
        return annotation(cls, arguments)


class _Items(BuiltinAttribute, Generic[Item]):
    """One that reads as a sequence."""

    def _items(self) -> list[Item]:
        if "_cached" not in self.__dict__:
            self._cached: list[Item] = self._value()
        return self._cached

    def __len__(self) -> int:
        return len(self._items())

    def __getitem__(self, index: int) -> Item:
        return self._items()[index]

    def __iter__(self) -> Iterator[Item]:
        return iter(self._items())


class UnitAttr(BuiltinAttribute):
    @staticmethod
    def get(context: Context | None = None) -> "UnitAttr":
        return Attributes.unit()


class IntegerAttr(BuiltinAttribute):
    @staticmethod
    def get(type: Type, value: int) -> "IntegerAttr":
        attribute = Attributes.number(type, value)
        if not isinstance(attribute, IntegerAttr):
            raise ValueError(f"'{type}' is not an integer type")
        return attribute

    @property
    def value(self) -> int:
        return int(self._value())

    def __int__(self) -> int:
        return self.value


class BoolAttr(IntegerAttr):
    @staticmethod
    def get(value: bool, context: Context | None = None) -> "BoolAttr":  # type: ignore[override]
        return cast(BoolAttr, Attributes.number(Types.integer(1, 0), bool(value)))

    @property
    def value(self) -> bool:
        return bool(self._value())

    def __int__(self) -> int:
        return int(self.value)

    def __bool__(self) -> bool:
        return self.value


class FloatAttr(BuiltinAttribute):
    @staticmethod
    def get(type: Type, value: float, loc: Location | None = None) -> "FloatAttr":
        attribute = Attributes.number(type, value)
        if not isinstance(attribute, FloatAttr):
            raise ValueError(f"'{type}' is not a floating point type")
        return attribute

    @staticmethod
    def get_f32(value: float, context: Context | None = None) -> "FloatAttr":
        return FloatAttr.get(Types.keyword("f32"), value)

    @staticmethod
    def get_f64(value: float, context: Context | None = None) -> "FloatAttr":
        return FloatAttr.get(Types.keyword("f64"), value)

    @property
    def value(self) -> float:
        return float(self._value())

    def __float__(self) -> float:
        return self.value


class StringAttr(BuiltinAttribute):
    @staticmethod
    def get(value: str | bytes, context: Context | None = None) -> "StringAttr":
        return Attributes.string(value.encode() if isinstance(value, str) else value, None)

    @staticmethod
    def get_typed(type: Type, value: str) -> "StringAttr":
        return Attributes.string(value.encode(), type)

    @property
    def value(self) -> str:
        return self.value_bytes.decode()

    @property
    def value_bytes(self) -> bytes:
        return bytes(self._value())


class TypeAttr(BuiltinAttribute):
    @staticmethod
    def get(value: Type, context: Context | None = None) -> "TypeAttr":
        return Attributes.of_type(value)

    @property
    def value(self) -> Type:
        return cast(Type, self._value())


class ArrayAttr(_Items[Attribute]):
    @staticmethod
    def get(attributes: Iterable[Attribute], context: Context | None = None) -> "ArrayAttr":
        return Attributes.array(list(attributes))

    def __add__(self, other: Iterable[Attribute]) -> "ArrayAttr":
        return ArrayAttr.get([*self, *other])


class DictAttr(BuiltinAttribute):
    @staticmethod
    def get(value: Mapping[str, Attribute] | None = None, context: Context | None = None) -> "DictAttr":
        return Attributes.dictionary(dict(value or {}))

    def items(self) -> list[tuple[str, Attribute]]:
        return list(self._value().items())

    def __len__(self) -> int:
        return len(self._value())

    def __getitem__(self, name: str) -> Attribute:
        return cast(Attribute, self._value()[name])

    def __iter__(self) -> Iterator[str]:
        return (name for name, _ in self.items())


class SymbolRefAttr(BuiltinAttribute):
    @staticmethod
    def get(symbols: Sequence[str], context: Context | None = None) -> "SymbolRefAttr":
        return Attributes.symbol_ref(symbols)

    @property
    def value(self) -> list[str]:
        return [name.value for name in self._value()]


class FlatSymbolRefAttr(SymbolRefAttr):
    @staticmethod
    def get(value: str, context: Context | None = None) -> "FlatSymbolRefAttr":  # type: ignore[override]
        return cast(FlatSymbolRefAttr, Attributes.symbol_ref([value]))

    @property
    def value(self) -> str:  # type: ignore[override]
        return super().value[0]


class AffineMapAttr(BuiltinAttribute):
    @staticmethod
    def get(affine_map: AffineMap) -> "AffineMapAttr":
        return AffineMapAttr(affine_map._attribute)

    @property
    def value(self) -> AffineMap:
        return AffineMap(self)


class IntegerSetAttr(BuiltinAttribute):
    pass


class StridedLayoutAttr(BuiltinAttribute):
    @staticmethod
    def get(offset: int, strides: Sequence[int], context: Context | None = None) -> "StridedLayoutAttr":
        return Attributes.strided(offset, strides)

    @property
    def offset(self) -> int:
        return int(self._value()[0])

    @property
    def strides(self) -> list[int]:
        return list(self._value()[1])


class DenseArrayAttr(_Items[Item]):
    _element: ClassVar[str]

    @classmethod
    def get(cls, values: Iterable[Item], context: Context | None = None) -> Self:
        return cast(Self, Attributes.dense_array(_number_type(cls._element), values))


class DenseBoolArrayAttr(DenseArrayAttr[bool], kind="DenseI1ArrayAttr"):
    _element = "i1"


class DenseI8ArrayAttr(DenseArrayAttr[int]):
    _element = "i8"


class DenseI16ArrayAttr(DenseArrayAttr[int]):
    _element = "i16"


class DenseI32ArrayAttr(DenseArrayAttr[int]):
    _element = "i32"


class DenseI64ArrayAttr(DenseArrayAttr[int]):
    _element = "i64"


class DenseF32ArrayAttr(DenseArrayAttr[float]):
    _element = "f32"


class DenseF64ArrayAttr(DenseArrayAttr[float]):
    _element = "f64"


def _number_type(name: str) -> Type:
    """From `i8`, `si8`, `ui8` or `f32`."""
    prefix, is_integer, width = name.partition("i")
    return Types.integer(int(width), ["", "s", "u"].index(prefix)) if is_integer else Types.keyword(name)


def _buffer_element(view: memoryview, signless: bool) -> Type:
    code, width = view.format.lstrip("@=<"), view.itemsize * 8
    if code == "?":
        return _number_type("i1")
    if code in {"e", "f", "d"}:
        return _number_type(f"f{width}")
    if len(code) == 1 and code.lower() in "bhilqn":
        return _number_type(f"{'' if signless else 's' if code.islower() else 'u'}i{width}")
    raise ValueError(f"a buffer of the format '{view.format}' cannot be read")


class DenseElementsAttr(_Items[Any]):
    @staticmethod
    def get(
        array: Any,
        signless: bool = True,
        type: Type | None = None,
        shape: Sequence[int] | None = None,
        context: Context | None = None,
    ) -> "DenseElementsAttr":
        """From a buffer such as a NumPy array, or from a flat list of attributes.

        `type` is the shaped type, or the type of the elements. It is what a buffer's bytes are read as.
        """
        view = None if isinstance(array, list) else memoryview(array)
        if type is None and view is None and not array:
            raise ValueError("an empty list needs a type")
        shaped = type or (array[0].type if view is None else _buffer_element(view, signless))
        if not hasattr(shaped, "shape"):
            own = [len(array)] if view is None else view.shape or ()
            shaped = Types.tensor(own if shape is None else shape, shaped, None)
        if view is None:
            return Attributes.dense(shaped, [item.value for item in array])
        return Attributes.dense_bytes(shaped, view.tobytes())

    @staticmethod
    def get_splat(shaped_type: Type, element_attr: IntegerAttr | FloatAttr) -> "DenseElementsAttr":
        if getattr(shaped_type, "element_type", None) != element_attr.type:
            raise ValueError(f"'{shaped_type}' does not have elements of the type '{element_attr.type}'")
        return Attributes.dense(shaped_type, [element_attr.value])

    @property
    def is_splat(self) -> bool:
        return self._is_splat()

    def get_splat_value(self) -> Attribute:
        if (value := self._splat()) is None:
            raise ValueError("get_splat_value needs a splat of integers or floats")
        return value

    def __bool__(self) -> bool:
        return True


class DenseIntElementsAttr(DenseElementsAttr):
    pass


class DenseFPElementsAttr(DenseElementsAttr):
    pass
