"""Pipelines of native passes and Python callables."""

import sys
from collections.abc import Callable
from typing import NamedTuple, Self

from ._module import Module, operation_of
from ._native import Context, MLIRError, Operation, Pipeline

__all__ = ["ExternalPass", "PassManager"]

_FAILURE = "Failure while executing pass pipeline"


class ExternalPass:
    """What a callable that takes a second parameter gets there."""

    def __init__(self) -> None:
        self._has_failed = False

    def signal_pass_failure(self) -> None:
        """Stops the pipeline once the callable returns."""
        self._has_failed = True


class _Callable(NamedTuple):
    function: Callable[..., object]
    name: str
    argument: str
    takes_pass: bool


def _takes_pass(function: Callable[..., object]) -> bool:
    import inspect

    try:
        inspect.signature(function).bind(None)
    except TypeError:
        return True
    except ValueError:
        pass
    return False


class Printing:
    """Writes the dumps that were asked for to `sys.stderr`."""

    def __init__(
        self,
        before: bool,
        after: bool,
        module_scope: bool,
        change: bool,
        failure: bool,
        debug_info: bool,
        generic: bool,
    ) -> None:
        self.module_scope, self.debug_info, self.generic = module_scope, debug_info, generic
        self.needs_before, self.needs_after = before or change, after and not failure
        self._wanted = {"Before": before, "After": self.needs_after, "Failed": after or failure}
        self._only_changes = change
        self._before = ""

    def show(self, when: str, name: str, argument: str, text: str) -> None:
        is_unchanged = when == "After" and self._only_changes and text == self._before
        self._before = text
        if self._wanted[when] and not is_unchanged:
            what = f"After {name} Failed" if when == "Failed" else f"{when} {name}"
            print(f"// -----// IR Dump {what} ({argument}) //----- //\n{text}", file=sys.stderr, flush=True)

    def show_op(self, when: str, step: _Callable, op: Operation) -> None:
        if self._wanted[when] or (when == "Before" and self.needs_before):
            while self.module_scope and (parent := op.parent):
                op = parent
            text = op.get_asm(
                enable_debug_info=self.debug_info, print_generic_op_form=self.generic, use_local_scope=op.attached
            )
            self.show(when, step.name, step.argument, text.removesuffix("\n") + "\n")


class PassManager:
    """Runs its passes in order on an op named `anchor_op`, and verifies the op after each."""

    def __init__(self, anchor_op: str = "any", context: Context | None = None) -> None:
        self._anchor = anchor_op
        self._steps: list[tuple[str, Pipeline | _Callable]] = []
        self._printing: Printing | None = None
        self._verifies = True

    @classmethod
    def parse(cls, pipeline: str, context: Context | None = None) -> Self:
        """From a pipeline with its anchor: `builtin.module(canonicalize,func.func(cse))`."""
        manager = cls(Pipeline(pipeline, True).anchor)
        manager.add(pipeline[pipeline.index("(") + 1 : pipeline.rindex(")")])
        return manager

    def add(
        self, run: str | Callable[..., object], name: str | None = None, argument: str = "", description: str = ""
    ) -> None:
        """Adds the passes of a pipeline's text, or a callable that takes the op."""
        if isinstance(run, str):
            self._steps.append((run, Pipeline(run, False)))
        elif callable(run):
            name = name or str(getattr(run, "__name__", type(run).__name__))
            self._steps.append((argument or name, _Callable(run, name, argument, _takes_pass(run))))
        else:
            raise TypeError(f"a pass is the text of a pipeline or a callable, not {type(run).__name__}")

    def enable_verifier(self, enable: bool) -> None:
        """Native passes still refuse invalid IR."""
        self._verifies = enable

    def enable_ir_printing(
        self,
        print_before_all: bool = False,
        print_after_all: bool = True,
        print_module_scope: bool = False,
        print_after_change: bool = False,
        print_after_failure: bool = False,
        *,
        enable_debug_info: bool = False,
        print_generic_op_form: bool = False,
    ) -> None:
        self._printing = Printing(
            print_before_all,
            print_after_all,
            print_module_scope,
            print_after_change,
            print_after_failure,
            enable_debug_info,
            print_generic_op_form,
        )

    def run(self, operation: Module | Operation) -> None:
        """Raises `MLIRError` if a pass fails, or whatever a callable raised."""
        op = operation_of(operation)
        if self._anchor not in ("any", op.name):
            raise MLIRError(f"{_FAILURE}: can't run '{self._anchor}' pass manager on '{op.name}' op")
        for _, step in self._steps:
            if isinstance(step, Pipeline):
                self._run_native(step, op)
            else:
                self._run_callable(step, op)

    def _run_native(self, pipeline: Pipeline, op: Operation) -> None:
        dumps, failure = pipeline.run(op, self._verifies, self._printing)
        if self._printing:
            for dump in dumps:
                self._printing.show(*dump)
        if failure:
            raise MLIRError(failure)

    def _run_callable(self, step: _Callable, op: Operation) -> None:
        if self._printing:
            self._printing.show_op("Before", step, op)
        state = ExternalPass()
        with op.context:
            step.function(*((op, state) if step.takes_pass else (op,)))
        failure = "failed" if state._has_failed else None
        try:
            if self._verifies and not failure:
                op.verify()
        except MLIRError as error:
            failure = "left invalid IR:\n" + str(error).partition("\n")[2]
        if self._printing:
            self._printing.show_op("Failed" if failure else "After", step, op)
        if failure:
            raise MLIRError(f"{_FAILURE}: {step.name} {failure}")

    def __str__(self) -> str:
        return f"{self._anchor}({','.join(text for text, _ in self._steps)})"
