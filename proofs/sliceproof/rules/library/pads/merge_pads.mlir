// Two pads in a row are one pad by the sums of their widths. One pad has one value, so theirs must agree.
// MLIR: FoldConsecutiveConstantPadding (--canonicalize)

func.func @src(%t: tensor<?xi32>, %l1: index, %h1: index, %l2: index, %h2: index, %x: i32, %y: i32) -> tensor<?xi32>
    attributes {sliceproof.any_rank} {
  %same = arith.cmpi eq, %x, %y : i32
  cf.assert %same, "the padding values are equal"
  %u = tensor.pad %t low[%l1] high[%h1] {
  ^bb0(%i0: index):
    tensor.yield %x : i32
  } : tensor<?xi32> to tensor<?xi32>
  %r = tensor.pad %u low[%l2] high[%h2] {
  ^bb0(%i0: index):
    tensor.yield %y : i32
  } : tensor<?xi32> to tensor<?xi32>
  return %r : tensor<?xi32>
}

func.func @tgt(%t: tensor<?xi32>, %l1: index, %h1: index, %l2: index, %h2: index, %x: i32, %y: i32) -> tensor<?xi32> {
  %l = arith.addi %l1, %l2 : index
  %h = arith.addi %h1, %h2 : index
  %r = tensor.pad %t low[%l] high[%h] {
  ^bb0(%i0: index):
    tensor.yield %y : i32
  } : tensor<?xi32> to tensor<?xi32>
  return %r : tensor<?xi32>
}
