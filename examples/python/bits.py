"""A dialect of bit tricks, as Python classes. mlir-analyzer parses this file and never runs it."""

from typing import TypeVar

from mlir.dialects.ext import Dialect, Operand, Result
from mlir.ir import IntegerAttr, IntegerType

Word = TypeVar("Word", bound=IntegerType[32] | IntegerType[64])


class Bits(Dialect, name="bits"):
    """Operations on the bits of a word."""


class RotateOp(Bits.Operation, name="rotate"):
    """Rotates a word to the left."""

    word: Operand[Word]
    places: IntegerAttr
    rotated: Result[Word]


class ParityOp(Bits.Operation, name="parity"):
    """Whether an odd number of bits are set."""

    word: Operand[Word]
    is_odd: Result[IntegerType[1]]
