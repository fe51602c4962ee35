// A concatenation of one tensor is that tensor.
// MLIR: SingleInputConcatOp (--canonicalize)

func.func @src(%t: tensor<?x?x?xf32> {sliceproof.single = [1]}) -> tensor<?x?x?xf32>
    attributes {sliceproof.any_rank} {
  %r = tensor.concat dim(1) %t : (tensor<?x?x?xf32>) -> tensor<?x?x?xf32>
  return %r : tensor<?x?x?xf32>
}

func.func @tgt(%t: tensor<?x?x?xf32>) -> tensor<?x?x?xf32> {
  return %t : tensor<?x?x?xf32>
}
