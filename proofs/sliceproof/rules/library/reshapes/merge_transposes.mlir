// Two transpositions in a row are one, by the composed permutation.
// MLIR: FoldTransposeWithTranspose (--canonicalize)

func.func @src(%t: tensor<?x?x?xf32>, %m: tensor<?x?x?xf32>, %d: tensor<?x?x?xf32>) -> tensor<?x?x?xf32>
    attributes {sliceproof.any_rank} {
  %u = linalg.transpose ins(%t : tensor<?x?x?xf32>) outs(%m : tensor<?x?x?xf32>) permutation = [1, 0, 2]
  %r = linalg.transpose ins(%u : tensor<?x?x?xf32>) outs(%d : tensor<?x?x?xf32>) permutation = [0, 2, 1]
  return %r : tensor<?x?x?xf32>
}

func.func @tgt(%t: tensor<?x?x?xf32>, %m: tensor<?x?x?xf32>, %d: tensor<?x?x?xf32>) -> tensor<?x?x?xf32> {
  %r = linalg.transpose ins(%t : tensor<?x?x?xf32>) outs(%d : tensor<?x?x?xf32>) permutation = [1, 2, 0]
  return %r : tensor<?x?x?xf32>
}
