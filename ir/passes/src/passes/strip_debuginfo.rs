//! Makes every location unknown.

use mlir_core::{Attr, Location, OpId};

use crate::{Editor, PassError};

pub(super) fn run(editor: &mut Editor, root: OpId) -> Result<(), PassError> {
    let unknown = Attr::from(Location::Unknown);
    for op in editor.ops_within(root) {
        if editor.may_change(op) {
            editor.ir.set_location(op, Some(unknown.clone()));
            let blocks = editor.op(op).regions().flat_map(|region| region.blocks());
            let args: Vec<_> = blocks.flat_map(|block| block.args().ids()).collect();
            for arg in args {
                editor.ir.set_argument_location(arg, Some(unknown.clone()));
            }
        }
    }
    Ok(())
}
