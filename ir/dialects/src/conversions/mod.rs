//! The passes that turn the ops of one dialect into those of another.

mod arith_to_llvm;

pub(crate) use arith_to_llvm::ARITH_TO_LLVM;
