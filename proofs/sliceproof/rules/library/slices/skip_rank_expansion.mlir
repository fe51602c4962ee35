// An insertion that only adds unit dimensions can be left to the next insertion. It must cover its destination, or the
// rest of that would be lost.
// MLIR: MergeConsecutiveInsertSlice (--test-tensor-transform-patterns=test-fold-consecutive-insert-extract-slice)

func.func @src(%t: tensor<?xf32>, %m: tensor<1x?xf32>, %d: tensor<?x?xf32>, %n1: index, %p: index, %o: index,
    %n2: index) -> tensor<?x?xf32>
    attributes {sliceproof.any_rank} {
  %covers = arith.cmpi eq, %n1, %n2 : index
  cf.assert %covers, "the first insertion covers its destination"
  %u = tensor.insert_slice %t into %m[0, 0] [1, %n1] [1, 1] : tensor<?xf32> into tensor<1x?xf32>
  %r = tensor.insert_slice %u into %d[%p, %o] [1, %n2] [1, 1] : tensor<1x?xf32> into tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}

func.func @tgt(%t: tensor<?xf32>, %m: tensor<1x?xf32>, %d: tensor<?x?xf32>, %n1: index, %p: index, %o: index,
    %n2: index) -> tensor<?x?xf32> {
  %r = tensor.insert_slice %t into %d[%p, %o] [1, %n2] [1, 1] : tensor<?xf32> into tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}
