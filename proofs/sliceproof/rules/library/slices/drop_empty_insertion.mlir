// Inserting no elements changes nothing. One dimension of size 0 is enough.
// MLIR: InsertSliceOp::fold (--canonicalize)

func.func @src(%t: tensor<?xf32>, %d: tensor<?xf32>, %o: index, %n: index, %s: index) -> tensor<?xf32>
    attributes {sliceproof.any_rank} {
  %c0 = arith.constant 0 : index
  %none = arith.cmpi eq, %n, %c0 : index
  cf.assert %none, "the slice is empty" {sliceproof.in_some_dimension}
  %r = tensor.insert_slice %t into %d[%o] [%n] [%s] : tensor<?xf32> into tensor<?xf32>
  return %r : tensor<?xf32>
}

func.func @tgt(%t: tensor<?xf32>, %d: tensor<?xf32>, %o: index, %n: index, %s: index) -> tensor<?xf32> {
  return %d : tensor<?xf32>
}
