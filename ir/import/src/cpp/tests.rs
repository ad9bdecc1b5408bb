use mlir_core::def::Truth;
use mlir_core::{Attr, TypeKind};

use super::*;

struct BuiltinsOnly;

impl Scope for BuiltinsOnly {
    fn class(&mut self, path: &str) -> Class {
        let name = mlir_core::intern(path.trim_start_matches("::mlir::"));
        BuiltinClass::named(name).map_or(Class::Unknown, |class| Class::Builtin { class, name, is_certain: true })
    }

    fn definition(&mut self, _: &str) -> Option<(Arc<ParamDef>, bool)> {
        None
    }

    fn constant(&mut self, _: &str) -> Option<i128> {
        None
    }
}

fn holds(text: &str, subject: Subject<'_>) -> Truth {
    parse(text, &mut BuiltinsOnly, None).holds(subject)
}

#[test]
fn logic_is_three_valued() {
    for (text, expected) in [
        ("1 + 2 * 3 == 7 && !(4 < 3)", Some(true)),
        ("mystery() && false", Some(false)),
        ("mystery() || true", Some(true)),
        ("!mystery()", None),
        ("(no C++ @ all) || isa<IndexType, IntegerType>($_self)", Some(true)),
        ("!isa<Unheard>($_self)", None),
        ("1 / 0 == 1", None),
        ("$_self.getIntOrFloatBitWidth() == 040", Some(true)),
        ("$_self.getIntOrFloatBitWidth() - 64 > 8", None),
        ("SmallVector(4096, SmallVector(4096, SmallVector(4096, 1))).size() == 1", None),
        ("cast<VectorType>($_self).getRank() > 0", None),
    ] {
        assert_eq!(holds(text, Subject::Type(Type::I32)), expected, "{text}");
    }
}

#[test]
fn lambdas_bind_their_parameters() {
    let positive = "::llvm::all_of(::llvm::cast<::mlir::ArrayAttr>($_self), [&](::mlir::Attribute attr) {
        return attr && cast<IntegerAttr>(attr).getInt() > 0; })";
    assert_eq!(holds(positive, Subject::Attr(&Attr::array([1, 2].map(Attr::i64)))), Some(true));
    assert_eq!(holds(positive, Subject::Attr(&Attr::array([1, 0].map(Attr::i64)))), Some(false));
    let element = "[](Type element) { return element.isF32(); }(cast<ShapedType>($_self).getElementType())";
    assert_eq!(holds(element, Subject::Type(Type::vector(&[2], Type::F32))), Some(true));
}

#[test]
fn transformers_build_types() {
    let doubled = "[&] { auto v = cast<VectorType>($_self); if (v.getRank() == 0) return v;
        return VectorType::get({v.getDimSize(0) * 2}, /*element=*/IntegerType::get($_ctxt, 1)); }()";
    let built = parse(doubled, &mut BuiltinsOnly, None).eval(Subject::Type(Type::vector(&[4], Type::F32)));
    assert_eq!(built.and_then(|value| value.ty()), Some(Type::vector(&[8], Type::I1)));
}

#[test]
fn an_unread_type_may_implement_an_interface() {
    let unread = Subject::Type(Type::new(TypeKind::Opaque { dialect: "far", body: "away".into() }));
    assert_eq!(holds("!isa<ShapedType>($_self)", unread), None);
    assert_eq!(holds("!isa<IntegerType>($_self)", unread), Some(true));
}

#[test]
fn broken_and_deep_text_is_unknown() {
    let whole = r#"[](Type t) { return t.isa<A<B>>() ? f({"é\"", 1.e-4f})[0] : !t; }($_self)"#;
    let cut = (0..whole.len()).filter_map(|end| whole.get(..end)).map(str::to_owned);
    let deep = ["(", "!", "{", "1 + ", "a.b().", "[]{ return ", "(r*().).e*"].map(|level| level.repeat(50_000));
    for text in cut.chain(deep) {
        assert_eq!(holds(&text, Subject::Type(Type::I32)), None, "{text:.80}");
    }
}
