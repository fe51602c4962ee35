// A transposition can move above a broadcast, where it has fewer elements to move.
// MLIR: SwapTransposeWithBroadcast (--canonicalize)

func.func @src(%t: tensor<?x?xf32>, %wide: tensor<?x?x?xf32>, %d: tensor<?x?x?xf32>) -> tensor<?x?x?xf32>
    attributes {sliceproof.any_rank} {
  %u = linalg.broadcast ins(%t : tensor<?x?xf32>) outs(%wide : tensor<?x?x?xf32>) dimensions = [1]
  %r = linalg.transpose ins(%u : tensor<?x?x?xf32>) outs(%d : tensor<?x?x?xf32>) permutation = [2, 0, 1]
  return %r : tensor<?x?x?xf32>
}

func.func @tgt(%t: tensor<?x?xf32>, %wide: tensor<?x?x?xf32>, %d: tensor<?x?x?xf32>) -> tensor<?x?x?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %t, %c0 : tensor<?x?xf32>
  %m = tensor.dim %t, %c1 : tensor<?x?xf32>
  %e = tensor.empty(%m, %n) : tensor<?x?xf32>
  %u = linalg.transpose ins(%t : tensor<?x?xf32>) outs(%e : tensor<?x?xf32>) permutation = [1, 0]
  %r = linalg.broadcast ins(%u : tensor<?x?xf32>) outs(%d : tensor<?x?x?xf32>) dimensions = [2]
  return %r : tensor<?x?x?xf32>
}
