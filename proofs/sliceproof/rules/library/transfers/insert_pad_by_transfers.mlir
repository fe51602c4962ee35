// Inserting a tensor that is padded to a static size is a read that pads, and a write. A read pads only at the high
// end, and a write cannot follow a stride.
// MLIR: PadOpVectorizationWithInsertSlicePattern (transform.apply_patterns.linalg.pad_vectorization)

func.func @src(%t: tensor<?xf32>, %d: tensor<?xf32>, %l: index, %h: index, %o: index, %s: index,
    %x: f32) -> tensor<?xf32>
    attributes {sliceproof.any_rank} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %no_low = arith.cmpi eq, %l, %c0 : index
  cf.assert %no_low, "there is no low padding"
  %unit = arith.cmpi eq, %s, %c1 : index
  cf.assert %unit, "the stride is 1"
  %u = tensor.pad %t low[%l] high[%h] {
  ^bb0(%i0: index):
    tensor.yield %x : f32
  } : tensor<?xf32> to tensor<4xf32>
  %r = tensor.insert_slice %u into %d[%o] [4] [%s] : tensor<4xf32> into tensor<?xf32>
  return %r : tensor<?xf32>
}

func.func @tgt(%t: tensor<?xf32>, %d: tensor<?xf32>, %l: index, %h: index, %o: index, %s: index,
    %x: f32) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %v = vector.transfer_read %t[%c0], %x : tensor<?xf32>, vector<4xf32>
  %r = vector.transfer_write %v, %d[%o] {in_bounds = [true]} : vector<4xf32>, tensor<?xf32>
  return %r : tensor<?xf32>
}
