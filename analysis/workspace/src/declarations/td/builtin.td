// The builtin dialect's types and attributes, for use as constraints. They are built in, so no parameter is described.
#ifndef _DECLARED_BUILTIN
#define _DECLARED_BUILTIN
include "core.td"

def Builtin_Dialect : Dialect { let name = "builtin"; let cppNamespace = "::mlir"; }
def ValueSemantics : NativeTypeTrait<"ValueSemantics"> { let cppNamespace = "::mlir"; }

class Builtin_Type<string name, string typeMnemonic, list<Trait> traits = [], string baseCppClass = "::mlir::Type">
    : TypeDef<Builtin_Dialect, name, traits, baseCppClass> {
  let typeName = "builtin." # typeMnemonic;
}
class _WithParameters<string name, string words> : Builtin_Type<name, !tolower(name)> {
  let summary = words;
  let builderCall = "";
}
def Builtin_Index : Builtin_Type<"Index", "index"> { let summary = "index"; }
def Builtin_None : Builtin_Type<"None", "none"> { let summary = "none type"; }
def Builtin_Complex : _WithParameters<"Complex", "complex type">;
def Builtin_Integer : _WithParameters<"Integer", "integer">;
def Builtin_MemRef : _WithParameters<"MemRef", "memref">;
def Builtin_Opaque : _WithParameters<"Opaque", "type of an unregistered dialect">;
def Builtin_RankedTensor : _WithParameters<"RankedTensor", "ranked tensor">;
def Builtin_Tuple : _WithParameters<"Tuple", "tuple">;
def Builtin_UnrankedMemRef : _WithParameters<"UnrankedMemRef", "unranked memref">;
def Builtin_UnrankedTensor : _WithParameters<"UnrankedTensor", "unranked tensor">;
def Builtin_Vector : _WithParameters<"Vector", "vector">;
def Builtin_VectorTypeElementType : AnyTypeOf<[VectorElementTypeInterface]>;

class Builtin_FunctionLike<string Name, string typeMnemonic> : _WithParameters<Name, typeMnemonic # " type">;
def Builtin_Function : Builtin_FunctionLike<"Function", "function">;
def Builtin_Graph : Builtin_FunctionLike<"Graph", "graph">;

class Builtin_FloatType<string name, string mnemonic, list<string> declaredInterfaceMethods = []>
  : Builtin_Type<name, mnemonic, [FloatTypeInterface]> { let summary = name # " type"; }
class Builtin_CachedFloatType<string name, string mnemonic, list<string> declaredInterfaceMethods = []>
  : Builtin_FloatType<name, mnemonic, declaredInterfaceMethods>;
foreach format = _smallFloats in
  def Builtin_Float # format : Builtin_FloatType<"Float" # format, "f" # format>;
foreach width = [16, 32, 64, 80, 128] in
  def Builtin_Float # width : Builtin_CachedFloatType<"Float" # width, "f" # width>;
def Builtin_BFloat16 : Builtin_CachedFloatType<"BFloat16", "bf16">;
def Builtin_FloatTF32 : Builtin_CachedFloatType<"FloatTF32", "tf32">;

class Builtin_Attr<string name, string attrMnemonic, list<Trait> traits = [], string baseCppClass = "::mlir::Attribute">
    : AttrDef<Builtin_Dialect, name, traits, baseCppClass> {
  let attrName = "builtin." # attrMnemonic;
  let summary = name # "Attr";
}
foreach name = ["AffineMap", "Array", "DenseIntOrFPElements", "DenseResourceElements", "DenseStringElements",
                "Dictionary", "Float", "Integer", "IntegerSet", "Opaque", "SparseElements", "String", "SymbolRef",
                "Type", "Unit"] in
  def Builtin_ # name # Attr : Builtin_Attr<name, !tolower(name)>;
def Builtin_DenseArray : Builtin_Attr<"DenseArray", "dense_array">;
def Builtin_DenseArrayRawDataParameter : ArrayRefParameter<"char">;
def StridedLayoutAttr : Builtin_Attr<"StridedLayout", "strided_layout">;

class Builtin_LocationAttr<string name, list<Trait> traits = []> : LocationAttrDef<Builtin_Dialect, name, traits> {
  let cppClassName = name;
  let attrName = "builtin." # name;
  let summary = name;
}
foreach name = ["CallSiteLoc", "FileLineColRange", "FusedLoc", "NameLoc", "OpaqueLoc", "UnknownLoc"] in
  def "" # name : Builtin_LocationAttr<name>;
#endif
