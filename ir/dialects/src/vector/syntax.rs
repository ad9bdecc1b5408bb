//! The syntax of products, of `vector.mask` and of transfers, and the names of results.

use mlir_core::def::OPERAND_SEGMENTS;
use mlir_core::{AffineExpr, AffineMap, Attr, Name, NamedAttr, NewOp, Op, RegionId, Type, ValueId};
use mlir_syntax::{Namer, Parsed, Parser, Printer, attrs_with_defaults};

use super::attributes::{ITERATOR, ITERATORS, case};
use super::support::{is_minor_identity, mask_type, outer_product_type, rank, sizes};
use super::views::{Contract, Mask, OuterProduct, Transfer, TransferRead, TransferWrite};

pub(super) fn name_vscale<'a>(op: Op<'a>, name: Namer<'a, '_>) {
    name(op.only_result(), "vscale");
}

/// Calls each result what the definition does.
pub(super) fn name_as_declared<'a>(op: Op<'a>, name: Namer<'a, '_>) {
    for (result, declared) in op.results().zip(&op.def().results) {
        name(result, declared.name);
    }
}

/// `%lhs, %rhs, %acc {…} : type, type`
pub(super) fn parse_outer_product(parser: &mut Parser, op: &mut NewOp) -> Parsed {
    let operands = parser.operands()?;
    parser.attr_dict(op)?;
    let lhs = parser.colon_type()?;
    parser.expect(",")?;
    let rhs = parser.ty()?;
    if operands.len() < 2 {
        return parser.error(parser.name_span(), "expected at least 2 operands");
    }
    if !lhs.is_vector() {
        return parser.error(parser.name_span(), "expected vector type for operand #1");
    }
    let result = outer_product_type(lhs, rhs);
    op.results.push(result);
    parser.resolve(op, &operands, &[lhs, rhs, result][..operands.len().min(3)])
}

/// The syntax has no place for the result's type.
pub(super) fn has_implied_product_type(op: Op) -> bool {
    let product = OuterProduct(op);
    op.result_type() == outer_product_type(product.lhs().ty(), product.rhs().ty())
}

pub(super) fn print_outer_product(printer: &mut Printer, op: Op) {
    let product = OuterProduct(op);
    printer.text(" ").values(op.operands());
    // With an accumulator, even the default kind is shown.
    if product.acc().is_some() {
        printer.dictionary(" ", &attrs_with_defaults(op));
    } else {
        printer.attr_dict(op, &[]);
    }
    printer.text(" : ").types([product.lhs().ty(), product.rhs().ty()]);
}

/// The attributes that stand before the operands of a contraction.
const LEADING: [Name; 3] = ["indexing_maps", "iterator_types", "kind"];

/// `{indexing_maps = …} %lhs, %rhs, %acc {…} : type, type into type`
pub(super) fn parse_contract(parser: &mut Parser, op: &mut NewOp) -> Parsed {
    let start = parser.token().start;
    let leading = parser.attr()?;
    let span = parser.since(start);
    let Some(entries) = leading.as_dictionary() else {
        return parser.error(span, "invalid kind of attribute specified");
    };
    op.attrs.extend(entries.iter().cloned());

    let lhs = parser.operand()?;
    parser.expect(",")?;
    let rhs = parser.operand()?;
    parser.expect(",")?;
    let acc = parser.operand()?;
    parser.attr_dict(op)?;

    parser.expect(":")?;
    let mut types = parser.types()?;
    parser.expect("into")?;
    let result = parser.ty()?;
    op.results.push(result);
    // MLIR ignores any further types.
    types.truncate(2);
    types.push(result);
    parser.resolve(op, &[lhs, rhs, acc], &types)?;

    // The kinds of loop are written as strings, and stored as enums.
    let Some(written) = op.attr("iterator_types").and_then(Attr::as_array) else {
        return parser.error(span, "expected \"iterator_types\" array attribute");
    };
    let iterator = |item: &Attr| match ITERATORS.iter().position(|&keyword| item.as_str() == Some(keyword)) {
        Some(index) => Ok(case(&ITERATOR, index as u64)),
        None => {
            parser.error(span, format_args!("unexpected iterator_type ({})", item.as_str().unwrap_or("not a string")))
        }
    };
    let iterators = written.iter().map(iterator).collect::<Parsed<Vec<_>>>()?;
    op.set("iterator_types", Attr::array(iterators));
    Ok(())
}

pub(super) fn print_contract(printer: &mut Printer, op: Op) {
    let contract = Contract(op);
    let shown = |name: Name| match name {
        "iterator_types" => Some((name, Attr::array(contract.iterators().map(Attr::string)))),
        _ => Some((name, op.attr(name)?.clone())),
    };
    let leading: Vec<NamedAttr> = LEADING.into_iter().filter_map(shown).collect();
    printer.dictionary(" ", &leading).text(" ").values(op.operands()).attr_dict(op, &LEADING);
    printer.text(" : ").types([contract.lhs().ty(), contract.rhs().ty()]).text(" into ").ty(op.result_type());
}

/// `%mask, %passthru { op } {…} : type -> types`
pub(super) fn parse_mask(parser: &mut Parser, op: &mut NewOp) -> Parsed {
    let mask = parser.operand()?;
    let passthru = if parser.eat(",") { Some(parser.operand()?) } else { None };
    let region = parser.whole_region()?;
    op.regions.push(region);
    yield_results(parser, region)?;
    parser.attr_dict(op)?;
    let mask_type = parser.colon_type()?;
    op.results = parser.arrow_types()?;
    parser.resolve_all(op, &[mask], mask_type);
    match (passthru, op.results.first()) {
        (None, _) => Ok(()),
        (Some(passthru), Some(&ty)) => parser.resolve(op, &[passthru], &[ty]),
        (Some(_), None) => parser.error(parser.name_span(), "expects a result if passthru operand is provided"),
    }
}

/// Ends a region of one op by yielding that op's results.
fn yield_results(parser: &mut Parser, region: RegionId) -> Parsed {
    let entry = parser.ir().region(region).entry().map(|block| block.id);
    let block = entry.unwrap_or_else(|| parser.ir().append_block(region));
    let only = parser.ir().block(block).first_op().filter(|op| op.next().is_none() && !op.is("vector.yield"));
    match only.map(|only| only.results().ids()) {
        Some(operands) => {
            let def = parser.op_def("vector.yield")?;
            parser.create(def, &mut NewOp { operands, ..NewOp::default() }, block);
        }
        None => parser.terminate(block, "vector.yield"),
    }
    Ok(())
}

pub(super) fn print_mask(printer: &mut Printer, op: Op) {
    let mask = Mask(op);
    printer.text(" ").values(op.operands()).text(" { ");
    if let Some(first) = mask.body().ops().next() {
        printer.inline_op(first);
    }
    printer.text(" }").attr_dict(op, &[]).text(" : ").ty(mask.mask().ty());
    if !op.results().is_empty() {
        printer.text(" -> ").types(op.results().types());
    }
}

/// Whether the yield that the syntax leaves out is the one that the parser would add.
pub(super) fn has_plain_yield(op: Op) -> bool {
    let Some(masked) = Mask(op).masked_op() else { return true };
    masked.next().is_some_and(|last| last.attrs().is_empty() && last.operands().eq(masked.results()))
}

/// `%base[%i, %j], %padding, %mask {…} : base type, vector type`
pub(super) fn parse_transfer_read(parser: &mut Parser, op: &mut NewOp) -> Parsed {
    let base = parser.operand()?;
    let indices = parser.operands_in("[", "]")?;
    parser.expect(",")?;
    let padding = parser.operand()?;
    let tail = parse_transfer_tail(parser, op, Direction::Read)?;

    parser.resolve_all(op, &[base], tail.base);
    parser.resolve_all(op, &indices, Type::INDEX);
    parser.resolve_all(op, &[padding], tail.base.element());
    op.operands.extend(tail.mask);
    op.set_segments([1, indices.len(), 1, tail.mask.iter().len()]);
    op.results.push(tail.vector);
    Ok(())
}

/// `%vector, %base[%i, %j], %mask {…} : vector type, base type`
pub(super) fn parse_transfer_write(parser: &mut Parser, op: &mut NewOp) -> Parsed {
    let value = parser.operand()?;
    parser.expect(",")?;
    let base = parser.operand()?;
    let indices = parser.operands_in("[", "]")?;
    let tail = parse_transfer_tail(parser, op, Direction::Write)?;

    parser.resolve(op, &[value, base], &[tail.vector, tail.base])?;
    parser.resolve_all(op, &indices, Type::INDEX);
    op.operands.extend(tail.mask);
    op.set_segments([1, 1, indices.len(), tail.mask.iter().len()]);
    if tail.base.is_tensor() {
        op.results.push(tail.base);
    }
    Ok(())
}

#[derive(Clone, Copy)]
enum Direction {
    Read,
    Write,
}

/// What both transfers end with.
struct TransferTail {
    /// It has been given its type.
    mask: Option<ValueId>,
    base: Type,
    vector: Type,
}

/// Fills in what the syntax leaves out: a plain map, flags that are all false, and the mask's type.
fn parse_transfer_tail(parser: &mut Parser, op: &mut NewOp, direction: Direction) -> Parsed<TransferTail> {
    let mask = if parser.eat(",") { Some(parser.operand()?) } else { None };
    parser.attr_dict(op)?;

    let start = parser.token().start;
    parser.expect(":")?;
    let types = parser.types()?;
    let span = parser.since(start);
    let [first, second] = types[..] else { return parser.error(span, "requires two types") };
    let tail = match direction {
        Direction::Read => TransferTail { mask, base: first, vector: second },
        Direction::Write => TransferTail { mask, base: second, vector: first },
    };
    let TransferTail { base, vector, .. } = tail;
    if types.contains(&Type::UNKNOWN) {
        return parser.give_up();
    }
    if base.is_vector() || base.rank().is_none() {
        return parser.error(span, "requires memref or ranked tensor type");
    }
    if !vector.is_vector() {
        return parser.error(span, "requires vector type");
    }

    let written = op.attr("permutation_map").cloned();
    let Some(attr) = written.or_else(|| implied_map(base, vector).map(Attr::affine_map)) else {
        return parser.error(span, "expected a custom permutation_map when rank(source) != rank(destination)");
    };
    let Some(map) = attr.as_affine_map() else {
        return parser.error(span, "expected permutation_map to be an affine map");
    };
    if op.attr("in_bounds").is_none() {
        op.set("in_bounds", Attr::array(map.results.iter().map(|_| Attr::bool(false))));
    }

    if let Some(mask) = mask {
        if base.element().is_vector() {
            return parser.error(span, "does not support masks with vector element type");
        }
        if rank(vector) != map.results.len() {
            return parser.error(span, "expected the same rank for the vector and the results of the permutation map");
        }
        parser.ir().set_type(mask, mask_type(vector, map).unwrap_or(Type::UNKNOWN));
    }
    op.set("permutation_map", attr);
    Ok(tail)
}

/// The map of a transfer that gives none: the vector lies along the last dimensions.
fn implied_map(base: Type, vector: Type) -> Option<AffineMap> {
    let dims = base.rank()? as u32;
    let is_one_element = dims == 0 && sizes(vector) == [1] && base.element().is_vector();
    if is_one_element {
        return Some(AffineMap::new(0, 0, [AffineExpr::Constant(0)]));
    }
    let results = rank(vector).checked_sub(rank(base.element()))? as u32;
    let first = dims.checked_sub(results)?;
    Some(AffineMap::new(dims, 0, (first..dims).map(AffineExpr::Dim)))
}

pub(super) fn print_transfer_read(printer: &mut Printer, op: Op) {
    let read = TransferRead(op);
    printer.text(" ").value(read.base()).text("[").values(read.indices()).text("], ").value(read.padding());
    print_mask_and_attrs(printer, read.transfer());
    printer.text(" : ").types([read.base().ty(), read.result_type()]);
}

pub(super) fn print_transfer_write(printer: &mut Printer, op: Op) {
    let write = TransferWrite(op);
    printer.text(" ").value(write.value_to_store()).text(", ");
    printer.value(write.base()).text("[").values(write.transfer().indices()).text("]");
    print_mask_and_attrs(printer, write.transfer());
    printer.text(" : ").types([write.value_to_store().ty(), write.base().ty()]);
}

fn print_mask_and_attrs(printer: &mut Printer, transfer: Transfer) {
    if let Some(mask) = transfer.mask() {
        printer.text(", ").value(mask);
    }
    let implied = implied_map(transfer.base().ty(), transfer.vector_type());
    let is_implied = |name: &str, value: &Attr| match name {
        "permutation_map" => {
            value.as_affine_map().is_some_and(|map| is_minor_identity(map) && Some(map) == implied.as_ref())
        }
        "in_bounds" => value.as_array().is_some_and(|flags| flags.iter().all(|flag| flag.as_bool() == Some(false))),
        _ => name == OPERAND_SEGMENTS,
    };
    printer.dictionary(" ", transfer.attrs().iter().filter(|(name, value)| !is_implied(name, value)));
}
