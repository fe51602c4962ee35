// A read of a vector with a leading unit dimension is a read of one without it. Only the dimensions of the vector are
// checked against the tensor, so the dropped one must be in bounds.
// MLIR: CastAwayTransferReadLeadingOneDim (--test-vector-to-vector-lowering)

func.func @src(%t: tensor<?x?x?xf32> {sliceproof.single = [1, 2]}, %i: index, %j: index, %k: index,
    %x: f32) -> vector<1x4xf32>
    attributes {sliceproof.any_rank} {
  %c1 = arith.constant 1 : index
  %rows = tensor.dim %t, %c1 : tensor<?x?x?xf32>
  %inside = arith.cmpi slt, %j, %rows : index
  cf.assert %inside, "the unit dimension is in bounds"
  %r = vector.transfer_read %t[%i, %j, %k], %x : tensor<?x?x?xf32>, vector<1x4xf32>
  return %r : vector<1x4xf32>
}

func.func @tgt(%t: tensor<?x?x?xf32>, %i: index, %j: index, %k: index, %x: f32) -> vector<1x4xf32> {
  %v = vector.transfer_read %t[%i, %j, %k], %x : tensor<?x?x?xf32>, vector<4xf32>
  %r = vector.broadcast %v : vector<4xf32> to vector<1x4xf32>
  return %r : vector<1x4xf32>
}
