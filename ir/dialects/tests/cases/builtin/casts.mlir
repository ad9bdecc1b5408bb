func.func @to_the_same_types(%x: i8) -> i8 {
  %r = builtin.unrealized_conversion_cast %x : i8 to i8
  return %r : i8
}
// after canonicalize:
// | func.func @to_the_same_types(%arg0: i8) -> i8 {
// |   return %arg0 : i8
// | }

// -----

func.func @there_and_back(%x: i8, %y: i8) -> (i8, i8) {
  %a = builtin.unrealized_conversion_cast %x, %y : i8, i8 to i16
  %r:2 = builtin.unrealized_conversion_cast %a : i16 to i8, i8
  return %r#0, %r#1 : i8, i8
}
// after canonicalize:
// | func.func @there_and_back(%arg0: i8, %arg1: i8) -> (i8, i8) {
// |   return %arg0, %arg1 : i8, i8
// | }

// -----

func.func @part_of_the_results(%x: i16) -> i16 {
  %a:2 = builtin.unrealized_conversion_cast %x : i16 to i8, i8
  %r = builtin.unrealized_conversion_cast %a#0 : i8 to i16
  return %r : i16
}
// unchanged by canonicalize

// -----

func.func @no_results(%x: i8) {
  // expected-error @+1 {{'builtin.unrealized_conversion_cast' op expected at least one result for cast operation}}
  "builtin.unrealized_conversion_cast"(%x) : (i8) -> ()
  return
}
