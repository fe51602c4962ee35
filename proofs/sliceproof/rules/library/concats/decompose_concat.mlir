// A concatenation inserts each operand into an empty tensor, where the one before it ends.
// MLIR: DecomposeTensorConcatOp (transform.apply_patterns.tensor.decompose_concat)

func.func @src(%a: tensor<?x?x?xf32> {sliceproof.single = [1]}, %b: tensor<?x?x?xf32>) -> tensor<?x?x?xf32>
    attributes {sliceproof.any_rank} {
  %r = tensor.concat dim(1) %a, %b : (tensor<?x?x?xf32>, tensor<?x?x?xf32>) -> tensor<?x?x?xf32>
  return %r : tensor<?x?x?xf32>
}

func.func @tgt(%a: tensor<?x?x?xf32>, %b: tensor<?x?x?xf32>) -> tensor<?x?x?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %before = tensor.dim %a, %c0 : tensor<?x?x?xf32>
  %na = tensor.dim %a, %c1 : tensor<?x?x?xf32>
  %nb = tensor.dim %b, %c1 : tensor<?x?x?xf32>
  %after = tensor.dim %a, %c2 : tensor<?x?x?xf32>
  %n = arith.addi %na, %nb : index
  %e = tensor.empty(%before, %n, %after) : tensor<?x?x?xf32>
  %u = tensor.insert_slice %a into %e[0, 0, 0] [%before, %na, %after] [1, 1, 1]
      : tensor<?x?x?xf32> into tensor<?x?x?xf32>
  %r = tensor.insert_slice %b into %u[0, %na, 0] [%before, %nb, %after] [1, 1, 1]
      : tensor<?x?x?xf32> into tensor<?x?x?xf32>
  return %r : tensor<?x?x?xf32>
}
