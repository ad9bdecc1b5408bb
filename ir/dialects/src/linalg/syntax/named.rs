//! The syntax of the named ops: `{…} ins(…) outs(…) -> types`. The parser adds the body that the name implies.

use crate::linalg::attributes::ELEMENTWISE_KIND;
use crate::linalg::versions::NEWER_FUNCTIONS;
use mlir_core::def::OPERAND_SEGMENTS;
use mlir_core::render::Writer;
use mlir_core::{AffineMap, Attr, Name, NewOp, Op, Type};
use mlir_core::{Version, Versions};
use mlir_syntax::{Parsed, Parser, Printer, Syntax};

use super::body::NewBody;
use super::{parse_operands, print_operands};
use crate::linalg::attributes::{Casting, Function};
use crate::linalg::support::{Payload, default_maps, looped_element, rank_of_init};

/// What MLIR caches on an op, and leaves out of its custom form.
const MEMOIZED_MAPS: Name = "linalg.memoized_indexing_maps";

pub fn named(payload: Payload) -> Syntax {
    Syntax::custom(move |parser, op| parse_named(parser, op, payload), |printer, op| print_named(printer, op, &[]))
}

fn parse_named(parser: &mut Parser, op: &mut NewOp, payload: Payload) -> Parsed {
    let start = parser.token().start;
    let counts = parse_operands(parser, op)?;
    op.set_segments([counts.inputs, counts.outputs]);
    parser.attr_dict(op)?;
    op.results = parser.arrow_types()?;

    let expected = payload.arity();
    let given = op.operands.len();
    if expected != given {
        return parser.wrong_token(format_args!(
            "custom op '{}' [parseNamedStructuredOpRegion] ods-gen generated region expects {expected} args, \
             got {given}",
            parser.def().name
        ));
    }

    let casting = Casting::of(parser.def(), op.attr("cast"));
    let elements = op.operands.iter().map(|&operand| looped_element(parser.ir().value(operand).ty()));
    let body = match payload.recipe(elements, casting) {
        Ok(recipe) => NewBody::new(parser, op).following(recipe)?,
        Err(message) => return parser.error(parser.since(start), message),
    };
    op.regions.push(body);
    Ok(())
}

/// Attributes are shown as they were written, even where they repeat their defaults.
fn print_named(printer: &mut Printer, op: Op, elided: &[Name]) {
    let is_shown = |name: &Name| !elided.contains(name) && ![OPERAND_SEGMENTS, MEMOIZED_MAPS].contains(name);
    printer.dictionary(" ", op.attrs().iter().filter(|(name, _)| is_shown(name)));
    print_operands(printer, op);
    printer.arrow_types(op.results().types());
}

/// `indexing_maps = […]`, or nothing.
fn parse_maps(parser: &mut Parser) -> Parsed<Option<Attr>> {
    if !parser.eat("indexing_maps") {
        return Ok(None);
    }
    parser.expect("=")?;
    let start = parser.token().start;
    let maps = parser.attr()?;
    match maps.as_array() {
        Some(items) if items.iter().all(|map| map.as_affine_map().is_some()) => Ok(Some(maps)),
        Some(_) => parser.error(parser.since(start), "element of indexing_maps array is not an affine_map"),
        None => parser.error(parser.since(start), "invalid kind of attribute specified"),
    }
}

fn print_maps(printer: &mut Printer, op: Op, implied: Option<&Attr>) {
    if let Some(maps) = op.attr("indexing_maps").filter(|&maps| Some(maps) != implied) {
        printer.text(" indexing_maps = ").attr(maps);
    }
}

/// For `linalg.contract` and the matrix products, which may list their maps first.
pub fn parse_product(parser: &mut Parser, op: &mut NewOp) -> Parsed {
    let written = parse_maps(parser)?;
    let Some(maps) = written.or_else(|| default_maps(parser.def()).cloned()) else {
        return parser.expected("'indexing_maps' attribute");
    };
    op.set("indexing_maps", maps);
    parse_named(parser, op, Payload::MultiplyAdd)
}

pub fn print_product(printer: &mut Printer, op: Op) {
    print_maps(printer, op, default_maps(op.def()));
    print_named(printer, op, &["indexing_maps"]);
}

fn identity_maps(operand_count: usize, rank: usize) -> Attr {
    Attr::array(vec![Attr::affine_map(AffineMap::identity(rank as u32)); operand_count])
}

/// `kind=#linalg.elementwise_kind<add>`, or since LLVM 24 just `<add>`.
fn parse_kind(parser: &mut Parser) -> Parsed<Attr> {
    let start = parser.token().start;
    if parser.at("<") {
        if NEWER_FUNCTIONS.contains(&parser.peek().text) {
            return parser.give_up();
        }
        let kind = parser.stripped_attr(&ELEMENTWISE_KIND)?;
        parser.spelled_for(Versions::since(Version::V24), start);
        return Ok(kind);
    }
    parser.expect_all(&["kind", "="])?;
    let kind = parser.attr()?;
    parser.spelled_for(Versions::before(Version::V24), start);
    Ok(kind)
}

/// The kind, then the maps unless they are all the identity.
pub fn parse_elementwise(parser: &mut Parser, op: &mut NewOp) -> Parsed {
    let start = parser.token().start;
    let kind = parse_kind(parser)?;
    let Some(function) = Function::of(&kind) else {
        return parser.error(parser.since(start), "expected ElementwiseKind attribute");
    };
    op.set("kind", kind);
    let written = parse_maps(parser)?;
    parse_named(parser, op, Payload::Apply(function))?;

    let output = op.operands.last().map(|&output| parser.ir().value(output).ty());
    let implied = || Some(identity_maps(op.operands.len(), output.and_then(Type::rank)?));
    let Some(maps) = written.or_else(implied) else {
        return parser.error(parser.name_span(), "return type needs to be shaped type");
    };
    op.set("indexing_maps", maps);
    Ok(())
}

pub fn print_elementwise(printer: &mut Printer, op: Op) {
    if printer.version() < Version::V24 {
        printer.text(" kind=").list(op.attr("kind"), Printer::attr);
    } else {
        printer.writer.text(" ").list(op.attr("kind"), Writer::stripped_attr);
    }
    let implied = rank_of_init(op).map(|rank| identity_maps(op.operands().len(), rank));
    print_maps(printer, op, implied.as_ref());
    print_named(printer, op, &["kind", "indexing_maps"]);
}
