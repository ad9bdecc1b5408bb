// What LLVM 22 no longer has, or does not have yet. A project that defines one of these names for itself gets its own.

// Until LLVM 19.
def IsVectorTypePred : And<[IsVectorOfNonZeroRankTypePred]>;
def IsFixedVectorTypePred : And<[IsFixedVectorOfAnyRankTypePred]>;
class VectorOf<list<Type> allowedTypes> : VectorOfNonZeroRankOf<allowedTypes>;
class FixedVectorOf<list<Type> allowedTypes> : FixedVectorOfAnyRank<allowedTypes>;
class ScalableVectorOf<list<Type> allowedTypes> : ScalableVectorOfAnyRank<allowedTypes>;
def AnyVector : VectorOf<[AnyType]>;
def AnyFixedVector : FixedVectorOf<[AnyType]>;
def AnyScalableVector : ScalableVectorOf<[AnyType]>;
def SignlessIntegerLikeOfAnyRank : TypeAlias<SignlessIntegerOrIndexLike>;

// Until LLVM 20.
class TypeOrContainer<Type allowedType, string name> : TypeOrValueSemanticsContainer<allowedType, name>;
class TypeOrContainerOfAnyRank<Type allowedType, string name> : TypeOrValueSemanticsContainer<allowedType, name>;
def BoolLikeOfAnyRank : TypeAlias<BoolLike>;
def SignlessIntegerOrIndexLikeOfAnyRank : TypeAlias<SignlessIntegerOrIndexLike>;
class EnumProperty<string storageTypeParam, string desc = "", string default = ""> : Property<storageTypeParam, desc> {
  let defaultValue = default;
}

// Until LLVM 21.
def CopyOpInterface : OpInterface<"CopyOpInterface"> { let cppNamespace = "::mlir"; }

// Since LLVM 23.
class HasAncestor<string op> : ParamNativeOpTrait<"HasAncestor", op>, StructuralOpTrait;
class AncestorOneOf<list<string> ops> : ParamNativeOpTrait<"HasAncestor", !interleave(ops, ", ")>, StructuralOpTrait;
def Token : _BuiltinType<"TokenType", "token">, BuildableType<"$_builder.getType<::mlir::TokenType>()">;
def TokenConsumerTrait : NativeOpTrait<"TokenConsumerTrait">;
def TokenProducerTrait : NativeOpTrait<"TokenProducerTrait">;

// Since LLVM 24.
def SymbolName : NativeOpTrait<"SymbolName">;
def SymbolVisibility : NativeOpTrait<"SymbolVisibility">;
