use super::Writer;
use crate::{AffineExpr, AffineMap, AffineOp, IntegerSet};

/// What dimensions and symbols are written as, where they stand for values.
#[derive(Clone, Copy)]
pub struct AffineNames<'a> {
    pub dims: &'a [String],
    pub symbols: &'a [String],
}

impl Writer {
    /// `(d0)[s0] -> (d0 + s0)`
    pub fn affine_map(&mut self, map: &AffineMap) -> &mut Self {
        self.affine_inputs(map.dims, map.symbols).text(" -> (");
        self.list(&map.results, |writer, expr| writer.affine_expr(expr, None)).text(")")
    }

    /// `(d0) : (d0 >= 0)`
    pub fn integer_set(&mut self, set: &IntegerSet) -> &mut Self {
        self.affine_inputs(set.dims, set.symbols).text(" : (");
        self.list(&set.constraints, |writer, (expr, equality)| {
            writer.affine_expr(expr, None).text(if *equality { " == 0" } else { " >= 0" })
        })
        .text(")")
    }

    pub fn affine_expr(&mut self, expr: &AffineExpr, names: Option<AffineNames>) -> &mut Self {
        crate::cancel::poll();
        let (op, (lhs, rhs)) = match expr {
            AffineExpr::Constant(value) => return self.number(*value),
            AffineExpr::Dim(dim) => {
                return match names.and_then(|names| names.dims.get(*dim as usize)) {
                    Some(name) => self.text(name),
                    None => self.text("d").number(*dim),
                };
            }
            AffineExpr::Symbol(symbol) => {
                return match names.and_then(|names| names.symbols.get(*symbol as usize)) {
                    Some(name) => self.text("symbol(").text(name).text(")"),
                    None => self.text("s").number(*symbol),
                };
            }
            AffineExpr::Binary(op, sides) => (op, &**sides),
        };
        let operator = match op {
            AffineOp::Add => return self.affine_expr(lhs, names).affine_term(rhs, names),
            AffineOp::Mul if rhs.as_constant() == Some(-1) => return self.text("-").affine_factor(lhs, names),
            AffineOp::Mul => " * ",
            AffineOp::Mod => " mod ",
            AffineOp::FloorDiv => " floordiv ",
            AffineOp::CeilDiv => " ceildiv ",
        };
        self.affine_factor(lhs, names).text(operator).affine_factor(rhs, names)
    }

    /// ` + term`, or a subtraction if it is negated.
    fn affine_term(&mut self, term: &AffineExpr, names: Option<AffineNames>) -> &mut Self {
        match (term.with_constant(AffineOp::Mul), term.as_constant()) {
            (Some((x, -1)), _) if x.as_binary(AffineOp::Add).is_none() => self.text(" - ").affine_expr(x, names),
            (Some((x, -1)), _) => self.text(" - ").affine_factor(x, names),
            (Some((x, factor @ ..-1)), _) => {
                self.text(" - ").affine_factor(x, names).text(" * ").number(factor.unsigned_abs())
            }
            (_, Some(value @ ..0)) if value != i64::MIN => self.text(" - ").number(-value),
            _ => self.text(" + ").affine_expr(term, names),
        }
    }

    fn affine_factor(&mut self, expr: &AffineExpr, names: Option<AffineNames>) -> &mut Self {
        match expr {
            AffineExpr::Binary(..) => self.text("(").affine_expr(expr, names).text(")"),
            _ => self.affine_expr(expr, names),
        }
    }

    fn affine_inputs(&mut self, dims: u32, symbols: u32) -> &mut Self {
        self.text("(").list(0..dims, |writer, dim| writer.text("d").number(dim)).text(")");
        if symbols > 0 {
            self.text("[").list(0..symbols, |writer, symbol| writer.text("s").number(symbol)).text("]");
        }
        self
    }
}
