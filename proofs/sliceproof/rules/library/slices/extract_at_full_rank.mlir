// If a slice drops unit dimensions and an insertion adds them again, the slice can keep them. The insertion must cover
// its destination, and keep the elements in order.
// MLIR: DropRedundantRankExpansionOnInsertSliceOfExtractSlice (--test-tensor-transform-patterns=test-drop-redundant-insert-slice-rank-expansion)

func.func @src(%t: tensor<?x?xf32>, %d: tensor<1x?xf32>, %p: index, %o1: index, %n: index, %o2: index,
    %s2: index) -> tensor<1x?xf32>
    attributes {sliceproof.any_rank} {
  %c1 = arith.constant 1 : index
  %size = tensor.dim %d, %c1 : tensor<1x?xf32>
  %covers = arith.cmpi eq, %n, %size : index
  cf.assert %covers, "the insertion covers its destination"
  %unit = arith.cmpi eq, %s2, %c1 : index
  cf.assert %unit, "the insertion has stride 1"
  %u = tensor.extract_slice %t[%p, %o1] [1, %n] [1, 1] : tensor<?x?xf32> to tensor<?xf32>
  %r = tensor.insert_slice %u into %d[0, %o2] [1, %n] [1, %s2] : tensor<?xf32> into tensor<1x?xf32>
  return %r : tensor<1x?xf32>
}

func.func @tgt(%t: tensor<?x?xf32>, %d: tensor<1x?xf32>, %p: index, %o1: index, %n: index, %o2: index,
    %s2: index) -> tensor<1x?xf32> {
  %r = tensor.extract_slice %t[%p, %o1] [1, %n] [1, 1] : tensor<?x?xf32> to tensor<1x?xf32>
  return %r : tensor<1x?xf32>
}
