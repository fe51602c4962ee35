// Reading where a vector was just written gives that vector. Lanes past the end are not written, and would be read as
// padding.
// MLIR: foldRAW (--canonicalize)

func.func @src(%v: vector<4xf32>, %d: tensor<?xf32>, %i: index, %x: f32) -> vector<4xf32>
    attributes {sliceproof.any_rank} {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %size = tensor.dim %d, %c0 : tensor<?xf32>
  %end = arith.addi %i, %c4 : index
  %fits = arith.cmpi sle, %end, %size : index
  cf.assert %fits, "the write is in bounds"
  %u = vector.transfer_write %v, %d[%i] : vector<4xf32>, tensor<?xf32>
  %r = vector.transfer_read %u[%i], %x : tensor<?xf32>, vector<4xf32>
  return %r : vector<4xf32>
}

func.func @tgt(%v: vector<4xf32>, %d: tensor<?xf32>, %i: index, %x: f32) -> vector<4xf32> {
  return %v : vector<4xf32>
}
