macro_rules! traits {
    ($($(#[doc = $doc:literal])* $flag:ident = $name:literal,)*) => {
        #[expect(non_camel_case_types, clippy::upper_case_acronyms, reason = "it only numbers the flags")]
        enum Bit { $($flag),* }

        bitflags::bitflags! {
            /// The traits that the verifier and the passes act on. Others are only names, in an op's `tags`.
            #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
            pub struct Traits: u64 { $($(#[doc = $doc])* const $flag = 1 << Bit::$flag as u64;)* }
        }

        /// Each flag under the name that MLIR gives it.
        const NAMES: &[(Traits, &str)] = &[$((Traits::$flag, $name)),*];
    };
}

traits! {
    TERMINATOR = "Terminator",
    /// A terminator that hands all its operands to the parent op.
    RETURN_LIKE = "ReturnLike",
    NO_TERMINATOR = "NoTerminator",
    SINGLE_BLOCK = "SingleBlock",
    NO_REGION_ARGUMENTS = "NoRegionArguments",
    ISOLATED = "IsolatedFromAbove",
    /// Values in its regions may be used before they are defined.
    GRAPH_REGIONS = "HasOnlyGraphRegion",
    /// C++ decides which of its regions are graphs.
    MAYBE_GRAPH_REGIONS = "RegionKindInterface",
    SYMBOL = "Symbol",
    SYMBOL_TABLE = "SymbolTable",
    FUNCTION = "FunctionOpInterface",
    ALLOCATION_SCOPE = "AutomaticAllocationScope",
    AFFINE_SCOPE = "AffineScope",
    CONSTANT_LIKE = "ConstantLike",
    COMMUTATIVE = "Commutative",
    IDEMPOTENT = "Idempotent",
    INVOLUTION = "Involution",
    ELEMENTWISE = "Elementwise",
    BROADCASTABLE = "ResultsBroadcastableShape",
    SAME_TYPE = "SameOperandsAndResultType",
    SAME_SHAPE = "SameOperandsAndResultShape",
    SAME_ELEMENT_TYPE = "SameOperandsAndResultElementType",
    SAME_RANK = "SameOperandsAndResultRank",
    SAME_OPERAND_TYPE = "SameTypeOperands",
    SAME_OPERAND_SHAPE = "SameOperandsShape",
    SAME_OPERAND_ELEMENT_TYPE = "SameOperandsElementType",
    OPERAND_SEGMENTS = "AttrSizedOperandSegments",
    RESULT_SEGMENTS = "AttrSizedResultSegments",
    NO_EFFECTS = "NoMemoryEffect",
    /// It also has the effects of the ops in its regions.
    RECURSIVE_EFFECTS = "RecursiveMemoryEffects",
    SPECULATABLE = "AlwaysSpeculatable",
    RECURSIVELY_SPECULATABLE = "RecursivelySpeculatable",
    /// Its definition lists a trait that we could not read, so it might have those of [`Self::UNREAD_MAY_BE`].
    UNREAD_TRAITS = "(a trait that was not read)",
}

impl Traits {
    pub const PURE: Self = Self::NO_EFFECTS.union(Self::SPECULATABLE);

    /// What a Python class can be given that would make valid IR look wrong, or a rewrite unsafe, if we ignored it.
    pub const UNREAD_MAY_BE: Self = Self::TERMINATOR.union(Self::NO_TERMINATOR).union(Self::ISOLATED);

    pub fn from_mlir_name(name: &str) -> Option<Self> {
        NAMES.iter().find(|(_, known)| *known == name).map(|(flag, _)| *flag)
    }

    pub fn mlir_names(self) -> impl Iterator<Item = &'static str> {
        let pure = self.contains(Self::PURE);
        let rest = if pure { self - Self::PURE } else { self };
        let rest = NAMES.iter().filter(move |(flag, _)| rest.contains(*flag)).map(|(_, name)| *name);
        pure.then_some("Pure").into_iter().chain(rest)
    }
}
