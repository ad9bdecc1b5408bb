//! The text of an op whose syntax we cannot read.
//!
//! It is held as one of the op's attributes, so that it is copied, hashed and compared with the rest of them.

use crate::def::OPAQUE_TEXT;
use crate::{Attr, AttrKind, NewOp, Op};

/// A piece of what follows an opaque op's name. What a pass may rename or replace is not kept as text.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum OpaquePiece {
    Text(Box<str>),
    /// What an alias stands for, a dialect's type or attribute, or a symbol reference.
    Attr(Attr),
    /// The next of the op's operands.
    Operand,
    /// The next of its regions.
    Region,
    /// The next of its successors.
    Successor,
}

impl NewOp {
    pub fn set_opaque_pieces(&mut self, pieces: Vec<OpaquePiece>) -> &mut Self {
        self.set(OPAQUE_TEXT, Attr::new(AttrKind::OpaqueOpText(pieces.into())))
    }
}

impl<'a> Op<'a> {
    /// None unless it is opaque.
    pub fn opaque_pieces(self) -> &'a [OpaquePiece] {
        match self.stored_attr(OPAQUE_TEXT).map(Attr::kind) {
            Some(AttrKind::OpaqueOpText(pieces)) => pieces,
            _ => &[],
        }
    }
}
