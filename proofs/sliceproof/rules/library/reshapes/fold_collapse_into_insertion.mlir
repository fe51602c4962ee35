// If a collapse drops a unit dimension and an insertion adds it again, the tensor can be inserted as it was.
// MLIR: FoldInsertOfRankReducingInsert (--test-tensor-transform-patterns=test-reassociative-reshape-folding)

func.func @src(%t: tensor<?x1x?xf32> {sliceproof.single = [1, 2]}, %d: tensor<?x?x?xf32>, %o1: index, %n1: index,
    %p: index, %o2: index, %n2: index) -> tensor<?x?x?xf32>
    attributes {sliceproof.any_rank} {
  %u = tensor.collapse_shape %t [[0], [1, 2]] : tensor<?x1x?xf32> into tensor<?x?xf32>
  %r = tensor.insert_slice %u into %d[%o1, %p, %o2] [%n1, 1, %n2] [1, 1, 1] : tensor<?x?xf32> into tensor<?x?x?xf32>
  return %r : tensor<?x?x?xf32>
}

func.func @tgt(%t: tensor<?x1x?xf32>, %d: tensor<?x?x?xf32>, %o1: index, %n1: index, %p: index, %o2: index,
    %n2: index) -> tensor<?x?x?xf32> {
  %r = tensor.insert_slice %t into %d[%o1, %p, %o2] [%n1, 1, %n2] [1, 1, 1] : tensor<?x1x?xf32> into tensor<?x?x?xf32>
  return %r : tensor<?x?x?xf32>
}
