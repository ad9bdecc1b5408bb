// Enums, and the attributes and properties that hold them.

// What a case was called until LLVM 20.
class EnumAttrCaseInfo<string sym, int intVal, string strVal> {
  string symbol = sym;
  int value = intVal;
  string str = strVal;
}
class EnumCase<string sym, int intVal, string strVal, int widthVal> : EnumAttrCaseInfo<sym, intVal, strVal> {
  int width = widthVal;
}

class I32EnumCase<string sym, int val, string str = sym> : EnumCase<sym, val, str, 32>;
class I64EnumCase<string sym, int val, string str = sym> : EnumCase<sym, val, str, 64>;

class IntEnumAttrCaseBase<I intType, string sym, string strVal, int intVal>
    : EnumCase<sym, intVal, strVal, intType.bitwidth>, SignlessIntegerAttrBase<intType, "case " # strVal> {
  let predicate = CPred<"$_self.getValue().eq(::llvm::APInt(" # intType.bitwidth # ", " # intVal # "))">;
}
class I32EnumAttrCase<string sym, int val, string str = sym> : IntEnumAttrCaseBase<I32, sym, str, val>;
class I64EnumAttrCase<string sym, int val, string str = sym> : IntEnumAttrCaseBase<I64, sym, str, val>;

// Cases of sets of flags: a mask, no flag, one flag, or the union of other cases.

class _Union<list<EnumCase> cases> { int mask = !foldl(0, cases, flags, case, !or(flags, case.value)); }
class _Flag<int position, int size> {
  assert !and(!le(0, position), !lt(position, size)), "an enum of " # size # " bits has no bit " # position;
  int mask = !shl(1, position);
}

class BitEnumCaseBase<string sym, int val, string str, int width> : EnumCase<sym, val, str, width>;
class I8BitEnumCase<string sym, int val, string str = sym> : BitEnumCaseBase<sym, val, str, 8>;
class I16BitEnumCase<string sym, int val, string str = sym> : BitEnumCaseBase<sym, val, str, 16>;
class I32BitEnumCase<string sym, int val, string str = sym> : BitEnumCaseBase<sym, val, str, 32>;
class I64BitEnumCase<string sym, int val, string str = sym> : BitEnumCaseBase<sym, val, str, 64>;

class BitEnumCaseNone<string sym, string str, int width> : BitEnumCaseBase<sym, 0, str, width>;
class I8BitEnumCaseNone<string sym, string str = sym> : BitEnumCaseNone<sym, str, 8>;
class I16BitEnumCaseNone<string sym, string str = sym> : BitEnumCaseNone<sym, str, 16>;
class I32BitEnumCaseNone<string sym, string str = sym> : BitEnumCaseNone<sym, str, 32>;
class I64BitEnumCaseNone<string sym, string str = sym> : BitEnumCaseNone<sym, str, 64>;

class BitEnumCaseBit<string sym, int pos, string str, int width>
  : BitEnumCaseBase<sym, _Flag<pos, width>.mask, str, width>;
class I8BitEnumCaseBit<string sym, int pos, string str = sym> : BitEnumCaseBit<sym, pos, str, 8>;
class I16BitEnumCaseBit<string sym, int pos, string str = sym> : BitEnumCaseBit<sym, pos, str, 16>;
class I32BitEnumCaseBit<string sym, int pos, string str = sym> : BitEnumCaseBit<sym, pos, str, 32>;
class I64BitEnumCaseBit<string sym, int pos, string str = sym> : BitEnumCaseBit<sym, pos, str, 64>;

class BitEnumCaseGroup<string sym, list<BitEnumCaseBase> cases, string str = sym>
  : BitEnumCaseBase<sym, _Union<cases>.mask, str, !head(cases).width>;

class BitEnumAttrCaseBase<I intType, string sym, int val, string str = sym>
  : BitEnumCaseBase<sym, val, str, intType.bitwidth>, SignlessIntegerAttrBase<intType, "case " # str>;
class I8BitEnumAttrCase<string sym, int val, string str = sym> : BitEnumAttrCaseBase<I8, sym, val, str>;
class I16BitEnumAttrCase<string sym, int val, string str = sym> : BitEnumAttrCaseBase<I16, sym, val, str>;
class I32BitEnumAttrCase<string sym, int val, string str = sym> : BitEnumAttrCaseBase<I32, sym, val, str>;
class I64BitEnumAttrCase<string sym, int val, string str = sym> : BitEnumAttrCaseBase<I64, sym, val, str>;
class I8BitEnumAttrCaseNone<string sym, string str = sym> : I8BitEnumAttrCase<sym, 0, str>;
class I16BitEnumAttrCaseNone<string sym, string str = sym> : I16BitEnumAttrCase<sym, 0, str>;
class I32BitEnumAttrCaseNone<string sym, string str = sym> : I32BitEnumAttrCase<sym, 0, str>;
class I64BitEnumAttrCaseNone<string sym, string str = sym> : I64BitEnumAttrCase<sym, 0, str>;

class BitEnumAttrCaseBit<I intType, string sym, int pos, string str = sym>
  : BitEnumAttrCaseBase<intType, sym, _Flag<pos, intType.bitwidth>.mask, str>;
class I8BitEnumAttrCaseBit<string sym, int pos, string str = sym> : BitEnumAttrCaseBit<I8, sym, pos, str>;
class I16BitEnumAttrCaseBit<string sym, int pos, string str = sym> : BitEnumAttrCaseBit<I16, sym, pos, str>;
class I32BitEnumAttrCaseBit<string sym, int pos, string str = sym> : BitEnumAttrCaseBit<I32, sym, pos, str>;
class I64BitEnumAttrCaseBit<string sym, int pos, string str = sym> : BitEnumAttrCaseBit<I64, sym, pos, str>;

class BitEnumAttrCaseGroup<I intType, string sym, list<BitEnumCaseBase> cases, string str = sym>
  : BitEnumAttrCaseBase<intType, sym, _Union<cases>.mask, str>;
class I8BitEnumAttrCaseGroup<string sym, list<BitEnumAttrCaseBase> cases, string str = sym>
  : BitEnumAttrCaseGroup<I8, sym, cases, str>;
class I16BitEnumAttrCaseGroup<string sym, list<BitEnumAttrCaseBase> cases, string str = sym>
  : BitEnumAttrCaseGroup<I16, sym, cases, str>;
class I32BitEnumAttrCaseGroup<string sym, list<BitEnumAttrCaseBase> cases, string str = sym>
  : BitEnumAttrCaseGroup<I32, sym, cases, str>;
class I64BitEnumAttrCaseGroup<string sym, list<BitEnumAttrCaseBase> cases, string str = sym>
  : BitEnumAttrCaseGroup<I64, sym, cases, str>;

// Enums.

class EnumInfo<string name, string summaryValue, list<EnumCase> cases, int width> {
  string summary = summaryValue;
  string description = "One of " # !interleave(!foreach(case, cases, "`" # case.str # "`"), ", ") # ".";
  list<EnumCase> enumerants = cases;
  int bitwidth = width;
  string className = name;
  string cppNamespace = "";
  string cppType = cppNamespace # "::" # className;

  // These shape only the generated C++.
  string underlyingType = "uint" # width # "_t";
  string maxEnumValFnName = "";
  string stringToSymbolFnName = "symbolize" # name;
  string symbolToStringFnName = "stringify" # name;
  string symbolToStringFnRetType = "";
  string underlyingToSymbolFnName = "";
}

class _Cases<string given, string type, list<EnumCase> cases> {
  defvar values = !foreach(case, cases, case.value);
  string text = !if(!empty(given), "allowed " # type # " cases: " # !interleave(values, ", "), given);
}
class IntEnum<string name, string summary, list<EnumCase> cases, int width>
  : EnumInfo<name, _Cases<summary, "i" # width, cases>.text, cases, width>;
class I32Enum<string name, string summary, list<EnumCase> cases> : IntEnum<name, summary, cases, 32>;
class I64Enum<string name, string summary, list<EnumCase> cases> : IntEnum<name, summary, cases, 64>;

class BitEnumBase<list<BitEnumCaseBase> cases> {
  int validBits = _Union<cases>.mask;
  string separator = "|";
  bit printBitEnumPrimaryGroups = 0;
  bit printBitEnumQuoted = 0;
}
class BitEnum<string name, string summary, list<BitEnumCaseBase> cases, int width>
  : EnumInfo<name, summary, cases, width>, BitEnumBase<cases>;
class I8BitEnum<string name, string summary, list<BitEnumCaseBase> cases> : BitEnum<name, summary, cases, 8>;
class I16BitEnum<string name, string summary, list<BitEnumCaseBase> cases> : BitEnum<name, summary, cases, 16>;
class I32BitEnum<string name, string summary, list<BitEnumCaseBase> cases> : BitEnum<name, summary, cases, 32>;
class I64BitEnum<string name, string summary, list<BitEnumCaseBase> cases> : BitEnum<name, summary, cases, 64>;

// Enums that are stored as integer attributes.

class EnumAttrInfo<string name, list<EnumCase> cases, SignlessIntegerAttrBase baseClass>
    : EnumInfo<name, baseClass.summary, cases, !cast<I>(baseClass.valueType).bitwidth>, Attr<?, baseClass.summary> {
  Attr baseAttrClass = baseClass;
  bit genSpecializedAttr = 1;
  string specializedAttrClassName = name # "Attr";
  string parameterParser = "";
  string parameterPrinter = "";

  defvar own = cppNamespace # "::" # specializedAttrClassName;
  let valueType = baseClass.valueType;
  let predicate = !if(genSpecializedAttr, _Is<own>, baseClass.predicate);
  let storageType = !if(genSpecializedAttr, own, baseClass.storageType);
  let constBuilderCall = !if(genSpecializedAttr, own # "::get($_ctxt, $0)", baseClass.constBuilderCall);
  let returnType = cppType;
}
class DefaultValuedEnumAttr<EnumAttrInfo attr, EnumCase case>
  : DefaultValuedAttr<attr, attr.cppType # "::" # case.symbol>;

class IntEnumAttrBase<I intType, list<IntEnumAttrCaseBase> cases, string summary>
    : SignlessIntegerAttrBase<intType, summary> {
  let predicate = And<[SignlessIntegerAttrBase<intType, "">.predicate, Or<!foreach(case, cases, case.predicate)>]>;
}
class IntEnumAttr<I intType, string name, string summary, list<IntEnumAttrCaseBase> cases>
  : EnumAttrInfo<name, cases, IntEnumAttrBase<intType, cases, _Cases<summary, intType.summary, cases>.text>>;
class I32EnumAttr<string name, string summary, list<I32EnumAttrCase> cases> : IntEnumAttr<I32, name, summary, cases>;
class I64EnumAttr<string name, string summary, list<I64EnumAttrCase> cases> : IntEnumAttr<I64, name, summary, cases>;

class BitEnumAttrBase<I intType, list<BitEnumCaseBase> cases, string summary>
    : SignlessIntegerAttrBase<intType, summary> {
  let predicate = And<[SignlessIntegerAttrBase<intType, "">.predicate,
                       CPred<"($_self.getValue().getZExtValue() & ~(" # _Union<cases>.mask # ")) == 0">]>;
}
class BitEnumAttr<I intType, string name, string summary, list<BitEnumCaseBase> cases>
    : EnumAttrInfo<name, cases, BitEnumAttrBase<intType, cases, summary>>, BitEnumBase<cases> {
  let printBitEnumQuoted = 1;
  string parseSeparatorFn = "";
}
class I8BitEnumAttr<string name, string summary, list<BitEnumCaseBase> cases> : BitEnumAttr<I8, name, summary, cases>;
class I16BitEnumAttr<string name, string summary, list<BitEnumCaseBase> cases> : BitEnumAttr<I16, name, summary, cases>;
class I32BitEnumAttr<string name, string summary, list<BitEnumCaseBase> cases> : BitEnumAttr<I32, name, summary, cases>;
class I64BitEnumAttr<string name, string summary, list<BitEnumCaseBase> cases> : BitEnumAttr<I64, name, summary, cases>;

// Enums that are a dialect's attributes.

class EnumParameter<EnumInfo enumInfo>
  : AttrParameter<enumInfo.cppNamespace # "::" # enumInfo.className, "an enum of type " # enumInfo.className>;
class EnumAttr<Dialect dialect, EnumInfo enumInfo, string name = "", list<Trait> traits = []>
    : AttrDef<dialect, enumInfo.className, traits> {
  EnumInfo enum = enumInfo;
  let mnemonic = name;
  let summary = enumInfo.summary;
  let description = enumInfo.description;
  let parameters = (ins EnumParameter<enumInfo>:$value);
  let assemblyFormat = "$value";
  let cppNamespace = enumInfo.cppNamespace;
  let returnType = enumInfo.cppType;
  let constBuilderCall = cppNamespace # "::" # cppClassName # "::get($_ctxt, $0)";
}

// The C++ for a case, or for flags such as "a|b".
class _CaseInCpp<EnumInfo info, string keywords> {
  defvar named = !filter(case, info.enumerants, !ge(!find("|" # keywords # "|", "|" # case.str # "|"), 0));
  string text = !interleave(!foreach(case, named, info.cppType # "::" # case.symbol), "|");
}
class ConstantEnumCaseBase<Attr attribute, EnumInfo enumInfo, string case>
  : ConstantAttr<attribute, _CaseInCpp<enumInfo, case>.text>;
class ConstantEnumCase<Attr attribute, string case>
  : ConstantEnumCaseBase<attribute,
                         !if(!isa<EnumAttr>(attribute), !cast<EnumAttr>(attribute).enum, !cast<EnumInfo>(attribute)),
                         case>;

// Enums that are properties.

class EnumProp<EnumInfo enumInfo> : Property<enumInfo.cppType, enumInfo.summary> { EnumInfo enum = enumInfo; }
class EnumPropWithAttrForm<EnumInfo enumInfo, Attr attributeForm> : EnumProp<enumInfo> {
  Attr attrForm = attributeForm;
  bit storeInCustomAttribute = 0;
}
class NamedEnumProp<EnumInfo enumInfo, string name> : EnumProp<enumInfo> { string mnemonic = name; }
class NamedEnumPropWithAttrForm<EnumInfo enumInfo, string name, Attr attributeForm>
  : EnumPropWithAttrForm<enumInfo, attributeForm> { string mnemonic = name; }
