// What projects take from the built-in dialects: interfaces, enums and attributes. Their ops are not declared.
#ifndef _DECLARED_DIALECTS
#define _DECLARED_DIALECTS
include "builtin.td"

// The cases of an enum whose values count up from zero, and whose C++ names are its keywords.
class _Numbered<list<string> keywords> {
  list<I32EnumAttrCase> narrow = !foreach(at, !range(keywords), I32EnumAttrCase<keywords[at], at>);
  list<I64EnumAttrCase> wide = !foreach(at, !range(keywords), I64EnumAttrCase<keywords[at], at>);
  list<I32EnumAttrCase> inCapitals =
    !foreach(at, !range(keywords), I32EnumAttrCase<!toupper(keywords[at]), at, keywords[at]>);
}
class _Flags<list<string> keywords> {
  list<BitEnumAttrCaseBase> each = !foreach(at, !range(keywords), I32BitEnumAttrCaseBit<keywords[at], at>);
  list<BitEnumAttrCaseBase> orNone = !listconcat([I32BitEnumAttrCaseNone<"none">]<BitEnumAttrCaseBase>, each);
}
class _Bracketed<Dialect owner, EnumInfo cases, string keyword> : EnumAttr<owner, cases, keyword> {
  let assemblyFormat = "`<` $value `>`";
}
class _Iterators : I32EnumAttr<"IteratorType", "Iterator type", _Numbered<["parallel", "reduction"]>.narrow> {
  let genSpecializedAttr = 0;
}

let cppNamespace = "::mlir::affine" in
  defm "" : _OpInterfaces<["AffineMapAccessInterface", "AffineReadOpInterface", "AffineWriteOpInterface"]>;

let cppNamespace = "::mlir::arith" in {
  def Arith_Dialect : Dialect { let name = "arith"; let useDefaultAttributePrinterParser = 1; }
  defm "" : _OpInterfaces<["ArithFastMathInterface", "ArithIntegerOverflowFlagsInterface",
                           "ArithRoundingModeInterface"]>;

  def Arith_CmpIPredicateAttr
    : I64EnumAttr<"CmpIPredicate", "",
                  _Numbered<["eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"]>.wide>;
  defvar floatTests = ["oeq", "ogt", "oge", "olt", "ole", "one", "ord", "ueq", "ugt", "uge", "ult", "ule", "une",
                       "uno"];
  def Arith_CmpFPredicateAttr : I64EnumAttr<"CmpFPredicate", "", !listconcat(
    [I64EnumAttrCase<"AlwaysFalse", 0, "false">],
    !foreach(at, !range(floatTests), I64EnumAttrCase<!toupper(floatTests[at]), !add(at, 1), floatTests[at]>),
    [I64EnumAttrCase<"AlwaysTrue", 15, "true">])>;
  def AtomicRMWKindAttr : I64EnumAttr<"AtomicRMWKind", "", _Numbered<[
    "addf", "addi", "andi", "assign", "maximumf", "maxnumf", "maxs", "maxu", "minimumf", "minnumf", "mins", "minu",
    "mulf", "muli", "ori", "xori"]>.wide>;
  def Arith_RoundingModeAttr : I32EnumAttr<"RoundingMode", "Floating point rounding mode", _Numbered<[
    "to_nearest_even", "downward", "upward", "toward_zero", "to_nearest_away"]>.narrow>;

  let genSpecializedAttr = 0, printBitEnumPrimaryGroups = 1 in {
    defvar fast = _Flags<["reassoc", "nnan", "ninf", "nsz", "arcp", "contract", "afn"]>;
    def FastMathFlags : I32BitEnumAttr<"FastMathFlags", "Floating point fast math flags",
                                       !listconcat(fast.orNone, [I32BitEnumAttrCaseGroup<"fast", fast.each>])> {
      let separator = ",";
    }
    def Arith_IntegerOverflowFlags
        : I32BitEnumAttr<"IntegerOverflowFlags", "Integer overflow arith flags", _Flags<["nsw", "nuw"]>.orNone> {
      let separator = ", ";
    }
  }
  def Arith_FastMathAttr : _Bracketed<Arith_Dialect, FastMathFlags, "fastmath">;
  def Arith_IntegerOverflowAttr : _Bracketed<Arith_Dialect, Arith_IntegerOverflowFlags, "overflow">;
}

let cppNamespace = "::mlir::bufferization" in {
  defm "" : _OpInterfaces<["AllocationOpInterface", "BufferDeallocationOpInterface", "BufferViewFlowOpInterface",
                           "BufferizableOpInterface"]>;
  def Bufferization_BufferLikeTypeInterface : TypeInterface<"BufferLikeType">;
  def Bufferization_TensorLikeTypeInterface : TypeInterface<"TensorLikeType">;
  def LayoutMapOption : I32EnumAttr<"LayoutMapOption", "option for map layout",
                                    _Numbered<["InferLayoutMap", "IdentityLayoutMap", "FullyDynamicLayoutMap"]>.narrow>;
}

def IteratorType : _Iterators { let cppNamespace = "::mlir::utils"; }
let cppNamespace = "::mlir::linalg" in {
  def Linalg_Dialect : Dialect { let name = "linalg"; let useDefaultAttributePrinterParser = 1; }
  def AggregatedOpInterface : OpInterface<"AggregatedOpInterface">;
  foreach kind = ["Contraction", "Convolution", "Fill", "Relayout"] in
    def Linalg # kind # OpInterface : OpInterface<kind # "OpInterface">;
  def LinalgStructuredInterface : OpInterface<"LinalgOp", [DestinationStyleOpInterface, IndexingMapOpInterface]>;
}
def IteratorTypeEnum : _Bracketed<Linalg_Dialect, IteratorType, "iterator_type">;
def IteratorTypeArrayAttr : TypedArrayAttrBase<IteratorTypeEnum, "Iterator type should be an enum.">;

let cppNamespace = "::mlir" in
  defm "" : _AttrInterfaces<["DeviceMappingAttrInterface", "DeviceMaskingAttrInterface"]>;
def DeviceMappingArrayAttr
  : TypedArrayAttrBase<AnyAttrOf<[DeviceMappingAttrInterface, DeviceMaskingAttrInterface]>,
                       "Device Mapping array attribute">;

def PoisonAttrInterface : AttrInterface<"PoisonAttrInterface"> { let cppNamespace = "::mlir::ub"; }

let cppNamespace = "::mlir::vector" in {
  def Vector_Dialect : Dialect { let name = "vector"; let useDefaultAttributePrinterParser = 1; }
  defm "" : _OpInterfaces<["MaskableOpInterface", "MaskingOpInterface"]>;
  defvar kinds = _Numbered<["add", "mul", "minui", "minsi", "minnumf", "maxui", "maxsi", "maxnumf", "and", "or", "xor",
                            "minimumf", "maximumf"]>.inCapitals;
  // MLIR lists the last two out of order, and errors list them as it does.
  def CombiningKind : I32EnumAttr<"CombiningKind", "Kind of combining function for contractions and reductions",
                                  kinds[0...10, 12, 11]> {
    let genSpecializedAttr = 0;
  }
  def Vector_CombiningKindAttr : _Bracketed<Vector_Dialect, CombiningKind, "kind">;
  def Vector_IteratorType : _Iterators;
  def Vector_IteratorTypeEnum : _Bracketed<Vector_Dialect, Vector_IteratorType, "iterator_type">;
}
def Vector_IteratorTypeArrayAttr : TypedArrayAttrBase<Vector_IteratorTypeEnum, "Iterator type should be an enum.">;

let cppNamespace = "::mlir::LLVM" in {
  def LLVM_Dialect : Dialect { let name = "llvm"; let useDefaultAttributePrinterParser = 1; }
  defm "" : _OpInterfaces<["AccessGroupOpInterface", "AliasAnalysisOpInterface", "FastmathFlagsInterface"]>;
  def LLVM_PointerElementTypeInterface : TypeInterface<"PointerElementTypeInterface">;
}
def LLVM_Type
  : DialectType<LLVM_Dialect, CPred<"::mlir::LLVM::isCompatibleOuterType($_self)">, "LLVM dialect-compatible type">;
def LLVM_AnyFloat : Type<CPred<"::mlir::LLVM::isCompatibleFloatingPointType($_self)">, "floating point LLVM type">;
def LLVM_AnyStruct : Type<_IsBuiltin<"LLVM::LLVMStructType">, "LLVM structure type">;
def LLVM_AnyPointer : _BuiltinType<"LLVM::LLVMPointerType", "LLVM pointer type">;
class LLVM_PointerInAddressSpace<int addressSpace>
    : Type<And<[LLVM_AnyPointer.predicate, CPred<"$_self.getAddressSpace() == " # addressSpace>]>,
           "LLVM pointer in address space " # addressSpace, LLVM_AnyPointer.cppType> {
  let builderCall = "$_builder.getType<::mlir::LLVM::LLVMPointerType>(" # addressSpace # ")";
}
def LLVM_DefaultPointer : LLVM_PointerInAddressSpace<0>;
class LLVM_OpBase<Dialect dialect, string mnemonic, list<Trait> traits = []> : Op<dialect, mnemonic, traits> {
  string llvmBuilder = "";
  string mlirBuilder = "";
  list<int> llvmArgIndices = [];
}
#endif
