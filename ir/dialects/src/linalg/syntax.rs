//! The syntax of `linalg.generic` and the named ops.

use mlir_core::def::OPERAND_SEGMENTS;
use mlir_core::{AffineMap, Attr, Name, NewOp, Op, Type};
use mlir_syntax::{Parsed, Parser, Printer, RegionStyle};
use smallvec::SmallVec;

use super::attributes::{Casting, Function, ITERATOR_ATTRS, ITERATORS};
use super::body::NewBody;
use super::contraction::default_maps;
use super::loops::rank_of_init;
use super::payload::Payload;
use super::structured::looped_element;
use crate::common::destination::{init_range, inits};

/// What MLIR caches on an op, and leaves out of its custom form.
const MEMOIZED_MAPS: Name = "linalg.memoized_indexing_maps";
/// The attributes in the first dictionary of a `linalg.generic`.
const GENERIC_ATTRS: [Name; 4] = ["doc", "indexing_maps", "iterator_types", "library_call"];

/// `<{…}> {…} ins(…) outs(…)`, each of which may be left out. Returns how many inputs and outputs there are.
pub(super) fn parse_operands(p: &mut Parser, op: &mut NewOp) -> Parsed<[usize; 2]> {
    p.prop_dict(op)?;
    p.attr_dict(op)?;
    let mut group = |keyword| {
        if !p.eat(keyword) {
            return Ok(0);
        }
        p.expect("(")?;
        let operands = p.operands()?;
        p.expect(":")?;
        let types = p.types()?;
        p.expect(")")?;
        p.resolve(op, &operands, &types).map(|()| operands.len())
    };
    Ok([group("ins")?, group("outs")?])
}

pub(super) fn print_operands<'a, 'p>(p: &'a mut Printer<'p>, op: Op) -> &'a mut Printer<'p> {
    for (keyword, values) in [(" ins(", op.operands().slice(0..init_range(op).start)), (" outs(", inits(op))] {
        if !values.is_empty() {
            p.text(keyword).typed_values(values).text(")");
        }
    }
    p
}

pub(super) fn parse_generic(p: &mut Parser, op: &mut NewOp) -> Parsed {
    let start = p.token().start;
    if p.at("{") {
        p.attr_dict(op)?;
    } else {
        let Some(entries) = p.attr()?.as_dictionary().map(<[_]>::to_vec) else {
            return p.error(p.since(start), "invalid kind of attribute specified");
        };
        op.attrs.extend(entries);
    }
    let Some(written) = op.attr("iterator_types").and_then(Attr::as_array) else {
        return p.error(p.since(start), "expected \"iterator_types\" array attribute");
    };
    let kind = |name: &Attr| ITERATORS.iter().position(|own| name.as_bytes() == Some(own.as_bytes()));
    if let Some(unknown) = written.iter().find(|name| kind(name).is_none()) {
        let name = unknown.as_str().map_or_else(|| unknown.to_string(), str::to_owned);
        return p.error(p.since(start), format_args!("unexpected iterator_type ({name})"));
    }
    let iterators = Attr::array(written.iter().filter_map(kind).map(|kind| ITERATOR_ATTRS[kind].clone()));
    let sizes = parse_operands(p, op.set("iterator_types", iterators))?;
    op.set_segments(sizes);
    if p.eat("attrs") {
        p.expect("=")?;
        p.attr_dict(op)?;
    }
    op.regions.push(p.region_ending_with(&[], None)?);
    p.arrow_types().map(|results| op.results = results)
}

pub(super) fn print_generic(p: &mut Printer, op: Op) {
    let spelled = |kind: &Attr| Some(Attr::string(ITERATORS.get(kind.enum_value()? as usize)?));
    let listed = op.attrs().iter().filter(|(name, _)| GENERIC_ATTRS.contains(name)).map(|(name, value)| {
        let kinds = value.as_array().filter(|_| *name == "iterator_types");
        (*name, kinds.map_or_else(|| value.clone(), |kinds| Attr::array(kinds.iter().filter_map(spelled))))
    });
    print_operands(p.dictionary(" ", &listed.collect::<SmallVec<[_; 4]>>()), op);
    p.dictionary(" attrs =  ", op.discardable_attrs());
    let style = RegionStyle::BODY_AND_ARGUMENTS;
    p.text(" ").styled_region(op.region(0), style).arrow_types(op.results().types());
}

pub(super) fn parse_named(p: &mut Parser, op: &mut NewOp, payload: Payload) -> Parsed {
    let (start, sizes) = (p.token().start, parse_operands(p, op)?);
    p.attr_dict(op.set_segments(sizes))?;
    op.results = p.arrow_types()?;
    let (expected, given) = (payload.arity(), op.operands.len());
    if expected != given {
        return p.wrong_token(format_args!(
            "custom op '{}' [parseNamedStructuredOpRegion] ods-gen generated region expects {expected} args, \
             got {given}",
            p.def().name
        ));
    }
    let casting = Casting::of(p.def().attr_def("cast").and(op.attr("cast")));
    let elements = op.operands.iter().map(|&operand| looped_element(p.ir().value(operand).ty()));
    let region = match payload.recipe(elements, casting) {
        Ok(recipe) => NewBody::new(p, op).following(recipe)?,
        Err(message) => return p.error(p.since(start), message),
    };
    op.regions.push(region);
    Ok(())
}

/// Attributes are shown as they were written, even where they repeat their defaults.
pub(super) fn print_named(p: &mut Printer, op: Op, elided: &[Name]) {
    let is_shown = |name: &Name| !elided.contains(name) && ![OPERAND_SEGMENTS, MEMOIZED_MAPS].contains(name);
    p.dictionary(" ", op.attrs().iter().filter(|(name, _)| is_shown(name)));
    print_operands(p, op).arrow_types(op.results().types());
}

/// `indexing_maps = […]`, or nothing.
fn parse_maps(p: &mut Parser) -> Parsed<Option<Attr>> {
    if !p.eat("indexing_maps") {
        return Ok(None);
    }
    p.expect("=")?;
    let (start, maps) = (p.token().start, p.attr()?);
    match maps.as_array() {
        Some(items) if items.iter().all(|map| map.as_affine_map().is_some()) => Ok(Some(maps)),
        Some(_) => p.error(p.since(start), "element of indexing_maps array is not an affine_map"),
        None => p.error(p.since(start), "invalid kind of attribute specified"),
    }
}

fn print_maps(p: &mut Printer, op: Op, implied: Option<&Attr>) {
    if let Some(maps) = op.attr("indexing_maps").filter(|&maps| Some(maps) != implied) {
        p.text(" indexing_maps = ").attr(maps);
    }
}

pub(super) fn parse_product(p: &mut Parser, op: &mut NewOp) -> Parsed {
    let Some(maps) = parse_maps(p)?.or_else(|| default_maps(p.def()).cloned()) else {
        return p.expected("'indexing_maps' attribute");
    };
    parse_named(p, op.set("indexing_maps", maps), Payload::MultiplyAdd)
}

pub(super) fn print_product(p: &mut Printer, op: Op) {
    print_maps(p, op, default_maps(op.def()));
    print_named(p, op, &["indexing_maps"]);
}

fn identity_maps(operands: usize, rank: usize) -> Attr {
    Attr::array(vec![Attr::affine_map(AffineMap::identity(rank as u32)); operands])
}

pub(super) fn parse_elementwise(p: &mut Parser, op: &mut NewOp) -> Parsed {
    p.expect_all(&["kind", "="])?;
    let (start, kind) = (p.token().start, p.attr()?);
    let Some(function) = Function::of(&kind) else {
        return p.error(p.since(start), "expected ElementwiseKind attribute");
    };
    let maps = parse_maps(p)?;
    parse_named(p, op.set("kind", kind), Payload::Apply(function))?;
    let output = op.operands.last().map(|&output| p.ir().value(output).ty());
    let implied = || Some(identity_maps(op.operands.len(), output.and_then(Type::rank)?));
    match maps.or_else(implied) {
        Some(maps) => _ = op.set("indexing_maps", maps),
        None => return p.error(p.name_span(), "return type needs to be shaped type"),
    }
    Ok(())
}

pub(super) fn print_elementwise(p: &mut Printer, op: Op) {
    p.text(" kind=").list(op.attr("kind"), Printer::attr);
    print_maps(p, op, rank_of_init(op).map(|rank| identity_maps(op.operands().len(), rank)).as_ref());
    print_named(p, op, &["kind", "indexing_maps"]);
}

pub(super) fn parse_yield(p: &mut Parser, op: &mut NewOp) -> Parsed {
    let operands = p.operands()?;
    p.attr_dict(op)?;
    if operands.is_empty() {
        return Ok(());
    }
    p.expect(":")?;
    let types = p.types()?;
    p.resolve(op, &operands, &types)
}

pub(super) fn print_yield(p: &mut Printer, op: Op) {
    if op.operands().is_empty() {
        p.attr_dict(op, &[]);
    } else {
        p.text(" ").values(op.operands()).attr_dict(op, &[]).text(" : ").types(op.operands().types());
    }
}
