// If an insertion adds unit dimensions and a slice drops them again, the slice can be taken of the inserted tensor. The
// insertion must cover its destination, and keep the elements in order.
// MLIR: DropRedundantRankExpansionOnExtractSliceOfInsertSlice (--test-tensor-transform-patterns=test-drop-redundant-insert-slice-rank-expansion)

func.func @src(%t: tensor<?xf32>, %d: tensor<1x?xf32>, %o1: index, %n1: index, %s1: index, %o2: index,
    %n2: index) -> tensor<?xf32>
    attributes {sliceproof.any_rank} {
  %c1 = arith.constant 1 : index
  %size = tensor.dim %d, %c1 : tensor<1x?xf32>
  %covers = arith.cmpi eq, %n1, %size : index
  cf.assert %covers, "the insertion covers its destination"
  %unit = arith.cmpi eq, %s1, %c1 : index
  cf.assert %unit, "the insertion has stride 1"
  %u = tensor.insert_slice %t into %d[0, %o1] [1, %n1] [1, %s1] : tensor<?xf32> into tensor<1x?xf32>
  %r = tensor.extract_slice %u[0, %o2] [1, %n2] [1, 1] : tensor<1x?xf32> to tensor<?xf32>
  return %r : tensor<?xf32>
}

func.func @tgt(%t: tensor<?xf32>, %d: tensor<1x?xf32>, %o1: index, %n1: index, %s1: index, %o2: index,
    %n2: index) -> tensor<?xf32> {
  %r = tensor.extract_slice %t[%o2] [%n2] [1] : tensor<?xf32> to tensor<?xf32>
  return %r : tensor<?xf32>
}
