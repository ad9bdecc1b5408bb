// A dialect of polynomials, in ODS. Change an op here, and horner.mlir is checked again before you save.

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Poly_Dialect : Dialect {
  let name = "poly";
  let cppNamespace = "::poly";
  let summary = "Polynomials in one variable";
  let useDefaultTypePrinterParser = 1;
}

def Poly_Polynomial : TypeDef<Poly_Dialect, "Polynomial"> {
  let mnemonic = "poly";
  let summary = "a polynomial of at most some degree";
  let parameters = (ins "unsigned":$degree);
  let assemblyFormat = "`<` $degree `>`";
}

class Poly_Op<string mnemonic, list<Trait> traits = []> : Op<Poly_Dialect, mnemonic, traits # [Pure]>;

def Poly_ConstantOp : Poly_Op<"constant"> {
  let summary = "A polynomial with these coefficients, the lowest power first";
  let arguments = (ins DenseF32ArrayAttr:$coefficients);
  let results = (outs Poly_Polynomial:$result);
  let assemblyFormat = "$coefficients attr-dict `:` qualified(type($result))";
}

def Poly_AddOp : Poly_Op<"add", [Commutative, SameOperandsAndResultType]> {
  let summary = "The sum of two polynomials";
  let arguments = (ins Poly_Polynomial:$lhs, Poly_Polynomial:$rhs);
  let results = (outs Poly_Polynomial:$result);
  let assemblyFormat = "$lhs `,` $rhs attr-dict `:` qualified(type($result))";
}

def Poly_EvalOp : Poly_Op<"eval"> {
  let summary = "The value of a polynomial at a point";
  let description = [{
    Uses Horner's rule, so a polynomial of degree `n` takes `n` multiplications.
  }];
  let arguments = (ins Poly_Polynomial:$polynomial, F32:$point);
  let results = (outs F32:$value);
  let assemblyFormat = "$polynomial `at` $point attr-dict `:` qualified(type($polynomial))";
}
