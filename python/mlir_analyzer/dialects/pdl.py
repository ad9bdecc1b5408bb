"""The `pdl` dialect. Its handles are values, or the ops that give them."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, ClassVar

from .._native import Attribute, Block, Context, InsertionPoint, Operation, Type, Value, register_class
from .._views import OpView, builtin_view
from ._members import members_of

__getattr__ = members_of(globals())

Handle = Value | Operation


class _HandleType(Type):
    _name: ClassVar[str]

    def __init_subclass__(cls, name: str) -> None:
        cls._name = f"pdl.{name}"
        register_class(cls._name, True, cls)

    @classmethod
    def get(cls, context: Context | None = None) -> Type:
        return Type.parse(f"!{cls._name}", context)


class AttributeType(_HandleType, name="attribute"):
    pass


class OperationType(_HandleType, name="operation"):
    pass


class TypeType(_HandleType, name="type"):
    pass


class ValueType(_HandleType, name="value"):
    pass


class RangeType(_HandleType, name="range"):
    @classmethod
    def get(cls, element_type: Type) -> Type:  # type: ignore[override]
        return Type.parse(f"!pdl.range<{str(element_type).removeprefix('!pdl.')}>")


@builtin_view("pdl.pattern")
class PatternOp(OpView):
    """A pattern, with an empty block."""

    def __init__(self, benefit: int | Attribute, name: str | Attribute | None = None, **options: object) -> None:
        self._build(benefit, sym_name=name, **options)
        self.regions[0].blocks.append()

    @property
    def body(self) -> Block:
        return self.regions[0].blocks[0]


@builtin_view("pdl.rewrite")
class RewriteOp(OpView):
    """What to do with a match: what `add_body` will hold."""

    def __init__(
        self, root: Handle | None = None, name: str | None = None, args: Sequence[Handle] = (), **options: object
    ) -> None:
        self._build(args, root=root, name=name, **options)

    def add_body(self) -> Block:
        return self.regions[0].blocks.append()

    @property
    def body(self) -> Block:
        return self.regions[0].blocks[0]


@builtin_view("pdl.attribute")
class AttributeOp(OpView):
    """An attribute: any, one of some type, or a given one."""

    def __init__(self, valueType: Handle | None = None, value: Attribute | None = None, **options: object) -> None:
        self._build(valueType=valueType, value=value, **options)


@builtin_view("pdl.operand")
class OperandOp(OpView):
    """A value that comes from outside the pattern."""

    def __init__(self, type: Handle | None = None, **options: object) -> None:
        self._build(valueType=type, **options)


@builtin_view("pdl.operands")
class OperandsOp(OpView):
    """Any number of values that come from outside the pattern."""

    def __init__(self, types: Handle | None = None, **options: object) -> None:
        self._build(valueType=types, **options)


@builtin_view("pdl.type")
class TypeOp(OpView):
    """A type: any, or a given one."""

    def __init__(self, constantType: Type | Attribute | None = None, **options: object) -> None:
        self._build(constantType=constantType, **options)


@builtin_view("pdl.types")
class TypesOp(OpView):
    """A list of types: any, or a given one."""

    def __init__(self, constantTypes: Sequence[Type | Attribute] | None = None, **options: object) -> None:
        self._build(constantTypes=constantTypes, **options)


@builtin_view("pdl.operation")
class OperationOp(OpView):
    """An op with these operands, attributes and result types."""

    def __init__(
        self,
        name: str | Attribute | None = None,
        args: Sequence[Handle] = (),
        attributes: Mapping[str, Handle] | None = None,
        types: Sequence[Handle] = (),
        **options: object,
    ) -> None:
        named = attributes or {}
        self._build(args, named.values(), list(named), types, opName=name, **options)


@builtin_view("pdl.replace")
class ReplaceOp(OpView):
    """Replaces a matched op by another, or by values."""

    def __init__(
        self, op: Handle, *, with_op: Handle | None = None, with_values: Sequence[Handle] = (), **options: object
    ) -> None:
        self._build(op, with_values, replOperation=with_op, **options)


def _filled_by(op: OpView, block: Block) -> Callable[[Callable[[], object]], OpView]:
    def fill(build: Callable[[], object]) -> OpView:
        with InsertionPoint(block):
            build()
        return op

    return fill


def pattern(benefit: int, *, sym_name: str | None = None, **options: Any) -> Callable[[Callable[[], object]], OpView]:
    """Decorates a function, which is called at once to build what the pattern holds."""
    op = PatternOp(benefit, sym_name, **options)
    return _filled_by(op, op.body)


def rewrite(root: Handle | None = None, **options: Any) -> Callable[[Callable[[], object]], OpView]:
    """Decorates a function, which is called at once to build what the rewrite holds."""
    op = RewriteOp(root, **options)
    return _filled_by(op, op.add_body())
