// Stack allocation outside a function.
// expected-error @+1 {{requires an ancestor op with AutomaticAllocationScope trait}}
%0 = memref.alloca() : memref<f32>

// -----

func.func @size_is_missing() {
  // expected-error @+1 {{incorrect number of dynamic sizes, has 0, expected 1}}
  %r = memref.alloc() : memref<?xf32>
  return
}

// -----

func.func @symbol_is_missing() {
  // expected-error @+1 {{symbol operand count does not equal memref symbol count: expected 1, got 0}}
  %r = memref.alloc() : memref<4xf32, strided<[?]>>
  return
}

// -----

func.func @realloc_of_a_strided_buffer(%gaps: memref<4xf32, strided<[2]>>) {
  // expected-error @+1 {{unsupported layout for source memref type 'memref<4xf32, strided<[2]>>'}}
  %r = memref.realloc %gaps : memref<4xf32, strided<[2]>> to memref<8xf32>
  return
}

// -----

func.func @realloc_to_a_strided_buffer(%line: memref<?xf32>) {
  // expected-error @+1 {{unsupported layout for result memref type 'memref<8xf32, strided<[2]>>'}}
  %r = memref.realloc %line : memref<?xf32> to memref<8xf32, strided<[2]>>
  return
}

// -----

func.func @realloc_to_another_space(%line: memref<?xf32>) {
  // expected-error @+1 {{different memory spaces specified for source memref type 'memref<?xf32>' and result memref type 'memref<8xf32, 1>'}}
  %r = memref.realloc %line : memref<?xf32> to memref<8xf32, 1>
  return
}

// -----

func.func @realloc_to_other_elements(%line: memref<?xf32>) {
  // expected-error @+1 {{different element types specified for source memref type 'memref<?xf32>' and result memref type 'memref<8xi32>'}}
  %r = memref.realloc %line : memref<?xf32> to memref<8xi32>
  return
}

// -----

func.func @realloc_without_a_size(%line: memref<?xf32>) {
  // expected-error @+1 {{missing dimension operand for result type 'memref<?xf32>'}}
  %r = memref.realloc %line : memref<?xf32> to memref<?xf32>
  return
}

// -----

func.func @realloc_with_a_needless_size(%n: index, %line: memref<?xf32>) {
  // expected-error @+1 {{unnecessary dimension operand for result type 'memref<8xf32>'}}
  %r = memref.realloc %line(%n) : memref<?xf32> to memref<8xf32>
  return
}

// -----

// Global of unknown size.
// expected-error @+1 {{type should be static shaped memref, but got 'memref<?xi8>'}}
"memref.global"() <{sym_name = "table", type = memref<?xi8>}> : () -> ()

// -----

// Global starts as a number.
// expected-error @+1 {{initial value should be a unit or elements attribute, but got 1 : i8}}
"memref.global"() <{initial_value = 1 : i8, sym_name = "table", type = memref<2xi8>}> : () -> ()

// -----

// Global starts with other elements.
// expected-error @+1 {{initial value element expected to be of type 'i8', but was of type 'i16'}}
"memref.global"() <{initial_value = dense<1> : tensor<2xi16>, sym_name = "table", type = memref<2xi8>}> : () -> ()

// -----

// Global starts with another shape.
// expected-error @+1 {{initial value shape expected to be 2 but was 3}}
"memref.global"() <{initial_value = dense<1> : tensor<3xi8>, sym_name = "table", type = memref<2xi8>}> : () -> ()

// -----

func.func @function_as_a_global() {
  // expected-error @+1 {{'function_as_a_global' does not reference a valid global memref}}
  %r = memref.get_global @function_as_a_global : memref<4xf32>
  return
}

// -----

memref.global @table : memref<2xi8>
func.func @global_has_another_type() {
  // expected-error @+1 {{result type 'memref<4xi8>' does not match type 'memref<2xi8>' of the global memref @table}}
  %r = memref.get_global @table : memref<4xi8>
  return
}
