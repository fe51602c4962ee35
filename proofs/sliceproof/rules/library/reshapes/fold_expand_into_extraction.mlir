// If a slice drops a unit dimension and an expansion adds it again, the slice can keep it.
// MLIR: FoldExpandOfRankReducingExtract (--test-tensor-transform-patterns=test-reassociative-reshape-folding)

func.func @src(%t: tensor<?x?x?xf32> {sliceproof.single = [1, 2]}, %o1: index, %n1: index, %p: index, %o2: index,
    %n2: index, %s: index) -> tensor<?x1x?xf32>
    attributes {sliceproof.any_rank} {
  %u = tensor.extract_slice %t[%o1, %p, %o2] [%n1, 1, %n2] [1, 1, %s] : tensor<?x?x?xf32> to tensor<?x?xf32>
  %r = tensor.expand_shape %u [[0], [1, 2]] output_shape [%n1, 1, %n2] : tensor<?x?xf32> into tensor<?x1x?xf32>
  return %r : tensor<?x1x?xf32>
}

func.func @tgt(%t: tensor<?x?x?xf32>, %o1: index, %n1: index, %p: index, %o2: index, %n2: index,
    %s: index) -> tensor<?x1x?xf32> {
  %r = tensor.extract_slice %t[%o1, %p, %o2] [%n1, 1, %n2] [1, 1, %s] : tensor<?x?x?xf32> to tensor<?x1x?xf32>
  return %r : tensor<?x1x?xf32>
}
