//! Which of a file's ops are opaque, and why.

use std::collections::BTreeMap;

use mlir_core::def::{Dialects, OpDef, Standing};
use mlir_core::{Name, Op};

use crate::Document;
use crate::workspace::why_opaque;

pub struct OpaqueOp {
    pub name: Name,
    pub reason: String,
    pub uses: usize,
}

impl Document<'_> {
    pub fn opaque_ops(&self) -> Vec<OpaqueOp> {
        let (view, mut uses) = (self.parse.view(), BTreeMap::<_, (Op, usize)>::new());
        for op in self.ops_in(self.text().span()).map(|(key, _)| view.op(key)) {
            if matches!(op.def().standing, Standing::Opaque | Standing::Unregistered) {
                uses.entry(op.name()).or_insert((op, 0)).1 += 1;
            }
        }
        uses.into_iter().map(|(name, (op, uses))| OpaqueOp { name, reason: self.why_opaque(op.def()), uses }).collect()
    }

    fn why_opaque(&self, stand_in: &OpDef) -> String {
        let dialects = self.dialects();
        match dialects.op(stand_in.name) {
            Some(def) => why_opaque(&def).unwrap_or_else(|| "this use does not fit what we know of its C++".into()),
            None if dialects.get(stand_in.dialect()).is_some() => "its dialect's definition does not list it".into(),
            None => "no definition of its dialect was found".into(),
        }
    }
}
