// A read of a slice is a read of its source, further on by the offset. It must end within the slice, where it would
// otherwise meet padding, and its lanes cannot follow a stride.
// MLIR: TransferReadOfExtractSliceOpFolder (--fold-tensor-subset-ops)

func.func @src(%t: tensor<?x?xf32>, %p: index, %o: index, %n: index, %s: index, %i: index, %x: f32) -> vector<4xf32>
    attributes {sliceproof.any_rank} {
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %end = arith.addi %i, %c4 : index
  %fits = arith.cmpi sle, %end, %n : index
  cf.assert %fits, "the read ends within the slice"
  %unit = arith.cmpi eq, %s, %c1 : index
  cf.assert %unit, "the stride is 1"
  %u = tensor.extract_slice %t[%p, %o] [1, %n] [1, %s] : tensor<?x?xf32> to tensor<?xf32>
  %r = vector.transfer_read %u[%i], %x : tensor<?xf32>, vector<4xf32>
  return %r : vector<4xf32>
}

func.func @tgt(%t: tensor<?x?xf32>, %p: index, %o: index, %n: index, %s: index, %i: index, %x: f32) -> vector<4xf32> {
  %start = arith.addi %o, %i : index
  %r = vector.transfer_read %t[%p, %start], %x : tensor<?x?xf32>, vector<4xf32>
  return %r : vector<4xf32>
}
