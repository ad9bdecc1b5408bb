"""Affine expressions and maps. An expression is its text, which the parser simplifies once it is in a map."""

from collections.abc import Sequence

from ._native import Attribute, Context

__all__ = ["AffineConstantExpr", "AffineDimExpr", "AffineExpr", "AffineMap", "AffineSymbolExpr"]


class AffineExpr:
    def __init__(self, text: str) -> None:
        self._text = text

    @staticmethod
    def _binary(lhs: "AffineExpr | int", operator: str, rhs: "AffineExpr | int") -> "AffineExpr":
        texts = [side._text if isinstance(side, AffineExpr) else f"{side:d}" for side in (lhs, rhs)]
        return AffineExpr(f" {operator} ".join(text if text.isalnum() else f"({text})" for text in texts))

    @staticmethod
    def get_dim(position: int, context: Context | None = None) -> "AffineExpr":
        return AffineExpr(f"d{position:d}")

    @staticmethod
    def get_symbol(position: int, context: Context | None = None) -> "AffineExpr":
        return AffineExpr(f"s{position:d}")

    @staticmethod
    def get_constant(value: int, context: Context | None = None) -> "AffineExpr":
        return AffineExpr(f"{value:d}")

    @staticmethod
    def get_floor_div(lhs: "AffineExpr | int", rhs: "AffineExpr | int") -> "AffineExpr":
        return AffineExpr._binary(lhs, "floordiv", rhs)

    @staticmethod
    def get_ceil_div(lhs: "AffineExpr | int", rhs: "AffineExpr | int") -> "AffineExpr":
        return AffineExpr._binary(lhs, "ceildiv", rhs)

    def __add__(self, other: "AffineExpr | int") -> "AffineExpr":
        return self._binary(self, "+", other)

    def __sub__(self, other: "AffineExpr | int") -> "AffineExpr":
        return self._binary(self, "-", other)

    def __rsub__(self, other: int) -> "AffineExpr":
        return self._binary(other, "-", self)

    def __mul__(self, other: "AffineExpr | int") -> "AffineExpr":
        return self._binary(self, "*", other)

    def __mod__(self, other: "AffineExpr | int") -> "AffineExpr":
        return self._binary(self, "mod", other)

    __radd__ = __add__
    __rmul__ = __mul__

    def __eq__(self, other: object) -> bool:
        return isinstance(other, AffineExpr) and self._text == other._text

    def __hash__(self) -> int:
        return hash(self._text)

    def __repr__(self) -> str:
        return self._text


class AffineDimExpr:
    get = staticmethod(AffineExpr.get_dim)


class AffineSymbolExpr:
    get = staticmethod(AffineExpr.get_symbol)


class AffineConstantExpr:
    get = staticmethod(AffineExpr.get_constant)


class AffineMap:
    def __init__(self, attribute: Attribute) -> None:
        self._attribute = attribute

    @staticmethod
    def get(
        dim_count: int, symbol_count: int, exprs: Sequence[AffineExpr], context: Context | None = None
    ) -> "AffineMap":
        dims = ", ".join(f"d{position}" for position in range(dim_count))
        symbols = ", ".join(f"s{position}" for position in range(symbol_count))
        results = ", ".join(expr._text for expr in exprs)
        return AffineMap(Attribute.parse(f"affine_map<({dims})[{symbols}] -> ({results})>", Context()))

    @staticmethod
    def get_constant(value: int, context: Context | None = None) -> "AffineMap":
        return AffineMap.get(0, 0, [AffineExpr.get_constant(value)])

    @staticmethod
    def get_identity(n_dims: int, context: Context | None = None) -> "AffineMap":
        return AffineMap.get_permutation(range(n_dims))

    @staticmethod
    def get_permutation(permutation: Sequence[int], context: Context | None = None) -> "AffineMap":
        if sorted(permutation) != list(range(len(permutation))):
            raise ValueError(f"{permutation} is not a permutation")
        return AffineMap.get(len(permutation), 0, [AffineExpr.get_dim(position) for position in permutation])

    @property
    def n_dims(self) -> int:
        return int(self._attribute._value()[0])

    @property
    def n_symbols(self) -> int:
        return int(self._attribute._value()[1])

    @property
    def results(self) -> list[AffineExpr]:
        return [AffineExpr(text) for text in self._attribute._value()[2]]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, AffineMap) and self._attribute == other._attribute

    def __hash__(self) -> int:
        return hash(self._attribute)

    def __repr__(self) -> str:
        return str(self._attribute).removeprefix("affine_map<").removesuffix(">")
