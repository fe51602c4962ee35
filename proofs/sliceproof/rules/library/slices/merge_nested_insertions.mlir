// A tensor that is inserted into a second, and with it into a third, can go straight into the third. It must cover the
// second, or the rest of that would be lost.
// MLIR: InsertSliceOfInsertSliceFolder (--fold-tensor-subset-ops)

func.func @src(%t: tensor<?xf32>, %m: tensor<?xf32>, %d: tensor<?xf32>, %o1: index, %n1: index, %o2: index,
    %n2: index) -> tensor<?xf32>
    attributes {sliceproof.any_rank} {
  %covers = arith.cmpi eq, %n1, %n2 : index
  cf.assert %covers, "the two slices have one size"
  %u = tensor.insert_slice %t into %m[%o1] [%n1] [1] : tensor<?xf32> into tensor<?xf32>
  %r = tensor.insert_slice %u into %d[%o2] [%n2] [1] : tensor<?xf32> into tensor<?xf32>
  return %r : tensor<?xf32>
}

func.func @tgt(%t: tensor<?xf32>, %m: tensor<?xf32>, %d: tensor<?xf32>, %o1: index, %n1: index, %o2: index,
    %n2: index) -> tensor<?xf32> {
  %o = arith.addi %o1, %o2 : index
  %r = tensor.insert_slice %t into %d[%o] [%n1] [1] : tensor<?xf32> into tensor<?xf32>
  return %r : tensor<?xf32>
}
