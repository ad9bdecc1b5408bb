//! Types that only C++ defines. Each is read as far as its rules need, and then kept as text like any that we cannot read.

use std::sync::Arc;

use mlir_core::def::{Dialect, ParamDef};
use mlir_core::{Code, Name};
use mlir_syntax::{DeclareParamSyntax, Kind, Parsed, Parser};

/// Reads what follows the `<`, and says what is wrong with it. Text that it does not expect is no error.
type Inspect = fn(&mut Parser) -> Parsed<Option<String>>;

const TYPES: [(Name, &str, Inspect); 5] = [
    ("gpu.mma_matrix", "A matrix that a subgroup holds together", mma_matrix),
    ("quant.uniform", "Real values, stored as integers with a scale and a zero point", uniform),
    ("spirv.array", "An array of a fixed length", array),
    ("spirv.matrix", "A matrix, as a number of column vectors", matrix),
    ("spirv.ptr", "A pointer into a storage class", pointer),
];

pub(super) fn declare(dialect: &mut Dialect) {
    for (name, summary, inspect) in TYPES {
        let def = ParamDef::new(name, summary);
        if def.dialect() == dialect.name && !dialect.types.contains_key(name) {
            dialect.add_type(&Arc::new(def.syntax(move |parser, _| read(parser, inspect), |_, _| {})));
        }
    }
}

fn read(parser: &mut Parser, inspect: Inspect) -> Parsed {
    let start = parser.token().start;
    if parser.eat("<")
        && let Some(problem) = inspect(parser)?
    {
        return parser.fail(Code::InvalidType, parser.since(start), problem);
    }
    parser.give_up()
}

/// The sizes of `4 x 2 x`, if the text begins with one.
fn leading_sizes(parser: &mut Parser) -> Parsed<Vec<i64>> {
    match parser.dimensions(true) {
        Ok(sizes) => Ok(sizes.to_vec()),
        Err(_) => parser.give_up(),
    }
}

/// `16x16xf16, "AOp"`
fn mma_matrix(parser: &mut Parser) -> Parsed<Option<String>> {
    let sizes = leading_sizes(parser)?;
    parser.ty()?;
    if !parser.eat(",") || !parser.at_kind(Kind::String) {
        return Ok(None);
    }
    if ![r#""AOp""#, r#""BOp""#, r#""COp""#].contains(&parser.token().text) {
        return Ok(Some("operand expected to be one of AOp, BOp or COp".to_owned()));
    }
    Ok((sizes.len() != 2).then(|| "MMAMatrixType must have exactly two dimensions".to_owned()))
}

/// `i8<-8:7>:f32, 0.5`
fn uniform(parser: &mut Parser) -> Parsed<Option<String>> {
    let storage = parser.token().text;
    let Some(width) = storage.strip_prefix(['i', 'u']).and_then(|digits| digits.parse::<u32>().ok()) else {
        return Ok(None);
    };
    if !(1..=32).contains(&width) {
        return Ok(Some(format!("illegal storage type size: {width}")));
    }
    parser.bump();

    if parser.eat("<") {
        let values = 1i64 << width;
        let least = if storage.starts_with('i') { -values / 2 } else { 0 };
        let lowest = parser.integer()?;
        parser.expect(":")?;
        let highest = parser.integer()?;
        parser.expect(">")?;
        if lowest < least {
            return Ok(Some(format!("illegal storage type minimum: {lowest}")));
        }
        if highest >= least + values {
            return Ok(Some(format!("illegal storage type maximum: {highest}")));
        }
    }

    if !parser.eat(":") {
        return Ok(None);
    }
    let is_integer = parser.ty()?.is_integer();
    Ok(is_integer.then(|| "invalid kind of type specified".to_owned()))
}

/// `4 x f32`
fn array(parser: &mut Parser) -> Parsed<Option<String>> {
    match leading_sizes(parser)?[..] {
        [0] => Ok(Some("expected array length greater than 0".to_owned())),
        [_] => pointer(parser),
        _ => Ok(Some("expected single integer for array element count".to_owned())),
    }
}

/// `3 x vector<3xf32>`
fn matrix(parser: &mut Parser) -> Parsed<Option<String>> {
    let [columns] = leading_sizes(parser)?[..] else { return Ok(None) };
    if !(2..=4).contains(&columns) {
        return Ok(Some("matrix is expected to have 2, 3, or 4 columns".to_owned()));
    }
    let column = parser.ty()?;
    let is_scalar = column.is_integer() || column.is_float();
    Ok(is_scalar.then(|| format!("matrix must be composed using vector type, got '{column}'")))
}

/// `f32, Function`. An array's element has the same rule.
fn pointer(parser: &mut Parser) -> Parsed<Option<String>> {
    let held = parser.ty()?;
    let is_foreign = held.is_index() || held.is_memref() || held.is_complex();
    Ok(is_foreign.then(|| format!("cannot use '{held}' to compose SPIR-V types")))
}
