"""The static reader, which the editor uses, and `load()` give the same IRDL for the same classes."""

import typing

from hypothesis import given, settings
from hypothesis import strategies as st

from mlir_analyzer import Module
from mlir_analyzer.dialects.ext import static_irdl

HEAD = """
from typing import Any, Optional, Sequence, TypeVar, Union
from mlir_analyzer.ir import *
from mlir_analyzer.dialects.ext import *

class D(Dialect, name="d"):
    pass

class Own(D.Type, name="own"):
    pass

class Mark(D.Attribute, name="mark"):
    pass

class Pair(D.Type, name="pair"):
    first: Any
    second: Any
"""

TYPES = ["IntegerType[1]", "IntegerType[32]", "F32Type[()]", "IndexType[()]", "IntegerType", "BF16Type", "MemRefType"]
TYPES += ["VectorType[[2, 4], F32Type[()]]", "ComplexType[F32Type[()]]"]
ATTRIBUTES = ["IntegerAttr", "FloatAttr", "DictAttr", "UnitAttr[()]", "StringAttr['x']", "Attribute", "Mark"]


def union_of(choices):
    spellings = st.sampled_from([" | ".join, lambda all: f"Union[{', '.join(all)}]"])
    return st.builds(
        lambda spell, all: spell(all), spellings, st.lists(st.sampled_from(choices), min_size=1, max_size=3)
    )


def fields(types):
    pairs = st.builds("Pair[{}, {}]".format, union_of(types), st.sampled_from(types + ATTRIBUTES))
    groups = st.builds("{}[{}]".format, st.sampled_from(["Operand", "Result"]), union_of(types) | pairs)
    arities = st.sampled_from(["{}", "{}", "Optional[{}]", "{} | None", "None | {}", "Sequence[{}]"])
    values = st.builds(str.format, arities, groups | st.sampled_from(["Operand", "Result"]).map("{}[Any]".format))
    return st.one_of(values, values, union_of(ATTRIBUTES), st.sampled_from(["Region", "Operand", "Sequence[Result]"]))


@st.composite
def sources(draw):
    text, types, bases = HEAD, [*TYPES, "Any", "Type", "Own"], ["D.Operation"]
    for name in "TUV":
        text += draw(st.sampled_from(["{0} = TypeVar('{0}')\n", "{0} = TypeVar('{0}', bound={1})\n"])).format(
            name, draw(union_of(types))
        )
        types.append(name)
    text += f"Alias = {' | '.join(draw(st.lists(st.sampled_from(TYPES), min_size=1, max_size=2)))}\n"
    for index in range(draw(st.integers(1, 4))):
        base = draw(st.sampled_from([*bases, "D.Type", "D.Attribute"]))
        is_op = base in bases
        name = f", name='item{index}'" if not is_op or draw(st.integers(0, 3)) else ""
        text += f"class C{index}({base}{name}):\n    pass\n"
        annotations = fields([*types, "Alias"]) if is_op else union_of(types + ATTRIBUTES)
        for number, annotation in enumerate(draw(st.lists(annotations, max_size=5))):
            text += (
                f"    f{index}_{number}: {annotation!r}\n"
                if draw(st.booleans())
                else f"    f{index}_{number}: {annotation}\n"
            )
        bases += [f"C{index}"] * is_op
    return text


@settings(max_examples=300, deadline=None, database=None)
@given(sources())
def test_both_give_the_same_irdl(source):
    # Python's caches would hand back an equal union of an earlier example, whose choices are in another order.
    for clear in typing._cleanups:
        clear()
    names = {"__name__": "source"}
    exec(source, names)
    names["D"].load()
    assert str(names["D"]._mlir_module) == str(Module.parse(static_irdl(source)))
