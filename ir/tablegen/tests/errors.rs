//! Bad input: what is reported, and which records survive it.

use expect_test::{Expect, expect};
use mlir_tablegen::{DiagnosticKind, Records, SourceFile, evaluate};

/// The first file is the root.
fn evaluate_files(files: &[(&str, &str)]) -> Records {
    let files: Vec<_> = files.iter().map(|&(path, text)| SourceFile::parse(path, text)).collect();
    evaluate(&files[0], &|path: &str, _: &SourceFile| files.iter().find(|file| file.path() == path).cloned())
}

fn check_files(files: &[(&str, &str)], expected: Expect) {
    let records = evaluate_files(files);
    let diagnostics = records.diagnostics().iter().map(|diagnostic| format!("{diagnostic}\n"));
    let defs = records.defs().map(|def| {
        let fields: String = def.fields().map(|(name, value)| format!(" {name}={value}")).collect();
        format!("def {}{fields}{}\n", def.name(), if def.has_errors() { " (has errors)" } else { "" })
    });
    expected.assert_eq(&diagnostics.chain(defs).collect::<String>());
}

fn check(text: &str, expected: Expect) {
    check_files(&[("a.td", text)], expected);
}

#[test]
fn the_language_sample_is_clean_with_any_line_ending() {
    let text = include_str!("language.td");
    let show = |text: &str| {
        let records = evaluate_files(&[("a.td", text)]);
        assert_eq!(records.diagnostics(), []);
        records.defs().flat_map(|def| def.fields()).map(|(name, value)| format!("{name}={value}")).collect::<Vec<_>>()
    };
    assert_eq!(show(text), show(&format!("\u{feff}{}", text.replace('\n', "\r\n"))));
}

#[test]
fn every_prefix_of_the_sample_keeps_the_records_before_the_cut() {
    let text = include_str!("language.td");
    for end in (text.find("class Fib").unwrap()..text.len()).step_by(7) {
        assert_eq!(evaluate_files(&[("a.td", &text[..end])]).def("Late").unwrap().get("late").as_int(), Some(11));
    }
}

#[test]
fn records_and_fields_know_their_places() {
    let records = evaluate_files(&[("a.td", "class C { string s; int n; }\ndef D : C { let s = \"text\"; }")]);
    let def = records.def("D").unwrap();
    assert_eq!(def.location().to_string(), "a.td:2:5");
    assert_eq!(def.string_location("s").unwrap().text(), "text");
    std::thread::scope(|scope| scope.spawn(|| assert!(def.is_a("C"))).join().unwrap());
}

#[test]
fn an_error_carries_both_chains() {
    let library = "class Half<int n> { int r = !div(10, n); }\nmulticlass M<int n> { def _x { int v = Half<n>.r; } }";
    check_files(
        &[
            ("a.td", "include \"b.td\"\ndefm Bad : M<0>;\ndefm Good : M<5>;"),
            ("b.td", "include \"c.td\""),
            ("c.td", library),
        ],
        expect![[r#"
            c.td:1:29: error: cannot divide 10 by 0
              while instantiating 'Half' at c.td:2:40
              while instantiating 'Bad_x' at c.td:2:27
              while instantiating 'M' at a.td:2:12
              included from b.td:1:9
              included from a.td:1:9
            def Bad_x v=? (has errors)
            def Good_x v=2
        "#]],
    );
}

#[test]
fn a_missing_include_has_its_own_kind() {
    let records = evaluate_files(&[("a.td", "include \"gone.td\"\ndef A;")]);
    assert_eq!(records.diagnostics()[0].kind, DiagnosticKind::MissingInclude { path: "gone.td".into() });
    assert!(records.def("A").is_some());
}

#[test]
fn only_an_unguarded_include_cycle_is_an_error() {
    check_files(
        &[("a.td", "include \"b.td\""), ("b.td", "include \"a.td\"\ndef B;")],
        expect![[r#"
        b.td:1:9: error: 'a.td' includes itself, with no guard
          included from a.td:1:9
        def B
    "#]],
    );
    check(
        "#ifndef A\n#define A\ninclude \"a.td\"\ndef A;\n#endif",
        expect![[r#"
        def A
    "#]],
    );
}

#[test]
fn a_syntax_error_loses_no_other_record() {
    check(
        "def A { int a = ; int b = 2; }\ndef B { int c = 3;\ndef C : ;\ndef D { int d = A.b; }",
        expect![[r#"
        a.td:1:17: error: expected a value, found ';'
        a.td:3:1: error: expected '}', found 'def'
        a.td:3:9: error: expected a name, found ';'
        def A b=2 (has errors)
        def B c=3 (has errors)
        def D d=2
    "#]],
    );
    check(
        "multiclass Unused { def a { int = 1; } }\nif 0 then def b { int x }",
        expect![[r#"
        a.td:1:33: error: expected a name, found '='
        a.td:2:25: error: expected ';', found '}'
    "#]],
    );
}

#[test]
fn an_unknown_parent_is_one_error() {
    check(
        "class C;\ndef A : Gone { let x = y; }\ndef B { C c = A; int i = A.x; }",
        expect![[r#"
        a.td:2:9: error: there is no class 'Gone'
        def A (has errors)
        def B c=A i=? (has errors)
    "#]],
    );
}

#[test]
fn wrong_names_types_and_arguments() {
    check(
        "class C<int n> { int v = n; }
def A : C<\"s\">;
def B : C;
def D : C<1, 2> { let w = 1; }
def D;
def E { int a = b; int c = [1][1]; int d = D.nope; bits<2> e = 4; C f = !cast<C>(\"Z\"); }
def F { int a; int b = a; }
def G { int a; int b = a; let a = b; }
assert 0, \"no \" # 1;
dump \"note\";",
        expect![[r#"
            a.td:2:11: error: expected a value of type 'int', found "s"
            a.td:3:9: error: 'C' needs a value for 'n'
            a.td:4:14: error: 'C' takes at most 1 arguments
            a.td:4:23: error: there is no field 'w' to set
            a.td:5:5: error: 'D' is already defined
            a.td:6:17: error: 'b' is not defined
            a.td:6:28: error: the index 1 is out of range for 1 elements
              while instantiating 'E' at a.td:6:5
            a.td:6:64: error: expected a value of type 'bits<2>', found 4
              while instantiating 'E' at a.td:6:5
            a.td:6:73: error: there is no record named "Z"
              while instantiating 'E' at a.td:6:5
            a.td:7:24: error: 'b' depends on a value that is unset or out of range
              while instantiating 'F' at a.td:7:5
            a.td:8:35: error: this value depends on itself
              while instantiating 'G' at a.td:8:5
            a.td:9:8: error: assertion failed: no 1
            a.td:10:6: note: note
            def A v=? (has errors)
            def B v=? (has errors)
            def D v=1 (has errors)
            def E a=? c=? d=? e=? f=? (has errors)
            def F a=? b=? (has errors)
            def G a=? b=? (has errors)
        "#]],
    );
}

#[test]
fn let_appends_and_prepends() {
    check(
        r#"def ins;
class Shape<int rank> { list<int> sizes = [rank]; string doc; dag parts = (ins 1:$a); int count = !size(sizes); }
class Batched<int batch> : Shape<2> { let prepend sizes = [batch]; let append doc = "batched"; }
def Body : Batched<8> { let append sizes = [3]; let prepend doc = "a "; let append parts = (ins 2:$b); }
def Replaced : Batched<8> { let sizes = []; let prepend parts = (ins 0:$z); }
multiclass Pair { let append sizes = [5] in def _first : Shape<4>; }
let append sizes = [6], doc = "outer" in let append doc = "!" in defm Scoped : Pair;
def Words { string append = "a"; string prepend = "p"; let append = "b"; let prepend append = prepend; }"#,
        expect![[r#"
            def ins
            def Body sizes=[8, 2, 3] doc="a batched" parts=(ins 1:$a, 2:$b) count=3
            def Replaced sizes=[] doc="batched" parts=(ins 0:$z, 1:$a) count=0
            def Scoped_first sizes=[4, 5, 6] doc="outer!" parts=(ins 1:$a) count=3
            def Words append="pb" prepend="p"
        "#]],
    );
}

#[test]
fn sort_is_stable_and_switch_takes_the_first_match() {
    check(
        r#"def Red; def Blue;
class Bytes<string type> { int bytes = !switch(type, "i8": 1, "i32": 4, "i8": 9, "bad": !div(1, 0), 0); }
def Sorted {
  list<int> numbers = !sort(n, [10, -1, 9], n);
  list<string> words = !sort(word, ["b", "ab", "B"], word);
  list<string> ties = !sort(type, ["i32", "z", "i8", "a"], Bytes<type>.bytes);
  list<int> none = !sort(n, []<int>, n);
}
def Switched { string record = !switch(Blue, Red: "r", Blue: "b", "?"); int only = !switch(1, 7); }"#,
        expect![[r#"
            def Red
            def Blue
            def Sorted numbers=[-1, 9, 10] words=["B", "ab", "b"] ties=["z", "a", "i8", "i32"] none=[]
            def Switched record="b" only=7
        "#]],
    );
}

#[test]
fn wrong_uses_of_append_sort_and_switch() {
    check(
        r#"class C { int n = 1; bits<2> b = 0; string s = "s"; }
def A : C { let append n = 2; }
def B : C { let prepend b{0} = 1; }
def D : C { let append s = 3; }
def E { list<int> l = !sort(n, [0, 1], !if(n, "one", 0)); }
def F { int i = !switch(1, 1: 2); }
def G { int i = !switch("key", 1: 2, 3); }"#,
        expect![[r#"
            a.td:2:24: error: cannot add to the field 'n', which is not a list, a string or a dag
            a.td:3:17: error: 'prepend' takes no range of bits
            a.td:4:28: error: expected a string, found 3
              while instantiating 'D' at a.td:4:5
            a.td:5:40: error: expected an integer, found "one"
              while instantiating 'E' at a.td:5:5
            a.td:6:32: error: expected ',' and then a case or the default, found ')'
            a.td:7:32: error: expected a string, found 1
              while instantiating 'G' at a.td:7:5
            def A n=? b={ 0, 0 } s="s" (has errors)
            def B n=1 b={ 0, 0 } s="s" (has errors)
            def D n=1 b={ 0, 0 } s=? (has errors)
            def E l=? (has errors)
            def F (has errors)
            def G i=? (has errors)
        "#]],
    );
}

#[test]
fn unbounded_input_ends_at_a_limit() {
    let deep = format!("def A {{ int a = {}1; }}", "!not(".repeat(100_000));
    let cases = [
        "class R<int n> { int r = R<!add(n, 1)>.r; } def A : R<0>;",
        "class R<int n> { int a = R<!add(n, 2)>.a; int b = R<!add(!mul(n, 3), 1)>.b; } def A : R<1>;",
        "foreach i = 0...9223372036854775807 in def A # i;",
        "def A { list<int> l = !range(1000000000000); }",
        "def A { string s = !foldl(\"x\", !range(64), s, i, s # s); }",
        "foreach i = 0...99999 in foreach j = 0...99999 in defvar x = 0;",
        &deep,
    ];
    for case in cases {
        let records = evaluate_files(&[("a.td", &format!("def First;\n{case}"))]);
        assert_eq!(records.diagnostics()[0].kind, DiagnosticKind::Limit, "{case:.80}");
        assert!(records.def("First").is_some());
    }
    check(
        "multiclass M { defm a : M; defm b : M; }\ndefm X : M;",
        expect![[r#"
        a.td:1:25: error: the multiclass 'M' expands itself
          while instantiating 'M' at a.td:2:10
        a.td:1:37: error: the multiclass 'M' expands itself
          while instantiating 'M' at a.td:2:10
    "#]],
    );
}

#[test]
fn a_missing_name_spoils_only_its_own_place_in_a_list_or_a_dag() {
    let text = "class C; class Of<C c> { C inner = c; } def ins; def Known : C;
        def A { list<C> all = [Known, Gone]; dag parts = (ins Lost<1>:$a, Known:$b); C inner = Of<Gone>.inner; }
        class Named<string s> { string name = s; }
        def B : Named<Gone>;";
    check(
        text,
        expect![[r#"
        a.td:2:39: error: 'Gone' is not defined
        a.td:2:63: error: there is no class 'Lost'
        a.td:2:99: error: 'Gone' is not defined
        a.td:4:23: error: 'Gone' is not defined
        def ins
        def Known
        def A all=[Known, Gone] parts=(ins Lost:$a, Known:$b) inner=Gone
        def B name=? (has errors)
    "#]],
    );
}

#[test]
fn what_a_stand_in_defines_gives_way() {
    struct StandIn;
    impl mlir_tablegen::Includes for StandIn {
        fn resolve(&self, path: &str, _: &SourceFile) -> Option<std::sync::Arc<SourceFile>> {
            let text = "class Before { int n = 0; } class After { int n = 0; } def Early; def Late; def Variable;";
            Some(SourceFile::parse(path, text))
        }

        fn is_stand_in(&self, file: &SourceFile) -> bool {
            file.path() == "stand-in.td"
        }
    }
    let text = r#"class Before { int n = 1; } def Early : Before;
        include "stand-in.td"
        class After { int n = 2; } def Late : After; defvar Variable = 3;
        def All { list<int> all = [Early.n, Before<>.n, Late.n, Variable]; }
        def Late;"#;
    let records = evaluate(&SourceFile::parse("a.td", text), &StandIn);
    assert_eq!(records.def("All").unwrap().get("all").to_string(), "[1, 1, 2, 3]");
    let messages: Vec<_> = records.diagnostics().iter().map(|found| &found.message).collect();
    assert_eq!(messages, ["'Late' is already defined"]);
}
