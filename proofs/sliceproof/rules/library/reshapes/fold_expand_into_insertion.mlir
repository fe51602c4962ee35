// An insertion can add a unit dimension itself, in place of an expansion.
// MLIR: FoldPaddingExpandIntoInsert (--test-tensor-transform-patterns=test-reassociative-reshape-folding)

func.func @src(%t: tensor<?x?xf32> {sliceproof.single = [1]}, %d: tensor<?x?x?xf32>, %o1: index, %n1: index,
    %p: index, %o2: index, %n2: index) -> tensor<?x?x?xf32>
    attributes {sliceproof.any_rank} {
  %u = tensor.expand_shape %t [[0], [1, 2]] output_shape [%n1, 1, %n2] : tensor<?x?xf32> into tensor<?x1x?xf32>
  %r = tensor.insert_slice %u into %d[%o1, %p, %o2] [%n1, 1, %n2] [1, 1, 1] : tensor<?x1x?xf32> into tensor<?x?x?xf32>
  return %r : tensor<?x?x?xf32>
}

func.func @tgt(%t: tensor<?x?xf32>, %d: tensor<?x?x?xf32>, %o1: index, %n1: index, %p: index, %o2: index,
    %n2: index) -> tensor<?x?x?xf32> {
  %r = tensor.insert_slice %t into %d[%o1, %p, %o2] [%n1, 1, %n2] [1, 1, 1] : tensor<?x?xf32> into tensor<?x?x?xf32>
  return %r : tensor<?x?x?xf32>
}
