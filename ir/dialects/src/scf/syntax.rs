//! The syntax that formats cannot say.

use mlir_core::def::OPERAND_SEGMENTS;
use mlir_core::{Attr, Name, NewOp, Op, Type, ValueId, Values};
use mlir_core::{Version, Versions};
use mlir_syntax::format::{Arg, ArgKind, Directive};
use mlir_syntax::{Argument, Operands, Parsed, Parser, Printer, RegionStyle};

use super::views::{ExecuteRegion, For, Forall, If, InParallel, LOWER_BOUNDS, Parallel, STEPS, UPPER_BOUNDS, While};
use crate::common::index_list;

/// `-> i32 no_inline {…}`
pub(super) fn parse_execute_region(parser: &mut Parser, op: &mut NewOp) -> Parsed {
    op.results = parser.arrow_types()?;
    if parser.eat("no_inline") {
        op.set("no_inline", Attr::unit());
    }
    op.regions.push(parser.region(&[])?);
    parser.attr_dict(op)
}

pub(super) fn print_execute_region(printer: &mut Printer, op: Op) {
    let execute = ExecuteRegion(op);
    printer.arrow_types(op.results().types());
    if !execute.may_be_inlined() {
        printer.text(" no_inline");
    }
    printer.text(" ").region(execute.body()).attr_dict(op, &["no_inline"]);
}

/// `%condition -> (i32) {…} else {…}`
pub(super) fn parse_if(parser: &mut Parser, op: &mut NewOp) -> Parsed {
    let condition = parser.operand()?;
    parser.resolve_all(op, &[condition], Type::I1);
    op.results = parser.arrow_types()?;
    op.regions.push(parser.region(&[])?);
    op.regions.push(if parser.eat("else") { parser.region(&[])? } else { parser.empty_region() });
    parser.attr_dict(op)
}

pub(super) fn print_if(printer: &mut Printer, op: Op) {
    let branch = If(op);
    printer.text(" ").value(branch.condition());
    if !op.results().is_empty() {
        printer.text(" -> (").types(op.results().types()).text(")");
    }
    printer.text(" ").region(branch.then_region());
    if !branch.else_region().is_empty() {
        printer.text(" else ").region(branch.else_region());
    }
    printer.attr_dict(op, &[]);
}

/// `case 1 { … } case 2 { … }`
pub const SWITCH_CASES: Directive =
    Directive::new("SwitchCases", &[&[ArgKind::Attr, ArgKind::Regions]], parse_cases, print_cases);

fn parse_cases(parser: &mut Parser, args: &mut [Arg]) -> Parsed {
    let [cases, bodies] = args else { return Ok(()) };
    let mut values = Vec::new();
    while parser.eat("case") {
        values.push(parser.integer()?);
        bodies.regions.push(parser.region(&[])?);
    }
    cases.attr = Some(Attr::i64_array(values));
    Ok(())
}

fn print_cases(printer: &mut Printer, op: Op, args: &[Arg]) {
    let [cases, bodies] = args else { return };
    let values = cases.attr.as_ref().and_then(Attr::as_i64_array).unwrap_or_default();
    for (&value, &body) in values.iter().zip(&bodies.regions) {
        printer.newline().text("case ").number(value).text(" ");
        printer.styled_region(op.segment.region(body), RegionStyle::BODY);
    }
}

/// The values that a loop carries, before their types are known.
#[derive(Default)]
struct Carried {
    args: Vec<Argument>,
    inits: Operands,
}

impl Carried {
    /// `(%arg = %init, …)`
    fn parse(parser: &mut Parser) -> Parsed<Self> {
        let (args, inits) = parser.assignments()?;
        Ok(Self { args, inits })
    }

    /// `keyword(%arg = %init) -> (types)`, or nothing. The types are the op's results.
    fn parse_with_results(parser: &mut Parser, op: &mut NewOp, keyword: &str) -> Parsed<Self> {
        if !parser.eat(keyword) {
            return Ok(Self::default());
        }
        let carried = Self::parse(parser)?;
        parser.expect("->")?;
        op.results = parser.result_types()?;
        Ok(carried)
    }

    /// Gives them these types, adds the initial values to the op, and returns the arguments.
    fn resolve(mut self, parser: &mut Parser, op: &mut NewOp, types: &[Type]) -> Parsed<Vec<Argument>> {
        if self.args.len() != types.len() {
            return parser.error(parser.name_span(), "mismatch in number of loop-carried values and defined values");
        }
        parser.resolve_assignments(op, &mut self.args, &self.inits, types)?;
        Ok(self.args)
    }
}

fn print_carried(printer: &mut Printer, keyword: &str, args: Values, inits: Values) {
    if !inits.is_empty() {
        printer.text(keyword).text("(").assignments(args, inits).text(")");
    }
}

fn operand_after(parser: &mut Parser, keyword: &str) -> Parsed<ValueId> {
    parser.expect(keyword)?;
    parser.operand()
}

/// `unsigned %i = %lower to %upper step %step iter_args(%arg = %init) -> (f32) : i32 {…}`
pub(super) fn parse_for(parser: &mut Parser, op: &mut NewOp) -> Parsed {
    if parser.eat("unsigned") {
        op.set("unsignedCmp", Attr::unit());
    }
    let mut counter = parser.argument(Type::INDEX)?;
    let lower = operand_after(parser, "=")?;
    let upper = operand_after(parser, "to")?;
    let step = operand_after(parser, "step")?;
    let carried = Carried::parse_with_results(parser, op, "iter_args")?;
    if parser.eat(":") {
        counter.ty = parser.ty()?;
    }

    parser.resolve_all(op, &[lower, upper, step], counter.ty);
    let mut args = carried.resolve(parser, op, &op.results.clone())?;
    args.insert(0, counter);
    op.regions.push(parser.region(&args)?);
    parser.attr_dict(op)
}

pub(super) fn print_for(printer: &mut Printer, op: Op) {
    let for_loop = For(op);
    let counter = for_loop.counter();
    let inits = for_loop.inits();
    if for_loop.is_unsigned() {
        printer.text(" unsigned");
    }
    printer.text(" ").value(counter).text(" = ").value(for_loop.lower_bound());
    printer.text(" to ").value(for_loop.upper_bound()).text(" step ").value(for_loop.step());
    if !inits.is_empty() {
        print_carried(printer, " iter_args", for_loop.carried(), inits.clone());
        printer.text(" -> (").types(inits.types()).text(")");
    }
    if !counter.ty().is_index() {
        // MLIR prints two spaces here.
        printer.text("  : ").ty(counter.ty());
    }
    printer.text(" ").region(for_loop.body()).attr_dict(op, &["unsignedCmp"]);
}

/// `(%arg = %init) : (i32) -> f32 {…} do {…}`
pub(super) fn parse_while(parser: &mut Parser, op: &mut NewOp) -> Parsed {
    let carried = if parser.at("(") { Carried::parse(parser)? } else { Carried::default() };
    parser.expect(":")?;
    let start = parser.token().start;
    let (inputs, results) = parser.function_type()?;
    if inputs.len() != carried.inits.len() {
        let counts = format_args!("expected {} got {}", carried.inits.len(), inputs.len());
        return parser.error(parser.since(start), format_args!("expected as many input types as operands ({counts})"));
    }

    let args = carried.resolve(parser, op, &inputs)?;
    op.results = results;
    op.regions.push(parser.region(&args)?);
    parser.expect("do")?;
    op.regions.push(parser.region(&[])?);
    parser.attr_dict_with_keyword(op)
}

pub(super) fn print_while(printer: &mut Printer, op: Op) {
    let while_loop = While(op);
    let inits = while_loop.inits();
    print_carried(printer, " ", while_loop.before().args(), inits.clone());
    printer.text(" : ").function_type(inits.types(), op.results().types());
    printer.text(" ").region(while_loop.before());
    printer.text(" do ").whole_region(while_loop.after()).attr_dict_with_keyword(op, &[]);
}

/// `(%i, %j)`
fn parse_counters(parser: &mut Parser) -> Parsed<Vec<Argument>> {
    parser.delimited("(", ")", |parser| parser.argument(Type::INDEX))
}

/// `(%i) = (%lower) to (%upper) step (%step) init (%init) -> f32 {…}`
pub(super) fn parse_parallel(parser: &mut Parser, op: &mut NewOp) -> Parsed {
    let start = parser.token().start;
    if parser.eat("unsigned") {
        op.set("unsignedCmp", Attr::unit());
        parser.spelled_for(Versions::since(Version::V24), start);
    }
    let counters = parse_counters(parser)?;
    let rank = counters.len();
    for keyword in ["=", "to", "step"] {
        parser.expect(keyword)?;
        let start = parser.token().start;
        let bounds = parser.operands_in("(", ")")?;
        if bounds.len() != rank {
            return parser.error(parser.since(start), format_args!("expected {rank} operands"));
        }
        parser.resolve_all(op, &bounds, Type::INDEX);
    }

    let inits = if parser.eat("init") { parser.operands_in("(", ")")? } else { Operands::new() };
    let results = parser.arrow_types()?;
    parser.resolve(op, &inits, &results)?;
    op.results = results;
    op.set_segments([rank, rank, rank, inits.len()]);
    op.regions.push(parser.region(&counters)?);
    parser.attr_dict(op)
}

pub(super) fn print_parallel(printer: &mut Printer, op: Op) {
    let parallel = Parallel(op);
    let mut spelled: &[&str] = &[OPERAND_SEGMENTS];
    if op.attr("unsignedCmp").is_some() && printer.version() >= Version::V24 {
        printer.text(" unsigned");
        spelled = &[OPERAND_SEGMENTS, "unsignedCmp"];
    }
    printer.text(" (").values(parallel.counters()).text(")");
    printer.text(" = (").values(parallel.lower_bounds()).text(")");
    printer.text(" to (").values(parallel.upper_bounds()).text(")");
    printer.text(" step (").values(parallel.steps()).text(")");
    if !parallel.inits().is_empty() {
        printer.text(" init (").values(parallel.inits()).text(")");
    }
    printer.arrow_types(op.results().types());
    printer.text(" ").styled_region(parallel.body(), RegionStyle::BODY).attr_dict(op, spelled);
}

/// `keyword (0, %n)`
fn list_after(parser: &mut Parser, keyword: &str) -> Parsed<(Attr, Operands)> {
    parser.expect(keyword)?;
    index_list::parse(parser, "(", ")")
}

/// `(%i) = (%lower) to (%upper) step (%step) shared_outs(%arg = %output) -> (tensor<4xf32>) {…}`, or with
/// `(%i) in (%upper)` where it counts from zero by ones.
pub(super) fn parse_forall(parser: &mut Parser, op: &mut NewOp) -> Parsed {
    let mut args = parse_counters(parser)?;
    let all = |number| (Attr::i64_array(vec![number; args.len()]), Operands::new());
    let lists = if parser.at("in") {
        [all(0), list_after(parser, "in")?, all(1)]
    } else {
        [list_after(parser, "=")?, list_after(parser, "to")?, list_after(parser, "step")?]
    };
    for ((statics, dynamics), (name, _)) in lists.iter().zip([LOWER_BOUNDS, UPPER_BOUNDS, STEPS]) {
        op.set(name, statics.clone());
        parser.resolve_all(op, dynamics, Type::INDEX);
    }

    let outputs = Carried::parse_with_results(parser, op, "shared_outs")?;
    let dynamic_counts = lists.iter().map(|(_, dynamics)| dynamics.len());
    op.set_segments(dynamic_counts.chain([outputs.inits.len()]));
    args.extend(outputs.resolve(parser, op, &op.results.clone())?);
    op.regions.push(parser.region(&args)?);
    parser.attr_dict(op)
}

fn print_list(printer: &mut Printer, op: Op, keyword: &str, (statics, dynamics): (Name, Name)) {
    printer.text(keyword).text("(");
    index_list::print(printer, op.attr(statics), &op.group(dynamics).ids()).text(")");
}

pub(super) fn print_forall(printer: &mut Printer, op: Op) {
    let forall = Forall(op);
    printer.text(" (").values(forall.counters()).text(")");
    let all_are = |list, number| forall.list(list).iter().all(|entry| entry.constant() == Some(number));
    if all_are(LOWER_BOUNDS, 0) && all_are(STEPS, 1) {
        print_list(printer, op, " in ", UPPER_BOUNDS);
    } else {
        print_list(printer, op, " = ", LOWER_BOUNDS);
        print_list(printer, op, " to ", UPPER_BOUNDS);
        print_list(printer, op, " step ", STEPS);
    }

    let has_outputs = !forall.outputs().is_empty();
    if has_outputs {
        print_carried(printer, " shared_outs", forall.shared_outputs(), forall.outputs());
        printer.text(" -> (").types(op.results().types()).text(")");
    }

    let says_something = |exit: InParallel| !exit.attrs().is_empty() || exit.body().ops().next().is_some();
    let terminators = has_outputs || forall.in_parallel().is_none_or(says_something);
    printer.text(" ").styled_region(forall.body(), RegionStyle { terminators, ..RegionStyle::BODY });
    printer.attr_dict(op, &[OPERAND_SEGMENTS, "staticLowerBound", "staticUpperBound", "staticStep"]);
}
