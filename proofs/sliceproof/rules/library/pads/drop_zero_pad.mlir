// A pad that adds nothing at either end is its source.
// MLIR: FoldStaticZeroPadding (--canonicalize)

func.func @src(%t: tensor<?xf32>, %l: index, %h: index, %x: f32) -> tensor<?xf32>
    attributes {sliceproof.any_rank} {
  %c0 = arith.constant 0 : index
  %no_low = arith.cmpi eq, %l, %c0 : index
  cf.assert %no_low, "there is no low padding"
  %no_high = arith.cmpi eq, %h, %c0 : index
  cf.assert %no_high, "there is no high padding"
  %r = tensor.pad %t low[%l] high[%h] {
  ^bb0(%i0: index):
    tensor.yield %x : f32
  } : tensor<?xf32> to tensor<?xf32>
  return %r : tensor<?xf32>
}

func.func @tgt(%t: tensor<?xf32>, %l: index, %h: index, %x: f32) -> tensor<?xf32> {
  return %t : tensor<?xf32>
}
