"""The `irdl` dialect."""

from .._module import Module, operation_of
from .._native import load_irdl
from ._members import members_of

__getattr__ = members_of(globals())


def load_dialects(module: Module) -> None:
    """Loads the dialects that the module defines into its context."""
    load_irdl(operation_of(module))
