//! Holds the declarations against LLVM 22's headers.
//!
//! Both evaluate one probe, which has an instance of each class and an op for each constraint and relation. The records
//! must then agree, and the ops must give the same verdicts on a range of types and attributes.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::path::Path;
use std::sync::Arc;

use mlir_core::def::{Dialect, Truth};
use mlir_core::{Attr, Module};
use mlir_dialects::Builtins;
use mlir_import::ods::Ods;
use mlir_syntax::ModuleText;
use mlir_tablegen::{Keyword, Record, Records, SourceFile, Token, Value, evaluate, tokens};

use super::*;
use crate::fs::read_text;

const HEADERS: &str = "/usr/lib/llvm-22/include";

/// The fields whose values reach the user.
const TELLING_FIELDS: &str = "alwaysOverriddenMethods assemblyFormat baseEffectName bitwidth className cppInterfaceName \
    cppNamespace cppType defaultValue effect genSpecializedAttr isOptional lhs mnemonic printBitEnumPrimaryGroups rhs \
    segmentAttrName separator storageType str summary symbol trait transformer value values \
    baseInterfaces effects enumerants traits";

const TYPES: &str = "i1, i2, i8, i16, i32, i64, i128, si1, si32, ui8, ui32, index, f16, f32, f64, f80, bf16, tf32, f8E5M2, \
    f8E4M3FN, f4E2M1FN, none, complex<f32>, complex<i32>, () -> (), tuple<>, tuple<i32, f32>, tuple<i1>, \
    tuple<tuple<i32>>, vector<i32>, vector<1xi32>, vector<2xf32>, vector<4xi1>, vector<1x2xi32>, vector<[2]xi32>, \
    vector<[2]x1xf32>, vector<1x[2]xf32>, vector<32xi32>, vector<2xi8>, tensor<i32>, tensor<2xi32>, tensor<?xf32>, \
    tensor<1x2xf32>, tensor<2xi1>, tensor<1x2x3xi32>, tensor<1x2x3x4xi32>, tensor<*xi32>, tensor<2xindex>, memref<i32>, \
    memref<2xi32>, memref<?x2xf32>, memref<2xi8>, memref<*xf32>, !llvm.ptr, !llvm.ptr<1>, !other.type";

const ATTRIBUTES: &str = r#"unit, true, 0 : i32, 1 : i32, 2 : i32, 3 : i32, 32 : i32, 64 : i32, -1 : i32, 1 : i8, 1, 12, 99, 1 : si32,
    1 : ui64, 1 : index, 1.0, 1.0 : f32, "a", "a" : i32, i32, f32, @a, @a::@b, {}, loc(unknown), affine_map<() -> ()>,
    affine_set<(d) : (d == 0)>, [], [1], [0, 1], [1 : i32], [true], ["a"], [1.0], [1.0 : f32], [@a], [@a::@b], [i32], [{}],
    [[1]], [affine_map<() -> ()>], [loc(unknown)], array<i1: true>, array<i8>, array<i32: 1, 2>, array<i32: 2, 1>,
    array<i32: 0, 0>, array<i32: -1>, array<i64: 1>, array<f32: 1.0>, dense<1> : tensor<2xi32>,
    dense<1> : tensor<1x2xi32>, dense<1> : tensor<1x2xi64>, dense<1> : tensor<2xsi32>, dense<1> : tensor<2xindex>,
    dense<1.0> : tensor<1x2xf32>, dense<1.0> : tensor<f64>, dense<"a"> : tensor<!other.string>, strided<[1]>,
    #arith.fastmath<fast>, #vector.kind<add>, [#linalg.iterator_type<parallel>], #other.attr"#;

#[derive(Debug, PartialEq)]
struct Parameter {
    ty: String,
    name: String,
    has_default: bool,
}

fn installed(spelled: &str) -> Option<Arc<SourceFile>> {
    let path = Path::new(HEADERS).join(spelled);
    let text = read_text(&path).ok()?;
    Some(SourceFile::parse(&path, &*text.slice(text.span())))
}

fn declared(spelled: &str) -> Option<Arc<SourceFile>> {
    let path = answering_for(spelled).unwrap_or_else(|| Path::new(FOLDER).join(spelled));
    Some(SourceFile::parse(&path, text(&path)?))
}

fn records(source: &str, open: fn(&str) -> Option<Arc<SourceFile>>) -> Arc<Records> {
    let opened = std::cell::RefCell::new(BTreeMap::new());
    let include = |spelled: &str, _: &SourceFile| {
        opened.borrow_mut().entry(spelled.to_owned()).or_insert_with(|| open(spelled)).clone()
    };
    Arc::new(evaluate(&SourceFile::parse(Path::new("probe.td"), source), &include))
}

/// The installed files that these of ours answer for, but for those of ops, whose names clash.
fn includes_of(files: &[&str]) -> String {
    let paths = answers()
        .filter(|(theirs, ours)| files.contains(ours) && !theirs.ends_with("Ops.td"))
        .map(|(theirs, _)| format!("mlir/{theirs}"));
    paths
        .filter(|path| read_text(&Path::new(HEADERS).join(path)).is_ok())
        .map(|path| format!("include \"{path}\"\n"))
        .collect()
}

/// A class or def that only helps to define others.
fn is_private(name: &str) -> bool {
    name.starts_with('_')
}

fn classes(records: &Records) -> BTreeMap<String, Vec<Parameter>> {
    let mut all = BTreeMap::new();
    for file in records.files() {
        let mut rest = tokens(file.text()).peekable();
        while let Some((token, _)) = rest.next() {
            if token != Token::Keyword(Keyword::Class) {
                continue;
            }
            let (_, name) = rest.next().unwrap();
            let has_parameters = rest.next_if(|(_, text)| *text == "<").is_some();
            all.insert(name.to_owned(), if has_parameters { parameters(&mut rest) } else { Vec::new() });
        }
    }
    all.retain(|name, _| !is_private(name));
    all
}

/// Reads up to the `>` that ends them.
fn parameters<'a>(tokens: impl Iterator<Item = (Token, &'a str)>) -> Vec<Parameter> {
    let mut lists = vec![Vec::new()];
    let mut depth = 0;
    for (_, text) in tokens {
        match text {
            ">" if depth == 0 => break,
            "," if depth == 0 => {
                lists.push(Vec::new());
                continue;
            }
            "<" | "(" | "[" => depth += 1,
            ">" | ")" | "]" => depth -= 1,
            _ => {}
        }
        lists.last_mut().unwrap().push(if text == "code" { "string" } else { text });
    }
    let parameter = |words: &Vec<&str>| {
        let (name, ty) = words.split(|word| *word == "=").next().unwrap().split_last().unwrap();
        Parameter { ty: ty.concat(), name: name.to_string(), has_default: words.contains(&"=") }
    };
    lists.iter().map(parameter).collect()
}

fn sample(class: &str, parameter: &Parameter) -> &'static str {
    match (&*parameter.ty, &*parameter.name) {
        (_, "width" | "widthVal") => "32",
        (_, "widths") => "[16, 32]",
        (_, "rhsArg" | "elementsArg") => r#""b""#,
        (_, "transform" | "operator") => r#""$_self""#,
        (_, "case") if parameter.ty == "string" => r#""a""#,
        (_, "attribute") if class == "ConstantEnumCase" => "AnEnum",
        (_, "attr") if class == "ConfinedAttr" => "I32Attr",
        (_, "dialect") if parameter.ty == "string" => r#""other""#,
        ("string", _) => r#""a""#,
        ("int" | "bit" | "bits<1>", _) => "1",
        ("dag", _) => "(ins)",
        ("list<int>", _) => "[1, 2]",
        ("list<string>", _) => r#"["a", "b"]"#,
        ("Pred", _) => "IsTensorTypePred",
        ("list<Pred>", _) => "[IsTensorTypePred]",
        ("PredCombinerKind", _) => "PredCombinerAnd",
        ("Type" | "I" | "Constraint", _) => "I32",
        ("list<Type>", _) => "[I32, F32]",
        ("list<list<Type>>", _) => "[[I32, F32]]",
        ("AnyI", _) => "AnyI32",
        ("SI", _) => "SI32",
        ("UI", _) => "UI32",
        ("F", _) => "F32",
        ("Attr" | "SignlessIntegerAttrBase", _) => "I32Attr",
        ("list<Attr>", _) => "[I32Attr, StrAttr]",
        ("list<AttrConstraint>", _) => "[IntPositive, IntPowerOf2]",
        ("DenseArrayAttrBase", _) => "DenseI32ArrayAttr",
        ("Property", _) => "I32Prop",
        ("Dialect", _) => "Probe",
        ("Region", _) => "AnyRegion",
        ("Successor", _) => "AnySuccessor",
        ("OpInterface", _) => "CallOpInterface",
        ("AttrInterface", _) => "TypedAttrInterface",
        ("TypeInterface", _) => "ShapedTypeInterface",
        ("EffectOpInterfaceBase", _) => "MemoryEffectsOpInterface",
        ("Resource", _) => "DefaultResource",
        ("EffectRange", _) => "FullEffect",
        ("list<SideEffect>", _) => "[MemRead]",
        ("EnumInfo" | "EnumAttrInfo", _) => "AnEnum",
        ("EnumCase", _) => r#"I32EnumAttrCase<"a", 1>"#,
        ("list<EnumCase>" | "list<IntEnumAttrCaseBase>" | "list<I32EnumAttrCase>", _) => r#"[I32EnumAttrCase<"a", 1>]"#,
        ("list<I64EnumAttrCase>", _) => r#"[I64EnumAttrCase<"a", 1>]"#,
        ("list<BitEnumCaseBase>" | "list<BitEnumAttrCaseBase>", _) => {
            r#"[I32BitEnumAttrCaseBit<"a", 0>, I32BitEnumAttrCaseBit<"b", 1>]"#
        }
        ("Bytecode", _) => "VarInt",
        (list, _) if list.starts_with("list<") => "[]",
        _ => panic!("no sample of {parameter:?} for {class}"),
    }
}

/// A record for each class, whose field `instance` is of that class.
fn instances(classes: &BTreeMap<String, Vec<Parameter>>) -> String {
    let instance = |(class, parameters): (&String, &Vec<Parameter>)| {
        let required = parameters.iter().filter(|parameter| !parameter.has_default);
        let arguments: Vec<&str> = required.map(|parameter| sample(class, parameter)).collect();
        format!("def Of{class} {{ {class} instance = {class}<{}>; }}\n", arguments.join(", "))
    };
    classes.iter().map(instance).collect()
}

/// The record that a def is or holds.
fn subject(def: Record<'_>) -> Record<'_> {
    def.get("instance").as_record().unwrap_or(def)
}

fn spelling(def: Record<'_>) -> String {
    format!("{}{}", def.name(), if def.get("instance").as_record().is_some() { ".instance" } else { "" })
}

/// With each record as what tells it from others, since anonymous ones are numbered.
fn shown(value: Value<'_>) -> String {
    match value {
        Value::Unset => String::new(),
        Value::String(text) => text.trim().to_owned(),
        Value::List(list) => list.iter().map(shown).collect::<Vec<_>>().join(", "),
        Value::Record(record) => {
            ["trait", "effect", "symbol", "str", "value", "traits"].map(|field| shown(record.get(field))).join(" ")
        }
        other => other.to_string(),
    }
}

fn record_differences(theirs: Record<'_>, ours: Record<'_>) -> Vec<String> {
    let public = |record: Record<'_>| {
        record.classes().filter(|class| !is_private(class)).map(str::to_owned).collect::<BTreeSet<_>>()
    };
    let mut all: Vec<String> = public(theirs).difference(&public(ours)).map(|class| format!("is no {class}")).collect();
    // These are built in. Their documentation is what describes them, and we have our own.
    let is_builtin = theirs.is_a("Dialect")
        || theirs.get("dialect").as_record().is_some_and(|dialect| dialect.name() == "Builtin_Dialect");
    let is_described = is_builtin || theirs.name() == "Builtin_DenseArrayRawDataParameter";
    for (field, value) in theirs.fields() {
        if ours.fields().all(|(own, _)| own != field) {
            all.push(format!("has no field {field}"));
        } else if is_described && matches!(field, "summary" | "traits") {
            continue;
        } else if TELLING_FIELDS.split(' ').any(|telling| telling == field) && shown(value) != shown(ours.get(field)) {
            all.push(format!("has {field} `{}`, not `{}`", shown(ours.get(field)), shown(value)));
        }
    }
    all
}

/// Compares the classes and records, and gives the probe that has them all. Of a partial file, only ours are asked for.
fn compare_records(files: &[&str], prelude: &str, differences: &mut Vec<String>) -> String {
    let is_whole = !files.contains(&PARTIAL);
    let mut probe = includes_of(files) + prelude;
    let mut their_classes = classes(&records(&probe, installed));
    let our_classes = classes(&records(&probe, declared));
    their_classes.retain(|name, _| is_whole || our_classes.contains_key(name));
    for (name, parameters) in &their_classes {
        if our_classes.get(name) != Some(parameters) {
            differences.push(format!("class {name} has {:?}, not {parameters:?}", our_classes.get(name)));
        }
    }

    probe += &instances(&their_classes);
    let theirs = records(&probe, installed);
    let ours = records(&probe, declared);
    differences.extend(theirs.diagnostics().iter().chain(ours.diagnostics()).map(ToString::to_string));
    for def in theirs.defs().filter(|def| !def.is_anonymous()) {
        match ours.def(def.name()) {
            Some(own) => {
                let found = record_differences(subject(def), subject(own));
                differences.extend(found.iter().map(|difference| format!("{} {difference}", def.name())));
            }
            None if is_whole => differences.push(format!("{} is not declared", def.name())),
            None => {}
        }
    }

    // With the installed headers, whatever is not marked as of another version would be a false error.
    if !is_whole {
        let our_defs = ours.defs().filter(|def| !def.is_anonymous() && theirs.def(def.name()).is_none());
        let our_classes = our_classes.keys().filter(|name| !their_classes.contains_key(*name)).map(String::as_str);
        let invented = our_defs.map(Record::name).chain(our_classes).filter(|name| !is_of_other_version(name));
        differences
            .extend(invented.filter(|name| *name != "EnumAttrCaseInfo").map(|name| format!("MLIR has no {name}")));
    }
    probe
}

const PRELUDE: &str = r#"
    def Probe : Dialect { let name = "probe"; }
    def AnEnum : I32EnumAttr<"AnEnum", "", [I32EnumAttrCase<"a", 1>]>;
"#;

/// An op for each constraint and for each relation.
fn ops(records: &Records) -> String {
    let mut text = String::new();
    for def in records.defs().filter(|def| !def.is_anonymous()) {
        let value = spelling(def);
        let record = subject(def);
        let two_operands = "(ins AnyType:$a, AnyType:$b)";
        let (arguments, traits) = match def.name() {
            _ if record.is_a("TypeConstraint") || record.is_a("Attr") => (format!("(ins {value}:$a)"), String::new()),
            name if record.is_a("AttrConstraint") => {
                let base = match name {
                    _ if name.contains("DenseArray") => "DenseI32ArrayAttr",
                    _ if name.contains("Array") => "I64ArrayAttr",
                    _ => "I32Attr",
                };
                (format!("(ins ConfinedAttr<{base}, [{value}]>:$a)"), String::new())
            }
            _ if record.is_a("PredOpTrait") => (two_operands.to_owned(), value),
            name if name.starts_with("OfTC") => (two_operands.to_owned(), format!("PredOpTrait<\"holds\", {value}>")),
            _ if record.is_a("Pred") => (format!("(ins Type<{value}>:$a)"), String::new()),
            _ => continue,
        };
        let name = def.name();
        let parts = format!("let arguments = {arguments}; let results = (outs AnyType:$c, AnyType:$d);");
        writeln!(text, "def Probe_{name} : Op<Probe, \"{name}\", [{traits}]> {{ {parts} }}").unwrap();
    }
    text
}

fn attributes(list: &str) -> Vec<Attr> {
    let module = Module::parse(&format!("module attributes {{a.all = [{list}]}} {{}}"), &Builtins).unwrap();
    module.ir.op(module.root).stored_attr("a.all").unwrap().as_array().unwrap().to_vec()
}

/// We may know less only where versions differ, and where a probe asks about a type that a predicate is not meant for.
fn agrees(name: &str, theirs: Truth, ours: Truth) -> bool {
    let differs_in_llvm_19 = name.contains("SignlessInteger") && name.ends_with("Like") && ours.is_none();
    ours == theirs || differs_in_llvm_19 || theirs.is_none() && ours == Some(true)
}

/// For each of some pairs of operand types, whether the op verifies.
fn verdicts(dialect: &Arc<Dialect>, op: &str) -> Vec<bool> {
    let types = ["i32", "f32", "tensor<2xi32>", "tensor<2xf32>", "tensor<1x2xi32>", "tensor<3xi32>", "tensor<1xi32>"];
    let pairs = types.iter().flat_map(|left| types.iter().map(move |right| (left, right)));
    let verifies = |(left, right)| {
        let source = format!(
            "%a:2 = \"other.make\"() : () -> ({left}, {right})\n\
             %c:2 = \"{op}\"(%a#0, %a#1) : ({left}, {right}) -> ({right}, {left})"
        );
        Module::parse(&source, &vec![dialect.clone()]).is_ok()
    };
    pairs.map(verifies).collect()
}

fn compare_meanings(probe: &str, differences: &mut Vec<String>) {
    let probe = format!("{probe}{}", ops(&records(probe, declared)));
    let load = |open| Arc::new(Ods::new(vec![records(&probe, open)]).dialect("probe").unwrap());
    let theirs = load(installed);
    let ours = load(declared);
    let types: Vec<_> = attributes(TYPES).iter().map(|attr| attr.as_type().unwrap()).collect();
    let attrs = attributes(ATTRIBUTES);
    assert!(ours.ops.len() > 500);

    for (&name, own) in &ours.ops {
        if is_of_other_version(&name["probe.".len()..]) {
            continue;
        }
        let real = &theirs.ops[name];
        let mut check = |what: &dyn std::fmt::Display, real: Truth, own: Truth| {
            if !agrees(name, real, own) {
                differences.push(format!("{name} says {own:?} of {what}, not {real:?}"));
            }
        };
        if let ([real], [own]) = (&real.operands[..], &own.operands[..]) {
            for &ty in &types {
                check(&ty, real.constraint.allows(ty), own.constraint.allows(ty));
            }
            check(&"its only type", Some(true), Some(real.constraint.buildable == own.constraint.buildable));
        } else if let ([real], [own]) = (&real.attrs[..], &own.attrs[..]) {
            for attr in &attrs {
                check(attr, real.constraint.allows(attr), own.constraint.allows(attr));
            }
            let form = |attr: &mlir_core::def::AttrDef| std::mem::discriminant(&attr.constraint.form);
            check(&"its syntax", Some(true), Some(form(real) == form(own) && real.default == own.default));
        } else {
            check(&"its operands", Some(true), Some(verdicts(&theirs, name) == verdicts(&ours, name)));
        }
    }
}

#[test]
#[ignore = "needs LLVM 22's headers"]
fn they_agree_with_the_installed_headers() {
    let mut differences = Vec::new();
    compare_records(&["core.td", "builtin.td", "patterns.td", "passes.td"], PRELUDE, &mut differences);
    compare_records(&["bytecode.td"], "def ins;", &mut differences);
    let probe = compare_records(&["core.td", "builtin.td", PARTIAL], PRELUDE, &mut differences);
    compare_meanings(&probe, &mut differences);
    assert!(differences.is_empty(), "{}", differences.join("\n"));
}

#[test]
#[ignore = "needs LLVM 22's headers"]
fn each_header_that_projects_build_on_has_an_answer() {
    for folder in ["IR", "Interfaces", "Pass", "Rewrite", "Bytecode"] {
        for path in crate::fs::disk::entries(&Path::new(HEADERS).join("mlir").join(folder)) {
            let spelled = path.strip_prefix(HEADERS).unwrap().to_str().unwrap();
            let is_base = spelled.ends_with(".td") && spelled != "mlir/IR/BuiltinDialectBytecode.td";
            assert_eq!(answering_for(spelled).is_some(), is_base, "{spelled}");
        }
    }
}

#[test]
fn each_answer_evaluates_and_may_be_included_twice() {
    for ours in answers().map(|(_, ours)| ours).collect::<BTreeSet<_>>() {
        let records = records(&format!("include \"{ours}\"\n").repeat(2), declared);
        assert_eq!(records.diagnostics(), []);
        assert!(records.defs().next().is_some());
    }
}
