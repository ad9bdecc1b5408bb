"""The `builtin` dialect."""

from .._native import Block
from .._views import OpView, builtin_view
from ._members import members_of

__getattr__ = members_of(globals())


@builtin_view("builtin.module")
class ModuleOp(OpView):
    """Holds symbols and other ops. It is built with its one block."""

    def __init__(self, **options: object) -> None:
        self._build(**options)
        self.regions[0].blocks.append()

    @property
    def body(self) -> Block:
        return self.regions[0].blocks[0]


module = ModuleOp
