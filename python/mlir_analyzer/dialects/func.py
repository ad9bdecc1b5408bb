"""The `func` dialect."""

from collections.abc import Callable, Sequence
from typing import Any

from .._attributes import StringAttr, TypeAttr
from .._native import Block, InsertionPoint, Operation, Type, Value, ValueList
from .._types import FunctionType
from .._views import OpView, builtin_view
from ._members import members_of

__getattr__ = members_of(globals())


@builtin_view("func.func")
class FuncOp(OpView):
    """A function. `type` may be a pair of inputs and results, and `body_builder` is called within a new entry block."""

    def __init__(
        self,
        name: str | StringAttr,
        type: FunctionType | tuple[Sequence[Type], Sequence[Type]],
        *,
        visibility: str | None = None,
        body_builder: Callable[["FuncOp"], object] | None = None,
        **options: object,
    ) -> None:
        type = FunctionType.get(*type) if isinstance(type, tuple) else type
        self._build(name, type, sym_visibility=visibility, **options)
        if body_builder:
            with InsertionPoint(self.add_entry_block()):
                body_builder(self)

    @property
    def name(self) -> StringAttr:  # type: ignore[override]
        return StringAttr(self.sym_name)

    @property
    def type(self) -> FunctionType:
        return FunctionType(self.function_type.value)

    @property
    def is_external(self) -> bool:
        return len(self.regions[0].blocks) == 0

    @property
    def entry_block(self) -> Block:
        if self.is_external:
            raise IndexError("External function does not have a body")
        return self.regions[0].blocks[0]

    @property
    def arguments(self) -> ValueList:
        return self.entry_block.arguments

    def add_entry_block(self) -> Block:
        if not self.is_external:
            raise IndexError("The function already has an entry block!")
        return self.regions[0].blocks.append(*self.type.inputs)

    @classmethod
    def from_py_func(
        cls, *inputs: Type, results: Sequence[Type] | None = None, name: str | None = None
    ) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
        """Builds a function from a Python function of its arguments, and gives a Python function that builds a call.

        What it returns is returned, unless `results` is given: then it builds its own terminator.
        """

        def build(body: Callable[..., Any]) -> Callable[..., Any]:
            op = cls(name or body.__name__, (inputs, results or []))
            with InsertionPoint(op.add_entry_block()):
                returned = body(*op.arguments)
                if results is None:
                    values = [returned] if isinstance(returned, Value) else returned or []
                    types = ReturnOp(values).operands.types
                    op.attributes["function_type"] = TypeAttr.get(FunctionType.get(inputs, types))

            def call(*arguments: Value | Operation) -> Value | ValueList | None:
                values = CallOp(op, arguments).results
                return values[0] if len(values) == 1 else values or None

            call.func_op = op  # type: ignore[attr-defined]
            return call

        return build


@builtin_view("func.return")
class ReturnOp(OpView):
    """Leaves the function with these results."""

    def __init__(self, operands_: object = (), **options: object) -> None:
        self._build(operands_, **options)


@builtin_view("func.call")
class CallOp(OpView):
    """`CallOp(function, arguments)`, or `CallOp(result_types, "name", arguments)`."""

    def __init__(self, callee_or_results: FuncOp | Sequence[Type], *rest: object, **options: object) -> None:
        if isinstance(callee := callee_or_results, FuncOp):
            self._build(callee.type.results, callee.name.value, *(rest or [()]), **options)
        else:
            self._build(callee_or_results, *rest, **options)


func = FuncOp.from_py_func
