"""The parameters of an op's builder, in the order that MLIR's own bindings give them."""

import keyword
import re
from collections.abc import Iterable, Sequence
from inspect import Parameter as PythonParameter
from inspect import Signature
from typing import NamedTuple

from ._native import Builder, OpDefinition, Operation

# A definition keeps attributes apart from operands, which nearly always come first. Here are the others: how many
# required attributes stand before which operand.
_EARLY_ATTRIBUTES = {
    "affine.apply": (1, 0),
    "affine.max": (1, 0),
    "affine.min": (1, 0),
    "affine.parallel": (6, 0),
    "arith.cmpf": (1, 0),
    "arith.cmpi": (1, 0),
    "func.call": (1, 0),
    "index.cmp": (1, 0),
    "llvm.call_intrinsic": (1, 0),
    "llvm.fcmp": (1, 0),
    "llvm.icmp": (1, 0),
    "memref.atomic_rmw": (1, 0),
    "memref.expand_shape": (1, 1),
    "pdl.apply_native_constraint": (1, 0),
    "pdl.apply_native_rewrite": (1, 0),
    "pdl.operation": (1, 2),
    "scf.forall": (3, 3),
    "tensor.concat": (1, 0),
    "tensor.expand_shape": (1, 1),
    "vector.multi_reduction": (1, 0),
    "vector.reduction": (1, 0),
    "vector.scan": (1, 0),
    "vector.transfer_read": (1, 2),
}


class Parameter(NamedTuple):
    name: str
    snake_name: str
    role: str
    position: int
    is_required: bool


def python_name(name: str) -> str:
    """The name, with an underscore after it if Python or every op has a use for it."""
    name = re.sub(r"\W|^(?=\d)", "_", name)
    is_taken = name in {"self", "loc", "ip"} or (hasattr(Operation, name) and name not in {"name", "result"})
    return f"{name}_" if is_taken or keyword.iskeyword(name) else name


def parameters_of(role: str, groups: Iterable[tuple[str, int]]) -> list[Parameter]:
    """A group with no name is called after its role."""
    found = []
    for position, (own, size) in enumerate(groups):
        name = python_name(own or (f"{role}_{position}" if position else role))
        snake_name = re.sub(r"(?<=[a-z0-9])[A-Z]", r"_\g<0>", name).lower()
        found.append(Parameter(name, snake_name, role, position, size != 0))
    return found


def required_first(parameters: Iterable[Parameter]) -> list[Parameter]:
    return sorted(parameters, key=lambda parameter: not parameter.is_required)


def declared_parameters(definition: OpDefinition) -> list[Parameter]:
    operands = parameters_of("operand", definition.operands)
    attributes = required_first(parameters_of("attribute", definition.attributes))
    early, before = _EARLY_ATTRIBUTES.get(definition.name, (0, 0))
    # An optional result is given by position too, as `None` if there is none.
    results = [] if definition.infers_results else [(name, 1) for name, _ in definition.results]
    regions = [(f"num_{name}", size) for name, size in definition.regions if size < 0]
    return required_first(
        [
            *parameters_of("result", results),
            *operands[:before],
            *attributes[:early],
            *operands[before:],
            *attributes[early:],
            *parameters_of("successor", definition.successors),
            *parameters_of("region", regions),
        ]
    )


def signature(parameters: Sequence[Parameter], *, is_method: bool) -> Signature:
    def convert(name: str, is_required: bool) -> PythonParameter:
        if is_required:
            return PythonParameter(name, PythonParameter.POSITIONAL_OR_KEYWORD)
        return PythonParameter(name, PythonParameter.KEYWORD_ONLY, default=None)

    own = [convert(it.name if is_method else it.snake_name, it.is_required) for it in parameters]
    receiver = [PythonParameter("self", PythonParameter.POSITIONAL_ONLY)] if is_method else []
    return Signature([*receiver, *own, convert("loc", False), convert("ip", False)])


class BuilderFunction(Builder):
    """Builds an op, and returns its one result, its several results, or with none the op."""

    parameters: Sequence[Parameter]

    @property
    def __signature__(self) -> Signature:
        return signature(self.parameters, is_method=False)
