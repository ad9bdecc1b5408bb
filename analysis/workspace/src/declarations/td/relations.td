// Traits and predicates that relate the types of an op's parts.

class Rank<string name> : StrFunc<"$" # name # ".getType().getRank()">;
class Shape<string name> : StrFunc<"$" # name # ".getType().getShape()">;
class ElementCount<string name> : StrFunc<"$" # name # ".getType().getNumElements()">;
class ElementType<string name> : StrFunc<"getElementTypeOrSelf($" # name # ")">;

class AnyPred<list<string> values> : CPred<!foldl("false", values, all, value, all # " || (" # value # ")")>;
class AllMatchPred<list<string> values>
  : CPred<!if(!lt(!size(values), 2), "true",
              !interleave(!foreach(value, !tail(values), "(" # !head(values) # ") == (" # value # ")"), " && "))>;
class AllMatch<list<string> values, string summary> : PredOpTrait<summary, AllMatchPred<values>>;

class _OfEach<list<string> names, string operator> {
  list<string> values = !foreach(name, names, !subst("$_self", "$" # name, operator));
  string listed = " of {" # !interleave(names, ", ") # "} ";
}
class AllMatchSameOperatorPred<list<string> names, string operator> : AllMatchPred<_OfEach<names, operator>.values>;
class AnyMatchOperatorPred<list<string> names, string operator> : AnyPred<_OfEach<names, operator>.values>;
class AllMatchSameOperatorTrait<list<string> names, string operator, string summary>
    : PredOpTrait<"all" # _OfEach<names, operator>.listed # "have same " # summary,
                  AllMatchSameOperatorPred<names, operator>> {
  list<string> values = names;
}
class AnyMatchOperatorTrait<list<string> names, string operator, string summary>
    : PredOpTrait<"any" # _OfEach<names, operator>.listed # "has " # summary, AnyMatchOperatorPred<names, operator>> {
  list<string> values = names;
}
class AllTypesMatch<list<string> names> : AllMatchSameOperatorTrait<names, "$_self.getType()", "type">;
class AllTypeIDsMatch<list<string> names>
  : AllMatchSameOperatorTrait<names, "$_self.getType().getTypeID()", "type IDs">;
class AllRanksMatch<list<string> names> : AllMatchSameOperatorTrait<names, Rank<"_self">.result, "rank">;
class AllShapesMatch<list<string> names> : AllMatchSameOperatorTrait<names, Shape<"_self">.result, "shape">;
class AllElementCountsMatch<list<string> names>
  : AllMatchSameOperatorTrait<names, ElementCount<"_self">.result, "element count">;
class AllElementTypesMatch<list<string> names>
  : AllMatchSameOperatorTrait<names, ElementType<"_self">.result, "element type">;

// One type follows from another.

class TypesMatchWith<string summary, string lhsArg, string rhsArg, string transform,
                     string comparator = "std::equal_to<>()">
    : PredOpTrait<summary, ?> {
  string lhs = lhsArg;
  string rhs = rhsArg;
  string transformer = transform;
  defvar derived = !subst("$_self", "$" # lhsArg # ".getType()", transform);
  let predicate = CPred<comparator # "(" # derived # ", $" # rhsArg # ".getType())">;
}
class RangedTypesMatchWith<string summary, string lhsArg, string rhsArg, string transform>
  : TypesMatchWith<summary, lhsArg, rhsArg, transform, "llvm::equal">;
class _IsAbsent<string name> { string test = "!get" # snakeCaseToCamelCase<name>.ret # "()"; }
class OptionalTypesMatchWith<string summary, string lhsArg, string rhsArg, string transform,
                             string comparator = "std::equal_to<>()">
  : TypesMatchWith<summary, lhsArg, rhsArg, transform,
                   !interleave([_IsAbsent<lhsArg>.test, _IsAbsent<rhsArg>.test, comparator], " || ")>;

class ShapedTypeMatchesElementCountAndTypes<string shapedArg, string elementsArg>
    : PredOpTrait<"shaped type '" # shapedArg # "' matches '" # elementsArg # "' element count and types", ?> {
  string shaped = shapedArg;
  string elements = elementsArg;
  defvar types = "$" # elementsArg # ".getTypes()";
  let predicate = And<[CPred<types # ".size() == " # ElementCount<shapedArg>.result>,
                       _HoldsOfEach<types, CPred<"$_self == " # ElementType<shapedArg>.result>>]>;
}

// Parts by name.

class TypeIsPred<string name, Type type> : _HoldsOf<"$" # name # ".getType()", type.predicate>;
class TypeIs<string name, Type type> : PredOpTrait<"'" # name # "' is " # type.summary, TypeIsPred<name, type>>;
class _IsShaped<string value> : _HoldsOf<value # ".getType()", IsShapedTypePred>;
class ElementTypeIsPred<string name, Type type>
  : And<[_IsShaped<"$" # name>, _HoldsOf<ElementType<name>.result, type.predicate>]>;
class ElementTypeIs<string name, Type type>
  : PredOpTrait<"'" # name # "' is " # type.summary, ElementTypeIsPred<name, type>>;

class _TypesAre<list<string> names, list<Type> types>
  : And<!foreach(at, !range(names), TypeIsPred<names[at], types[at]>)>;
class InputMatchesTypes<list<string> inputArgs, list<Type> allowedTypes>
    : PredOpTrait<"operands {" # !interleave(inputArgs, ", ") # "} match expected types",
                  _TypesAre<inputArgs, allowedTypes>> {
  list<string> inputArgList = inputArgs;
  list<Type> allowedTypeList = allowedTypes;
}
class InputAddressIsCombinationOf<list<string> inputArgs, list<list<Type>> allowedCombinations, string description = "">
    : PredOpTrait<description, Or<!foreach(types, allowedCombinations, _TypesAre<inputArgs, types>)>> {
  list<string> inputArgList = inputArgs;
  list<list<Type>> allowedCombinationList = allowedCombinations;
  defvar words = "operands {" # !interleave(inputArgs, ", ") # "} match one of the allowed type combinations";
  let summary = !if(!empty(description), words, description);
}

// Operands and results by position. In these names `op` is an operand, `res` a result and `Et` an element type.

class _At<string kind, int index> {
  string value = "$_op.get" # kind # "(" # index # ")";
  string element = "getElementTypeOrSelf(" # value # ")";
  Pred isShaped = And<[CPred<"$_op.getNum" # kind # "s() > " # index>, _IsShaped<value>]>;
}
class _Operand<int index> : _At<"Operand", index>;
class _Result<int index> : _At<"Result", index>;

class TCopVTEtIs<int idx, Type type> : And<[_Operand<idx>.isShaped, _HoldsOf<_Operand<idx>.element, type.predicate>]>;
class TCopVTEtIsSameAs<int i, int j>
  : And<[_Operand<i>.isShaped, _Operand<j>.isShaped, CPred<_Operand<i>.element # " == " # _Operand<j>.element>]>;
class TCopVTEtAreSameAt<list<int> indices> : AllMatchPred<!foreach(index, indices, _Operand<index>.element)>;
class TCOpResIsShapedTypePred<int i, int j> : And<[_Result<i>.isShaped, _Operand<j>.isShaped]>;
class TCresIsSameAsOpBase<int i, int j> : CPred<_Result<i>.value # ".getType() == " # _Operand<j>.value # ".getType()">;
class TCresVTEtIsSameAsOpBase<int i, int j> : CPred<_Result<i>.element # " == " # _Operand<j>.element>;
class TCresVTEtIsSameAsOp<int i, int j> : And<[TCOpResIsShapedTypePred<i, j>, TCresVTEtIsSameAsOpBase<i, j>]>;
class TCOpIsBroadcastableToRes<int opId, int resId>
  : And<[TCOpResIsShapedTypePred<opId, resId>, CPred<"areBroadcastable()">]>;
