// An insertion that covers its destination gives the inserted tensor. With a stride of -1 it would reverse it.
// MLIR: InsertSliceOp::fold (--canonicalize)

func.func @src(%t: tensor<?xf32>, %d: tensor<?xf32>, %o: index, %n: index, %s: index) -> tensor<?xf32>
    attributes {sliceproof.any_rank} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size = tensor.dim %d, %c0 : tensor<?xf32>
  %whole = arith.cmpi eq, %n, %size : index
  cf.assert %whole, "the slice has the size of the destination"
  %unit = arith.cmpi eq, %s, %c1 : index
  cf.assert %unit, "the stride is 1"
  %r = tensor.insert_slice %t into %d[%o] [%n] [%s] : tensor<?xf32> into tensor<?xf32>
  return %r : tensor<?xf32>
}

func.func @tgt(%t: tensor<?xf32>, %d: tensor<?xf32>, %o: index, %n: index, %s: index) -> tensor<?xf32> {
  return %t : tensor<?xf32>
}
