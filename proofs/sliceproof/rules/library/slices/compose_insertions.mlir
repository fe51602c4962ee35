// An insertion into a slice that is then put back is one insertion. MLIR folds only the case in which the first
// insertion covers the slice.
// MLIR: InsertSliceOfInsertSliceFolder (--fold-tensor-subset-ops)

func.func @src(%t: tensor<?xf32>, %d: tensor<?xf32>, %o1: index, %n1: index, %o2: index, %n2: index) -> tensor<?xf32>
    attributes {sliceproof.any_rank} {
  %slice = tensor.extract_slice %d[%o1] [%n1] [1] : tensor<?xf32> to tensor<?xf32>
  %u = tensor.insert_slice %t into %slice[%o2] [%n2] [1] : tensor<?xf32> into tensor<?xf32>
  %r = tensor.insert_slice %u into %d[%o1] [%n1] [1] : tensor<?xf32> into tensor<?xf32>
  return %r : tensor<?xf32>
}

func.func @tgt(%t: tensor<?xf32>, %d: tensor<?xf32>, %o1: index, %n1: index, %o2: index, %n2: index) -> tensor<?xf32> {
  %o = arith.addi %o1, %o2 : index
  %r = tensor.insert_slice %t into %d[%o] [%n2] [1] : tensor<?xf32> into tensor<?xf32>
  return %r : tensor<?xf32>
}
