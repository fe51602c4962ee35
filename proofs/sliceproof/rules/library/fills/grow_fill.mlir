// A padded fill is a larger fill, if the padding has the same value.
// MLIR: FoldFillWithPad (--canonicalize)

func.func @src(%d: tensor<?xi32>, %l: index, %h: index, %x: i32, %y: i32) -> tensor<?xi32>
    attributes {sliceproof.any_rank} {
  %same = arith.cmpi eq, %x, %y : i32
  cf.assert %same, "the padding value is the fill value"
  %u = linalg.fill ins(%x : i32) outs(%d : tensor<?xi32>) -> tensor<?xi32>
  %r = tensor.pad %u low[%l] high[%h] {
  ^bb0(%i0: index):
    tensor.yield %y : i32
  } : tensor<?xi32> to tensor<?xi32>
  return %r : tensor<?xi32>
}

func.func @tgt(%d: tensor<?xi32>, %l: index, %h: index, %x: i32, %y: i32) -> tensor<?xi32> {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %d, %c0 : tensor<?xi32>
  %end = arith.addi %l, %n : index
  %size = arith.addi %end, %h : index
  %e = tensor.empty(%size) : tensor<?xi32>
  %r = linalg.fill ins(%x : i32) outs(%e : tensor<?xi32>) -> tensor<?xi32>
  return %r : tensor<?xi32>
}
