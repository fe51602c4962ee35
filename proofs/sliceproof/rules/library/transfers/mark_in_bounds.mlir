// A transfer that ends within its tensor may promise so. A broken promise is UB.
// MLIR: foldTransferInBoundsAttribute (--canonicalize)

func.func @src(%t: tensor<?xf32>, %i: index, %x: f32) -> vector<4xf32>
    attributes {sliceproof.any_rank} {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %size = tensor.dim %t, %c0 : tensor<?xf32>
  %end = arith.addi %i, %c4 : index
  %fits = arith.cmpi sle, %end, %size : index
  cf.assert %fits, "the read ends within the tensor"
  %r = vector.transfer_read %t[%i], %x : tensor<?xf32>, vector<4xf32>
  return %r : vector<4xf32>
}

func.func @tgt(%t: tensor<?xf32>, %i: index, %x: f32) -> vector<4xf32> {
  %r = vector.transfer_read %t[%i], %x {in_bounds = [true]} : tensor<?xf32>, vector<4xf32>
  return %r : vector<4xf32>
}
