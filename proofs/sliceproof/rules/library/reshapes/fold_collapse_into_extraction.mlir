// A slice can drop a unit dimension itself, in place of a collapse. It cannot join a dimension of another size.
// MLIR: FoldUnPaddingCollapseIntoExtract (--test-tensor-transform-patterns=test-reassociative-reshape-folding)

func.func @src(%t: tensor<?x?x?xf32> {sliceproof.single = [1, 2]}, %o1: index, %n1: index, %p: index, %k: index,
    %o2: index, %n2: index) -> tensor<?x?xf32>
    attributes {sliceproof.any_rank} {
  %c1 = arith.constant 1 : index
  %unit = arith.cmpi eq, %k, %c1 : index
  cf.assert %unit, "the collapse only drops a unit dimension"
  %u = tensor.extract_slice %t[%o1, %p, %o2] [%n1, %k, %n2] [1, 1, 1] : tensor<?x?x?xf32> to tensor<?x?x?xf32>
  %r = tensor.collapse_shape %u [[0], [1, 2]] : tensor<?x?x?xf32> into tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}

func.func @tgt(%t: tensor<?x?x?xf32>, %o1: index, %n1: index, %p: index, %k: index, %o2: index,
    %n2: index) -> tensor<?x?xf32> {
  %r = tensor.extract_slice %t[%o1, %p, %o2] [%n1, 1, %n2] [1, 1, 1] : tensor<?x?x?xf32> to tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}
