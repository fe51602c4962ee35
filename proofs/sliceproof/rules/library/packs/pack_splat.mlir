// A packed splat is a splat of the packed shape, if the padding has the same value.
// MLIR: PackOp::fold (--canonicalize)

func.func @src(%d: tensor<2x4xi32>, %x: i32) -> tensor<2x4xi32>
    attributes {sliceproof.any_rank} {
  %seven = arith.constant 7 : i32
  %same = arith.cmpi eq, %x, %seven : i32
  cf.assert %same, "the padding value is that of the splat"
  %t = arith.constant dense<7> : tensor<6xi32>
  %r = linalg.pack %t padding_value(%x : i32) inner_dims_pos = [0] inner_tiles = [4]
      into %d : tensor<6xi32> -> tensor<2x4xi32>
  return %r : tensor<2x4xi32>
}

func.func @tgt(%d: tensor<2x4xi32>, %x: i32) -> tensor<2x4xi32> {
  %r = arith.constant dense<7> : tensor<2x4xi32>
  return %r : tensor<2x4xi32>
}
