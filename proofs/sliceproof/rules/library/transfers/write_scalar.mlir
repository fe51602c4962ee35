// A write of one lane is an insertion of a scalar. Past the end a write does nothing, but an insertion has UB.
// MLIR: RewriteScalarWrite (--test-scalar-vector-transfer-lowering)

func.func @src(%d: tensor<?xf32>, %i: index, %x: f32) -> tensor<?xf32>
    attributes {sliceproof.any_rank} {
  %c0 = arith.constant 0 : index
  %size = tensor.dim %d, %c0 : tensor<?xf32>
  %inside = arith.cmpi slt, %i, %size : index
  cf.assert %inside, "the write is in bounds"
  %v = vector.broadcast %x : f32 to vector<1xf32>
  %r = vector.transfer_write %v, %d[%i] : vector<1xf32>, tensor<?xf32>
  return %r : tensor<?xf32>
}

func.func @tgt(%d: tensor<?xf32>, %i: index, %x: f32) -> tensor<?xf32> {
  %r = tensor.insert %x into %d[%i] : tensor<?xf32>
  return %r : tensor<?xf32>
}
