//! Affine maps and sets, with named inputs or over values.

use mlir_core::{AffineExpr, AffineMap, AffineOp, Attr, AttrKind, Code, IntegerSet};
use rustc_hash::FxHashMap;

use super::{Operands, Parsed, Parser};
use crate::lexer::Kind;
use crate::{Event, EventKind, Span, limits};

/// The values that some affine expressions were written over.
#[derive(Default)]
pub struct AffineOperands {
    pub dims: Operands,
    pub symbols: Operands,
}

#[derive(Default)]
struct Inputs<'s> {
    /// By name and result number.
    known: FxHashMap<(&'s str, u32), AffineExpr>,
    /// The inputs of the groups before, which a value may join once as a dimension and once as a symbol.
    shared: Option<FxHashMap<(&'s str, u32, bool), AffineExpr>>,
    /// Set where values stand for the inputs.
    operands: Option<AffineOperands>,
    operators: u32,
}

impl<'s> Parser<'s> {
    pub(super) fn affine_attr(&mut self) -> Parsed<Attr> {
        let keyword = self.bump();
        let is_map = keyword.text == "affine_map";
        let place = if is_map { "in affine map" } else { "in integer set" };
        self.expect_in("<", place)?;
        let attr = self.affine_map_or_set()?;
        if attr.as_affine_map().is_some() != is_map {
            let message = if is_map {
                "expected AffineMap, but got IntegerSet"
            } else {
                "expected IntegerSet, but got AffineMap"
            };
            return self.fail(Code::Syntax, self.since(keyword.start), message);
        }
        self.expect_in(">", place)?;
        Ok(attr)
    }

    /// `(d0)[s0] -> (d0 + s0)` or `(d0) : (d0 >= 0)`, with no keyword around it.
    pub fn affine_map_or_set(&mut self) -> Parsed<Attr> {
        let mut inputs = Inputs::default();
        let dims = self.affine_inputs("(", ")", &mut inputs, AffineExpr::Dim)?;
        let symbols = if self.at("[") { self.affine_inputs("[", "]", &mut inputs, AffineExpr::Symbol)? } else { 0 };
        if self.eat("->") {
            let results: Vec<_> = self.delimited("(", ")", |parser| parser.affine_result(&mut inputs))?;
            return Ok(Attr::affine_map(AffineMap::new(dims, symbols, results)));
        }
        if !self.eat(":") {
            return self.expected("'->' or ':'");
        }
        let mut constraints: Vec<_> = self.delimited("(", ")", |parser| parser.affine_constraint(&mut inputs))?;
        if constraints.is_empty() {
            constraints.push((AffineExpr::Constant(0), true));
        }
        Ok(Attr::new(AttrKind::IntegerSet(IntegerSet { dims, symbols, constraints: constraints.into() })))
    }

    /// One affine expression over names that the caller has declared.
    pub fn affine_expr(&mut self, names: &[(&'s str, AffineExpr)]) -> Parsed<AffineExpr> {
        let known = names.iter().map(|(name, expr)| ((*name, 0), expr.clone())).collect();
        self.affine_result(&mut Inputs { known, ..Inputs::default() })
    }

    /// `[%i + 1, symbol(%n)]` between any two tokens.
    pub fn affine_map_of_values(&mut self, open: &str, close: &str) -> Parsed<(AffineMap, AffineOperands)> {
        let mut inputs = Inputs { operands: Some(AffineOperands::default()), ..Inputs::default() };
        let results: Vec<_> = self.delimited(open, close, |parser| parser.affine_result(&mut inputs))?;
        let operands = inputs.operands.unwrap_or_default();
        Ok((AffineMap::new(operands.dims.len() as u32, operands.symbols.len() as u32, results), operands))
    }

    /// `(%i, keyword(%j, 4))`, as one map, with how many results each item has.
    pub fn affine_groups_of_values(&mut self, keyword: &str) -> Parsed<(AffineMap, Vec<usize>, AffineOperands)> {
        let mut inputs = Inputs {
            operands: Some(AffineOperands::default()),
            shared: Some(FxHashMap::default()),
            ..Inputs::default()
        };
        let groups: Vec<Vec<_>> = self.delimited("(", ")", |parser| {
            inputs.known.clear();
            if parser.eat(keyword) {
                parser.delimited("(", ")", |parser| parser.affine_result(&mut inputs))
            } else {
                Ok(vec![parser.affine_result(&mut inputs)?])
            }
        })?;
        let operands = inputs.operands.unwrap_or_default();
        let map = AffineMap::new(operands.dims.len() as u32, operands.symbols.len() as u32, groups.concat());
        Ok((map, groups.iter().map(Vec::len).collect(), operands))
    }

    fn affine_inputs(
        &mut self,
        open: &str,
        close: &str,
        inputs: &mut Inputs<'s>,
        make: fn(u32) -> AffineExpr,
    ) -> Parsed<u32> {
        let mut count = 0;
        self.delimited::<(), ()>(open, close, |parser| {
            if !parser.at_kind(Kind::Word) {
                return parser.expected("bare identifier");
            }
            let name = parser.bump();
            if inputs.known.insert((name.text, 0), make(count)).is_some() {
                let message = format_args!("redefinition of identifier '{}'", name.text);
                return parser.fail(Code::Redefinition, name.span(), message);
            }
            count += 1;
            Ok(())
        })?;
        Ok(count)
    }

    /// An expression, and whether it must be zero rather than at least zero.
    fn affine_constraint(&mut self, inputs: &mut Inputs<'s>) -> Parsed<(AffineExpr, bool)> {
        let lhs = self.affine_result(inputs)?;
        // `>=`, `<=` and `==` are two tokens each.
        let relation = self.token.text;
        if self.eat_one_of(&[">", "<", "="]).is_none() || !self.eat("=") {
            return self.expected("'== affine-expr' or '>= affine-expr' at end of affine constraint");
        }
        let rhs = self.affine_sum(inputs)?;
        let difference = if relation == "<" { rhs - lhs } else { lhs - rhs };
        Ok((difference, relation == "="))
    }

    fn affine_result(&mut self, inputs: &mut Inputs<'s>) -> Parsed<AffineExpr> {
        inputs.operators = 0;
        self.affine_sum(inputs)
    }

    fn affine_sum(&mut self, inputs: &mut Inputs<'s>) -> Parsed<AffineExpr> {
        let mut sum = self.affine_product(inputs)?;
        loop {
            if self.eat("+") {
                sum = sum + self.affine_product(inputs)?;
            } else if self.eat("-") {
                sum = sum - self.affine_product(inputs)?;
            } else {
                return Ok(sum);
            }
        }
    }

    fn affine_product(&mut self, inputs: &mut Inputs<'s>) -> Parsed<AffineExpr> {
        let mut product = self.affine_operand(inputs)?;
        loop {
            let op = match self.token.text {
                "*" => AffineOp::Mul,
                "floordiv" => AffineOp::FloorDiv,
                "ceildiv" => AffineOp::CeilDiv,
                "mod" => AffineOp::Mod,
                _ => return Ok(product),
            };
            let operator = self.bump();
            let factor = self.affine_operand(inputs)?;
            let is_affine = factor.is_symbolic() || (op == AffineOp::Mul && product.is_symbolic());
            if !is_affine {
                let operand = match op {
                    AffineOp::Mul => "at least one of the multiply operands".to_owned(),
                    _ => format!("right operand of {}", operator.text),
                };
                let message = format_args!("non-affine expression: {operand} has to be either a constant or symbolic");
                return self.fail(Code::InvalidAttribute, operator.span(), message);
            }
            product = AffineExpr::binary(op, product, factor);
        }
    }

    fn affine_operand(&mut self, inputs: &mut Inputs<'s>) -> Parsed<AffineExpr> {
        inputs.operators += 1;
        if inputs.operators > limits::AFFINE_OPERATORS {
            let message = format_args!("an affine expression has more than {} operators", limits::AFFINE_OPERATORS);
            return self.fail(Code::Limit, self.span(), message);
        }
        let token = self.token;
        match (token.kind, token.text) {
            (Kind::Value, _) => self.affine_value(inputs, false),
            (_, "symbol") if self.peek().text == "(" => {
                self.bump();
                self.enclosed("(", ")", |parser| parser.affine_value(inputs, true))
            }
            (Kind::Word, name) => match inputs.known.get(&(name, 0)) {
                Some(expr) => self.expect(name).map(|()| expr.clone()),
                None => self.fail(Code::Syntax, token.span(), "use of undeclared identifier"),
            },
            (Kind::Integer, _) => match self.literal()?.small().map(i64::try_from) {
                Some(Ok(value)) => Ok(AffineExpr::Constant(value)),
                _ => self.fail(Code::Syntax, token.span(), "constant too large for index"),
            },
            (_, "(") if self.peek().text == ")" => {
                self.fail(Code::Syntax, token.span(), "no expression inside parentheses")
            }
            (_, "(") => self.nested(|parser| parser.enclosed("(", ")", |parser| parser.affine_sum(inputs))),
            (_, "-") => {
                self.nested(|parser| parser.expect("-").and_then(|()| parser.affine_operand(inputs))).map(|expr| -expr)
            }
            _ if inputs.operators > 1 => self.wrong_token("missing right operand of binary operator"),
            _ => self.expected("affine expression"),
        }
    }

    fn affine_value(&mut self, inputs: &mut Inputs<'s>, is_symbol: bool) -> Parsed<AffineExpr> {
        let Some(operands) = &mut inputs.operands else {
            return self.fail(Code::Syntax, Span::empty(self.token.start), "unexpected ssa identifier");
        };
        let name = self.token.text;
        let (value, number) = self.numbered_operand()?;
        let mut add = || {
            if is_symbol {
                operands.symbols.push(value);
                AffineExpr::Symbol(operands.symbols.len() as u32 - 1)
            } else {
                operands.dims.push(value);
                AffineExpr::Dim(operands.dims.len() as u32 - 1)
            }
        };
        let expr = inputs.known.entry((name, number)).or_insert_with(|| match &mut inputs.shared {
            Some(shared) => shared.entry((name, number, is_symbol)).or_insert_with(add).clone(),
            None => add(),
        });
        let first_mention = match *expr {
            AffineExpr::Dim(dim) => operands.dims[dim as usize],
            AffineExpr::Symbol(symbol) => operands.symbols[symbol as usize],
            _ => value,
        };
        // Each mention stands for the one operand, so that an edit of that finds them all.
        if let Some(Event { kind: EventKind::Use { value, .. }, .. }) = self.segment.events.last_mut() {
            *value = first_mention;
        }
        Ok(expr.clone())
    }
}
