// The parts of the language that MLIR's own files use little or not at all. Each assertion holds upstream too.

def op;
def other;
class Base<int n = 1, int twice = !mul(n, 2)> { int value = n; int double = twice; int late = !add(value, 1); }
def Late : Base<twice = 7> { let value = 10; }
assert !and(!eq(Late.late, 11), !eq(Late.double, 7)), "fields bind late";

class Fib<int n> { int r = !if(!lt(n, 2), n, !add(Fib<!sub(n, 1)>.r, Fib<!sub(n, 2)>.r)); }
assert !eq(Fib<20>.r, 6765), "recursion";
assert !eq(Base<3>, Base<3>), "equal arguments give one record";

class Forward;
class Holder<Forward f> { Forward held = f; }
class Forward { int x = 3; }
def Selfish : Forward { Forward itself = Selfish; }
def Held : Holder<Selfish>;

class Shadow<int value> : Base<5> { int seen = value; }
def Shadowed : Shadow<9>;
class Second<int n> { int second = n; }
def FieldAsArgument : Base<2>, Second<value> { let value = 4; }

deftype Byte = bits<8>;
def Bits {
  Byte a = 0xA5;
  bits<4> high = a{7...4};
  bits<4> reversed = a{0-3};
  bits<6> joined = {high, 1, 0};
  bits<3> binary = 0b101;
  bits<4> negative = -1;
  bits<4> open;
  bits<8> partial;
  let partial{3...0} = high;
  let partial{7} = 1;
  let partial{5, 6} = open{1, 0};
  int number = high;
  bit one = a{0};
  list<bits<2>> converted = [1, 2];
  field int loose = !add(open, 1);
}

def Numbers {
  list<int> all = [!add(1, 2, 3), !sub(1, 2), !mul(2, 3, 4), !div(-7, 2), !and(6, 3), !or(4, 1), !xor(6, 3), !shl(1, 62),
                   !sra(-8, 1), !srl(-8, 60), !logtwo(1025), !not(3), !lt("a", "b"), !ge(0b11, 3), !ne(op, other),
                   !cond(false: 1, true: 2), 0xFFFFFFFFFFFFFFFF, +3];
}

defvar global = [1, 2];
def Strings {
  defvar local = "x";
  list<string> all = ["a" "b", "tab\t", [{code}], local # 1 # op # global # undefined, !subst("a", "bb", "banana"),
                      !substr("hello", 1, 3), !substr("hello", 5), !toupper("aB"), !tolower("aB"),
                      !interleave([1, 2], ", "), !interleave([]<string>, ","), !cast<string>(0b11), !strconcat("a", "b", "c"),
                      !repr([1, 2]), !repr((op:$o "s":$a, ?:$b)), !repr(0b10)];
  list<int> numbers = [!find("banana", "na"), !find("banana", "na", 3), !find("a", "b"), !size("abc"), !empty(""),
                       !match("abc", "^a.c$"), !match("abc", "[[:digit:]]+"), !initialized(?), !initialized(1)];
}

def Lists {
  list<int> l = [10, 20, 30, 40];
  list<list<int>> all = [l[1...2], l[3-1], l[0,], l[0, 2], [l[1]], l # global, !tail(l), [!head(l)], !listsplat(7, 2),
                         !listremove(l, [20]), !listflatten([[1], [2, 3]]), !listflatten(l), !range(3), !range(l),
                         !range(5, 0, -2), !range(3, 1), !filter(x, l, !gt(x, 15)), !foreach(x, l, !foldl(x, l, a, b, !add(a, b)))];
}

def Dags {
  dag d = (op:$name 1:$a, "s":$b, (other op), $c);
  list<dag> all = [!con(d, (op 5:$e)), !con((? 1), (op 2)), !dag(op, [1, 2], ["x", ?]), !dag(op, ?, ["x"]), !setdagop(d, other),
                   !setdagarg(d, "b", 2), !setdagname(d, 0, "z"), !setdagopname(d, "n"),
                   !foreach(x, (op op, (other op)), !subst(op, other, x))];
  int a = !getdagarg<int>(d, "a");
  int wrong = !getdagarg<int>(d, 1);
  list<string> names = [!getdagname(d, 1), !getdagname(d, 2), !getdagopname(d), !cast<string>(!getdagop(d)),
                        !repr(!con(d, (op:$later 1))), !repr(!setdagop(d, other))];
  int size = !size(d);
}

class Tagged { string tag = NAME; int mark = 0; }
multiclass Inner<int n> {
  def _a : Base<n>;
  def pre_ # NAME : Base<!add(n, 1)> { Base sibling = !cast<Base>(NAME # "_a"); }
  defvar alias = NAME # "_alias";
  def alias : Base;
}
multiclass Outer<int n, string s = "d" # n> : Inner<n> {
  let double = 0 in defm _in : Inner<!mul(n, 10)>;
  foreach i = 0...1 in
    if !eq(i, 0) then def _ # s # i : Base<i>; else { def _else : Base<i>; }
  defvar later = !cast<Base>(NAME # "_last");
  def _last : Base<8>;
  def _user : Base<later.value>;
  assert !gt(n, 0), "positive";
}
defset list<Base> Collected = {
  let mark = 1, value = 6 in defm M : Outer<2>, Tagged;
  defm "" : Inner<4>;
}
foreach i = {1-2, 5} in foreach name = ["x", "y"] in def name # _ # i : Base<i>;

def Queries {
  list<Base> collected = Collected;
  list<Base> matching = !instances<Base>("^x_");
  list<int> all = [!exists<Base>("M_a"), !exists<Tagged>("Late"), !exists<Base>("none"), !isa<Tagged>(M_a), !isa<Tagged>(Late),
                   !isa<int>(1), !isa<string>(1)];
}

#define KNOWN
def Conditional {
#ifdef KNOWN
  int yes = 1;
#else
  this is not TableGen
#endif
#ifndef KNOWN
  int no = 1;
#endif
}
