// A read can supply high padding itself, in place of a pad. It must end within the padded tensor, where its own padding
// value would begin. It pads only along the vector, so its other indices must lie within the source.
// MLIR: PadOpVectorizationWithTransferReadPattern (transform.apply_patterns.linalg.pad_vectorization)

func.func @src(%t: tensor<?x?xf32>, %h1: index, %h2: index, %i: index, %j: index, %x: f32, %y: f32) -> vector<4xf32>
    attributes {sliceproof.any_rank} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %rows = tensor.dim %t, %c0 : tensor<?x?xf32>
  %columns = tensor.dim %t, %c1 : tensor<?x?xf32>
  %size = arith.addi %columns, %h2 : index
  %end = arith.addi %j, %c4 : index
  %fits = arith.cmpi sle, %end, %size : index
  cf.assert %fits, "the read ends within the padded tensor"
  %inside = arith.cmpi slt, %i, %rows : index
  cf.assert %inside, "the other indices lie within the source"
  %u = tensor.pad %t low[0, 0] high[%h1, %h2] {
  ^bb0(%i0: index, %i1: index):
    tensor.yield %x : f32
  } : tensor<?x?xf32> to tensor<?x?xf32>
  %r = vector.transfer_read %u[%i, %j], %y : tensor<?x?xf32>, vector<4xf32>
  return %r : vector<4xf32>
}

func.func @tgt(%t: tensor<?x?xf32>, %h1: index, %h2: index, %i: index, %j: index, %x: f32, %y: f32) -> vector<4xf32> {
  %r = vector.transfer_read %t[%i, %j], %x : tensor<?x?xf32>, vector<4xf32>
  return %r : vector<4xf32>
}
