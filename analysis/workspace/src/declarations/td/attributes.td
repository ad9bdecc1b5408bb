// Constraints on attributes. Errors quote their summaries, so those are MLIR's to the letter.

class Attr<Pred condition, string summary = ""> : AttrConstraint<condition, summary> {
  string description = "";
  string cppNamespace = "";
  code storageType;
  code returnType = "";
  code convertFromStorage = "";
  // Makes the attribute of the C++ value `$0`, such as a default.
  string constBuilderCall;
  string defaultValue;
  Type valueType;
  bit isOptional = 0;
  Attr baseAttr;
}
class DialectAttr<Dialect d, Pred condition, string summary = ""> : Attr<condition, summary> {
  Dialect dialect = d;
  let cppNamespace = d.cppNamespace;
}

// Attributes that wrap another.

class _Around<Attr inner, Pred test = inner.predicate, string words = inner.summary> : Attr<test, words> {
  let baseAttr = inner;
  let storageType = inner.storageType;
  let returnType = inner.returnType;
  let constBuilderCall = inner.constBuilderCall;
  let valueType = inner.valueType;
}
class OptionalAttr<Attr attr> : _Around<attr> { let isOptional = 1; }
class DefaultValuedAttr<Attr attr, string val> : _Around<attr> { let defaultValue = val; }
class DefaultValuedOptionalAttr<Attr attr, string val> : _Around<attr> { let defaultValue = val; let isOptional = 1; }
class DefaultValuedStrAttr<Attr attr, string val> : DefaultValuedAttr<attr, "\"" # val # "\"">;
class DefaultValuedOptionalStrAttr<Attr attr, string val> : DefaultValuedOptionalAttr<attr, "\"" # val # "\"">;
class ConfinedAttr<Attr attr, list<AttrConstraint> constraints>
    : _Around<attr, And<!listconcat([attr.predicate], _Predicates<constraints>.each)>,
              !foldl(attr.summary, constraints, words, next, words # " " # next.summary)> {
  let defaultValue = attr.defaultValue;
  let isOptional = attr.isOptional;
  list<AttrConstraint> attrConstraints = constraints;
}
class AnyAttrOf<list<Attr> allowedAttrs, string summary = "", string cppType = "::mlir::Attribute",
                string fromStorage = "$_self">
    : Attr<Or<_Predicates<allowedAttrs>.each>, _Summary<summary, allowedAttrs, " or ">.text> {
  let returnType = cppType;
  let convertFromStorage = fromStorage;
  list<Attr> allowedAttributes = allowedAttrs;
}
class AllAttrOf<list<AttrConstraint> constraints>
  : AttrConstraint<And<_Predicates<constraints>.each>, _Summary<"", constraints, " and ">.text>;

// One of MLIR's classes, which `mlir::Builder` makes with a method of the same name.
class _Stored<string cppClass, Pred test, string words, Type type> : Attr<test, words> {
  let storageType = "::mlir::" # cppClass;
  let constBuilderCall = "$_builder.get" # cppClass # "($0)";
  let valueType = type;
}
class _BuiltinAttr<string cppClass, string words, Type type> : _Stored<cppClass, _IsBuiltin<cppClass>, words, type>;

def AnyAttr : _Stored<"Attribute", CPred<"true">, "any attribute", ?> { let constBuilderCall = "$0"; }
def BoolAttr : _BuiltinAttr<"BoolAttr", "bool attribute", I1>;
def LocationAttr : _BuiltinAttr<"LocationAttr", "location attribute", ?>;
def AffineMapAttr : _BuiltinAttr<"AffineMapAttr", "AffineMap attribute", Index>;
def IntegerSetAttr : _BuiltinAttr<"IntegerSetAttr", "IntegerSet attribute", NoneType>;
def SymbolRefAttr : _BuiltinAttr<"SymbolRefAttr", "symbol reference attribute", NoneType>;
def FlatSymbolRefAttr : _BuiltinAttr<"FlatSymbolRefAttr", "flat symbol reference attribute", NoneType>;
def UnitAttr : _BuiltinAttr<"UnitAttr", "unit attribute", NoneType> { let defaultValue = "false"; let isOptional = 1; }

class DictionaryAttrBase<Pred condition, string summary> : _Stored<"DictionaryAttr", condition, summary, NoneType>;
def DictionaryAttr : DictionaryAttrBase<_IsBuiltin<"DictionaryAttr">, "dictionary of named attribute values">;

// Numbers.

class TypedAttrBase<Type attrValType, string attrKind, Pred condition, string descr>
    : _Stored<attrKind, condition, descr, attrValType> {
  let constBuilderCall = "$_builder.get" # attrKind # "(" # attrValType.builderCall # ", $0)";
}
class _Number<string cppClass, Type type, string words>
  : TypedAttrBase<type, cppClass, And<[_IsBuiltin<cppClass>, _HoldsOf<"$_self.getType()", type.predicate>]>, words>;

class AnyIntegerAttrBase<AnyI attrValType, string descr> : _Number<"IntegerAttr", attrValType, descr> {
  let constBuilderCall = ?;
}
class SignlessIntegerAttrBase<I attrValType, string descr> : _Number<"IntegerAttr", attrValType, descr>;
class SignedIntegerAttrBase<SI attrValType, string descr> : _Number<"IntegerAttr", attrValType, descr>;
class UnsignedIntegerAttrBase<UI attrValType, string descr> : _Number<"IntegerAttr", attrValType, descr>;
class FloatAttrBase<F attrValType, string descr> : _Number<"FloatAttr", attrValType, descr>;
class TypedSignlessIntegerAttrBase<I attrValType, string retType, string descr>
  : SignlessIntegerAttrBase<attrValType, descr> { let returnType = retType; }
class TypedSignedIntegerAttrBase<SI attrValType, string retType, string descr>
  : SignedIntegerAttrBase<attrValType, descr> { let returnType = retType; }
class TypedUnsignedIntegerAttrBase<UI attrValType, string retType, string descr>
  : UnsignedIntegerAttrBase<attrValType, descr> { let returnType = retType; }

foreach width = [1, 8, 16, 32, 64] in {
  def I # width # Attr : TypedSignlessIntegerAttrBase<!cast<I>("I" # width), "", I<width>.summary # " attribute">;
  def SI # width # Attr : TypedSignedIntegerAttrBase<!cast<SI>("SI" # width), "", SI<width>.summary # " attribute">;
  def UI # width # Attr : TypedUnsignedIntegerAttrBase<!cast<UI>("UI" # width), "", UI<width>.summary # " attribute">;
  def AnyI # width # Attr : AnyIntegerAttrBase<!cast<AnyI>("AnyI" # width), AnyI<width>.summary # " attribute">;
}
def IndexAttr : _Number<"IntegerAttr", Index, "index attribute">;
def APIntAttr : _BuiltinAttr<"IntegerAttr", "arbitrary integer attribute", ?> { let constBuilderCall = ?; }
def F32Attr : FloatAttrBase<F32, "32-bit float attribute">;
def F64Attr : FloatAttrBase<F64, "64-bit float attribute">;

// Strings and types.

def StrAttrPred : _IsBuiltin<"StringAttr">;
class StringBasedAttr<Pred condition, string descr> : _Stored<"StringAttr", condition, descr, NoneType>;
def StrAttr : StringBasedAttr<StrAttrPred, "string attribute">;
def SymbolNameAttr : StringBasedAttr<StrAttrPred, "string attribute">;
class TypedStrAttr<Type ty>
    : StringBasedAttr<And<[StrAttrPred, _HoldsOf<"$_self.getType()", ty.predicate>]>,
                      "string attribute of " # ty.summary> {
  let valueType = ty;
}

class TypeAttrBase<string retType, string summary, Pred typePred = CPred<"true">>
    : _Stored<"TypeAttr", And<[_IsBuiltin<"TypeAttr">, _HoldsOf<"$_self.getValue()", And<[_Is<retType>, typePred]>>]>,
              summary, NoneType> {
  let returnType = retType;
}
def TypeAttr : TypeAttrBase<"::mlir::Type", "any type attribute">;
class TypeAttrOf<Type ty> : TypeAttrBase<ty.cppType, "type attribute of " # ty.summary, ty.predicate>;

// Elements and dense arrays.

class ElementsAttrBase<Pred condition, string summary> : _Stored<"ElementsAttr", condition, summary, ?>;
def ElementsAttr : ElementsAttrBase<_IsBuiltin<"ElementsAttr">, "constant vector/tensor attribute">;

class _Elements<string cppClass, Pred test, string words> : ElementsAttrBase<test, words> {
  let storageType = "::mlir::" # cppClass;
}
class _HasElements<Type type> : _HoldsOf<"$_self.getType().getElementType()", type.predicate>;
class _HasShape<list<int> sizes> : _Equals<"$_self.getType().getShape()", sizes> {
  string words = " elements attribute of shape [" # !interleave(sizes, ", ") # "]";
}

def StringElementsAttr
  : _Elements<"DenseElementsAttr", _IsBuiltin<"DenseStringElementsAttr">, "string elements attribute">;

class IntElementsAttrBase<Pred condition, string summary>
  : _Elements<"DenseIntElementsAttr", And<[_IsBuiltin<"DenseIntElementsAttr">, condition]>, summary>;
class _IntElementsOf<Type type> : IntElementsAttrBase<_HasElements<type>, type.summary # " elements attribute">;
class IntElementsAttrOf<int width> : _IntElementsOf<AnyI<width>>;
class SignlessIntElementsAttr<int width> : _IntElementsOf<I<width>>;
class RankedSignlessIntElementsAttr<int width, list<int> dims> : SignlessIntElementsAttr<width> {
  let predicate = And<[SignlessIntElementsAttr<width>.predicate, _HasShape<dims>]>;
  let summary = width # "-bit signless int" # _HasShape<dims>.words;
}
class RankedI32ElementsAttr<list<int> dims> : RankedSignlessIntElementsAttr<32, dims>;
class RankedI64ElementsAttr<list<int> dims> : RankedSignlessIntElementsAttr<64, dims>;
def AnyIntElementsAttr : IntElementsAttrBase<CPred<"true">, "integer elements attribute">;
def IndexElementsAttr : _IntElementsOf<Index>;
foreach width = [32, 64] in {
  def I # width # ElementsAttr : SignlessIntElementsAttr<width>;
  def AnyI # width # ElementsAttr : IntElementsAttrOf<width>;
}

class FloatElementsAttr<int width>
  : _Elements<"DenseElementsAttr", And<[_IsBuiltin<"DenseFPElementsAttr">, _HasElements<F<width>>]>,
              width # "-bit float elements attribute">;
class RankedFloatElementsAttr<int width, list<int> dims>
  : _Elements<"DenseFPElementsAttr", And<[FloatElementsAttr<width>.predicate, _HasShape<dims>]>,
              width # "-bit float" # _HasShape<dims>.words>;
class RankedF32ElementsAttr<list<int> dims> : RankedFloatElementsAttr<32, dims>;
class RankedF64ElementsAttr<list<int> dims> : RankedFloatElementsAttr<64, dims>;
def F64ElementsAttr : FloatElementsAttr<64>;

class DenseArrayAttrBase<string denseAttrName, string cppType, string summaryName>
    : _Elements<denseAttrName, _IsBuiltin<denseAttrName>, summaryName # " dense array attribute"> {
  let returnType = "::llvm::ArrayRef<" # cppType # ">";
  let constBuilderCall = "$_builder.get" # denseAttrName # "($0)";
}
def DenseBoolArrayAttr : DenseArrayAttrBase<"DenseBoolArrayAttr", "bool", "i1">;
def DenseF32ArrayAttr : DenseArrayAttrBase<"DenseF32ArrayAttr", "float", "f32">;
def DenseF64ArrayAttr : DenseArrayAttrBase<"DenseF64ArrayAttr", "double", "f64">;
foreach width = [8, 16, 32, 64] in
  def DenseI # width # ArrayAttr
    : DenseArrayAttrBase<"DenseI" # width # "ArrayAttr", "int" # width # "_t", "i" # width>;

// Arrays.

class ArrayAttrBase<Pred condition, string summary> : _Stored<"ArrayAttr", condition, summary, NoneType>;
def ArrayAttr : ArrayAttrBase<_IsBuiltin<"ArrayAttr">, "array attribute">;
class TypedArrayAttrBase<Attr element, string summary>
    : ArrayAttrBase<And<[ArrayAttr.predicate, _HoldsOfEach<"$_self", element.predicate>]>, summary> {
  Attr elementAttr = element;
}
class _ArrayOf<Attr element, string words> : TypedArrayAttrBase<element, words # " array attribute"> {
  let constBuilderCall = "$_builder.get" # NAME # "($0)";
}
def AffineMapArrayAttr : _ArrayOf<AffineMapAttr, "AffineMap">;
def BoolArrayAttr : _ArrayOf<BoolAttr, "1-bit boolean">;
def F32ArrayAttr : _ArrayOf<F32Attr, "32-bit float">;
def F64ArrayAttr : _ArrayOf<F64Attr, "64-bit float">;
def I32ArrayAttr : _ArrayOf<I32Attr, "32-bit integer">;
def I64ArrayAttr : _ArrayOf<I64Attr, "64-bit integer">;
def I64SmallVectorArrayAttr
  : _ArrayOf<I64Attr, "64-bit integer"> { let constBuilderCall = I64ArrayAttr.constBuilderCall; }
def StrArrayAttr : _ArrayOf<StrAttr, "string">;
def TypeArrayAttr : _ArrayOf<TypeAttr, "type">;
def SymbolRefArrayAttr : _ArrayOf<SymbolRefAttr, "symbol ref">;
def FlatSymbolRefArrayAttr : _ArrayOf<FlatSymbolRefAttr, "flat symbol ref">;
def LocationArrayAttr : TypedArrayAttrBase<LocationAttr, "location array attribute">;
def DictArrayAttr : TypedArrayAttrBase<DictionaryAttr, "Array of dictionary attributes">;
def IndexListArrayAttr : TypedArrayAttrBase<I64ArrayAttr, "Array of 64-bit integer array attributes">;

// Attributes that C++ computes, and constants for patterns.

class DerivedAttr<code ret, code b, code convert = ""> : Attr<CPred<"true">, "derived attribute"> {
  let returnType = ret;
  let convertFromStorage = convert;
  code body = b;
}
class DerivedTypeAttr<code body> : DerivedAttr<"::mlir::Type", body>;

class ConstantAttr<Attr attribute, string val>
    : AttrConstraint<CPred<"$_self == " # !subst("$0", val, attribute.constBuilderCall)>, "constant attribute " # val> {
  Attr attr = attribute;
  string value = val;
}
class ConstantStrAttr<Attr attribute, string val> : ConstantAttr<attribute, "\"" # val # "\"">;
class ConstF32Attr<string val> : ConstantAttr<F32Attr, val>;
def ConstBoolAttrFalse : ConstantAttr<BoolAttr, "false">;
def ConstBoolAttrTrue : ConstantAttr<BoolAttr, "true">;
def ConstUnitAttr : ConstantAttr<UnitAttr, "true">;
def IsNullAttr : AttrConstraint<CPred<"!$_self">, "empty attribute (for optional attributes)">;

// What `ConfinedAttr` may ask of a number or an array.

class _Whose<string test, string words> : AttrConstraint<CPred<test>, "whose " # words>;
class IntNEQValue<int n> : _Whose<"$_self.getInt() != " # n, "value is not " # n>;
class IntMinValue<int n> : _Whose<"$_self.getInt() >= " # n, "minimum value is " # n>;
class IntMaxValue<int n> : _Whose<"$_self.getInt() <= " # n, "maximum value is " # n>;
class IntIsOneOf<list<int> values>
  : AttrConstraint<_IsOneOf<"$_self.getInt()", values>, "whose value is one of {" # !interleave(values, ", ") # "}">;
def IntNonNegative : _Whose<"$_self.getValue().isNonNegative()", "value is non-negative">;
def IntPositive : _Whose<"$_self.getValue().isStrictlyPositive()", "value is positive">;
def IntPowerOf2 : _Whose<"$_self.getValue().isPowerOf2()", "value is a power of two > 0">;
def IntPositivePowerOf2 : AllAttrOf<[IntPositive, IntPowerOf2]>;
class IntValidAlignment<Attr attr> : ConfinedAttr<attr, [IntPositivePowerOf2]>;

class _Count<string comparison, string words, int count>
  : AttrConstraint<CPred<"$_self.size() " # comparison # " " # count>, "with " # words # " " # count # " elements">;
class ArrayCount<int n> : _Count<"==", "exactly", n>;
class ArrayMinCount<int n> : _Count<">=", "at least", n>;
class ArrayMaxCount<int n> : _Count<"<=", "at most", n>;
class DenseArrayCount<int n> : _Count<"==", "exactly", n>;
class DenseArrayMinCt<int n> : _Count<">=", "at least", n>;
class DenseArrayMaxCt<int n> : _Count<"<=", "at most", n>;

class DenseArrayStrictlyPositive<DenseArrayAttrBase arrayType>
  : AttrConstraint<_HoldsOfEach<"$_self.asArrayRef()", CPred<"$_self > 0">>, "whose value is positive">;
class DenseArrayNonNegative<DenseArrayAttrBase arrayType>
  : AttrConstraint<_HoldsOfEach<"$_self.asArrayRef()", CPred<"$_self >= 0">>, "whose value is non-negative">;
class DenseArraySorted<DenseArrayAttrBase arrayType>
  : AttrConstraint<CPred<"::llvm::is_sorted($_self.asArrayRef())">, "should be in non-decreasing order">;
class DenseArrayStrictlySorted<DenseArrayAttrBase arrayType>
  : AttrConstraint<And<[DenseArraySorted<arrayType>.predicate, CPred<"hasNoRepeats($_self)">]>,
                   "should be in increasing order">;

class _Nth<int index, string test, string words>
  : AttrConstraint<And<[CPred<"$_self.size() > " # index>, _HoldsOf<"$_self[" # index # "].getInt()", CPred<test>>]>,
                   "whose " # index # "-th element must be " # words>;
class IntArrayNthElemEq<int index, int value> : _Nth<index, "$_self == " # value, !cast<string>(value)>;
class IntArrayNthElemMinValue<int index, int min> : _Nth<index, "$_self >= " # min, "at least " # min>;
class IntArrayNthElemMaxValue<int index, int max> : _Nth<index, "$_self <= " # max, "at most " # max>;
class IntArrayNthElemInRange<int index, int min, int max>
  : _Nth<index, "$_self >= " # min # " && $_self <= " # max, "at least " # min # " and at most " # max>;
