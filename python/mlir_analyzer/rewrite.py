"""Rewrites that are written in PDL."""

from ._module import Module, operation_of
from ._native import FrozenRewritePatternSet, MLIRError, Operation

__all__ = ["FrozenRewritePatternSet", "PDLModule", "apply_patterns_and_fold_greedily"]


class PDLModule:
    """A module of `pdl.pattern`s."""

    def __init__(self, module: Module) -> None:
        self._operation = operation_of(module)

    def freeze(self) -> FrozenRewritePatternSet:
        """The patterns as they are now. They hold on to neither the module nor its context."""
        return FrozenRewritePatternSet(self._operation)


def apply_patterns_and_fold_greedily(op: Module | Operation, set: FrozenRewritePatternSet) -> None:
    """Folds, and applies the patterns, within the op until nothing changes."""
    if not set._apply(operation_of(op)):
        raise MLIRError("pattern application failed to converge")
