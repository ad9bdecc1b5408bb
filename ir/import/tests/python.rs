mod support;

use std::sync::Arc;

use expect_test::{Expect, expect};
use mlir_import::irdl;
use mlir_import::python::{Reading, Source, read};
use support::Loaded;

const IMPORTS: &str = "from mlir.ir import *\nfrom mlir.dialects.ext import *\nfrom typing import *\n";

fn read_one(text: &str) -> Reading {
    read(&[Source { path: "toy.py", text }])
}

/// The IRDL, and then each remark after the text that it is about.
fn check(body: &str, expected: Expect) {
    let text = format!("{IMPORTS}{body}");
    let Reading { dialects, remarks } = read_one(&text);
    let dialects = dialects.into_iter().map(|spec| irdl::emit(&spec.define()));
    let remarks = remarks
        .iter()
        .map(|it| format!("{}: {}\n", &text[it.origin.range.start as usize..it.origin.range.end as usize], it.message));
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
    .assert_eq(&Loaded(vec![toy]).verdicts("%v:2 = \"test.values\"() : () -> (i16, i32)", cases));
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
