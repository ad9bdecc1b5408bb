import array
import inspect
import io

import pytest

import mlir_analyzer as m
from mlir_analyzer import InsertionPoint, Location, Module, Operation, WalkOrder, WalkResult, dialects
from mlir_analyzer.dialects import arith, cf, func, llvm, memref, scf, tensor

i32, f32, index = m.IntegerType.get_signless(32), m.F32Type.get(), m.IndexType.get()
DYNAMIC = m.ShapedType.get_dynamic_size()
d0, d1, s0 = m.AffineDimExpr.get(0), m.AffineDimExpr.get(1), m.AffineSymbolExpr.get(0)

SQUARE = """\
module {
  func.func @square(%arg0: i32) -> i32 {
    %c1_i32 = arith.constant 1 : i32
    %0 = arith.muli %arg0, %arg0 : i32
    %1 = arith.addi %0, %c1_i32 : i32
    return %1 : i32
  }
}
"""


def parts():
    module = Module.parse(SQUARE)
    function = module.body.operations[0]
    return module, function, *function.entry_block


def names(ops):
    return [op.operation.name for op in ops]


@pytest.mark.parametrize(
    ("made", "text"),
    [
        (m.IntegerType.get_unsigned(7), "ui7"),
        (index, "index"),
        (m.NoneType.get(), "none"),
        (m.Float8E4M3FNType.get(), "f8E4M3FN"),
        (m.ComplexType.get(f32), "complex<f32>"),
        (m.TupleType.get_tuple([i32, f32]), "tuple<i32, f32>"),
        (m.FunctionType.get([i32], [f32, f32]), "(i32) -> (f32, f32)"),
        (m.VectorType.get([2, 4], f32, scalable_dims=[1]), "vector<2x[4]xf32>"),
        (m.RankedTensorType.get([DYNAMIC, 3], f32, m.StringAttr.get("e")), 'tensor<?x3xf32, "e">'),
        (m.UnrankedTensorType.get(f32), "tensor<*xf32>"),
        (m.MemRefType.get([2], f32, m.StridedLayoutAttr.get(1, [3])), "memref<2xf32, strided<[3], offset: 1>>"),
        (m.UnrankedMemRefType.get(f32, None), "memref<*xf32>"),
    ],
)
def test_types(made, text):
    parsed = m.Type.parse(text)
    assert (str(made), made, hash(made), type(made)) == (text, parsed, hash(parsed), type(parsed))
    assert type(made) is not m.Type


@pytest.mark.parametrize(
    ("made", "text", "value"),
    [
        (m.IntegerAttr.get(i32, -3), "-3 : i32", -3),
        (m.IntegerAttr.get(m.IntegerType.get_unsigned(128), 2**127), f"{2**127} : ui128", 2**127),
        (m.IntegerAttr.get(m.IntegerType.get_signed(128), -(2**100)), f"{-(2**100)} : si128", -(2**100)),
        (m.BoolAttr.get(True), "true", True),
        (m.FloatAttr.get(f32, 0.25), "2.500000e-01 : f32", 0.25),
        (m.StringAttr.get('é"'), r'"\C3\A9\22"', 'é"'),
        (m.TypeAttr.get(f32), "f32", f32),
        (m.FlatSymbolRefAttr.get("f"), "@f", "f"),
        (m.SymbolRefAttr.get(["a", "b"]), "@a::@b", ["a", "b"]),
        (m.ArrayAttr.get([m.UnitAttr.get()]), "[unit]", [m.UnitAttr.get()]),
        (m.DictAttr.get({"b": m.BoolAttr.get(False), "a": m.UnitAttr.get()}), "{a, b = false}", ["a", "b"]),
        (m.DenseI64ArrayAttr.get([1, 2]), "array<i64: 1, 2>", [1, 2]),
        (m.DenseBoolArrayAttr.get([True, False]), "array<i1: true, false>", [True, False]),
        (m.DenseF32ArrayAttr.get([]), "array<f32>", []),
        (m.DenseElementsAttr.get(array.array("h", [1, -2])), "dense<[1, -2]> : tensor<2xi16>", [1, -2]),
        (
            m.DenseElementsAttr.get_splat(m.VectorType.get([2], i32), m.IntegerAttr.get(i32, 7)),
            "dense<7> : vector<2xi32>",
            [7, 7],
        ),
        (
            m.AffineMapAttr.get(m.AffineMap.get(2, 1, [(d0 + s0) * 2, d1 % 4])),
            "affine_map<(d0, d1)[s0] -> ((d0 + s0) * 2, d1 mod 4)>",
            m.AffineMap.get(2, 1, [2 * (d0 + s0), d1 % 4]),
        ),
    ],
)
def test_attributes(made, text, value):
    parsed = m.Attribute.parse(text)
    assert (str(made), made, type(made)) == (text, parsed, type(parsed))
    assert (parsed.value if hasattr(parsed, "value") else list(parsed)) == value


def test_reading_and_casting_types():
    ty = m.Type.parse("memref<?x4xf32, 2>")
    assert (ty.shape, ty.rank, ty.element_type, ty.memory_space.value) == ([DYNAMIC, 4], 2, f32, 2)
    assert not ty.has_static_shape
    assert ty.layout.value == m.AffineMap.get_identity(2)
    assert m.ShapedType(m.Type(ty)) == ty
    assert (m.ShapedType.isinstance(ty), m.IntegerType.isinstance(ty)) == (True, False)
    with pytest.raises(ValueError, match="Cannot cast MemRefType"):
        m.IntegerType(ty)


def test_locations():
    here = Location.file("a.py", 3, 4)
    assert str(Location.callsite(Location.name("f", here), [here])) == 'loc(callsite("f"("a.py":3:4) at "a.py":3:4))'
    assert Location.fused([here, Location.unknown()]) == here
    with here:
        assert arith.constant(i32, 1).location == Location.current == here
    assert str(parts()[3].location) == 'loc("-":4:10)'


def test_reading_ops_and_uses():
    module, function, one, product, total, _ = parts()
    assert isinstance(function, func.FuncOp) and isinstance(total, arith.AddIOp)
    assert (function.name.value, function.type.inputs, function.parent) == ("square", [i32], module.operation)
    assert list(total.operands) == [total.lhs, total.rhs] == [product.result, one.result]
    assert (total.rhs.owner.literal_value, total.results.types, total.lhs.get_name()) == (1, [i32], "%0")
    (argument,) = function.arguments
    assert sorted((use.operand_number, use.owner == product) for use in argument.uses) == [(0, True), (1, True)]
    assert (argument.owner, argument.arg_number) == (function.entry_block, 0)
    assert str(argument) == "BlockArgument(<block argument> of type 'i32' at index: 0)"
    assert product.is_before_in_block(total) and not total.is_before_in_block(product)
    assert len({function, function.operation, m.SymbolTable(module.operation)["square"]}) == 1


def test_walking():
    module, seen = Module.parse(SQUARE), []
    module.operation.walk(seen.append)
    inner = ["arith.constant", "arith.muli", "arith.addi", "func.return"]
    assert names(seen) == [*inner, "func.func", "builtin.module"]

    for stop_at, result, expected in [
        ("func.func", WalkResult.SKIP, []),
        ("arith.muli", WalkResult.INTERRUPT, inner[:2]),
    ]:
        seen.clear()

        def visit(op, stop_at=stop_at, result=result):
            seen.append(op)
            return result if op.name == stop_at else WalkResult.ADVANCE

        module.operation.walk(visit, WalkOrder.PRE_ORDER)
        assert names(seen) == ["builtin.module", "func.func", *expected]


def test_replacing_and_erasing_during_a_walk():
    def visit(op):
        if op.name == "arith.muli":
            (use,) = op.result.uses
            use.owner.result.replace_all_uses_with(arith.subi(*op.operands, ip=InsertionPoint(op)))
            use.owner.erase()
            op.erase()

    module = Module.parse(SQUARE)
    module.operation.walk(visit)
    assert module.operation.verify()
    assert names(module.body.operations[0].entry_block) == ["arith.constant", "arith.subi", "func.return"]


def test_editing_attributes_and_operands():
    _, function, one, product, total, _ = parts()
    one.value = m.IntegerAttr.get(i32, 9)
    total.attributes["my.mark"] = m.UnitAttr.get()
    function.arguments[0].replace_all_uses_except(one, total)
    total.operands[-1] = function.arguments[0]
    assert str(product) == "%0 = arith.muli %c9_i32, %c9_i32 : i32"
    assert str(total) == "%1 = arith.addi %0, %arg0 {my.mark} : i32"
    del total.attributes["my.mark"]
    assert list(total.attributes) == ["overflowFlags"]


def test_handles_follow_an_op_into_another_module():
    source, function, _, product, _, _ = parts()
    target = Module.parse(SQUARE.replace("square", "first") + SQUARE.replace("square", "second"))
    known = {product, product.result, function.entry_block}
    target.body.append(function)
    moved = target.body.operations[-1].entry_block
    assert {moved, moved.operations[1], moved.operations[1].result} == known
    assert len(list(function.arguments[0].uses)) == 2
    assert target.operation.verify() and len(source.body.operations) == 0


def test_cloning_detaching_and_moving():
    module, function, one, product, total, _ = parts()
    copy = total.clone(InsertionPoint.after(total))
    one.move_after(product)
    InsertionPoint(total).insert(copy.detach_from_parent())
    assert list(function.entry_block)[:4] == [product, one, copy, total]
    assert list(copy.operands) == list(total.operands)
    assert str(module.operation.clone()) == str(module)


def test_building_with_generated_builders():
    module = Module.create()
    with InsertionPoint(module.body):

        @func.func(m.MemRefType.get([8], f32))
        def total(values):
            for i, so_far, result in scf.for_(8, iter_args=[arith.constant(f32, 0.0)]):  # noqa: B007
                scf.yield_([arith.addf(so_far, memref.load(values, [i]), fastmath="nnan")])
            return result

        @func.func(m.MemRefType.get([8], f32))
        def is_positive(values):
            return arith.cmpf(arith.CmpFPredicate.OGT, total(values), arith.constant(f32, 0))

    text = str(module)
    assert module.operation.verify()
    assert "arith.addf %arg2, %1 fastmath<nnan> : f32" in text
    assert "%0 = call @total(%arg0) : (memref<8xf32>) -> f32" in text
    assert "func.func @is_positive(%arg0: memref<8xf32>) -> i1" in text
    assert "arith.cmpf ogt, %0, %cst : f32" in text


def test_building_blocks_and_branches():
    function = func.FuncOp("pick", ([m.IntegerType.get_signless(1), i32], [i32]))
    entry = function.add_entry_block()
    exit = entry.create_after(i32)
    flag, number = entry.arguments
    branch = cf.CondBranchOp(flag, [number], [number], exit, exit, ip=InsertionPoint(entry))
    func.return_(exit.arguments, ip=InsertionPoint(exit))
    assert function.verify()
    assert str(branch) == "cf.cond_br %arg0, ^bb1(%arg1 : i32), ^bb1(%arg1 : i32)"
    assert (list(branch.successors), exit.predecessors) == ([exit, exit], [entry, entry])


@pytest.mark.parametrize(
    ("builder", "parameters"),
    [
        (arith.addi, "lhs, rhs, *, overflow_flags=None"),
        (arith.AddIOp, "lhs, rhs, *, overflowFlags=None"),
        (arith.cmpi, "predicate, lhs, rhs, *"),
        (arith.extsi, "out, in_, *"),
        (tensor.extract, "tensor, indices, *"),
        (func.call, "result, callee, operands_, *, arg_attrs=None, res_attrs=None, no_inline=None"),
        (llvm.unreachable, "*"),
    ],
)
def test_signatures(builder, parameters):
    assert str(inspect.signature(builder)) == f"({parameters}, loc=None, ip=None)"


@pytest.mark.parametrize("name", dir(dialects))
def test_every_op_has_a_class_and_a_function(name):
    dialect = getattr(dialects, name)
    assert dialect.__all__
    for member in dialect.__all__:
        assert member.isidentifier() and inspect.signature(getattr(dialect, member))


def test_generic_ops_and_printing_options():
    with pytest.raises(m.MLIRError, match="allow_unregistered_dialects"):
        Operation.create("my.op")
    m.Context.current.allow_unregistered_dialects = True
    op = Operation.create("my.op", [i32], attributes={"n": m.UnitAttr.get()}, regions=1, loc=Location.name("here"))
    op.print(file=(file := io.StringIO()), enable_debug_info=True, use_local_scope=True)
    assert file.getvalue() == '%0 = "my.op"() ({\n}) {n} : () -> i32 loc("here")'
    assert '"func.return"(%2)' in Module.parse(SQUARE).operation.get_asm(print_generic_op_form=True)


def test_parsing(tmp_path):
    for encoding in ("utf-8-sig", "utf-16", "latin-1"):
        (path := tmp_path / "saved.mlir").write_text(f"// café\n{SQUARE}", encoding, newline="\r\n")
        assert str(Module.parseFile(path)) == SQUARE
    with pytest.raises(m.MLIRError, match="it is MLIR bytecode"):
        Module.parse(b"ML\xefR\x0d")
    assert func.FuncOp.parse("func.func private @f()").is_external
    with pytest.raises(m.MLIRError, match=r"Expected a 'func\.func' op"):
        func.FuncOp.parse("module {}")
    with pytest.raises(m.MLIRError, match=r'error: "-":2:3: .*arith\.adi'):
        Module.parse("\n  arith.adi")


def test_complex_and_narrow_constants():
    pairs = m.Attribute.parse("dense<(1.0,2.0)> : tensor<2xcomplex<f32>>")
    assert (list(pairs), pairs.is_splat) == ([1 + 2j, 1 + 2j], True)
    narrow = m.DenseElementsAttr.get(bytes([255, 15]), type=m.Type.parse("tensor<2xi4>"))
    assert narrow == m.Attribute.parse("dense<-1> : tensor<2xi4>")


def test_a_star_imports_the_enums_too():
    assert "CmpIPredicate" in arith.__all__
