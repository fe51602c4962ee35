// Padding a tensor, writing to it and cutting the padding off again is a write that may run past the end. The slice
// must be just the source's part: as large, and with a stride of 1.
// MLIR: PadOpVectorizationWithTransferWritePattern (transform.apply_patterns.linalg.pad_vectorization)

func.func @src(%v: vector<4xf32>, %t: tensor<?xf32>, %h: index, %i: index, %n: index, %s: index,
    %x: f32) -> tensor<?xf32>
    attributes {sliceproof.any_rank} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size = tensor.dim %t, %c0 : tensor<?xf32>
  %same = arith.cmpi eq, %n, %size : index
  cf.assert %same, "the slice has the size of the source"
  %unit = arith.cmpi eq, %s, %c1 : index
  cf.assert %unit, "the stride is 1"
  %padded = tensor.pad %t low[0] high[%h] {
  ^bb0(%i0: index):
    tensor.yield %x : f32
  } : tensor<?xf32> to tensor<?xf32>
  %u = vector.transfer_write %v, %padded[%i] : vector<4xf32>, tensor<?xf32>
  %r = tensor.extract_slice %u[0] [%n] [%s] : tensor<?xf32> to tensor<?xf32>
  return %r : tensor<?xf32>
}

func.func @tgt(%v: vector<4xf32>, %t: tensor<?xf32>, %h: index, %i: index, %n: index, %s: index,
    %x: f32) -> tensor<?xf32> {
  %r = vector.transfer_write %v, %t[%i] : vector<4xf32>, tensor<?xf32>
  return %r : tensor<?xf32>
}
