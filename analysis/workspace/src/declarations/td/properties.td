// An op's properties.

class Property<string storageTypeParam = "", string desc = "", string interfaceTypeParam = storageTypeParam>
    : PropConstraint<TruePred, desc, interfaceTypeParam> {
  string description = "";
  code storageType = storageTypeParam;
  string defaultValue = "";
  Property baseProperty;

  // These shape only the generated C++.
  string storageTypeValueOverride = "";
  code assignToStorage = "";
  code convertFromAttribute = "";
  code convertFromStorage = "";
  code convertToAttribute = "";
  code hashProperty = "";
  code optionalParser = "";
  code parser = "";
  code printer = "";
  code readFromMlirBytecode = "";
  code writeToMlirBytecode = "";
}
defvar readMlirBytecodeUsingConvertFromAttribute = "";
defvar writeMlirBytecodeWithConvertToAttribute = "";

class IntProp<string storageTypeParam, string desc = "">
  : Property<storageTypeParam, !if(!empty(desc), storageTypeParam, desc)>;
class _String : Property<"std::string", "string", "::llvm::StringRef">;
class _Unit : Property<"bool", "unit property"> { let defaultValue = "false"; }

class _AroundProp<Property inner, string words = inner.summary>
    : Property<inner.storageType, words, inner.interfaceType> {
  let baseProperty = inner;
  let predicate = inner.predicate;
  let defaultValue = inner.defaultValue;
}
class DefaultValuedProp<Property p, string default = "", string storageDefault = ""> : _AroundProp<p> {
  let defaultValue = default;
  let storageTypeValueOverride = storageDefault;
}
class ConfinedProp<Property p, Pred pred, string newSummary = "">
    : _AroundProp<p, !if(!empty(newSummary), p.summary, newSummary)> {
  let predicate = And<[p.predicate, pred]>;
}
class ConstantProp<Property prop, string val>
    : ConfinedProp<prop, CPred<"$_self == " # val>, "constant '" # prop.summary # "': " # val> {
  string value = val;
}
class OptionalProp<Property p, bit canDelegateParsing = 1>
    : Property<"std::optional<" # p.storageType # ">", "optional " # p.summary> {
  let defaultValue = "std::nullopt";
}
class ArrayProp<Property elem = Property<>, string newSummary = "">
  : Property<"::llvm::SmallVector<" # elem.storageType # ">",
             !if(!empty(newSummary), "array of " # elem.summary, newSummary)>;
class IntArrayProp<Property elem, string newSummary = ""> : ArrayProp<elem, newSummary>;

def BoolProp : IntProp<"bool", "boolean">;
def I32Prop : IntProp<"int32_t">;
def I64Prop : IntProp<"int64_t">;
def StringProp : _String;
def UnitProp : _Unit;

// Their names until LLVM 19.

class _Renamed : Deprecated<"its name now ends in Prop">;
def BoolProperty : IntProp<"bool", "boolean">, _Renamed;
def I32Property : IntProp<"int32_t">, _Renamed;
def I64Property : IntProp<"int64_t">, _Renamed;
def StringProperty : _String, _Renamed;
def UnitProperty : _Unit, _Renamed;
class IntProperty<string storageTypeParam, string desc = ""> : IntProp<storageTypeParam, desc>, _Renamed;
class DefaultValuedProperty<Property p, string default = "", string storageDefault = "">
  : DefaultValuedProp<p, default, storageDefault>, _Renamed;
class ConfinedProperty<Property p, Pred pred, string newSummary = ""> : ConfinedProp<p, pred, newSummary>, _Renamed;
class OptionalProperty<Property p, bit canDelegateParsing = 1> : OptionalProp<p, canDelegateParsing>, _Renamed;
class ArrayProperty<Property elem = Property<>, string newSummary = ""> : ArrayProp<elem, newSummary>, _Renamed;
class IntArrayProperty<Property elem, string newSummary = ""> : IntArrayProp<elem, newSummary>, _Renamed;
