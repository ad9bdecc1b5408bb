//! Makes every location unknown.

use mlir_core::{Attr, Location, OpId};

use crate::{Editor, PassError};

pub(super) fn run(editor: &mut Editor, root: OpId) -> Result<(), PassError> {
    let unknown = Attr::from(Location::Unknown);
    for op in editor.ops_within(root) {
        if !editor.is_selected(op) {
            continue;
        }
        editor.relocate(op, unknown.clone());
        let blocks = editor.op(op).regions().flat_map(|region| region.blocks());
        let arguments: Vec<_> = blocks.flat_map(|block| block.args().ids()).collect();
        for argument in arguments {
            editor.relocate_argument(argument, unknown.clone());
        }
    }
    Ok(())
}
