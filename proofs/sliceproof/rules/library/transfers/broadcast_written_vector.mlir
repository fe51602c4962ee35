// A read with another map, of just what was written, is a broadcast and a transposition of the written vector. Lanes
// past the end are not written, and would be read as padding.
// MLIR: TransferReadAfterWriteToBroadcast (--canonicalize)

func.func @src(%v: vector<4xf32>, %d: tensor<?xf32>, %i: index, %x: f32) -> vector<4x2xf32> {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %size = tensor.dim %d, %c0 : tensor<?xf32>
  %end = arith.addi %i, %c4 : index
  %fits = arith.cmpi sle, %end, %size : index
  cf.assert %fits, "the write is in bounds"
  %u = vector.transfer_write %v, %d[%i] : vector<4xf32>, tensor<?xf32>
  %r = vector.transfer_read %u[%i], %x {in_bounds = [false, true], permutation_map = affine_map<(i) -> (i, 0)>}
      : tensor<?xf32>, vector<4x2xf32>
  return %r : vector<4x2xf32>
}

func.func @tgt(%v: vector<4xf32>, %d: tensor<?xf32>, %i: index, %x: f32) -> vector<4x2xf32> {
  %wide = vector.broadcast %v : vector<4xf32> to vector<2x4xf32>
  %r = vector.transpose %wide, [1, 0] : vector<2x4xf32> to vector<4x2xf32>
  return %r : vector<4x2xf32>
}
