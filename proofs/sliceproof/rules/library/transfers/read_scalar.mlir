// One lane of a read is one element of the tensor. Past the end a read gives padding, but an extraction has UB.
// MLIR: RewriteScalarExtractOfTransferRead (--test-scalar-vector-transfer-lowering)

func.func @src(%t: tensor<?x?xf32> {sliceproof.single = [1]}, %i: index, %j: index, %x: f32) -> f32
    attributes {sliceproof.any_rank} {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %size = tensor.dim %t, %c1 : tensor<?x?xf32>
  %place = arith.addi %j, %c2 : index
  %inside = arith.cmpi slt, %place, %size : index
  cf.assert %inside, "the lane is in bounds"
  %v = vector.transfer_read %t[%i, %j], %x : tensor<?x?xf32>, vector<4xf32>
  %r = vector.extract %v[2] : f32 from vector<4xf32>
  return %r : f32
}

func.func @tgt(%t: tensor<?x?xf32>, %i: index, %j: index, %x: f32) -> f32 {
  %c2 = arith.constant 2 : index
  %place = arith.addi %j, %c2 : index
  %r = tensor.extract %t[%i, %place] : tensor<?x?xf32>
  return %r : f32
}
