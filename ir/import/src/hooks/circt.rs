//! CIRCT.

use mlir_syntax::format::{ArgKind, Directive};

/// `a, b`, or one type if both are the same.
pub(super) const FIRRTL_DIRECTIVES: &[Directive] = &[Directive {
    name: "OptionalBinaryOpTypes",
    signatures: &[&[ArgKind::Types, ArgKind::Types]],
    parse: |p, args| {
        let first = p.ty()?;
        args[0].types.push(first);
        args[1].types.push(if p.eat(",") { p.ty()? } else { first });
        Ok(())
    },
    print: |p, _, args| {
        let count = if args[0].types == args[1].types { 1 } else { 2 };
        p.types(args[..count].iter().flat_map(|arg| arg.types.iter().copied()));
    },
}];
