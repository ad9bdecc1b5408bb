import re
from typing import Any, Optional, Sequence, TypeVar, Union

import pytest

from mlir_analyzer import (
    Context,
    F32Type,
    FloatAttr,
    FloatType,
    InsertionPoint,
    IntegerAttr,
    IntegerType,
    IsIsolatedFromAboveTrait,
    MLIRError,
    Module,
    PassManager,
    RecursiveMemoryEffectsTrait,
    StringAttr,
    VectorType,
    dialects,
)
from mlir_analyzer.dialects import arith, ext, irdl, llvm
from mlir_analyzer.dialects.ext import Dialect, IsTerminatorTrait, NoTerminatorTrait, Operand, Region, Result

I8 = IntegerType[8]
i8, i16, f32 = IntegerType.get_signless(8), IntegerType.get_signless(16), F32Type.get()


def lines(printed):
    return [line.strip() for line in str(printed).splitlines()]


def irdl_of(dialect):
    """The lines within its items."""
    return lines(dialect._mlir_module)[2:-2]


def signature(op):
    return str(op.__init__.__signature__)


def build(body):
    module = Module.create()
    with InsertionPoint(module.body):
        built = body()
    assert module.operation.verify()
    assert str(Module.parse(str(module))) == str(module)
    return module, built


@pytest.fixture
def Bits():
    class Bits(Dialect, name="bits"):
        pass

    return Bits


def test_fixed_fields(Bits):
    class LiteralOp(Bits.Operation, name="literal"):
        number: IntegerAttr
        byte: Result[I8]

    class NandOp(Bits.Operation, name="nand"):
        left: Operand[I8]
        right: Operand[I8]
        out: Result[I8]

    Bits.load()
    assert lines(Bits._mlir_module)[1:-2] == [
        "irdl.dialect @bits {",
        "irdl.operation @literal {",
        '%0 = irdl.base "#builtin.integer"',
        'irdl.attributes {"number" = %0}',
        "%1 = irdl.is i8",
        "irdl.results(byte: %1)",
        "}",
        "irdl.operation @nand {",
        "%0 = irdl.is i8",
        "irdl.operands(left: %0, right: %0)",
        "irdl.results(out: %0)",
        "}",
    ]
    assert [op._op_name for op in Bits.operations] == ["literal", "nand"]
    assert signature(LiteralOp) == "(self, /, number, *, loc=None, ip=None)"
    assert signature(NandOp) == "(self, /, left, right, *, loc=None, ip=None)"

    module, nand = build(lambda: NandOp(LiteralOp(IntegerAttr.get(i8, 5)), LiteralOp(IntegerAttr.get(i8, 6))))
    assert lines(module)[1:-1] == [
        '%0 = "bits.literal"() {number = 5 : i8} : () -> i8',
        '%1 = "bits.literal"() {number = 6 : i8} : () -> i8',
        '%2 = "bits.nand"(%0, %1) : (i8, i8) -> i8',
    ]
    assert [type(op) for op in Module.parse(str(module)).body] == [LiteralOp, LiteralOp, NandOp]
    assert (nand.OPERATION_NAME, nand._ODS_REGIONS) == ("bits.nand", (0, True))
    assert (nand._ODS_OPERAND_SEGMENTS, nand._ODS_RESULT_SEGMENTS) == (None, None)
    assert str(nand.right.owner) == '%1 = "bits.literal"() {number = 6 : i8} : () -> i8'
    assert str(nand.left.owner.number) == "5 : i8"
    assert str(nand.out).startswith("OpResult(%2 = ")


def test_unions_and_any(Bits):
    class MixOp(Bits.Operation, name="mix"):
        narrow: Operand[I8 | IntegerType[16]]
        anything: Operand[Any]
        other: Operand[F32Type[()] | I8]
        scale: FloatAttr

    Bits.load()
    assert irdl_of(Bits)[1:-1] == [
        "%0 = irdl.is i8",
        "%1 = irdl.is i16",
        "%2 = irdl.any_of(%0, %1)",
        "%3 = irdl.any",
        "%4 = irdl.is f32",
        "%5 = irdl.any_of(%4, %0)",
        "irdl.operands(narrow: %2, anything: %3, other: %5)",
        '%6 = irdl.base "#builtin.float"',
        'irdl.attributes {"scale" = %6}',
    ]
    half = FloatAttr.get_f32(0.5)
    module, mix = build(lambda: MixOp(arith.constant(i16, 1), real := arith.constant(f32, 1.5), real, half))
    assert '"bits.mix"(%c1_i16, %cst, %cst) {scale = 5.000000e-01 : f32} : (i16, f32, f32) -> ()' in str(module)
    mix.operands[0] = mix.other
    with pytest.raises(MLIRError, match="f32"):
        module.operation.verify()


def test_optional_fields(Bits):
    class CarryOp(Bits.Operation, name="carry"):
        x: Operand[I8]
        carry_in: Optional[Operand[I8]]
        low: Result[I8]
        carry_out: Result[I8] | None

    Bits.load()
    assert "irdl.operands(x: %0, carry_in: optional %0)" in irdl_of(Bits)
    assert "irdl.results(low: %0, carry_out: optional %0)" in irdl_of(Bits)
    assert signature(CarryOp) == "(self, /, low, x, *, carry_out=None, carry_in=None, loc=None, ip=None)"
    assert (CarryOp._ODS_OPERAND_SEGMENTS, CarryOp._ODS_RESULT_SEGMENTS) == ([1, 0], [1, 0])

    _, (bare, full) = build(lambda: (CarryOp(i8, x := arith.constant(i8, 1)), CarryOp(i8, x, carry_in=x, carry_out=i8)))
    sizes = "{{operandSegmentSizes = array<i32: 1, {0}>, resultSegmentSizes = array<i32: 1, {0}>}}".format
    assert str(bare) == f'%0 = "bits.carry"(%c1_i8) {sizes(0)} : (i8) -> i8'
    assert str(full) == f'%1:2 = "bits.carry"(%c1_i8, %c1_i8) {sizes(1)} : (i8, i8) -> (i8, i8)'
    assert (bare.carry_in, bare.carry_out) == (None, None)
    assert (full.carry_in, full.low.result_number, full.carry_out.result_number) == (full.x, 0, 1)


def test_variadic_fields(Bits):
    class ShuffleOp(Bits.Operation, name="shuffle"):
        mask: Optional[Operand[I8]]
        sources: Sequence[Operand[I8]]
        evens: Sequence[Result[I8]]
        spare: Optional[Result[I8]]
        odds: Sequence[Result[I8]]

    Bits.load()
    assert "irdl.results(evens: variadic %0, spare: optional %0, odds: variadic %0)" in irdl_of(Bits)
    assert signature(ShuffleOp) == "(self, /, evens, odds, sources, *, spare=None, mask=None, loc=None, ip=None)"
    assert (ShuffleOp._ODS_OPERAND_SEGMENTS, ShuffleOp._ODS_RESULT_SEGMENTS) == ([0, -1], [-1, 0, -1])

    _, (empty, some) = build(lambda: (ShuffleOp([], [], []), ShuffleOp([i8], [i8, i8], [arith.constant(i8, 1)] * 3)))
    assert (empty.sources, empty.evens, empty.odds) == ([], [], [])
    assert "{operandSegmentSizes = array<i32: 0, 3>, resultSegmentSizes = array<i32: 1, 0, 2>}" in str(some)
    assert [str(value) for value in some.sources] == ["OpResult(%c1_i8 = arith.constant 1 : i8)"] * 3
    assert [value.result_number for value in some.odds] == [1, 2]


def test_inherited_fields_come_first(Bits):
    class Unary(Bits.Operation):
        out: Result[I8]
        x: Operand[I8]

    class RotateOp(Unary, name="rotate"):
        by: IntegerAttr
        fill: Optional[Operand[I8]]
        limit: Operand[I8]

    Bits.load()
    assert Bits.operations == [RotateOp]
    assert "irdl.operands(x: %0, fill: optional %0, limit: %0)" in irdl_of(Bits)
    assert signature(RotateOp) == "(self, /, x, by, limit, *, fill=None, loc=None, ip=None)"
    _, op = build(lambda: RotateOp(x := arith.constant(i8, 1), IntegerAttr.get(i8, 3), x))
    assert str(op).endswith("{by = 3 : i8, operandSegmentSizes = array<i32: 1, 0, 1>} : (i8, i8) -> i8")


def test_type_variables(Bits):
    T, Narrow = TypeVar("T"), TypeVar("Narrow", bound=Union[I8, IntegerType[16]])

    class PickOp(Bits.Operation, name="pick"):
        index: Operand[Narrow]
        first: Operand[T]
        second: Operand[T]
        picked: Result[T]

    Bits.load()
    assert irdl_of(Bits)[3:-1] == [
        "%2 = irdl.any_of(%0, %1)",
        "%3 = irdl.any",
        "irdl.operands(index: %2, first: %3, second: %3)",
        "irdl.results(picked: %3)",
    ]
    module, op = build(lambda: PickOp(f32, arith.constant(i8, 0), x := arith.constant(f32, 1.0), x))
    assert str(op).endswith(": (i8, f32, f32) -> f32")
    op.operands[2] = op.index
    with pytest.raises(MLIRError, match="expected 'f32' but got 'i8'"):
        module.operation.verify()


def test_regions(Bits):
    class EitherOp(Bits.Operation, name="either"):
        flag: Operand[IntegerType[1]]
        on: Region
        else_: Region

    Bits.load()
    assert irdl_of(Bits)[3:-1] == ["%1 = irdl.region", "%2 = irdl.region", "irdl.regions(on: %1, else_: %2)"]
    assert (signature(EitherOp), EitherOp._ODS_REGIONS) == ("(self, /, flag, *, loc=None, ip=None)", (2, True))

    def body():
        op = EitherOp(arith.constant(IntegerType.get_signless(1), 1))
        for number, region in enumerate([op.on, op.else_]):
            with InsertionPoint(region.blocks.append()):
                arith.constant(i8, number)
                llvm.unreachable()
        return op

    module, op = build(body)
    assert lines(module)[2:-1] == [
        '"bits.either"(%true) ({',
        "%c0_i8 = arith.constant 0 : i8",
        "llvm.unreachable",
        "}, {",
        "%c1_i8 = arith.constant 1 : i8",
        "llvm.unreachable",
        "}) : (i1) -> ()",
    ]
    assert lines(op.else_.blocks[0]) == ["^bb0:", "%c1_i8 = arith.constant 1 : i8", "llvm.unreachable"]


def test_traits_and_the_dialect_keyword(Bits):
    class ScopeOp(ext.Operation, dialect=Bits, name="scope", traits=[NoTerminatorTrait]):
        body: Region

    class StopOp(Bits.Operation, name="stop", traits=[IsTerminatorTrait()]):
        pass

    Bits.load()
    _, block = build(lambda: ScopeOp().body.blocks.append())
    StopOp(ip=InsertionPoint(block))
    with pytest.raises(IndexError, match="terminator"):
        StopOp(ip=InsertionPoint(block))


def test_types_and_attributes(Bits):
    class Word(Bits.Type, name="word"):
        element: IntegerType
        count: IntegerAttr

    class Tag(Bits.Attribute, name="tag"):
        text: StringAttr

    class ZeroOp(Bits.Operation, name="zero"):
        tag: "Tag"
        word: "Result[Word]"

    Bits.load()
    word = Word.get(i8, IntegerAttr.get(i8, 4))
    _, op = build(lambda: ZeroOp(word, Tag.get(StringAttr.get("z"))))
    assert str(op) == '%0 = "bits.zero"() {tag = #bits.tag<"z">} : () -> !bits.word<i8, 4 : i8>'
    assert (op.word.type.element, op.word.type.count.value, op.tag.text.value) == (i8, 4, "z")
    with pytest.raises(ValueError, match=r"builtin\.integer"):
        Word.get(f32, IntegerAttr.get(i8, 4))


def test_constraints_that_only_running_can_tell(Bits):
    class SumOp(Bits.Operation, name="sum"):
        lanes: Operand[VectorType[[4], I8]]
        total: Result[FloatType]

    Bits.load()
    lanes = arith.constant(VectorType.get([4], i8), 0)
    assert SumOp(f32, lanes).results.types == [f32]
    assert {"%0 = irdl.is vector<4xi8>", '%1 = irdl.base "!builtin.bf16"'} <= set(irdl_of(Bits))


def test_wrong_arguments_raise_as_in_python(Bits):
    class PairOp(Bits.Operation, name="pair"):
        x: Operand[I8]
        y: IntegerAttr

    x = arith.constant(i8, 1)
    with pytest.raises(RuntimeError, match="not loaded"):
        PairOp(x, 1)
    Bits.load()
    for arguments, keywords, message in [
        ([x], {}, "missing a required argument: 'y'"),
        ([x, 1, 2], {}, "too many positional arguments"),
        ([x, 1], {"x": x}, "multiple values for argument 'x'"),
        ([x, 1], {"z": x}, "unexpected keyword argument 'z'"),
        ([1, 1], {}, "expected a Value, got int"),
    ]:
        with pytest.raises(TypeError, match=re.escape(message)):
            PairOp(*arguments, **keywords)


def test_a_dialect_is_loaded_into_one_context_at_a_time(Bits):
    class NopOp(Bits.Operation, name="nop"):
        pass

    Bits.load()
    assert isinstance(dialects.bits.nop(), NopOp)
    with Context():
        with pytest.raises(RuntimeError, match="not loaded in this context"):
            NopOp()
        Bits.load()
        assert NopOp().verify()


@pytest.mark.parametrize("annotation", [int, Sequence[IntegerAttr], Operand[None], Operand[Region]])
def test_an_annotation_that_is_no_constraint_is_refused(Bits, annotation):
    type("BadOp", (Bits.Operation,), {"__annotations__": {"field": annotation}}, name="bad")
    with pytest.raises(TypeError):
        Bits.load()


def test_builders_for_a_dialect_from_irdl():
    text = "irdl.dialect @tiny { irdl.operation @make { %0 = irdl.is i8\n irdl.results(made: %0) } }"
    irdl.load_dialects(Module.parse(text))
    _, made = build(lambda: dialects.tiny.make(i8))
    assert (made.owner.made, type(made.owner).__name__) == (made, "MakeOp")


def test_isolation_is_verified(Bits):
    class BoxOp(Bits.Operation, name="box", traits=[IsIsolatedFromAboveTrait, NoTerminatorTrait]):
        body: Region

    Bits.load()
    Module.parse('"bits.box"() ({ %a = arith.constant 1 : i8 }) : () -> ()')
    with pytest.raises(MLIRError, match="outside the region"):
        Module.parse('%a = arith.constant 1 : i8 "bits.box"() ({ %b = arith.addi %a, %a : i8 }) : () -> ()')


@pytest.mark.parametrize(
    ("traits", "is_removed", "is_hoisted"),
    [
        (None, False, False),
        ([ext.NoMemoryEffect], True, False),
        ([ext.NoMemoryEffect, ext.AlwaysSpeculatable], True, True),
        ([ext.Pure], True, True),
        ([RecursiveMemoryEffectsTrait], True, False),
        ([RecursiveMemoryEffectsTrait, ext.RecursivelySpeculatable], True, True),
    ],
)
def test_passes_follow_the_traits(Bits, traits, is_removed, is_hoisted):
    class NoiseOp(Bits.Operation, name="noise", traits=traits):
        out: Result[I8]
        body: Region

    def after(pipeline):
        loop = 'scf.for %i = %n to %n step %n { %x = "bits.noise"() ({}) : () -> i8 }'
        module = Module.parse(f"func.func @f(%n: index) {{ {loop} return }}")
        manager = PassManager()
        manager.add(pipeline)
        manager.run(module)
        return str(module)

    Bits.load()
    assert ("bits.noise" not in after("cse")) == is_removed
    hoisted = after("loop-invariant-code-motion")
    assert (hoisted.index("bits.noise") < hoisted.index("scf.for")) == is_hoisted


def test_an_unknown_trait_costs_only_its_own_check(Bits):
    class Odd:
        pass

    with pytest.warns(UserWarning, match="is not checked") as caught:

        class StopOp(Bits.Operation, name="stop", traits=[Odd, IsTerminatorTrait]):
            def verify_invariants(self):
                return False

    assert ["Odd" in str(warning.message) for warning in caught] == [True, False]
    Bits.load()
    with pytest.raises(MLIRError, match="last operation"):
        Module.parse('func.func @f() { "bits.stop"() : () -> () return }')


def test_parametric_constraints(Bits):
    T = TypeVar("T")

    class Word(Bits.Type, name="word"):
        element: IntegerType
        count: IntegerAttr

    class SplatOp(Bits.Operation, name="splat"):
        item: Operand[T]
        word: Result[Word[T, Any]]

    class ZeroOp(Bits.Operation, name="zero"):
        word: Result[Word[I8, IntegerAttr[I8, 4]]]

    Bits.load()
    assert "%2 = irdl.parametric @bits::@word<%0, %1>" in irdl_of(Bits)
    word = Word.get(i8, IntegerAttr.get(i8, 4))
    module, (splat, zero) = build(lambda: (SplatOp(word, arith.constant(i8, 1)), ZeroOp()))
    assert zero.word.type == word
    with InsertionPoint(splat):
        splat.operands[0] = arith.constant(i16, 1)
    with pytest.raises(MLIRError, match="expected 'i16' but got 'i8'"):
        module.operation.verify()


def test_a_wrong_number_of_constraints_is_refused(Bits):
    class Word(Bits.Type, name="word"):
        element: IntegerType

    class BadOp(Bits.Operation, name="bad"):
        word: Result[Word[I8, I8]]

    with pytest.raises(TypeError, match="Word takes 1 constraints, but has 2"):
        Bits.load()
