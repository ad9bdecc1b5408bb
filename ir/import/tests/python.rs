mod support;

use std::sync::Arc;

use expect_test::{Expect, expect};
use mlir_core::def::{Dialects, Traits};
use mlir_import::python::{Reading, Source, read};
use mlir_import::{Remark, irdl};
use support::Loaded;

const IMPORTS: &str = "from mlir.ir import *\nfrom mlir.dialects.ext import *\nfrom typing import *\n";

fn read_one(text: &str) -> Reading {
    read(&[Source { path: "toy.py", text }])
}

const VALUES: &str = r#"%v:2 = "test.values"() : () -> (i16, i32)"#;

fn shown(text: &str, remark: &Remark) -> String {
    let range = &remark.origin.range;
    format!("{}: {}\n", &text[range.start as usize..range.end as usize], remark.message)
}

/// The IRDL, and then each remark after the text that it is about.
fn check(body: &str, expected: Expect) {
    let text = format!("{IMPORTS}{body}");
    let Reading { dialects, remarks } = read_one(&text);
    let dialects = dialects.into_iter().map(|spec| irdl::emit(&spec.define()));
    let remarks = remarks.iter().map(|remark| shown(&text, remark));
    expected.assert_eq(&dialects.chain(remarks).collect::<String>());
}

#[test]
fn fields_become_constraints() {
    check(
        r#"
def build():
    class Toy(Dialect, name="toy"): pass
    word, wide = IntegerType[16], IntegerType[128]
    N = TypeVar("N", bound=word | wide | IndexType[()])
    class Binary(Toy.Operation):
        lhs: Operand[N]
        out: Result[N]
    class Add(Binary, name="add"):
        rhs: "Operand[N]"
        carry: Optional[Operand[Union[word, F64Type[()]]]]
        rest: Sequence[Operand[Any]]
        flag: Result[Any] | None
        label: StringAttr
        body: Region
    class Copy[T: VectorType](Toy.Operation, name="copy"):
        source: Operand[T]
        copy: Result[T]
"#,
        expect![[r##"
            irdl.dialect @toy {
              irdl.operation @add {
                %0 = irdl.is i16
                %1 = irdl.is i128
                %2 = irdl.is index
                %3 = irdl.any_of(%0, %1, %2)
                %4 = irdl.is f64
                %5 = irdl.any_of(%0, %4)
                %6 = irdl.any
                irdl.operands(lhs: %3, rhs: %3, carry: optional %5, rest: variadic %6)
                %7 = irdl.base "#builtin.string"
                irdl.attributes {"label" = %7}
                %8 = irdl.any
                irdl.results(out: %3, flag: optional %8)
                %9 = irdl.region
                irdl.regions(body: %9)
              }
              irdl.operation @copy {
                %0 = irdl.base "!builtin.vector"
                irdl.operands(source: %0)
                irdl.results(copy: %0)
              }
            }
        "##]],
    );
}

#[test]
fn what_must_run_is_unknown() {
    check(
        r#"
from elsewhere import Mixin, Half
class Toy(Dialect, name="toy"): pass
if fast():
    size = IntegerType[32]
else:
    size = IntegerType[64]
class A(Toy.Operation, name="a"):
    x: Operand[pick()]
    y: Operand[size]
class B(Toy.Operation, name="b"):
    x: Half
class C(Toy.Operation, Mixin, name="c"): pass
for name in ["d", "e"]:
    class D(Toy.Operation, name=name): pass
"#,
        expect![[r#"
            irdl.dialect @toy {
              irdl.operation @a {
                %0 = irdl.any
                %1 = irdl.any
                irdl.operands(x: %0, y: %1)
              }
            }
            Operand[pick()]: this constraint cannot be read without running the code, so it is not checked in full
            Operand[size]: this constraint cannot be read without running the code, so it is not checked in full
            Half: this field cannot be read without running the code, so uses of its class are not checked
            C: this class cannot be read without running the code, so its uses are not checked
            D: this class cannot be read without running the code, so its uses are not checked
        "#]],
    );
}

#[test]
fn definitions_span_files_and_verify_ir() {
    let dialect =
        format!("{IMPORTS}class Toy(Dialect, name='toy'):\n  '''A toy.\n\n  Really.'''\nword = IntegerType[16]");
    let ops = format!(
        "{IMPORTS}from .base import Toy, word
class Box(Toy.Type, name='box'):
  item: word
class Wrap(Toy.Operation, name='wrap'):
  item: Operand[word]
  box: Result[Box]
  body: Region
class Done(Toy.Operation, name='done', traits=[IsTerminatorTrait]): pass"
    );
    let Reading { mut dialects, remarks } =
        read(&[Source { path: "a/ops.py", text: &ops }, Source { path: "a/base.py", text: &dialect }]);
    assert_eq!(remarks, []);
    let toy = Arc::new(dialects.remove(0).define());
    assert_eq!((&*toy.docs.summary, &*toy.docs.description), ("A toy.", "Really."));
    assert_eq!(&*toy.ops["toy.wrap"].docs.origin.as_ref().unwrap().path, "a/ops.py");
    let cases = r#"
        "toy.wrap"(%v#0) ({ "toy.done"() : () -> () }) : (i16) -> !toy.box<i16>
        "toy.wrap"(%v#1) ({}) : (i32) -> !toy.box<i16>
        "toy.wrap"(%v#0) ({}) : (i16) -> i16"#;
    expect![[r#"
        ok
        expected 'i16' but got 'i32'
        expected base type 'toy.box' but got 'builtin.integer'
    "#]]
    .assert_eq(&Loaded(vec![toy]).verdicts(VALUES, cases));
}

#[test]
fn a_package_is_found_by_a_windows_path() {
    let package = format!("{IMPORTS}class Toy(Dialect, name='toy'): pass");
    let ops = "from shop import Toy\nclass Done(Toy.Operation, name='done'): pass";
    let sources =
        [Source { path: r"C:\a\ops.py", text: ops }, Source { path: r"C:\a\shop\__init__.py", text: &package }];
    assert!(read(&sources).dialects.remove(0).define().ops.contains_key("toy.done"));
}

#[test]
fn the_code_is_not_run() {
    let trace = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("python-was-run");
    let reading = read_one(&format!(
        "{IMPORTS}open({trace:?}, 'w').close()\nraise SystemExit\nclass Toy(Dialect, name='toy'): pass"
    ));
    assert_eq!(reading.dialects[0].name, "toy");
    assert!(!trace.exists());
}

#[test]
fn a_syntax_error_keeps_the_rest() {
    let reading = read_one(&format!(
        "{IMPORTS}class Toy(Dialect, name='toy'): pass\nclass A(Toy.Operation, name='a'): pass\ndef ("
    ));
    assert!(reading.remarks[0].is_error && reading.dialects[0].is_incomplete);
    assert_eq!(reading.dialects[0].items[0].name, "a");
}

#[test]
fn deep_and_self_doubling_annotations_end() {
    let doubling = format!("a = IntegerType[1]\n{}", "a = TypeVar('a', bound=a | a)\n".repeat(5000));
    for prelude in [doubling, format!("a = {}1", "-".repeat(200_000)), format!("a = b{}", ".c".repeat(200_000))] {
        let text = format!(
            "{IMPORTS}{prelude}\nclass Toy(Dialect, name='toy'): pass\nclass A(Toy.Operation, name='a'):\n  x: Operand[a]"
        );
        assert_eq!(read_one(&text).dialects[0].items[0].operands.len(), 1);
    }
}

#[test]
fn what_may_not_run_settles_no_name_but_a_library_s() {
    check(
        r#"
try:
    from mlir.ir import IndexType
    W = IntegerType[64]
except ImportError:
    from my_mlir.ir import IndexType
    W = IntegerType[8]
class Toy(Dialect, name="toy"): pass
class Use(Toy.Operation, name="use"):
    x: Operand[W]
    y: Operand[TypeVar("T", IndexType[()], IntegerType[1])]
"#,
        expect![[r#"
            irdl.dialect @toy {
              irdl.operation @use {
                %0 = irdl.any
                %1 = irdl.is index
                %2 = irdl.is i1
                %3 = irdl.any_of(%1, %2)
                irdl.operands(x: %0, y: %3)
              }
            }
            Operand[W]: this constraint cannot be read without running the code, so it is not checked in full
        "#]],
    );
}

const TOY: &str = "class Toy(Dialect, name='toy'): pass\n";

/// Each op's traits, and then each remark after the text that it is about.
fn check_traits(body: &str, expected: Expect) {
    let text = format!("{IMPORTS}{TOY}{body}");
    let Reading { dialects, remarks } = read_one(&text);
    let ops =
        dialects[0].items.iter().map(|op| format!("{}: {:?}\n", op.name, op.traits.mlir_names().collect::<Vec<_>>()));
    expected.assert_eq(&ops.chain(remarks.iter().map(|remark| shown(&text, remark))).collect::<String>());
}

fn loaded(body: &str) -> Loaded {
    Loaded(vec![Arc::new(read_one(&format!("{IMPORTS}{TOY}{body}")).dialects.remove(0).define())])
}

#[test]
fn every_trait_of_the_library_is_known() {
    check_traits(
        r#"
from mlir import ir
class A(Toy.Operation, name="a", traits=[IsTerminatorTrait, Pure]): pass
class B(Toy.Operation, name="b", traits=(ir.NoTerminatorTrait, ir.IsIsolatedFromAboveTrait())): pass
class C(Toy.Operation, name="c", traits=[RecursiveMemoryEffectsTrait, RecursivelySpeculatable]): pass
class D(Toy.Operation, name="d", traits=[NoMemoryEffect]): pass
class E(D, name="e", traits=[AlwaysSpeculatable]): pass
class F(Toy.Operation, name="f", traits=None): pass
"#,
        expect![[r#"
            a: ["Pure", "Terminator"]
            b: ["NoTerminator", "IsolatedFromAbove"]
            c: ["RecursiveMemoryEffects", "RecursivelySpeculatable"]
            d: ["NoMemoryEffect"]
            e: ["Pure"]
            f: []
        "#]],
    );
}

#[test]
fn a_list_of_traits_may_be_built_up() {
    check_traits(
        r#"
NONE = []
SCOPE = [NoTerminatorTrait]
class A(Toy.Operation, name="a", traits=NONE): pass
class B(Toy.Operation, name="b", traits=SCOPE + [Pure]): pass
class C(Toy.Operation, name="c", traits=[*SCOPE, NoMemoryEffect]): pass
SCOPE.append(IsIsolatedFromAboveTrait())
SCOPE += [NoMemoryEffect]
SCOPE.extend((AlwaysSpeculatable,))
class D(Toy.Operation, name="d", traits=SCOPE): pass
SCOPE.pop()
class E(Toy.Operation, name="e", traits=SCOPE): pass
"#,
        expect![[r#"
            a: []
            b: ["Pure", "NoTerminator"]
            c: ["NoTerminator", "NoMemoryEffect"]
            d: ["Pure", "NoTerminator", "IsolatedFromAbove"]
            e: ["(a trait that was not read)"]
            SCOPE: this trait cannot be read without running the code, so it is not checked
        "#]],
    );
}

#[test]
fn a_trait_may_be_attached_later() {
    check_traits(
        r#"
class A(Toy.Operation, name="a"): pass
class B(Toy.Operation, name="b", traits=[Pure]): pass
with Context():
    Toy.load()
    IsTerminatorTrait.attach(A)
    NoTerminatorTrait.attach(B.OPERATION_NAME)
    IsIsolatedFromAboveTrait.attach(op_name="toy.b")
"#,
        expect![[r#"
            a: ["Terminator"]
            b: ["Pure", "NoTerminator", "IsolatedFromAbove"]
        "#]],
    );
}

#[test]
fn an_unknown_trait_leaves_the_others() {
    check_traits(
        r#"
from elsewhere import Odd, more
class Even(DynamicOpTrait):
    def verify_invariants(op): return True
class Bundle(DynamicOpTrait):
    def attach(op): IsTerminatorTrait.attach(op)
MIXED = [Odd, IsTerminatorTrait]
class A(Toy.Operation, name="a", traits=[IsIsolatedFromAboveTrait, Odd]): pass
class B(Toy.Operation, name="b", traits=MIXED): pass
class C(Toy.Operation, name="c", traits=more() + [Pure]): pass
class D(Toy.Operation, name="d", traits=[Even, NoTerminatorTrait]):
    def verify_region_invariants(self): return True
class E(Toy.Operation, name="e", traits=[Bundle]): pass
"#,
        expect![[r#"
            a: ["IsolatedFromAbove", "(a trait that was not read)"]
            b: ["Terminator", "(a trait that was not read)"]
            c: ["Pure", "(a trait that was not read)"]
            d: ["NoTerminator"]
            e: ["(a trait that was not read)"]
            Even: this trait's methods do not run here, so it is not checked
            Bundle: this trait's methods do not run here, so it is not checked
            Odd: this trait cannot be read without running the code, so it is not checked
            MIXED: this trait cannot be read without running the code, so it is not checked
            more() + [Pure]: this trait cannot be read without running the code, so it is not checked
            verify_region_invariants: this method does not run here, so what it verifies is not checked
            Bundle: this trait cannot be read without running the code, so it is not checked
        "#]],
    );
}

#[test]
fn an_op_whose_effects_are_python_may_have_any() {
    let toy = loaded(
        r#"
from elsewhere import Odd
class Writes(MemoryEffectsOpInterface): pass
class Quiet(Toy.Operation, name="quiet", traits=[RecursiveMemoryEffectsTrait]): pass
class Own(Quiet, name="own", traits=[Writes]): pass
class Unread(Quiet, name="unread", traits=[Odd]): pass
class Late(Quiet, name="late"): pass
Writes.attach(Late)
"#,
    );
    let has_only_inner_effects = |name| toy.op(name).unwrap().has(Traits::RECURSIVE_EFFECTS);
    assert_eq!(
        ["toy.quiet", "toy.own", "toy.unread", "toy.late"].map(has_only_inner_effects),
        [true, false, false, false]
    );
}

#[test]
fn what_is_unknown_costs_only_its_own_check() {
    let toy = loaded(
        r#"
from elsewhere import Odd
class Box(Toy.Operation, name="box", traits=[IsIsolatedFromAboveTrait, Odd]):
    size: Value[IntegerType[16]]
    flag: BoolAttr = attribute(kw_only=True)
    body: Region
"#,
    );
    let cases = r#"
        "toy.box"(%v#0) ({ %c = arith.constant 1 : i8 }) {flag = true} : (i16) -> ()
        "toy.box"(%v#1) ({}) {flag = true} : (i32) -> ()
        "toy.box"(%v#0) ({}) : (i16) -> ()
        "toy.box"(%v#0) ({ %c = arith.addi %v#1, %v#1 : i32 }) {flag = true} : (i16) -> ()"#;
    expect![[r#"
        ok
        expected 'i16' but got 'i32'
        'toy.box' op requires attribute 'flag' (IRDL attributes are always required)
        'arith.addi' op using value defined outside the region (required by region isolation constraints)
    "#]]
    .assert_eq(&toy.verdicts(VALUES, cases));
}

#[test]
fn parameters_are_constrained() {
    let toy = loaded(
        r#"
T = TypeVar("T")
class Array(Toy.Type, name="array"):
    element: IntegerType
    length: IntegerAttr
class Tag(Toy.Attribute, name="tag"):
    text: StringAttr
class Fill(Toy.Operation, name="fill"):
    item: Operand[T]
    array: Result[Array[T, IntegerAttr[IntegerType[8], 4]]] = infer_result()
class Mark(Toy.Operation, name="mark"):
    tag: Tag[StringAttr["hot"] | StringAttr["cold"]]
class Lanes(Toy.Operation, name="lanes"):
    lanes: Result[VectorType[[2, 3], F32Type[()]]]
    rows: Result[RankedTensorType[(2,), ComplexType[F32Type[()]]]]
"#,
    );
    let cases = r#"
        "toy.fill"(%v#0) : (i16) -> !toy.array<i16, 4 : i8>
        "toy.fill"(%v#0) : (i16) -> !toy.array<i32, 4 : i8>
        "toy.fill"(%v#0) : (i16) -> !toy.array<i16, 5 : i8>
        "toy.fill"(%v#0) : (i16) -> i16
        "toy.mark"() {tag = #toy.tag<"cold">} : () -> ()
        "toy.mark"() {tag = #toy.tag<"warm">} : () -> ()
        "toy.lanes"() : () -> (vector<2x3xf32>, tensor<2xcomplex<f32>>)
        "toy.lanes"() : () -> (vector<3x2xf32>, tensor<2xcomplex<f32>>)
        "toy.lanes"() : () -> (vector<2x3xf32>, tensor<2xf32>)"#;
    expect![[r#"
        ok
        expected 'i16' but got 'i32'
        expected '4 : i8' but got '5 : i8'
        expected base type 'toy.array' but got 'builtin.integer'
        ok
        '"warm"' does not satisfy the constraint
        ok
        expected 'vector<2x3xf32>' but got 'vector<3x2xf32>'
        expected 'tensor<2xcomplex<f32>>' but got 'tensor<2xf32>'
    "#]]
    .assert_eq(&toy.verdicts(VALUES, cases));
}

#[test]
fn self_doubling_lists_and_parameters_end() {
    let lists = format!("a = [Pure]\n{}", "a = a + [*a, a]\n".repeat(5000));
    let types = format!("class P(Toy.Type, name='p'):\n  x: Any\n  y: Any\nb = Any\n{}", "b = P[b, b]\n".repeat(5000));
    let toy = loaded(&format!("{lists}{types}class A(Toy.Operation, name='a', traits=a):\n  x: Operand[b]"));
    assert_eq!(toy.op("toy.a").unwrap().operands.len(), 1);
}
