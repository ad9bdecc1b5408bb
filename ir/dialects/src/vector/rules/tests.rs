use crate::testing::transforms;

/// In a function of these arguments that returns `%r`, the first body is canonicalized to the second.
#[track_caller]
fn check((arguments, ty): (&str, &str), before: &str, after: &str) {
    let function = |body| format!("func.func @f({arguments}) -> {ty} {{\n{body}\nreturn %r : {ty}\n}}");
    transforms("canonicalize", &function(before), &function(after));
}

#[test]
fn follows_a_lane_through_transposes_and_inserts() {
    check(
        ("%r: f32, %y: f32, %v: vector<2x3xf32>", "f32"),
        "%0 = vector.insert %r, %v[1, 2] : f32 into vector<2x3xf32>
         %1 = vector.insert %y, %0[0, 2] : f32 into vector<2x3xf32>
         %2 = vector.transpose %1, [1, 0] : vector<2x3xf32> to vector<3x2xf32>
         %3 = vector.extract %2[2, 1] : f32 from vector<3x2xf32>
         vector.print %3 : f32",
        "vector.print %r : f32",
    );
}

#[test]
fn computes_with_constants() {
    check(
        ("", "vector<2x2xi8>"),
        "%0 = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : vector<2x3xi8>
         %1 = arith.constant 9 : i8
         %2 = vector.insert %1, %0[1, 2] : i8 into vector<2x3xi8>
         %r = vector.extract_strided_slice %2 {offsets = [0, 1], sizes = [2, 2], strides = [1, 1]}
           : vector<2x3xi8> to vector<2x2xi8>",
        "%r = arith.constant dense<[[2, 3], [5, 9]]> : vector<2x2xi8>",
    );
}

#[test]
fn drops_a_mask_that_enables_every_lane() {
    check(
        ("%v: vector<4xf32>", "f32"),
        "%n = arith.constant 9 : index
         %m = vector.create_mask %n : vector<4xi1>
         %r = vector.mask %m { vector.reduction <add>, %v : vector<4xf32> into f32 } : vector<4xi1> -> f32",
        "%r = vector.reduction <add>, %v : vector<4xf32> into f32",
    );
}

#[test]
fn forwards_a_write_only_past_writes_that_lie_elsewhere() {
    let signature = ("%r: vector<4xf32>, %b: vector<4xf32>, %t: tensor<8xf32>, %p: f32", "vector<4xf32>");
    let with_second_write_at = |at: u32| {
        format!(
            "%c0 = arith.constant 0 : index
             %at = arith.constant {at} : index
             %0 = vector.transfer_write %r, %t[%c0] {{in_bounds = [true]}} : vector<4xf32>, tensor<8xf32>
             %1 = vector.transfer_write %b, %0[%at] {{in_bounds = [true]}} : vector<4xf32>, tensor<8xf32>
             %2 = vector.transfer_read %1[%c0], %p {{in_bounds = [true]}} : tensor<8xf32>, vector<4xf32>
             vector.print %2 : vector<4xf32>"
        )
    };
    check(signature, &with_second_write_at(4), "vector.print %r : vector<4xf32>");
    check(signature, &with_second_write_at(3), &with_second_write_at(3));
}

#[test]
fn keeps_a_shape_cast_that_regroups_broadcast_lanes() {
    let body = "%0 = vector.broadcast %v : vector<2x1xf32> to vector<2x6xf32>
                %r = vector.shape_cast %0 : vector<2x6xf32> to vector<3x2x2xf32>";
    check(("%v: vector<2x1xf32>", "vector<3x2x2xf32>"), body, body);
}

#[test]
fn keeps_a_scalable_transfer_that_may_be_out_of_bounds() {
    let body = "%c0 = arith.constant 0 : index
                %r = vector.transfer_read %m[%c0], %p : memref<4xf32>, vector<[4]xf32>";
    check(("%m: memref<4xf32>, %p: f32", "vector<[4]xf32>"), body, body);
}

#[test]
fn gives_the_accumulator_where_a_reduction_is_masked_off() {
    check(
        ("%acc: vector<4xi32>, %v: vector<4x1xi32>, %m: vector<4x1xi1>", "vector<4xi32>"),
        "%r = vector.mask %m { vector.multi_reduction <add>, %v, %acc [1] : vector<4x1xi32> to vector<4xi32> }
           : vector<4x1xi1> -> vector<4xi32>",
        "%0 = vector.shape_cast %m : vector<4x1xi1> to vector<4xi1>
         %1 = vector.shape_cast %v : vector<4x1xi32> to vector<4xi32>
         %2 = arith.addi %acc, %1 : vector<4xi32>
         %r = arith.select %0, %2, %acc : vector<4xi1>, vector<4xi32>",
    );
}

#[test]
fn one_lane_may_be_extracted_as_a_scalar_or_a_vector() {
    let body = "%0 = vector.broadcast %v : vector<1xf32> to vector<4x1xf32>
        %1 = vector.extract %0[1] : f32 from vector<4x1xf32>
        vector.print %1 : f32
        %r = vector.extract %0[1, 0] : vector<1xf32> from vector<4x1xf32>";
    check(("%v: vector<1xf32>", "vector<1xf32>"), body, body);
}

#[test]
fn many_lanes_may_each_be_named() {
    crate::testing::parse(
        "%v = ub.poison : vector<64x64xf32>\n%lanes:4096 = vector.to_elements %v : vector<64x64xf32>",
    );
}
