//! Seeded programs that print what they compute and have no undefined behaviour.

mod generator;
mod scalar;
mod shaped;

use generator::Generator;
pub use generator::list;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Scalar,
    Vector,
    Tensor,
    Memref,
    Affine,
    Linalg,
}

impl Kind {
    pub const SHAPED: [Self; 5] = [Self::Vector, Self::Tensor, Self::Memref, Self::Affine, Self::Linalg];
}

/// The functions of one program, which starts at `@main`.
pub fn program(kind: Kind, seed: u64) -> String {
    let mut generator = Generator::new(kind, seed);
    match kind {
        Kind::Scalar => generator.scalar_program(),
        _ => generator.shaped_program(),
    }
    generator.finish()
}
