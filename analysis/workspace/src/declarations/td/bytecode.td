// How a dialect's types and attributes are written as bytecode. It is checked, and never run.
#ifndef _DECLARED_BYTECODE
#define _DECLARED_BYTECODE

class Bytecode<string parse = "", string build = "", string print = "", string get = "", string t = ""> {
  string cParser = parse;
  string cBuilder = build;
  string cPrinter = print;
  string cGetter = get;
  string cType = t;
  string printerPredicate = "";
}
class _Like<Bytecode other> : Bytecode<other.cParser, other.cBuilder, other.cPrinter, other.cGetter, other.cType>;
class WithParser<string p = "", Bytecode t = Bytecode<>> : _Like<t> { let cParser = p; }
class WithBuilder<string b = "", Bytecode t = Bytecode<>> : _Like<t> { let cBuilder = b; }
class WithPrinter<string p = "", Bytecode t = Bytecode<>> : _Like<t> { let cPrinter = p; }
class WithGetter<string g = "", Bytecode t = Bytecode<>> : _Like<t> { let cGetter = g; }
class WithType<string ty = "", Bytecode t = Bytecode<>> : _Like<t> { let cType = ty; }
class CompositeBytecode<string t = ""> : WithType<t>;

class AttributeKind : WithParser;
class TypeKind : WithParser;
class KnownWidthAPInt<string s> : WithParser;
class KnownSemanticsAPFloat<string s> : WithParser;
class ResourceHandle<string s> : WithParser;
class LocalVar<string t, string d> : WithParser;
class List<Bytecode t> : WithGetter<"", t>;
class Array<Bytecode t> { Bytecode elemT = t; string cBuilder = ""; }

def Attribute : AttributeKind;
def Type : TypeKind;
foreach name = ["Blob", "Bool", "SignedVarInt", "VarInt"] in
  def "" # name : WithParser;
def BoolList : List<Bool>;
def SignedVarIntList : List<SignedVarInt>;

def attr;
def type;
def none;
class DialectAttrOrType<dag d> { dag members = d; string cType = ""; code postProcess = ""; }
class DialectAttribute<dag d> : DialectAttrOrType<d>, AttributeKind;
class DialectType<dag d> : DialectAttrOrType<d>, TypeKind;
class DialectAttributes<string d> { string dialect = d; list<DialectAttrOrType> elems; }
class DialectTypes<string d> { string dialect = d; list<DialectAttrOrType> elems; }
def ReservedOrDead : DialectAttrOrType<(none)>;
#endif
