"""The `scf` dialect."""

from collections.abc import Iterator, Sequence
from typing import Any

from .._native import Block, InsertionPoint, Operation, Type, Value
from .._types import IndexType
from .._views import OpView, builtin_view
from ._members import members_of
from .arith import constant

__getattr__ = members_of(globals())


def _value(operand: Value | Operation) -> Value:
    return operand.result if isinstance(operand, Operation) else operand


@builtin_view("scf.for")
class ForOp(OpView):
    """A counted loop. It is built with its block, which is yet to be ended by an `scf.yield`."""

    def __init__(
        self,
        lower_bound: Value | Operation,
        upper_bound: Value | Operation,
        step: Value | Operation,
        iter_args: Sequence[Value | Operation] | Operation | None = None,
        **options: object,
    ) -> None:
        values = [_value(it) for it in (iter_args.results if isinstance(iter_args, Operation) else iter_args or ())]
        types = [value.type for value in values]
        self._build(types, lower_bound, upper_bound, step, values, **options)
        self.regions[0].blocks.append(_value(lower_bound).type, *types)

    @property
    def body(self) -> Block:
        return self.regions[0].blocks[0]

    @property
    def induction_variable(self) -> Value:
        return self.body.arguments[0]

    @property
    def inner_iter_args(self) -> list[Value]:
        return self.body.arguments[1:]


@builtin_view("scf.if")
class IfOp(OpView):
    """A choice. It is built with its blocks, each yet to be ended by an `scf.yield`."""

    def __init__(
        self, cond: Value | Operation, results_: Sequence[Type] = (), *, has_else: bool = False, **options: object
    ) -> None:
        self._build(results_, cond, **options)
        for region in self.regions[: 1 + has_else]:
            region.blocks.append()

    @property
    def then_block(self) -> Block:
        return self.regions[0].blocks[0]

    @property
    def else_block(self) -> Block | None:
        return next(iter(self.regions[1]), None)


def for_(
    start: int | Value,
    stop: int | Value | None = None,
    step: int | Value = 1,
    iter_args: Sequence[Value] | None = None,
    **options: Any,
) -> Iterator[Any]:
    """`for i in for_(0, 10):` builds a loop around what its body builds.

    With `iter_args` it gives the induction variable, the carried values and the results.
    """
    bounds = (0, start, step) if stop is None else (start, stop, step)
    first, last, stride = (constant(IndexType.get(), it, **options) if isinstance(it, int) else it for it in bounds)
    loop = ForOp(first, last, stride, iter_args, **options)
    with InsertionPoint(loop.body):
        if len(loop.results) > 1:
            yield loop.induction_variable, tuple(loop.inner_iter_args), loop.results
        elif loop.results:
            yield loop.induction_variable, loop.inner_iter_args[0], loop.result
        else:
            yield loop.induction_variable
