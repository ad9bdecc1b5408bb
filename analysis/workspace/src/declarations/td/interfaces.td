// Interfaces. Their methods are C++, so MLIR's own are declared with none.

class InterfaceMethod<string desc, string retTy, string methodName, dag args = (ins), code methodBody = "",
                      code defaultImplementation = ""> {
  string name = methodName;
  string description = desc;
  dag arguments = args;
  string returnType = retTy;
  code body = methodBody;
  code defaultBody = defaultImplementation;
}
class StaticInterfaceMethod<string desc, string retTy, string methodName, dag args = (ins), code methodBody = "",
                            code defaultImplementation = "">
  : InterfaceMethod<desc, retTy, methodName, args, methodBody, defaultImplementation>;

class Interface<string name, list<Interface> baseInterfacesArg = []> {
  string cppInterfaceName = name;
  string cppNamespace = "";
  string description = "";
  list<Interface> baseInterfaces = baseInterfacesArg;
  list<InterfaceMethod> methods = [];
  code extraClassDeclaration = "";
  code extraClassOf = "";
  code extraSharedClassDeclaration = "";
}
class InterfaceTrait<string name> : NativeTrait<name # "::Trait", ""> {
  let cppNamespace = "";
  code extraTraitClassDeclaration = "";
}
class OpInterfaceTrait<string name, code verifyBody = "", list<Trait> traits = []>
    : InterfaceTrait<name>, _DependsOn<traits> {
  code verify = verifyBody;
  bit verifyWithRegions = 0;
}

class _Qualified<string namespace, string name> { string path = !if(!empty(namespace), name, namespace # "::" # name); }
class OpInterface<string name, list<Interface> baseInterfaces = []>
  : Interface<name, baseInterfaces>, OpInterfaceTrait<name>;
class DialectInterface<string name, list<Interface> baseInterfaces = []>
  : Interface<name, baseInterfaces>, OpInterfaceTrait<name>;
class AttrInterface<string name, list<Interface> baseInterfaces = []>
    : Interface<name, baseInterfaces>, InterfaceTrait<name>, Attr<?, name # " instance"> {
  let predicate = _Is<_Qualified<cppNamespace, name>.path>;
  let storageType = _Qualified<cppNamespace, name>.path;
  let returnType = storageType;
}
class TypeInterface<string name, list<Interface> baseInterfaces = []>
    : Interface<name, baseInterfaces>, InterfaceTrait<name>, Type<?, name # " instance"> {
  let predicate = _Is<_Qualified<cppNamespace, name>.path>;
  let cppType = _Qualified<cppNamespace, name>.path;
}

class DeclareInterfaceMethods<list<string> overridenMethods = []> {
  list<string> alwaysOverriddenMethods = overridenMethods;
}
class DeclareOpInterfaceMethods<OpInterface interface, list<string> overridenMethods = []>
    : DeclareInterfaceMethods<overridenMethods>, OpInterface<interface.cppInterfaceName, interface.baseInterfaces> {
  let cppNamespace = interface.cppNamespace;
}
class DeclareAttrInterfaceMethods<AttrInterface interface, list<string> overridenMethods = []>
    : DeclareInterfaceMethods<overridenMethods>, AttrInterface<interface.cppInterfaceName, interface.baseInterfaces> {
  let cppNamespace = interface.cppNamespace;
}
class DeclareTypeInterfaceMethods<TypeInterface interface, list<string> overridenMethods = []>
    : DeclareInterfaceMethods<overridenMethods>, TypeInterface<interface.cppInterfaceName, interface.baseInterfaces> {
  let cppNamespace = interface.cppNamespace;
}

class _Promises<Interface interface>
    : CPred<"$_self.hasPromiseOrImplementsInterface<" #
            _Qualified<interface.cppNamespace, interface.cppInterfaceName>.path # ">()"> {
  string words = "promising or implementing the `" # interface.cppInterfaceName # "` ";
}
class HasPromiseOrImplementsTypeInterface<TypeInterface interface> : _Promises<interface>;
class PromisedTypeInterface<TypeInterface interface>
  : TypeConstraint<_Promises<interface>, _Promises<interface>.words # "type interface">;
class PromisedAttrInterface<AttrInterface interface>
  : AttrConstraint<_Promises<interface>, _Promises<interface>.words # "attr interface">;

// MLIR's own. Most have the same name in TableGen and in C++.

multiclass _OpInterfaces<list<string> names, list<Interface> bases = []> {
  foreach name = names in
    def NAME # name : OpInterface<name, bases>;
}
multiclass _AttrInterfaces<list<string> names, list<Interface> bases = []> {
  foreach name = names in
    def NAME # name : AttrInterface<name, bases>;
}
multiclass _TypeInterfaces<list<string> names> {
  foreach name = names in
    def NAME # name : TypeInterface<name>;
}

let cppNamespace = "::mlir" in {
  defm "" : _OpInterfaces<[
    "AlignmentAttrOpInterface", "ArgAndResultAttrsOpInterface", "BranchOpInterface", "BytecodeOpInterface",
    "CastOpInterface", "ConditionallySpeculatable", "DataLayoutOpInterface", "DerivedAttributeOpInterface",
    "DestinationStyleOpInterface", "DestructurableAccessorOpInterface", "DestructurableAllocationOpInterface",
    "InParallelOpInterface", "IndexingMapOpInterface", "InferIntRangeInterface", "InferShapedTypeOpInterface",
    "InferStridedMetadataOpInterface", "InferTypeOpInterface", "LoopLikeOpInterface",
    "MemorySpaceCastConsumerOpInterface", "MemorySpaceCastOpInterface", "OffsetSizeAndStrideOpInterface",
    "OpAsmOpInterface", "ParallelCombiningOpInterface", "PromotableAllocationOpInterface", "PromotableMemOpInterface",
    "PromotableOpInterface", "RegionBranchOpInterface", "RegionBranchTerminatorOpInterface", "RegionKindInterface",
    "ReifyRankedShapedTypeOpInterface", "RuntimeVerifiableOpInterface", "SafeMemorySlotAccessOpInterface",
    "SelectLikeOpInterface", "ShapedDimOpInterface", "SubsetOpInterface", "SymbolUserOpInterface", "TilingInterface",
    "ValueBoundsOpInterface", "VectorTransferOpInterface", "VectorUnrollOpInterface", "ViewLikeOpInterface",
    "WeightedBranchOpInterface", "WeightedRegionBranchOpInterface"]>;
  defm "" : _OpInterfaces<["CallOpInterface", "CallableOpInterface"], [ArgAndResultAttrsOpInterface]>;
  defm "" : _OpInterfaces<["SubsetExtractionOpInterface", "SubsetInsertionOpInterface"], [SubsetOpInterface]>;
  def PartialReductionOpInterface : OpInterface<"PartialReductionOpInterface", [TilingInterface]>;
  def Symbol : OpInterface<"SymbolOpInterface">;
  def FunctionOpInterface : OpInterface<"FunctionOpInterface", [Symbol, CallableOpInterface]>;

  defm "" : _AttrInterfaces<["DLTIQueryInterface", "DataLayoutEntryInterface", "MemRefLayoutAttrInterface",
                             "OpAsmAttrInterface", "SymbolUserAttrInterface", "VerifiableTensorEncoding"]>;
  defm "" : _AttrInterfaces<["DataLayoutSpecInterface", "TargetDeviceSpecInterface", "TargetSystemSpecInterface"],
                            [DLTIQueryInterface]>;
  def BlobAttrInterface : AttrInterface<"BlobAttr">;
  def TypedAttrInterface : AttrInterface<"TypedAttr">;
  def ElementsAttrInterface : AttrInterface<"ElementsAttr", [TypedAttrInterface]> {
    string ElementsAttrInterfaceAccessors = "";
  }

  defm "" : _TypeInterfaces<["DataLayoutTypeInterface", "DestructurableTypeInterface", "MemRefElementTypeInterface",
                             "OpAsmTypeInterface", "PtrLikeTypeInterface", "VectorElementTypeInterface"]>;
  def FloatTypeInterface : TypeInterface<"FloatType", [VectorElementTypeInterface]>;
  def ShapedTypeInterface : TypeInterface<"ShapedType">;
}

// Traits that come with interfaces.

def GraphRegionNoTerminator : TraitList<[NoTerminator, SingleBlock, RegionKindInterface, HasOnlyGraphRegion]>;
def ReturnLike : TraitList<[DeclareOpInterfaceMethods<RegionBranchTerminatorOpInterface>, NativeOpTrait<"ReturnLike">]>;

defvar _infersTypes = DeclareOpInterfaceMethods<InferTypeOpInterface>;
class _InfersShapes<list<string> methods> : DeclareOpInterfaceMethods<InferShapedTypeOpInterface, methods>;
class InferTypeOpAdaptorBase<code additionalDecls = "">
  : TraitList<[_infersTypes, NativeOpTrait<"InferTypeOpAdaptor">]>;
class InferShapedTypeOpAdaptorBase<list<string> overridenMethods = []>
  : TraitList<[_InfersShapes<overridenMethods>, NativeOpTrait<"InferShapedTypeOpAdaptor">]>;
class InferTensorTypeBase<list<string> overridenMethods = []>
  : TraitList<[_infersTypes, _InfersShapes<overridenMethods>, NativeOpTrait<"InferTensorType">]>;
class InferTensorTypeAdaptorBase<list<string> overridenMethods = []>
  : TraitList<[_infersTypes, InferShapedTypeOpAdaptorBase<overridenMethods>, NativeOpTrait<"InferTensorType">]>;

def InferTypeOpAdaptor : InferTypeOpAdaptorBase;
def InferTypeOpAdaptorWithIsCompatible : InferTypeOpAdaptorBase;
foreach suffix = ["", "WithReify"] in {
  defvar methods = ["inferReturnTypeComponents"] # !if(!empty(suffix), []<string>, ["reifyReturnTypeShapes"]);
  def InferShapedTypeOpAdaptor # suffix : InferShapedTypeOpAdaptorBase<methods>;
  def InferTensorType # suffix : InferTensorTypeBase<methods>;
  def InferTensorTypeAdaptor # suffix : InferTensorTypeAdaptorBase<methods>;
}
