// A slice that takes all of a tensor is that tensor. With another stride it could reverse the elements, or repeat one.
// MLIR: ExtractSliceOp::fold (--canonicalize)

func.func @src(%t: tensor<?xf32>, %o: index, %n: index, %s: index) -> tensor<?xf32>
    attributes {sliceproof.any_rank} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size = tensor.dim %t, %c0 : tensor<?xf32>
  %whole = arith.cmpi eq, %n, %size : index
  cf.assert %whole, "the slice has the size of the tensor"
  %unit = arith.cmpi eq, %s, %c1 : index
  cf.assert %unit, "the stride is 1"
  %r = tensor.extract_slice %t[%o] [%n] [%s] : tensor<?xf32> to tensor<?xf32>
  return %r : tensor<?xf32>
}

func.func @tgt(%t: tensor<?xf32>, %o: index, %n: index, %s: index) -> tensor<?xf32> {
  return %t : tensor<?xf32>
}
