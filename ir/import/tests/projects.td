// Ops with the names and parts that the hooks for downstream projects look for.

foreach project = ["stablehlo", "torch", "secret", "util", "hw", "sv", "other"] in
  def project # _dialect : Dialect { let name = project; }

let hasCustomAssemblyFormat = 1 in {
  def Constant : Op<stablehlo_dialect, "constant">, Arguments<(ins AnyAttr:$value)>, Results<(outs AnyType)>;
  def Mul : Op<torch_dialect, "aten.mul">, Arguments<(ins AnyType:$a, AnyType:$b)>, Results<(outs AnyType)> {
    let extraClassDefinition = "parseDefaultTorchOp";
  }
  def Generic : Op<secret_dialect, "generic">, Arguments<(ins Variadic<AnyType>:$inputs)>, Results<(outs Variadic<AnyType>)> {
    let regions = (region AnyRegion:$body);
  }
  def Yield : Op<secret_dialect, "yield", [Terminator]>, Arguments<(ins Variadic<AnyType>:$values)>;
}

def Select : Op<stablehlo_dialect, "select">, Arguments<(ins AnyType:$p, AnyType:$a, AnyType:$b)>, Results<(outs AnyType:$r)> {
  let assemblyFormat = "operands attr-dict `:` custom<SelectOpType>(type($p), type($a), type($b), type($r))";
}

def Slice : Op<stablehlo_dialect, "slice">, Results<(outs AnyType)> {
  let arguments = (ins AnyType:$x, DenseI64ArrayAttr:$from, DenseI64ArrayAttr:$to, DenseI64ArrayAttr:$by);
  let assemblyFormat = "$x custom<SliceRanges>($from, $to, $by) attr-dict `:` functional-type(operands, results)";
}

def Global : Op<util_dialect, "global"> {
  let arguments = (ins OptionalAttr<StrAttr>:$shown, SymbolNameAttr:$name, TypeAttr:$type, OptionalAttr<AnyAttr>:$value);
  let assemblyFormat = "custom<SymbolVisibility>($shown) $name attr-dict custom<TypeOrAttr>($type, $value)";
}

let hasCustomAssemblyFormat = 1 in {
  def Module : Op<hw_dialect, "module", [NoTerminator, SingleBlock]> {
    let arguments = (ins SymbolNameAttr:$sym_name, TypeAttr:$module_type, ArrayAttr:$parameters);
    let regions = (region AnyRegion:$body);
  }
  def Weights : Op<other_dialect, "constant">, Arguments<(ins OptionalAttr<AnyAttr>:$value)>, Results<(outs AnyTensor)>;
  def Sum : Op<other_dialect, "sum">, Arguments<(ins Variadic<AnyType>:$terms)>, Results<(outs AnyType)>;
}

def Wire : Op<sv_dialect, "wire">, Arguments<(ins StrAttr:$name)>, Results<(outs AnyType:$wire)> {
  let assemblyFormat = "`` custom<ImplicitSSAName>($name) attr-dict `:` type($wire)";
}
