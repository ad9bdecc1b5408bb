use expect_test::{Expect, expect};

use crate::Document;
use crate::testing::{diagnostics, edited, with_document};
use mlir_workspace::Span;

const PROGRAM: &str = "
    #map = affine_map<(d0) -> (d0)>
    module @lib {
      func.func private @étape(i32) -> i32
    }
    // CHECK-LABEL: @main(
    func.func @main(%x: i32, %c: i1) -> i32 attributes {a.entry = @lib::@étape, a.map = #map} {
      %one = arith.constant 1 : i32
      %less = arith.cmpi slt, %x, %one : i32
      %m = robot.twist %x : i16
      %broken = arith.addi %x
      cf.cond_br %less, ^exit(%one : i32), ^again
    ^again:
      %y = call @main(%x, %c) : (i32, i1) -> i32
      %w = arith.extsi %m : i16 to i32
      cf.br ^exit(%y : i32)
    ^exit(%out: i32):
      return %out : i32
    }";

/// With the cursor just inside the first mention of `name`.
fn at<T>(name: &str, test: impl FnOnce(&Document, u32) -> T) -> T {
    let text = PROGRAM.replace("@étape", "@\"étape\"").replacen(name, &format!("{}$0{}", &name[..1], &name[1..]), 1);
    with_document(&text, |document, cursor| test(document, cursor.start))
}

fn lines(document: &Document, spans: impl IntoIterator<Item = Span>) -> String {
    spans
        .into_iter()
        .map(|span| format!("{}:{} ", document.text().line_of(span.start) + 1, document.slice(span)))
        .collect()
}

#[test]
fn hovers() {
    let hover =
        |name, expected: Expect| expected.assert_eq(&at(name, |document, cursor| document.hover(cursor).unwrap().1));
    hover(
        "arith.cmpi",
        expect![[r#"
        ```mlir
        arith.cmpi : (i32, i32) -> i1
        ```

        Compares two integers

        **Operands**
        - `lhs`: signless-integer-like, here `i32`
        - `rhs`: signless-integer-like, here `i32`

        **Attributes**
        - `predicate`: allowed 64-bit signless integer cases: 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, here `slt`

        **Results**
        - `result`: bool-like, here `i1`

        **Traits** `Pure`, `Elementwise`, `SameTypeOperands`

        **Syntax**
        ```text
        $predicate `,` $lhs `,` $rhs attr-dict `:` type($lhs)
        ```"#]],
    );
    hover(
        "%one : i32",
        expect![[r#"
        ```mlir
        %one: i32 = 1
        ```

        Defined by
        ```mlir
        %one = arith.constant 1 : i32
        ```"#]],
    );
    hover(
        "%m =",
        expect![[r#"
        ```mlir
        %m: i16
        ```

        Defined by
        ```mlir
        %m = robot.twist %x : i16
        ```"#]],
    );
    hover(
        "%out : i32",
        expect![[r#"
        ```mlir
        %out: i32
        ```

        Argument 0 of `^exit` in `func.func`"#]],
    );
    hover(
        "^exit",
        expect![[r#"
        ```mlir
        ^exit(%out: i32)
        ```

        Predecessors: the entry block, `^again`"#]],
    );
    hover(
        "@main(%x, ",
        expect![[r#"
        ```mlir
        func.func @main(%x: i32, %c: i1) -> i32 attributes {a.entry = @lib::@"étape", a.map = #map}
        ```"#]],
    );
    hover(
        "#map}",
        expect![[r#"
        ```mlir
        #map = affine_map<(d0) -> (d0)>
        ```"#]],
    );
    hover(
        "robot.twist",
        expect![[r#"
        ```mlir
        robot.twist
        ```

        No definition of this op was found, so it is not checked."#]],
    );
}

#[test]
fn occurrences() {
    let found = |name| {
        at(name, |document, cursor| lines(document, document.occurrences(cursor).into_iter().map(|own| own.span)))
    };
    expect![[r#"
        6:%x 8:%x 9:%x 10:%x 13:%x 
        9:%m 14:%m 
        11:^exit 15:^exit 16:^exit 
        1:#map 6:#map 
        3:@"étape" 6:@"étape" 
        2:@lib 6:@lib 
        6:@main 13:@main "#]]
    .assert_eq(&["%x", "%m ", "^exit", "#map", "@\"étape", "@lib", "@main(%x"].map(found).join("\n"));
}

#[test]
fn renames_or_refuses() {
    let rename = |name, new| {
        at(name, |document, cursor| match document.rename(cursor, new) {
            Ok(edits) => edits
                .iter()
                .map(|edit| format!("{}:{} ", document.text().line_of(edit.span.start) + 1, edit.text))
                .collect(),
            Err(refusal) => refusal.0,
        })
    };
    let tries = [
        ("%m ", "arm"),
        ("@main(%x", "new main"),
        ("^again", "^loop"),
        ("#map", "id"),
        ("%one", "%x"),
        ("%one", "a b"),
        ("^again", "exit"),
        ("@lib", "main"),
        ("#map", "a.b"),
    ];
    expect![[r#"
        9:%arm 14:%arm 
        5:@"new main" 6:@"new main" 13:@"new main" 
        11:^loop 12:^loop 
        1:#id 6:#id 
        '%x' is already in use here
        '%a b' is not a valid name
        'exit' is already in use here
        'main' is already in use here
        '#a.b' is not a valid name"#]]
    .assert_eq(&tries.map(|(name, new)| rename(name, new)).join("\n"));
}

#[test]
fn outline_folds_and_calls() {
    at("%y", |document, cursor| {
        let mut shown = String::new();
        for symbol in document.outline().into_iter().flat_map(super::Symbol::flattened) {
            shown += &format!("{} {:?} {}\n", symbol.name, symbol.kind, symbol.detail);
        }
        for fold in document.folds() {
            shown += &format!("{}-{} ", fold.first_line + 1, fold.last_line + 1);
        }
        for (direction, calls) in [("in", document.incoming_calls(cursor)), ("out", document.outgoing_calls(cursor))] {
            shown += &format!("\n{direction}: ");
            for (function, spans) in calls {
                shown += &format!("{} {}", function.name, lines(document, spans));
            }
        }
        expect![[r##"
            #map AttributeAlias affine_map<(d0) -> (d0)>
            @lib Module builtin.module
            @étape Function (i32) -> i32
            @main Function (i32, i1) -> i32
            2-3 6-17 12-15 16-17 
            in: @main 13:@main 
            out: @lib 6:@lib @étape 6:@"étape" @main 13:@main "##]]
        .assert_eq(&shown);
    });
}

#[test]
fn selection_grows_by_brackets_ops_and_regions() {
    let text = "func.func @f(%x: tensor<2xvector<4x$0f32>>) {\n  return\n}";
    let ranges = with_document(text, |document, cursor| {
        document
            .selection_ranges(cursor.start)
            .into_iter()
            .map(|span| format!("{:?}\n", document.slice(span)))
            .collect::<String>()
    });
    expect![[r#"
        "xf32"
        "vector<4xf32>"
        "tensor<2xvector<4xf32>>"
        "@f(%x: tensor<2xvector<4xf32>>)"
        "func.func @f(%x: tensor<2xvector<4xf32>>) {\n  return\n}"
        "func.func @f(%x: tensor<2xvector<4xf32>>) {\n  return\n}\n"
    "#]]
    .assert_eq(&ranges);
}

#[test]
fn completions() {
    let complete = |line: &str| {
        let text = format!(
            "!row = tensor<4xf32>\nfunc.func private @g(f32)\nfunc.func @f(%i: i32, %f: f32) -> i32 {{\n  %j = arith.addi %i, %i : i32\n  {line}\n^last:\n  %late = arith.negf %f : f32\n  return %i : i32\n}}"
        );
        let items = with_document(&text, |document, cursor| document.completions(cursor.start).items);
        let best: Vec<String> = items.into_iter().take(4).map(|item| item.snippet.unwrap_or(item.label)).collect();
        format!("{line}  =>  {}", best.join(" | "))
    };
    let lines = [
        "%y = arith.addf %$0",
        "%y = arith.addi %i, %$0",
        "call @g(%$0",
        "%y = arith.cmpi$0",
        "scf.fo$0",
        "ret$0",
        "%y = ari$0",
        "cf.br ^$0",
        "call @$0",
        "%y = arith.negf %f : $0",
        "%y = arith.negf %f : !$0",
        "%y = arith.cmpi sl$0",
        "%y = arith.addi %i, %i overflow<$0",
        "%y = arith.addi %i, %i {$0",
        "%y = tensor.empty() : tensor<4xbf$0",
    ];
    expect![[r#"
        %y = arith.addf %$0  =>  %f | %j | %i
        %y = arith.addi %i, %$0  =>  %j | %i | %f
        call @g(%$0  =>  %f | %j | %i
        %y = arith.cmpi$0  =>  arith.cmpi ${1|eq,ne,slt,sle,sgt,sge,ult,ule,ugt,uge|}, %${2:lhs}, %${3:rhs} : ${4:type}
        scf.fo$0  =>  scf.for %${1:i} = %${2:lower} to %${3:upper} step %${4:step} {
        	${5:body}
        \} | scf.forall (%${1:i}) in (${2:size}) {
        	${3:body}
        \} | scf.forall.in_parallel {
        	${1:body}
        \}
        ret$0  =>  return %${1:operands} : ${2:type} | call_indirect %${1:callee}(%${2:callee_operands}) : ${3:type}
        %y = ari$0  =>  arith
        cf.br ^$0  =>  ^last
        call @$0  =>  @g | @f
        %y = arith.negf %f : $0  =>  f32 | i1 | i8 | i16
        %y = arith.negf %f : !$0  =>  !row | !affine | !arith | !bufferization
        %y = arith.cmpi sl$0  =>  slt | sle
        %y = arith.addi %i, %i overflow<$0  =>  none | nsw | nuw
        %y = arith.addi %i, %i {$0  =>  overflowFlags
        %y = tensor.empty() : tensor<4xbf$0  =>  bf16 | f8E4M3B11FNUZ"#]]
    .assert_eq(&lines.map(complete).join("\n"));
}

#[test]
fn signature_help_follows_the_cursor() {
    let help = |line: &str| {
        let text = format!("func.func @f(%c: i1, %x: f32) {{\n  {line}\n  return\n}}");
        let help = with_document(&text, |document, cursor| document.signature_help(cursor.start)).unwrap();
        format!("{} [{}]", help.label, &help.label[help.parameters[help.active.unwrap()].clone()])
    };
    let lines = ["%y = arith.select %c, $0", "%y = arith.select %c, %x, %$0x : f32", "call @f(%c, $0"];
    expect![[r#"
        arith.select(condition: bool-like, true_value: any type, false_value: any type) -> any type [true_value: any type]
        arith.select(condition: bool-like, true_value: any type, false_value: any type) -> any type [false_value: any type]
        @f(%c: i1, %x: f32) [%x: f32]"#]].assert_eq(&lines.map(help).join("\n"));
}

#[test]
fn hints_and_highlights() {
    let text = "
        func.func @f(%x: i32, %n: index) {
          %c = arith.cmpi eq, %x, %x : i32  // é
          %s = \"arith.select\"(%c, %x, %x) : (i1, i32, i32) -> i32
          scf.for %i = %n to %n step %n {
            %t = tensor.empty() {flag = 1} : tensor<2x4xf32>
          }
          return
        }";
    with_document(text, |document, _| {
        let hints = document
            .inlay_hints(document.text().span())
            .into_iter()
            .map(|hint| crate::TextEdit::new(Span::empty(hint.offset), format!("«{}»", hint.label)));
        expect![[r#"
            func.func @f(%x: i32, %n: index) {
              %c«: i1» = arith.cmpi eq, %x, %x : i32  // é
              %s = "arith.select"(«condition:»%c, «true_value:»%x, «false_value:»%x) : (i1, i32, i32) -> i32
              scf.for %i«: index» = %n to %n step %n {
                %t = tensor.empty() {flag = 1} : tensor<2x4xf32>
              }
              return
            }
        "#]]
        .assert_eq(&edited(document, &hints.collect::<Vec<_>>()));
        let line = document.text().line_span(4);
        expect!["%t:Value tensor.empty:Op flag:Property 1:Number tensor:Type 2:Number x4x:Number f32:Type "].assert_eq(
            &document
                .highlights(line)
                .into_iter()
                .map(|own| format!("{}:{:?} ", document.slice(own.span), own.kind))
                .collect::<String>(),
        );
    });
}

#[test]
fn formatting_changes_layout_only_and_settles() {
    let text = "
        // CHECK:   stays
        func.func @area(%width: i64,    %height: i64) -> i64 {
                // square millimetres
          %area   =   arith.muli %width ,
             %height : i64   // twice
              %bad =  arith.addi   %width
            %t = \"a.b\"( ) {c = #a.d<x   //  y>} : () -> i1
        scf.if %t { robot.go   %t } else {
        }
         cf.br ^out
              ^out:
         return %area : i64 }";
    let once = with_document(text, |document, _| edited(document, &document.format(document.text().span())));
    expect![[r#"
        // CHECK:   stays
        func.func @area(%width: i64, %height: i64) -> i64 {
          // square millimetres
          %area = arith.muli %width,
             %height : i64   // twice
          %bad =  arith.addi   %width
          %t = "a.b"() {c = #a.d<x   //  y>} : () -> i1
          scf.if %t {
            robot.go %t
          } else {
          }
          cf.br ^out
        ^out:
          return %area : i64
        }
    "#]]
    .assert_eq(&once);
    assert_eq!(with_document(&once, |document, _| document.format(document.text().span())), []);
}

#[test]
fn one_mistake_gives_one_error() {
    let mistakes = [
        "func.func @f(%x: i32) -> i32 {\n  %y = arith.addi %x %x : i32\n  %z = arith.muli %y, %y : i32\n  return %z : i32\n}",
        "func.func @f(%x: i32)  i32 {\n  return %x : i32\n}",
        "func.func @f(%x: i32) -> i32\n  return %x : i32\n}",
        "func.func @f(%c: i1) {\n  scf.if %c {\n    %y = arith.xori %c, %c : i1\n  return\n}\nfunc.func @g(%c: i1) {\n  return\n}",
        "func.func @f(%x: f32) {\n  %y = arith.addi %x, %x : i32\n  %z = arith.subi %x, %y : i32\n  return\n}",
        "func.func private @stage(memref<16xi8, #board.bank<sram>>)",
        "func.func @f(%n: i16) -> i16 {\n  %m = robot.twist %n : i16\n  %k = robot.turn %m : i16\n  return %k : i16\n}",
    ];
    expect![[r#"
        2: %x: syntax: expected ','
        1: i32: unknown-op: custom op 'i32' is unknown (tried 'builtin.i32' as well)
        1: : syntax: expected '{' to begin a region
        3: : syntax: expected '}' to end the region
        2: %x: type-mismatch: use of value '%x' expects different type than prior uses: 'i32' vs 'f32'
        1: #board.bank: unregistered-dialect: unregistered dialect 'board': name its TableGen, IRDL or Python definition with --dialects or in mlir-analyzer.toml, or allow it with --allow-unregistered-dialect
        2: robot.twist: unregistered-dialect: Dialect `robot' not found for custom op 'robot.twist': name its TableGen, IRDL or Python definition with --dialects or in mlir-analyzer.toml, or allow it with --allow-unregistered-dialect
    "#]].assert_eq(&mistakes.map(|text| with_document(text, |document, _| diagnostics(document))).concat());
}

#[test]
fn lit_tests_and_pass_logs_raise_no_false_error() {
    let text = "
        // RUN: my-opt %s -allow-unregistered-dialect | FileCheck %s
        func.func @scale(%n: i8) {
          // expected-error @below {{must be floating-point-like}}
          // expected-note @below {{raised by a pass}}
          %bad = arith.negf %n : i8 loc(\"model.py\":40:3)
          %worse = arith.negf %n : i8  // expected-error-re {{operand #{{[0-9]}} must}}
          %worst = arith.negf %n : i8  // mlir-analyzer: allow(constraint)
          robot.stop
          return
        }
        // -----
        func.func private @scale()
        // -----// IR Dump After CSE (cse) //----- //
        func.func @f() attributes {a.b = #elsewhere} {
          call @outside() : () -> ()
          call @outside() : () -> ()
          return
        }
        // -----// IR Dump After Inliner (inline) //----- //
        $0func.func @f() attributes {a.b = #elsewhere} {
          return
        }";
    with_document(text, |document, cursor| {
        assert_eq!(diagnostics(document), "");
        assert_eq!(document.unmet_expectations().len(), 1);
        let change = document.dump_change(cursor.start).unwrap();
        assert_eq!((&*change.title, change.added_lines, change.removed_lines), ("After Inliner (inline)", 0, 2));
        assert_eq!(document.outline().last().unwrap().children[0].name, "@f");
    });
}

#[test]
fn a_rename_cannot_hide_a_name_where_the_syntax_allows_hiding() {
    let text = "%outer = a.make\na.scope {\n  $0%inner = a.make\n  a.use %outer, %inner\n}";
    crate::testing::with_document(text, |document, span| {
        assert!(document.rename(span.start, "outer").unwrap_err().0.contains("already in use"));
        assert_eq!(document.rename(span.start, "other").unwrap().len(), 2);
    });
}

#[test]
fn completion_reaches_far_names_members_and_nested_symbols() {
    let many: String = (0..5000).map(|number| format!("%{number} = ub.poison : i1\n")).collect();
    for (text, wanted) in [
        (&*format!("func.func @f(%input: i8) {{\n{many}return %inp$0\n}}"), "%input"),
        ("%r:2 = my.pair\nmy.use %r#$0", "%r#1"),
        ("module @m {\nfunc.func private @inner()\n}\n\"my.use\"() {a = @m::@$0} : () -> ()", "@inner"),
        ("!row = ten$0", "tensor"),
        ("func.func private @f(i32, ind$0", "index"),
    ] {
        let items = with_document(text, |document, cursor| document.completions(cursor.start).items);
        assert!(items.iter().any(|item| item.label == wanted), "{wanted}");
    }
}
