// A pad is a fill of the larger shape, with the source inserted after the low padding.
// MLIR: DecomposePadOpPattern (--test-linalg-transform-patterns=test-decompose-pad-tensor)

func.func @src(%t: tensor<?xf32>, %l: index, %h: index, %x: f32) -> tensor<?xf32>
    attributes {sliceproof.any_rank} {
  %r = tensor.pad %t low[%l] high[%h] {
  ^bb0(%i0: index):
    tensor.yield %x : f32
  } : tensor<?xf32> to tensor<?xf32>
  return %r : tensor<?xf32>
}

func.func @tgt(%t: tensor<?xf32>, %l: index, %h: index, %x: f32) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %t, %c0 : tensor<?xf32>
  %end = arith.addi %l, %n : index
  %size = arith.addi %end, %h : index
  %e = tensor.empty(%size) : tensor<?xf32>
  %d = linalg.fill ins(%x : f32) outs(%e : tensor<?xf32>) -> tensor<?xf32>
  %r = tensor.insert_slice %t into %d[%l] [%n] [1] : tensor<?xf32> into tensor<?xf32>
  return %r : tensor<?xf32>
}
