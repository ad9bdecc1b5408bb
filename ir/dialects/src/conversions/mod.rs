//! The passes that turn the ops of one dialect into those of another.

mod arith_to_llvm;
mod scf_to_cf;

pub(crate) use arith_to_llvm::ARITH_TO_LLVM;
pub(crate) use scf_to_cf::SCF_TO_CF;
