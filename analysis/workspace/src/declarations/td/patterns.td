// Rewrite patterns. They are checked, and never run.
#ifndef _DECLARED_PATTERNS
#define _DECLARED_PATTERNS
include "core.td"

foreach directive = ["addBenefit", "either", "location", "replaceWithValue", "returnType", "variadic"] in
  def "" # directive;

class Pattern<dag source, list<dag> results, list<dag> preds = [], list<dag> supplemental_results = [],
              dag benefitAdded = (addBenefit 0)> {
  dag sourcePattern = source;
  list<dag> resultPatterns = results;
  list<dag> constraints = preds;
  list<dag> supplementalPatterns = supplemental_results;
  dag benefitDelta = benefitAdded;
}
class Pat<dag pattern, dag result, list<dag> preds = [], list<dag> supplemental_results = [],
          dag benefitAdded = (addBenefit 0)>
  : Pattern<pattern, [result], preds, supplemental_results, benefitAdded>;

class NativeCodeCall<string expr, int returns = 1> { string expression = expr; int numReturns = returns; }
class NativeCodeCallVoid<string expr> : NativeCodeCall<expr, 0>;
def ConstantLikeMatcher : NativeCodeCall<"matchConstant($_self, $0)">;
def HasNoUseOf : Constraint<CPred<"$_self.use_empty()">, "has no use">;
#endif
