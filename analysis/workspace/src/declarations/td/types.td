// Constraints on types. Errors quote their summaries, so those are MLIR's to the letter.

class Type<Pred condition, string descr = "", string cppType = "::mlir::Type">
    : TypeConstraint<condition, descr, cppType> {
  string description = "";
  string builderCall = "";
}
class TypeAlias<Type t, string summary = t.summary> : Type<t.predicate, summary, t.cppType> {
  let description = t.description;
  let builderCall = t.builderCall;
}
class DialectType<Dialect d, Pred condition, string descr = "", string cppType = "::mlir::Type">
    : Type<condition, descr, cppType> {
  Dialect dialect = d;
}
class BuildableType<code builder> { code builderCall = builder; }
class SameBuildabilityAs<Type type, code builder> { code builderCall = !if(!empty(type.builderCall), "", builder); }

class Optional<Type type> : TypeConstraint<type.predicate, type.summary, type.cppType> { Type baseType = type; }
class Variadic<Type type> : TypeConstraint<type.predicate, "variadic of " # type.summary, type.cppType> {
  Type baseType = type;
  int minSize = 0;
}
class VariadicOfVariadic<Type type, string variadicSegmentAttrName> : Variadic<type> {
  string segmentAttrName = variadicSegmentAttrName;
}

class AnyTypeOf<list<Type> allowedTypeList, string summary = "", string cppType = "::mlir::Type">
    : Type<Or<_Predicates<allowedTypeList>.each>, _Summary<summary, allowedTypeList, " or ">.text, cppType> {
  list<Type> allowedTypes = allowedTypeList;
}
class AllOfType<list<Type> allowedTypeList, string summary = "", string cppType = "::mlir::Type">
    : Type<And<_Predicates<allowedTypeList>.each>, _Summary<summary, allowedTypeList, " and ">.text, cppType> {
  list<Type> allowedTypes = allowedTypeList;
}
class ConfinedType<Type type, list<Pred> predicates, string summary = "", string cppType = type.cppType>
    : Type<And<[type.predicate] # predicates>, summary, cppType> {
  Type baseType = type;
  list<Pred> predicateList = predicates;
}

class _BuiltinType<string cppClass, string words> : Type<_IsBuiltin<cppClass>, words, "::mlir::" # cppClass>;

def AnyType : Type<CPred<"true">, "any type">;
def NoneType : _BuiltinType<"NoneType", "none type">, BuildableType<"$_builder.getNoneType()">;
def FunctionType : _BuiltinType<"FunctionType", "function type">;
def GraphType : _BuiltinType<"GraphType", "graph type">;
class OpaqueType<string dialect, string name, string summary>
  : Type<CPred<"isOpaqueTypeWithName($_self)">, summary, "::mlir::OpaqueType">,
  BuildableType<"::mlir::OpaqueType::get()">;

// Integers.

def Index : _BuiltinType<"IndexType", "index">, BuildableType<"$_builder.getIndexType()">;
def AnyInteger : _BuiltinType<"IntegerType", "integer">;
def AnySignlessInteger : Type<CPred<"$_self.isSignlessInteger()">, "signless integer", "::mlir::IntegerType">;
def AnySignedInteger : Type<CPred<"$_self.isSignedInteger()">, "signed integer">;
def AnyUnsignedInteger : Type<CPred<"$_self.isUnsignedInteger()">, "unsigned integer">;
def AnySignlessIntegerOrIndex : Type<CPred<"$_self.isSignlessIntOrIndex()">, "signless integer or index">;

class _Integer<int width, string sign, string builderFlag>
    : Type<CPred<"$_self.is" # sign # "Integer(" # width # ")">, width # "-bit " # !tolower(sign) # " integer",
           "::mlir::IntegerType">,
      BuildableType<"$_builder.getIntegerType(" # width # builderFlag # ")"> {
  int bitwidth = width;
}
class I<int width> : _Integer<width, "Signless", "">;
class SI<int width> : _Integer<width, "Signed", ", true">;
class UI<int width> : _Integer<width, "Unsigned", ", false">;
class AnyI<int width> : Type<CPred<"$_self.isInteger(" # width # ")">, width # "-bit integer"> { int bitwidth = width; }

foreach width = [1, 8, 16, 32, 64] in {
  def I # width : I<width>;
  def SI # width : SI<width>;
  def UI # width : UI<width>;
  def AnyI # width : AnyI<width>;
}
def I128 : I<128>;

class AnyIntOfWidths<list<int> widths>
  : AnyTypeOf<!foreach(width, widths, AnyI<width>), !interleave(widths, "/") # "-bit integer", "::mlir::IntegerType">;
class SignlessIntOfWidths<list<int> widths>
  : AnyTypeOf<!foreach(width, widths, I<width>), !interleave(widths, "/") # "-bit signless integer">;
class SignedIntOfWidths<list<int> widths>
  : AnyTypeOf<!foreach(width, widths, SI<width>), !interleave(widths, "/") # "-bit signed integer">;
class UnsignedIntOfWidths<list<int> widths>
  : AnyTypeOf<!foreach(width, widths, UI<width>), !interleave(widths, "/") # "-bit unsigned integer">;

// Floats and complex numbers.

def AnyFloat : _BuiltinType<"FloatType", "floating-point">;
class F<int width>
    : Type<CPred<"$_self.isF" # width # "()">, width # "-bit float", "::mlir::FloatType">,
      BuildableType<"$_builder.getF" # width # "Type()"> {
  int bitwidth = width;
}
foreach width = [16, 32, 64, 80, 128] in
  def F # width : F<width>;
class FloatOfWidths<list<int> widths>
  : AnyTypeOf<!foreach(width, widths, F<width>), !interleave(widths, "/") # "-bit float">;

class _Float<string cppName, string spelling>
  : Type<_IsBuiltin<cppName # "Type">, spelling # " type">, BuildableType<"$_builder.getType<" # cppName # "Type>()">;
def BF16 : _Float<"BFloat16", "bfloat16">;
def TF32 : _Float<"FloatTF32", "tf32">;
defvar _smallFloats = ["4E2M1FN", "6E2M3FN", "6E3M2FN", "8E3M4", "8E4M3", "8E4M3B11FNUZ", "8E4M3FN", "8E4M3FNUZ",
                       "8E5M2", "8E5M2FNUZ", "8E8M0FNU"];
foreach format = _smallFloats in
  def F # format : _Float<"Float" # format, "f" # format>;

def AnyComplex : _BuiltinType<"ComplexType", "complex-type">;
class Complex<Type elType>
    : ConfinedType<AnyComplex, [_HoldsOf<"$_self.getElementType()", elType.predicate>],
                   "complex type with " # elType.summary # " elements">,
      SameBuildabilityAs<elType, "::mlir::ComplexType::get($_builder.get" # elType # "Type())"> {
  Type elementType = elType;
}

// Shaped types of any kind.

def IsShapedTypePred : _IsBuiltin<"ShapedType">;
def HasRankPred : CPred<"$_self.hasRank()">;
def HasStaticShapePred : CPred<"$_self.hasStaticShape()">;
def HasValueSemanticsPred : CPred<"$_self.hasTrait<::mlir::ValueSemantics>()">;
class HasAnyRankOfPred<list<int> ranks> : And<[HasRankPred, _IsOneOf<"$_self.getRank()", ranks>]>;
class HasRankGreaterOrEqualPred<int rank> : And<[HasRankPred, CPred<"$_self.getRank() >= " # rank>]>;

// The least rank that has this dimension. A negative one counts from the end.
class NormalizeIndex<int value> { int ret = !if(!ge(value, 0), !add(value, 1), !sub(0, value)); }
class IsNthDimSizeIsOneOfPred<int n, list<int> allowedSizes>
  : And<[CPred<"$_self.getRank() >= " # NormalizeIndex<n>.ret>,
         _IsOneOf<"$_self.getDimSize(" # !if(!lt(n, 0), "$_self.getRank() + ", "") # n # ")", allowedSizes>]>;
class ShapedTypeWithNthDimOfSize<int n, list<int> allowedSizes>
  : Type<IsNthDimSizeIsOneOfPred<n, allowedSizes>,
         " with dim " # n # " having a size of {" # !interleave(allowedSizes, ", ") # "}", "::mlir::ShapedType">;

class ContainerType<Type etype, Pred containerPred, code elementTypeCall, string descr, string cppType = "::mlir::Type">
  : Type<And<[containerPred, _HoldsOf<elementTypeCall, etype.predicate>]>,
         descr # " of " # etype.summary # " values", cppType>;

class _HoldsOfElement<Pred test>
  : Concat<"[](auto element) { return ", _HoldsOf<"element", test>, "; }($_self.getElementType())">;
class ShapedContainerType<list<Type> allowedTypes, Pred containerPred, string descr, string cppType = "::mlir::Type">
  : Type<And<[containerPred, _HoldsOfElement<AnyTypeOf<allowedTypes>.predicate>]>,
         descr # " of " # AnyTypeOf<allowedTypes>.summary # " values", cppType>;
def AnyShaped : ShapedContainerType<[AnyType], IsShapedTypePred, "shaped", "::mlir::ShapedType">;

class _Ranks<list<int> ranks> { string text = !interleave(ranks, "D/") # "D"; }

// Vectors.

def IsVectorOfAnyRankTypePred : _IsBuiltin<"VectorType">;
def IsFixedVectorOfAnyRankTypePred : _IsBuiltin<"FixedVectorType">;
def IsVectorTypeWithAnyDimScalablePred : _IsBuiltin<"ScalableVectorType">;
def IsVectorOfNonZeroRankTypePred : And<[IsVectorOfAnyRankTypePred, CPred<"$_self.getRank() > 0">]>;
def IsFixedVectorOfNonZeroRankTypePred : And<[IsFixedVectorOfAnyRankTypePred, CPred<"$_self.getRank() > 0">]>;
def IsVectorTypeWithAllDimsScalablePred : And<[IsVectorOfNonZeroRankTypePred, CPred<"$_self.allDimsScalable()">]>;
def IsVectorTypeWithOnlyTrailingDimScalablePred
  : And<[IsVectorOfNonZeroRankTypePred, CPred<"$_self.getScalableDims().back()">,
         Neg<CPred<"::llvm::is_contained($_self.getScalableDims().drop_back(), true)">>]>;

class _WithRank<Pred kind, list<int> ranks> : And<[kind, _IsOneOf<"$_self.getRank()", ranks>]>;
class IsVectorOfRankPred<list<int> allowedRanks> : _WithRank<IsVectorOfNonZeroRankTypePred, allowedRanks>;
class IsFixedVectorOfRankPred<list<int> allowedRanks> : _WithRank<IsFixedVectorOfAnyRankTypePred, allowedRanks>;
class IsScalableVectorOfRankPred<list<int> allowedRanks> : _WithRank<IsVectorTypeWithAnyDimScalablePred, allowedRanks>;

class _WithLength<Pred kind, list<int> lengths> : And<[kind, _IsOneOf<"$_self.getNumElements()", lengths>]>;
class IsVectorOfLengthPred<list<int> allowedLengths> : _WithLength<IsVectorOfNonZeroRankTypePred, allowedLengths>;
class IsFixedVectorOfLengthPred<list<int> allowedLengths> : _WithLength<IsFixedVectorOfAnyRankTypePred, allowedLengths>;
class IsScalableVectorOfLengthPred<list<int> allowedLengths>
  : _WithLength<IsVectorTypeWithAnyDimScalablePred, allowedLengths>;
class IsVectorOfMinLengthPred<int minLength>
  : And<[IsVectorOfNonZeroRankTypePred, CPred<"$_self.getNumElements() >= " # minLength>]>;
class IsVectorOfMaxLengthPred<int maxLength>
  : And<[IsVectorOfNonZeroRankTypePred, CPred<"$_self.getNumElements() <= " # maxLength>]>;
class IsVectorOfShape<list<int> shape> : _Equals<"$_self.getShape()", shape>;

class _VectorOf<list<Type> elements, Pred kind, string words>
  : ShapedContainerType<elements, kind, words, "::mlir::VectorType">;
class VectorOfAnyRankOf<list<Type> allowedTypes> : _VectorOf<allowedTypes, IsVectorOfAnyRankTypePred, "vector">;
class VectorOfNonZeroRankOf<list<Type> allowedTypes> : _VectorOf<allowedTypes, IsVectorOfNonZeroRankTypePred, "vector">;
class FixedVectorOfAnyRank<list<Type> allowedTypes>
  : _VectorOf<allowedTypes, IsFixedVectorOfAnyRankTypePred, "fixed-length vector">;
class FixedVectorOfNonZeroRankOf<list<Type> allowedTypes>
  : _VectorOf<allowedTypes, IsFixedVectorOfNonZeroRankTypePred, "fixed-length vector">;
class ScalableVectorOfAnyRank<list<Type> allowedTypes>
  : _VectorOf<allowedTypes, IsVectorTypeWithAnyDimScalablePred, "scalable vector">;
class VectorWithTrailingDimScalableOf<list<Type> allowedTypes>
  : _VectorOf<allowedTypes, IsVectorTypeWithOnlyTrailingDimScalablePred, "trailing scalable vector">;
class FixedVectorOfShapeAndType<list<int> shape, Type elType>
  : _VectorOf<[elType], And<[IsVectorOfShape<shape>, IsFixedVectorOfAnyRankTypePred]>,
              "vector<" # !interleave(shape, "x") # "x" # elType # ">">,
    BuildableType<"::mlir::VectorType::get({" # !interleave(shape, ", ") # "}, " # elType.builderCall # ")">;

def AnyVectorOfAnyRank : VectorOfAnyRankOf<[AnyType]>;
def AnyVectorOfNonZeroRank : VectorOfNonZeroRankOf<[AnyType]>;
def AnyFixedVectorOfAnyRank : FixedVectorOfAnyRank<[AnyType]>;
def AnyFixedVectorOfNonZeroRank : FixedVectorOfNonZeroRankOf<[AnyType]>;
def AnyScalableVectorOfAnyRank : ScalableVectorOfAnyRank<[AnyType]>;

// The summaries of these go after another's.
class _VectorWith<Pred test, string words, list<int> values>
  : Type<test, " of " # words # " " # !interleave(values, "/"), "::mlir::VectorType">;
class VectorOfRank<list<int> allowedRanks> : _VectorWith<IsVectorOfRankPred<allowedRanks>, "ranks", allowedRanks>;
class FixedVectorOfRank<list<int> allowedRanks>
  : _VectorWith<IsFixedVectorOfRankPred<allowedRanks>, "ranks", allowedRanks>;
class ScalableVectorOfRank<list<int> allowedRanks>
  : _VectorWith<IsScalableVectorOfRankPred<allowedRanks>, "ranks", allowedRanks>;
class VectorOfLength<list<int> allowedLengths>
  : _VectorWith<IsVectorOfLengthPred<allowedLengths>, "length", allowedLengths>;
class FixedVectorOfLength<list<int> allowedLengths>
  : _VectorWith<IsFixedVectorOfLengthPred<allowedLengths>, "length", allowedLengths>;
class ScalableVectorOfLength<list<int> allowedLengths>
  : _VectorWith<IsScalableVectorOfLengthPred<allowedLengths>, "length", allowedLengths>;
class VectorOfMinLength<int minLength>
  : _VectorWith<IsVectorOfMinLengthPred<minLength>, "at least length", [minLength]>;
class VectorOfMaxLength<int maxLength> : _VectorWith<IsVectorOfMaxLengthPred<maxLength>, "at most length", [maxLength]>;

class _VectorWithAll<list<Type> parts> : AllOfType<parts, _Summary<"", parts, "">.text, "::mlir::VectorType">;
class VectorOfRankAndType<list<int> allowedRanks, list<Type> allowedTypes>
  : _VectorWithAll<[VectorOfNonZeroRankOf<allowedTypes>, VectorOfRank<allowedRanks>]>;
class FixedVectorOfRankAndType<list<int> allowedRanks, list<Type> allowedTypes>
  : _VectorWithAll<[FixedVectorOfAnyRank<allowedTypes>, VectorOfRank<allowedRanks>]>;
class VectorOfLengthAndType<list<int> allowedLengths, list<Type> allowedTypes>
  : _VectorWithAll<[VectorOfNonZeroRankOf<allowedTypes>, VectorOfLength<allowedLengths>]>;
class FixedVectorOfLengthAndType<list<int> allowedLengths, list<Type> allowedTypes>
  : _VectorWithAll<[FixedVectorOfAnyRank<allowedTypes>, FixedVectorOfLength<allowedLengths>]>;
class ScalableVectorOfLengthAndType<list<int> allowedLengths, list<Type> allowedTypes>
  : _VectorWithAll<[ScalableVectorOfAnyRank<allowedTypes>, ScalableVectorOfLength<allowedLengths>]>;
class VectorOfMinMaxLengthAndType<int minLength, int maxLength, list<Type> allowedTypes>
  : _VectorWithAll<[VectorOfNonZeroRankOf<allowedTypes>, VectorOfMinLength<minLength>, VectorOfMaxLength<maxLength>]>;
class ScalableVectorOfRankAndLengthAndType<list<int> allowedRanks, list<int> allowedLengths, list<Type> allowedTypes>
  : _VectorWithAll<[ScalableVectorOfRank<allowedRanks>, ScalableVectorOfAnyRank<allowedTypes>,
                    ScalableVectorOfLength<allowedLengths>]>;
class VectorWithTrailingDimScalableOfSizeAndType<list<int> allowedTrailingSizes, list<Type> allowedTypes>
  : _VectorWithAll<[VectorWithTrailingDimScalableOf<allowedTypes>,
                    ShapedTypeWithNthDimOfSize<-1, allowedTrailingSizes>]>;

// Tensors and memrefs.

foreach kind = ["Tensor", "RankedTensor", "UnrankedTensor", "MemRef", "UnrankedMemRef", "BaseMemRef", "Tuple"] in
  def Is # kind # TypePred : _IsBuiltin<kind # "Type">;
def IsTensorOrMemRefTypePred : Or<[IsTensorTypePred, IsMemRefTypePred]>;
def HasStridesPred : CPred<"$_self.isStrided()">;

class _ContainerOf<list<Type> elements, string cppClass, list<Pred> tests, string words>
  : ShapedContainerType<elements, And<!listconcat([_IsBuiltin<cppClass>], tests)>, words, "::mlir::" # cppClass>;
class TensorOf<list<Type> allowedTypes, list<Pred> preds = [], string summary = "tensor">
  : _ContainerOf<allowedTypes, "TensorType", preds, summary>;
class RankedTensorOf<list<Type> allowedTypes, list<Pred> preds = [], string summary = "ranked tensor">
  : _ContainerOf<allowedTypes, "RankedTensorType", preds, summary>;
class UnrankedTensorOf<list<Type> allowedTypes, list<Pred> preds = [], string summary = "unranked tensor">
  : _ContainerOf<allowedTypes, "UnrankedTensorType", preds, summary>;
class MemRefOf<list<Type> allowedTypes> : _ContainerOf<allowedTypes, "MemRefType", [], "memref">;
class UnrankedMemRefOf<list<Type> allowedTypes>
  : _ContainerOf<allowedTypes, "UnrankedMemRefType", [], "unranked.memref">;
class RankedOrUnrankedMemRefOf<list<Type> allowedTypes, list<Pred> preds = [],
                               string summary = "ranked or unranked memref">
  : _ContainerOf<allowedTypes, "BaseMemRefType", preds, summary>;
class TensorOrMemRef<list<Type> allowedTypes>
  : ShapedContainerType<allowedTypes, IsTensorOrMemRefTypePred, "Tensor or MemRef", "::mlir::ShapedType">;

class Non0RankedTensorOf<list<Type> allowedTypes>
  : TensorOf<allowedTypes, [HasRankGreaterOrEqualPred<1>], "non-0-ranked.tensor">;
class StaticShapeTensorOf<list<Type> allowedTypes>
  : RankedTensorOf<allowedTypes, [HasStaticShapePred], "statically shaped tensor">;
class TensorRankOf<list<Type> allowedTypes, list<int> ranks>
  : RankedTensorOf<allowedTypes, [HasAnyRankOfPred<ranks>], _Ranks<ranks>.text # " tensor">;
class 0DTensorOf<list<Type> allowedTypes> : TensorRankOf<allowedTypes, [0]>;
class 1DTensorOf<list<Type> allowedTypes> : TensorRankOf<allowedTypes, [1]>;
class 2DTensorOf<list<Type> allowedTypes> : TensorRankOf<allowedTypes, [2]>;
class 3DTensorOf<list<Type> allowedTypes> : TensorRankOf<allowedTypes, [3]>;
class 4DTensorOf<list<Type> allowedTypes> : TensorRankOf<allowedTypes, [4]>;

class _MemRefWith<list<Type> elements, Pred test, string words>
  : ConfinedType<MemRefOf<elements>, [test], words # MemRefOf<elements>.summary>;
class Non0RankedMemRefOf<list<Type> allowedTypes>
  : _MemRefWith<allowedTypes, HasRankGreaterOrEqualPred<1>, "non-0-ranked.">;
class StaticShapeMemRefOf<list<Type> allowedTypes>
  : _MemRefWith<allowedTypes, HasStaticShapePred, "statically shaped ">;
class StridedMemRefOf<list<Type> allowedTypes> : _MemRefWith<allowedTypes, HasStridesPred, "strided ">;
class MemRefRankOf<list<Type> allowedTypes, list<int> ranks>
  : _MemRefWith<allowedTypes, HasAnyRankOfPred<ranks>, _Ranks<ranks>.text # " ">;
// Despite its name, MLIR asks for no strides here.
class StridedMemRefRankOf<list<Type> allowedTypes, list<int> ranks>
  : _MemRefWith<allowedTypes, HasAnyRankOfPred<ranks>, _Ranks<ranks>.text # " ">;

foreach element = [I1, I8, I16, I32, I64, BF16, F16, F32, F64] in {
  def !cast<string>(element) # Tensor : TensorOf<[element]>;
  def !cast<string>(element) # MemRef : MemRefOf<[element]>;
}
def IndexTensor : TensorOf<[Index]>;
def AnyTensor : TensorOf<[AnyType]>;
def AnyRankedTensor : RankedTensorOf<[AnyType]>;
def AnyUnrankedTensor : UnrankedTensorOf<[AnyType]>;
def AnyStaticShapeTensor : StaticShapeTensorOf<[AnyType]>;
def AnyNon0RankedTensor : Non0RankedTensorOf<[AnyType]>;
def AnyNon0RankedOrUnrankedTensor
  : AnyTypeOf<[AnyUnrankedTensor, AnyNon0RankedTensor], "non-0-ranked or unranked tensor", "::mlir::TensorType">;
def AnyMemRef : MemRefOf<[AnyType]>;
def AnyUnrankedMemRef : UnrankedMemRefOf<[AnyType]>;
def AnyRankedOrUnrankedMemRef : RankedOrUnrankedMemRefOf<[AnyType]>;
def AnyStaticShapeMemRef : StaticShapeMemRefOf<[AnyType]>;
def AnyStridedMemRef : StridedMemRefOf<[AnyType]>;
def AnyNon0RankedMemRef : Non0RankedMemRefOf<[AnyType]>;
def AnyNon0RankedOrUnrankedMemRef : AnyTypeOf<[AnyUnrankedMemRef, AnyNon0RankedMemRef]>;
class AnyStridedMemRefOfRank<int rank>
  : AllOfType<[AnyStridedMemRef, MemRefRankOf<[AnyType], [rank]>], AnyStridedMemRef.summary # " of rank " # rank>;

// Tuples.

def AnyTuple : _BuiltinType<"TupleType", "tuple">;
class MixedContainerType<Type etype, Pred containerPred, code elementTypesCall, string descr>
    : Type<And<[containerPred, _HoldsOfEach<elementTypesCall, etype.predicate>]>,
           descr # " with any combination of " # etype.summary # " values"> {
  Type elementType = etype;
  code getElementTypesCall = elementTypesCall;
}
class TupleOf<list<Type> allowedTypes>
  : MixedContainerType<AnyTypeOf<allowedTypes>, IsTupleTypePred, "$_self.getTypes()", "tuple">;
class NestedTupleOf<list<Type> allowedTypes>
  : MixedContainerType<AnyTypeOf<allowedTypes>, IsTupleTypePred, "getFlattenedTypes($_self)", "nested tuple">;

// A scalar, or a vector or tensor of it.

class ValueSemanticsContainerOf<list<Type> allowedTypes>
  : ShapedContainerType<allowedTypes, HasValueSemanticsPred, "container with value semantics">;
class TypeOrValueSemanticsContainer<Type allowedType, string name>
  : Type<Or<[allowedType.predicate, ValueSemanticsContainerOf<[allowedType]>.predicate]>, name>;

// Until LLVM 19 `SignlessIntegerLike` took `index` too. We cannot evaluate this call, so `index` is no error.
defvar _SignlessInteger = Type<Or<[AnySignlessInteger.predicate, And<[Index.predicate, CPred<"isBeforeLLVM20()">]>]>>;
def SignlessIntegerLike : TypeOrValueSemanticsContainer<_SignlessInteger, "signless-integer">;
def SignlessIntegerOrIndexLike : TypeOrValueSemanticsContainer<AnySignlessIntegerOrIndex, "signless-integer-like">;
def BoolLike : TypeOrValueSemanticsContainer<I1, "bool-like">;
def FloatLike : TypeOrValueSemanticsContainer<AnyFloat, "floating-point-like">;

class _OrFloatLike<Type integers, string words>
  : TypeConstraint<Or<[integers.predicate, FloatLike.predicate]>, words # " or floating-point-like">;
def SignlessIntegerOrFloatLike : _OrFloatLike<SignlessIntegerLike, "signless-integer-like">;
def SignlessIntegerOrIndexOrFloatLike : _OrFloatLike<SignlessIntegerOrIndexLike, "signless-integer-or-index-like">;
