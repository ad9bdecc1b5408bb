// Predicates, constraints, traits and dialects.

def ins;
def outs;

class Deprecated<string reason> { string odsDeprecated = reason; }
class CppDeprecated<string reason> { string odsCppDeprecated = reason; }
class StrFunc<string r> { string result = r; }
class CArg<string ty, string value = ""> { string type = ty; string defaultValue = value; }

class firstCharToUpper<string str> {
  string ret = !if(!empty(str), "", !toupper(!substr(str, 0, 1)) # !substr(str, 1));
}
class snakeCaseToCamelCase<string str> {
  defvar letters = !foreach(at, !range(!size(str)),
    !if(!eq(!substr("_" # str, at, 1), "_"), !toupper(!substr(str, at, 1)), !substr(str, at, 1)));
  string ret = !subst("_", "", !interleave(letters, ""));
}

// A predicate is a C++ expression on `$_self`, or a tree of them.

class Pred;
class CPred<code pred> : Pred { code predExpr = "(" # pred # ")"; }

class PredCombinerKind;
foreach kind = ["And", "Or", "Not", "SubstLeaves", "Concat"] in
  def PredCombiner # kind : PredCombinerKind;

class CombinedPred<PredCombinerKind k, list<Pred> c> : Pred { PredCombinerKind kind = k; list<Pred> children = c; }
class And<list<Pred> children> : CombinedPred<PredCombinerAnd, children>;
class Or<list<Pred> children> : CombinedPred<PredCombinerOr, children>;
class Neg<Pred child> : CombinedPred<PredCombinerNot, [child]>;
class SubstLeaves<string pat, string repl, Pred child> : CombinedPred<PredCombinerSubstLeaves, [child]> {
  string pattern = pat;
  string replacement = repl;
}
class Concat<string pre, Pred child, string suf> : CombinedPred<PredCombinerConcat, [child]> {
  string prefix = pre;
  string suffix = suf;
}
defvar TruePred = And<[]>;
defvar False = Or<[]>;

class _Is<string cppClass> : CPred<"::llvm::isa<" # cppClass # ">($_self)">;
class _IsBuiltin<string cppClass> : _Is<"::mlir::" # cppClass>;
class _HoldsOf<string subject, Pred test> : SubstLeaves<"$_self", subject, test>;
class _HoldsOfEach<string range, Pred test>
  : Concat<"::llvm::all_of(" # range # ", [](auto each) { return ", _HoldsOf<"each", test>, "; })">;
class _IsOneOf<string subject, list<int> values> : Or<!foreach(value, values, CPred<subject # " == " # value>)>;
class _Equals<string subject, list<int> values>
  : CPred<subject # " == ::llvm::ArrayRef<int64_t>({" # !interleave(values, ", ") # "})">;

// A constraint is a predicate, with the words that an error uses for it.

class Constraint<Pred pred, string desc = ""> { Pred predicate = pred; string summary = desc; }
class AttrTypeConstraint<Pred pred, string summary = "", string cppFunctionNameParam = ""> : Constraint<pred, summary> {
  string cppFunctionName = cppFunctionNameParam;
}
class TypeConstraint<Pred predicate, string summary = "", string cppTypeParam = "::mlir::Type",
                     string cppFunctionNameParam = "">
    : AttrTypeConstraint<predicate, summary, cppFunctionNameParam> {
  string cppType = cppTypeParam;
  // Its name until LLVM 19.
  string cppClassName = cppTypeParam;
}
class AttrConstraint<Pred predicate, string summary = "", string cppFunctionNameParam = "">
  : AttrTypeConstraint<predicate, summary, cppFunctionNameParam>;
class PropConstraint<Pred predicate, string summary = "", string interfaceTypeParam = "">
    : Constraint<predicate, summary> {
  code interfaceType = interfaceTypeParam;
}
class RegionConstraint<Pred predicate, string summary = ""> : Constraint<predicate, summary>;
class SuccessorConstraint<Pred predicate, string summary = ""> : Constraint<predicate, summary>;

class _Predicates<list<Constraint> all> { list<Pred> each = !foreach(one, all, one.predicate); }
class _Summary<string given, list<Constraint> all, string joint> {
  string text = !if(!empty(given), !interleave(!foreach(each, all, each.summary), joint), given);
}

// Traits.

class Trait;
class TraitList<list<Trait> props> : Trait { list<Trait> traits = props; }
class NativeTrait<string name, string entityType, code extraClassDeclaration = "", code extraClassDefinition = "">
    : Trait {
  string trait = name;
  string cppNamespace = "::mlir::" # entityType # "Trait";
  code extraConcreteClassDeclaration = extraClassDeclaration;
  code extraConcreteClassDefinition = extraClassDefinition;
}
class ParamNativeTrait<string prop, string params, string entityType>
  : NativeTrait<prop # "<" # params # ">::Impl", entityType>;
class GenInternalTrait<string prop, string entityType> : Trait {
  string trait = "::mlir::" # entityType # "Trait::" # prop;
}
class PredTrait<string descr, Pred pred> : Trait { string summary = descr; Pred predicate = pred; }

class Dialect {
  string name;
  string summary;
  string description;
  string cppNamespace = name;
  list<string> dependentDialects = [];
  dag discardableAttrs = (ins);
  code extraClassDeclaration = "";
  bit hasCanonicalizer = 0;
  bit hasConstantMaterializer = 0;
  bit hasNonDefaultDestructor = 0;
  bit hasOperationAttrVerify = 0;
  bit hasOperationInterfaceFallback = 0;
  bit hasRegionArgAttrVerify = 0;
  bit hasRegionResultAttrVerify = 0;
  bit isExtensible = 0;
  bit useDefaultAttributePrinterParser = 0;
  bit useDefaultTypePrinterParser = 0;
  bit usePropertiesForAttributes = 1;
  // Since LLVM 23.
  bit useStrictPropertiesInAssemblyFormat = 0;
}
