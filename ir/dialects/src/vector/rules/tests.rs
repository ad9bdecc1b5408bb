use mlir_passes::PassManager;

use crate::testing::{parse, print};
use crate::{Builtins, passes};

/// The ops that are left once a function of these arguments is canonicalized. The body defines `%r`, which is kept.
fn canonical(arguments: &str, body: &str, ty: &str) -> String {
    let mut module = parse(&format!("func.func @f({arguments}) -> {ty} {{\n{body}\nreturn %r : {ty}\n}}"));
    let pipeline = passes().pipeline("canonicalize").unwrap();
    PassManager::new(&mut module.ir, &Builtins).run(&pipeline, module.root).unwrap();
    let text = print(&module);
    let lines: Vec<&str> = text.lines().collect();
    lines[1..lines.len() - 1].join("\n")
}

#[test]
fn follows_a_lane_through_transposes_and_inserts() {
    let body = "%0 = vector.insert %x, %v[1, 2] : f32 into vector<2x3xf32>
                %1 = vector.insert %y, %0[0, 2] : f32 into vector<2x3xf32>
                %2 = vector.transpose %1, [1, 0] : vector<2x3xf32> to vector<3x2xf32>
                %r = vector.extract %2[2, 1] : f32 from vector<3x2xf32>";
    assert_eq!(canonical("%x: f32, %y: f32, %v: vector<2x3xf32>", body, "f32"), "return %arg0 : f32");
}

#[test]
fn computes_with_constants() {
    let body = "%0 = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : vector<2x3xi8>
                %1 = arith.constant 9 : i8
                %2 = vector.insert %1, %0[1, 2] : i8 into vector<2x3xi8>
                %r = vector.extract_strided_slice %2 {offsets = [0, 1], sizes = [2, 2], strides = [1, 1]}
                  : vector<2x3xi8> to vector<2x2xi8>";
    assert!(canonical("", body, "vector<2x2xi8>").starts_with("%cst = arith.constant dense<[[2, 3], [5, 9]]>"));
}

#[test]
fn drops_a_mask_that_enables_every_lane() {
    let body = "%n = arith.constant 9 : index
                %m = vector.create_mask %n : vector<4xi1>
                %r = vector.mask %m { vector.reduction <add>, %v : vector<4xf32> into f32 } : vector<4xi1> -> f32";
    let expected = "%0 = vector.reduction <add>, %arg0 : vector<4xf32> into f32\nreturn %0 : f32";
    assert_eq!(canonical("%v: vector<4xf32>", body, "f32"), expected);
}

#[test]
fn forwards_a_write_only_past_writes_that_lie_elsewhere() {
    let read_back = |second: u32| {
        let body = format!(
            "%c0 = arith.constant 0 : index
             %at = arith.constant {second} : index
             %0 = vector.transfer_write %a, %t[%c0] : vector<4xf32>, tensor<8xf32>
             %1 = vector.transfer_write %b, %0[%at] : vector<4xf32>, tensor<8xf32>
             %r = vector.transfer_read %1[%c0], %p : tensor<8xf32>, vector<4xf32>"
        );
        canonical("%a: vector<4xf32>, %b: vector<4xf32>, %t: tensor<8xf32>, %p: f32", &body, "vector<4xf32>")
    };
    assert_eq!(read_back(4), "return %arg0 : vector<4xf32>");
    assert!(read_back(3).contains("vector.transfer_read"));
}

#[test]
fn keeps_a_shape_cast_that_regroups_broadcast_lanes() {
    let body = "%0 = vector.broadcast %v : vector<2x1xf32> to vector<2x6xf32>
                %r = vector.shape_cast %0 : vector<2x6xf32> to vector<3x2x2xf32>";
    assert!(canonical("%v: vector<2x1xf32>", body, "vector<3x2x2xf32>").contains("vector.shape_cast"));
}

#[test]
fn gives_the_accumulator_where_a_reduction_is_masked_off() {
    let body = "%r = vector.mask %m { vector.multi_reduction <add>, %v, %acc [1] : vector<4x1xi32> to vector<4xi32> }
                  : vector<4x1xi1> -> vector<4xi32>";
    let result = canonical("%acc: vector<4xi32>, %v: vector<4x1xi32>, %m: vector<4x1xi1>", body, "vector<4xi32>");
    assert!(result.contains("arith.select %0, %2, %arg0"), "{result}");
}
