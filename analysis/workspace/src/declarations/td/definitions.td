// A dialect's own types and attributes.

class NativeAttrTrait<string name, code extraAttrDeclaration = "", code extraAttrDefinition = "">
  : NativeTrait<name, "Attribute", extraAttrDeclaration, extraAttrDefinition>;
class ParamNativeAttrTrait<string prop, string params> : ParamNativeTrait<prop, params, "Attribute">;
class GenInternalAttrTrait<string prop> : GenInternalTrait<prop, "Attribute">;
class PredAttrTrait<string descr, Pred pred> : PredTrait<descr, pred>;

class NativeTypeTrait<string name, code extraTypeDeclaration = "", code extraTypeDefinition = "">
  : NativeTrait<name, "Type", extraTypeDeclaration, extraTypeDefinition>;
class ParamNativeTypeTrait<string prop, string params> : ParamNativeTrait<prop, params, "Type">;
class GenInternalTypeTrait<string prop> : GenInternalTrait<prop, "Type">;
class PredTypeTrait<string descr, Pred pred> : PredTrait<descr, pred>;
def MutableType : NativeTypeTrait<"IsMutable">;

// Builders.

class AttrOrTypeBuilder<dag parameters, code bodyCode = "", string returnTypeStr = ""> {
  dag dagParams = parameters;
  code body = bodyCode;
  string returnType = returnTypeStr;
  bit hasInferredContextParam = 0;
}
class AttrBuilder<dag parameters, code bodyCode = "", string returnType = "">
  : AttrOrTypeBuilder<parameters, bodyCode, returnType>;
class TypeBuilder<dag parameters, code bodyCode = "", string returnType = "">
  : AttrOrTypeBuilder<parameters, bodyCode, returnType>;
class AttrOrTypeBuilderWithInferredContext<dag parameters, code bodyCode = "", string returnType = "">
  : TypeBuilder<parameters, bodyCode, returnType> { let hasInferredContextParam = 1; }
class AttrBuilderWithInferredContext<dag parameters, code bodyCode = "", string returnType = "">
  : AttrOrTypeBuilderWithInferredContext<parameters, bodyCode, returnType>;
class TypeBuilderWithInferredContext<dag parameters, code bodyCode = "", string returnType = "">
  : AttrOrTypeBuilderWithInferredContext<parameters, bodyCode, returnType>;

// Definitions.

class AttrOrTypeDef<string valueType, string name, list<Trait> defTraits, string baseCppClass> {
  string mnemonic;
  string description = "";
  dag parameters = (ins);
  list<Trait> traits = defTraits;
  string assemblyFormat;
  bit hasCustomAssemblyFormat = 0;
  bit genMnemonicAlias = 0;
  string cppBaseClassName = baseCppClass;
  code extraClassDeclaration = "";
  code extraClassDefinition = "";

  // These shape only the generated C++.
  list<AttrOrTypeBuilder> builders;
  string storageClass = name # valueType # "Storage";
  string storageNamespace = "detail";
  bit genAccessors = 1;
  bit genStorageClass = 1;
  bit genVerifyDecl = 0;
  bit hasStorageCustomConstructor = 0;
  bit skipDefaultBuilders = 0;
}

class AttrDef<Dialect dialect, string name, list<Trait> traits = [], string baseCppClass = "::mlir::Attribute">
    : DialectAttr<dialect, ?>, AttrOrTypeDef<"Attr", name, traits, baseCppClass> {
  string attrName = dialect.name # "." # mnemonic;
  string cppClassName = name # "Attr";
  string cppType = dialect.cppNamespace # "::" # cppClassName;
  let storageType = dialect.cppNamespace # "::" # cppClassName;
  let returnType = storageType;
  let predicate = _Is<cppType>;
}
class LocationAttrDef<Dialect dialect, string name, list<Trait> traits = []>
  : AttrDef<dialect, name, traits # [NativeAttrTrait<"IsLocation">], "::mlir::LocationAttr">;

class TypeDef<Dialect dialect, string name, list<Trait> traits = [], string baseCppClass = "::mlir::Type">
    : DialectType<dialect, ?>, AttrOrTypeDef<"Type", name, traits, baseCppClass> {
  string typeName = dialect.name # "." # mnemonic;
  let cppClassName = name # "Type";
  let cppType = dialect.cppNamespace # "::" # cppClassName;
  let predicate = _Is<cppType>;
  let builderCall = !if(!empty(parameters), "$_builder.getType<" # cppType # ">()", "");
}

// Parameters.

class AttrOrTypeParameter<string type, string desc, string accessorType = ""> {
  string summary = desc;
  string cppType = type;
  string cppStorageType = cppType;
  string cppAccessorType = !if(!empty(accessorType), type, accessorType);
  string defaultValue = "";
  string parser;
  string printer;
  string syntax;
  string convertFromStorage = "";
  code allocator;
  code comparator;
}
class AttrParameter<string type, string desc, string accessorType = ""> : AttrOrTypeParameter<type, desc, accessorType>;
class TypeParameter<string type, string desc, string accessorType = ""> : AttrOrTypeParameter<type, desc, accessorType>;
class SelfAllocationParameter<string type, string desc> : AttrOrTypeParameter<type, desc>;
class APIntParameter<string desc> : AttrOrTypeParameter<"::llvm::APInt", desc>;
class APFloatParameter<string desc> : AttrOrTypeParameter<"::llvm::APFloat", desc>;
class DefaultValuedParameter<string type, string value, string desc = ""> : AttrOrTypeParameter<type, desc> {
  let defaultValue = value;
}
class OptionalParameter<string type, string desc = ""> : AttrOrTypeParameter<type, desc> {
  let defaultValue = cppStorageType # "()";
}
class StringRefParameter<string desc = "", string value = ""> : AttrOrTypeParameter<"::llvm::StringRef", desc> {
  let cppStorageType = "std::string";
  let defaultValue = value;
}
class ArrayRefParameter<string arrayOf, string desc = "">
    : AttrOrTypeParameter<"::llvm::ArrayRef<" # arrayOf # ">", desc> {
  let cppStorageType = "::llvm::SmallVector<" # arrayOf # ">";
}
class OptionalArrayRefParameter<string arrayOf, string desc = "">
    : OptionalParameter<"::llvm::ArrayRef<" # arrayOf # ">", desc> {
  let cppStorageType = "::llvm::SmallVector<" # arrayOf # ">";
}
class ArrayRefOfSelfAllocationParameter<string arrayOf, string desc>
  : AttrOrTypeParameter<"::llvm::ArrayRef<" # arrayOf # ">", desc>;
class ResourceHandleParameter<string handleType, string desc = ""> : AttrOrTypeParameter<handleType, desc> {
  let parser = "parseResourceHandle()";
}
class AttributeSelfTypeParameter<string desc, string derivedType = "::mlir::Type", string typeBuilder = "">
    : AttrOrTypeParameter<derivedType, desc> {
  let defaultValue = !cond(!not(!empty(typeBuilder)) : typeBuilder,
                           !eq(derivedType, "::mlir::Type") : "::mlir::NoneType::get($_ctxt)",
                           true : "");
}

class ArrayOfAttr<Dialect dialect, string name, string attrMnemonic, string eltName, list<Trait> traits = []>
    : AttrDef<dialect, name, traits> {
  let mnemonic = attrMnemonic;
  let parameters = (ins OptionalArrayRefParameter<eltName>:$value);
  let assemblyFormat = "`[` (`]`) : ($value^ `]`)?";
  let constBuilderCall = "$_builder.getAttr<" # name # "Attr>($0)";
}
