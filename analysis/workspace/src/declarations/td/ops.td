// Ops, their parts and their plain traits.

class _DependsOn<list<Trait> others> { list<Trait> dependentTraits = others; }
class NativeOpTrait<string name, list<Trait> traits = [], code extraOpDeclaration = "", code extraOpDefinition = "">
  : NativeTrait<name, "Op", extraOpDeclaration, extraOpDefinition>, _DependsOn<traits>;
class ParamNativeOpTrait<string prop, string params, list<Trait> traits = []>
  : ParamNativeTrait<prop, params, "Op">, _DependsOn<traits>;
class GenInternalOpTrait<string prop, list<Trait> traits = []> : GenInternalTrait<prop, "Op">, _DependsOn<traits>;
class PredOpTrait<string descr, Pred pred, list<Trait> traits = []> : PredTrait<descr, pred>, _DependsOn<traits>;
class StructuralOpTrait;

foreach name = ["AffineScope", "AutomaticAllocationScope", "ConstantLike", "DistinctObjectsTrait", "Elementwise",
                "HasOnlyGraphRegion", "HasParallelRegion", "MemRefsNormalizable", "ResultsAreFloatLike",
                "ResultsBroadcastableShape", "SameOperandsAndResultElementType", "SameOperandsAndResultRank",
                "SameOperandsAndResultShape", "SameOperandsAndResultType", "SameOperandsElementType",
                "SameOperandsShape", "SameTypeOperands", "SymbolTable"] in
  def "" # name : NativeOpTrait<name>;
foreach name = ["Commutative", "Idempotent", "Involution", "IsolatedFromAbove", "Terminator"] in
  def "" # name : NativeOpTrait<"Is" # name>;
foreach name = ["AttrSizedOperandSegments", "AttrSizedResultSegments", "NoRegionArguments", "NoTerminator",
                "SingleBlock"] in
  def "" # name : NativeOpTrait<name>, StructuralOpTrait;
foreach name = ["FirstAttrDerivedResultType", "SameVariadicOperandSize", "SameVariadicResultSize"] in
  def "" # name : GenInternalOpTrait<name>;
foreach name = ["Scalarizable", "Tensorizable", "Vectorizable"] in
  def "" # name : NativeOpTrait<name, [Elementwise]>;
def ElementwiseMappable : TraitList<[Elementwise, Scalarizable, Vectorizable, Tensorizable]>;

class HasParent<string op> : ParamNativeOpTrait<"HasParent", op>, StructuralOpTrait;
class ParentOneOf<list<string> ops> : ParamNativeOpTrait<"HasParent", !interleave(ops, ", ")>, StructuralOpTrait;
class SingleBlockImplicitTerminatorImpl<string op>
  : ParamNativeOpTrait<"SingleBlockImplicitTerminator", op, [SingleBlock]>, StructuralOpTrait;
class SingleBlockImplicitTerminator<string op> : TraitList<[SingleBlock, SingleBlockImplicitTerminatorImpl<op>]>;

// Regions and successors.

def region;
class Region<Pred condition, string descr = ""> : RegionConstraint<condition, descr>;
class VariadicRegion<Region region> : Region<region.predicate, region.summary>;
def AnyRegion : Region<CPred<"true">, "any region">;
class _RegionWith<string function, string words, int count>
  : Region<CPred<"::llvm::" # function # "($_self, " # count # ")">, "region with " # words # count # " blocks">;
class SizedRegion<int numBlocks> : _RegionWith<"hasNItems", "", numBlocks> { int blocks = numBlocks; }
class MinSizedRegion<int numBlocks> : _RegionWith<"hasNItemsOrMore", "at least ", numBlocks>;
class MaxSizedRegion<int numBlocks> : _RegionWith<"hasNItemsOrLess", "at most ", numBlocks>;

def successor;
class Successor<Pred condition, string descr = ""> : SuccessorConstraint<condition, descr>;
class VariadicSuccessor<Successor successor> : Successor<successor.predicate, successor.summary>;
def AnySuccessor : Successor<?, "any successor">;

// An argument or a result, with its documentation and its effects.

class OpVariableDecorator;
class OpVariable<Constraint varConstraint, string desc = "", list<OpVariableDecorator> varDecorators = []> {
  Constraint constraint = varConstraint;
  string summary = desc;
  list<OpVariableDecorator> decorators = varDecorators;
}
class Arg<Constraint constraint, string desc = "", list<OpVariableDecorator> decorators = []>
  : OpVariable<constraint, desc, decorators>;
class Res<Constraint constraint, string desc = "", list<OpVariableDecorator> decorators = []>
  : OpVariable<constraint, desc, decorators>;

class OpBuilder<dag p, code b = ""> { dag dagParams = p; code body = b; }
class DeprecatedOpBuilder<string reason, dag p, code b = ""> : OpBuilder<p, b>, CppDeprecated<reason>;
class OpDocGroup { string summary; string description; }

class Op<Dialect dialect, string mnemonic, list<Trait> props = []> {
  Dialect opDialect = dialect;
  string opName = mnemonic;
  string cppNamespace = dialect.cppNamespace;
  string summary = "";
  string description = "";
  list<Trait> traits = props;
  dag arguments = (ins);
  dag results = (outs);
  dag regions = (region);
  dag successors = (successor);
  string assemblyFormat;
  bit hasCanonicalizeMethod = 0;
  bit hasCanonicalizer = 0;
  bit hasCustomAssemblyFormat = 0;
  bit hasFolder = 0;
  bit hasRegionVerifier = 0;
  bit hasVerifier = 0;
  code extraClassDeclaration;
  code extraClassDefinition;

  // These shape only the generated C++ and documentation.
  list<OpBuilder> builders;
  OpDocGroup opDocGroup;
  bit skipDefaultBuilders = 0;
  bit useCustomPropertiesEncoding = 0;
}
class Arguments<dag args> { dag arguments = args; }
class Results<dag rets> { dag results = rets; }
