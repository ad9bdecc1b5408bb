// pair.irdl.mlir, beside this file, defines the pair dialect.

func.func @swap(%pair: !pair.of<f32>) -> !pair.of<f32> {
  %first, %second = "pair.split"(%pair) : (!pair.of<f32>) -> (f32, f32)
  %swapped = "pair.make"(%second, %first) : (f32, f32) -> !pair.of<f32>
  return %swapped : !pair.of<f32>
}
