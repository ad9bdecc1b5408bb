include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpAsmInterface.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Toy : Dialect {
  let name = "toy";
  let cppNamespace = "::toy";
  let useDefaultTypePrinterParser = 1;
  let useDefaultAttributePrinterParser = 1;
}

class Toy_Op<string mnemonic, list<Trait> traits = []> : Op<Toy, mnemonic, traits>;

def Toy_Box : TypeDef<Toy, "Box"> {
  let mnemonic = "box";
  let parameters = (ins AnyTypeOf<[AnyInteger, AnyFloat]>:$item_type, DefaultValuedParameter<"unsigned", "1">:$count);
  let assemblyFormat = "`<` $item_type (`,` $count^)? `>`";
}

let cppNamespace = "::toy" in {
  def Toy_Order : I64EnumAttr<"Order", "", [I64EnumAttrCase<"less", 0>, I64EnumAttrCase<"more", 1>]>;
  def Toy_Mode : I32BitEnum<"Mode", "", [I32BitEnumCaseNone<"none">, I32BitEnumCaseBit<"fast", 0>,
                                         I32BitEnumCaseBit<"exact", 1>]> {
    let separator = ", ";
  }
}

def Toy_ModeAttr : EnumAttr<Toy, Toy_Mode, "mode"> {
  let assemblyFormat = "`<` $value `>`";
}

def Toy_AddOp : Toy_Op<"add", [Pure, Commutative, AllTypesMatch<["lhs", "rhs", "sum"]>]> {
  let description = [{
    Adds.

        indented
  }];
  let arguments = (ins SignlessIntegerLike:$lhs, AnyType:$rhs, DefaultValuedAttr<Toy_ModeAttr, "Mode::none">:$mode);
  let results = (outs AnyType:$sum);
  let assemblyFormat = "$lhs `,` $rhs (`mode` $mode^)? attr-dict `:` type($sum)";
  let hasFolder = 1;
  let hasCanonicalizeMethod = 1;
}

def Toy_BoxOp : Toy_Op<"box", [TypesMatchWith<"it is boxed", "item", "box", "BoxType::get($_ctxt, $_self, 1)">]> {
  let arguments = (ins AnyType:$item);
  let results = (outs Toy_Box:$box);
  let assemblyFormat = "$item attr-dict `:` type($item)";
}

def HoldsItem : TypesMatchWith<"the box holds the item", "box", "item", "::llvm::cast<BoxType>($_self).getItemType()">;

def Toy_UnboxOp : Toy_Op<"unbox", [HoldsItem]> {
  let arguments = (ins Toy_Box:$box);
  let results = (outs AnyType:$item);
  let assemblyFormat = "$box attr-dict `:` type($box)";
}

def Toy_StoreOp : Toy_Op<"store", [HoldsItem]> {
  let arguments = (ins AnyType:$item, Arg<Toy_Box, "", [MemWrite]>:$box, OptionalAttr<IntValidAlignment<I64Attr>>:$align);
  let assemblyFormat = "$item `in` $box (`align` $align^)? attr-dict `:` type($item) `,` type($box)";
}

def Toy_CompareOp : Toy_Op<"compare", [SameTypeOperands, TypesMatchWith<"it is a mask", "lhs", "mask", [{
    ::llvm::cast<::mlir::ShapedType>($_self).clone(::mlir::IntegerType::get($_ctxt, 1))}]>]> {
  let arguments = (ins Toy_Order:$order, TensorOf<[F32]>:$lhs, AnyType:$rhs);
  let results = (outs TensorOf<[I1]>:$mask);
  let assemblyFormat = "$order $lhs `,` $rhs attr-dict `:` type($lhs)";
}

def Toy_ScopeOp : Toy_Op<"scope", [Symbol, OpAsmOpInterface, SingleBlockImplicitTerminator<"DoneOp">]> {
  let arguments = (ins SymbolNameAttr:$sym_name);
  let regions = (region SizedRegion<1>:$body);
  let assemblyFormat = "$sym_name $body attr-dict";
  let extraClassDeclaration = [{ static ::llvm::StringRef getDefaultDialect() { return "toy"; } }];
}

def Toy_DoneOp : Toy_Op<"done", [Terminator, HasParent<"ScopeOp">]> {
  let assemblyFormat = "attr-dict";
}

def Toy_PickyOp : Toy_Op<"picky"> {
  let arguments = (ins Type<And<[Neg<CPred<"isCursed($_self)">>, Neg<F32.predicate>,
                                 Or<[CPred<"not C++ at all @">, AnyInteger.predicate]>]>, "no float">:$value);
  let assemblyFormat = "$value attr-dict `:` type($value)";
}

def Toy_SecretOp : Toy_Op<"secret"> {
  let arguments = (ins AnyType:$value);
  let results = (outs AnyType);
  let hasCustomAssemblyFormat = 1;
}
