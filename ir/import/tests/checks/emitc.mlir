// expected-error @+1 {{shape must not be empty}}
func.func @f(%a: !emitc.array<f32>) {
  return
}

// -----

// expected-error @+1 {{!emitc.lvalue cannot wrap !emitc.array type}}
func.func @f(%a: !emitc.lvalue<!emitc.array<2xf32>>) {
  return
}

// -----

// expected-error @+1 {{expected non empty string in !emitc.opaque type}}
func.func @f(%a: !emitc.opaque<"">) {
  return
}

// -----

// expected-error @+1 {{pointer not allowed as outer type with !emitc.opaque, use !emitc.ptr instead}}
func.func @f(%a: !emitc.opaque<"int*">) {
  return
}

// -----

// expected-error @+1 {{pointers to lvalues are not allowed}}
func.func @f(%a: !emitc.ptr<!emitc.lvalue<i32>>) {
  return
}

// -----

func.func @f(%p: !emitc.ptr<f32>) {
  // expected-error @+1 {{requires that at most one operand is a pointer}}
  %0 = emitc.add %p, %p : (!emitc.ptr<f32>, !emitc.ptr<f32>) -> !emitc.ptr<f32>
  return
}

// -----

func.func @f(%p: !emitc.ptr<f32>, %x: f32) {
  // expected-error @+1 {{requires that one operand is an integer or of opaque type if the other is a pointer}}
  %0 = emitc.add %p, %x : (!emitc.ptr<f32>, f32) -> !emitc.ptr<f32>
  return
}

// -----

func.func @f(%x: f32) {
  %v = "emitc.variable"() <{value = #emitc.opaque<"">}> : () -> !emitc.lvalue<i32>
  // expected-error @+1 {{requires value's type ('f32') to match variable's type ('i32')}}
  emitc.assign %x : f32 to %v : !emitc.lvalue<i32>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{callee must not be empty}}
  emitc.call_opaque ""() : () -> ()
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @+1 {{index argument is out of range}}
  emitc.call_opaque "g"(%x) {args = [1 : index]} : (f32) -> ()
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{cannot return array type}}
  %0 = emitc.call_opaque "g"() : () -> !emitc.array<2xf32>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{string attributes are not supported, use #emitc.opaque instead}}
  %0 = "emitc.constant"() <{value = "NULL"}> : () -> !emitc.ptr<i32>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{requires attribute to either be an #emitc.opaque attribute or it's type ('i64') to match the op's result type ('i32')}}
  %0 = "emitc.constant"() <{value = 1 : i64}> : () -> i32
  return
}

// -----

func.func @f() {
  %0 = "emitc.constant"() <{value = 1 : index}> : () -> !emitc.size_t
  %1 = "emitc.variable"() <{value = 1 : i32}> : () -> !emitc.lvalue<i32>
  return
}

// -----

func.func @f(%x: i32) {
  // expected-error @+1 {{requires yielded type to match return type}}
  %0 = emitc.expression %x : (i32) -> f32 {
    %1 = emitc.add %x, %x : (i32, i32) -> i32
    emitc.yield %1 : i32
  }
  return
}

// -----

func.func @f(%x: i32) {
  // expected-error @+1 {{contains an unsupported operation}}
  %0 = emitc.expression %x : (i32) -> i32 {
    %1 = arith.addi %x, %x : i32
    emitc.yield %1 : i32
  }
  return
}

// -----

// expected-error @+1 {{cannot have lvalue type as argument}}
emitc.func @f(%x: !emitc.lvalue<i32>) {
  emitc.return
}

// -----

// expected-error @+1 {{requires zero or exactly one result, but has 2}}
emitc.func private @f() -> (i32, i32)

// -----

// expected-error @+1 {{cannot return array type}}
emitc.func private @f() -> !emitc.array<2xi32>

// -----

emitc.func @f(%x: i32) -> f32 {
  // expected-error @+1 {{type of the return operand ('i32') doesn't match function result type ('f32') in function @f}}
  emitc.return %x : i32
}

// -----

// expected-error @+1 {{cannot have both static and extern specifiers}}
emitc.global extern static @g : i32

// -----

func.func @f() {
  // expected-error @+1 {{value must not be empty}}
  %0 = emitc.literal "" : i32
  return
}

// -----

func.func @f(%p: !emitc.ptr<f32>, %i: index) {
  // expected-error @+1 {{on pointer operand requires one index operand, but got 2}}
  %0 = emitc.subscript %p[%i, %i] : (!emitc.ptr<f32>, index, index) -> !emitc.lvalue<f32>
  return
}

// -----

func.func @f(%a: !emitc.array<2x2xf32>, %i: index) {
  // expected-error @+1 {{on array operand requires number of indices (1) to match the rank of the array type (2)}}
  %0 = emitc.subscript %a[%i] : (!emitc.array<2x2xf32>, index) -> !emitc.lvalue<f32>
  return
}

// -----

func.func @f(%a: !emitc.array<2xf32>, %i: index) {
  // expected-error @+1 {{on array operand requires element type ('f32') and result type ('i32') to match}}
  %0 = emitc.subscript %a[%i] : (!emitc.array<2xf32>, index) -> !emitc.lvalue<i32>
  return
}

// -----

func.func @f(%i: i32) {
  // expected-error @+1 {{has duplicate case value: 1}}
  emitc.switch %i : i32
  case 1 {
    emitc.yield
  }
  case 1 {
    emitc.yield
  }
  default {
    emitc.yield
  }
  return
}

// -----

func.func @f(%c: i1) {
  emitc.if %c {
    // expected-error @+1 {{yields a value not returned by parent}}
    emitc.yield %c : i1
  }
  return
}

// -----

func.func @f(%x: i32) {
  // expected-error @+1 {{must yield a value at termination}}
  %0 = emitc.expression %x : (i32) -> i32 {
    emitc.yield
  }
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{'missing' does not reference a valid function}}
  emitc.call @missing() : () -> ()
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{'missing' does not reference a valid emitc.global}}
  %0 = emitc.get_global @missing : !emitc.lvalue<i32>
  return
}

// -----

emitc.global @g : i32
func.func @f() {
  // expected-error @+1 {{on non-array type expects result inner type 'f32' to match type 'i32' of the global @g}}
  %0 = emitc.get_global @g : !emitc.lvalue<f32>
  return
}

// -----

emitc.global @g : !emitc.array<2xi32>
func.func @f() {
  // expected-error @+1 {{on array type expects result type '!emitc.array<3xi32>' to match type '!emitc.array<2xi32>' of the global @g}}
  %0 = emitc.get_global @g : !emitc.array<3xi32>
  return
}
