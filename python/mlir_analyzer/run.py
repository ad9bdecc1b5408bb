"""Runs one Python pass as a filter: `python -m mlir_analyzer.run passes.py:fuse < in.mlir > out.mlir`.

Unregistered dialects are allowed, and the result has locations. An op that had none has its place in the input, as
`loc("-":line:column)`. Whatever the pass prints goes to standard error.
"""

import importlib.util
import os
import sys
from collections.abc import Callable
from importlib.machinery import SourceFileLoader
from pathlib import Path

from . import Context, MLIRError, Module, PassManager


class _UsageError(Exception):
    pass


def _load(path: Path, name: str) -> Callable[..., object]:
    if not path.is_file():
        raise _UsageError(f"there is no file '{path}'")
    # As for a script, what is beside it can be imported. No `__pycache__` is left in the user's folder.
    sys.path.insert(0, str(path.resolve().parent))
    sys.dont_write_bytecode = True
    module_name = f"_pass_{path.stem}" if path.stem in sys.modules else path.stem
    loader = SourceFileLoader(module_name, str(path))
    spec = importlib.util.spec_from_file_location(module_name, path, loader=loader)
    assert spec is not None
    module = sys.modules[module_name] = importlib.util.module_from_spec(spec)
    loader.exec_module(module)
    found: object = getattr(module, name, None)
    if not callable(found):
        raise _UsageError(f"'{path}' has no callable named '{name}'")
    return found


def _transform(target: str, text: str) -> str:
    path, _, name = target.rpartition(":")
    if not path or not name:
        raise _UsageError(f"expected a pass such as 'passes.py:fuse', got '{target}'")
    # The file is loaded in this context, and first, so that the input can use a dialect that it loads.
    with Context() as context:
        context.allow_unregistered_dialects = True
        manager = PassManager()
        manager.add(_load(Path(path), name), name)
        try:
            module = Module.parse(text)
        except MLIRError as error:
            raise _UsageError(error) from None
        manager.run(module)
        return module.operation.get_asm(enable_debug_info=True)


def main(arguments: list[str]) -> str | None:
    """Returns the error, if it is not one with a traceback."""
    if len(arguments) != 1:
        return "usage: python -m mlir_analyzer.run FILE.py:NAME < INPUT > OUTPUT"
    # By descriptor, which also covers what native code and child processes write.
    with os.fdopen(os.dup(1), "wb") as output:
        os.dup2(2, 1)
        sys.stdout = sys.stderr
        try:
            output.write(_transform(arguments[0], sys.stdin.buffer.read().decode()).encode())
        except _UsageError as error:
            return f"error: {error}"
        except SystemExit as error:
            return f"error: the pass exited ({error.code})"
    return None


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
