"""Build, read and rewrite MLIR from Python, under the names of MLIR's own bindings and with no LLVM."""

from . import ir, passmanager, rewrite
from .ir import *
from .passmanager import *
from .rewrite import *

__all__: list[str] = []
__all__ += ir.__all__
__all__ += passmanager.__all__
__all__ += rewrite.__all__
