//! The stable codes of diagnostics.

macro_rules! codes {
    ($($(#[doc = $doc:literal])+ $variant:ident = $name:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Code { $($(#[doc = $doc])+ $variant),* }

        impl Code {
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name),* }
            }

            pub fn summary(self) -> &'static str {
                match self { $(Self::$variant => concat!($($doc),+).trim_ascii_start()),* }
            }
        }
    };
}

codes! {
    /// The text does not follow MLIR's grammar or the op's own syntax.
    Syntax = "syntax",
    /// The input is past one of the stated limits.
    Limit = "limit",
    /// No definition of this dialect was found.
    UnregisteredDialect = "unregistered-dialect",
    /// The dialect has no op of this name.
    UnknownOp = "unknown-op",
    /// The version of LLVM that is set does not read this, though another does.
    WrongVersion = "wrong-version",
    /// A type is well formed but cannot exist.
    InvalidType = "invalid-type",
    /// An attribute is well formed but cannot exist.
    InvalidAttribute = "invalid-attribute",
    /// No value of this name is in scope.
    UndefinedValue = "undefined-value",
    /// The region has no block of this name.
    UndefinedBlock = "undefined-block",
    /// No `#` or `!` alias of this name is defined.
    UndefinedAlias = "undefined-alias",
    /// A symbol reference names nothing, or the wrong kind of op.
    UndefinedSymbol = "undefined-symbol",
    /// A value, block, alias or symbol is defined twice.
    Redefinition = "redefinition",
    /// Two types that must agree do not.
    TypeMismatch = "type-mismatch",
    /// An op has the wrong number of operands, results, regions or successors.
    Arity = "arity",
    /// An operand, result, attribute or region is not of the kind that the op declares.
    Constraint = "constraint",
    /// A block lacks its terminator, or has it in the wrong place.
    Terminator = "terminator",
    /// An op or block is not where it may be.
    Structure = "structure",
    /// A value is used where its definition may not have run.
    Dominance = "dominance",
    /// A value is used across an op that is isolated from above.
    Isolation = "isolation",
    /// What a branch or region passes on does not fit where it arrives.
    ControlFlow = "control-flow",
    /// An op breaks a rule of its own.
    InvalidOp = "invalid-op",
    /// A TableGen, IRDL or Python definition is at fault.
    Definition = "definition",
    /// An `expected-…` comment is not met.
    Expectation = "expectation",
    /// We cannot read this op or have no definition of it, so it may hold any mistake.
    UncheckedOp = "unchecked-op",
    /// The result of a pure op is never used.
    UnusedValue = "unused-value",
    /// No branch leads to this block.
    UnreachableBlock = "unreachable-block",
}

impl Code {
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|code| code.name() == name)
    }
}
