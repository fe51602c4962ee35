// If the start of a written tensor is inserted somewhere, the vector can be written to that slice of the destination
// instead. It must cover the tensor, whose old elements are no longer there to be inserted.
// MLIR: SwapExtractSliceOfTransferWrite (--canonicalize)

func.func @src(%v: vector<4xf32>, %m: tensor<?xf32>, %d: tensor<?xf32>, %o: index, %n: index) -> tensor<?xf32>
    attributes {sliceproof.any_rank} {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %size = tensor.dim %m, %c0 : tensor<?xf32>
  %covers = arith.cmpi eq, %size, %c4 : index
  cf.assert %covers, "the vector covers the written tensor"
  %u = vector.transfer_write %v, %m[%c0] : vector<4xf32>, tensor<?xf32>
  %start = tensor.extract_slice %u[0] [%n] [1] : tensor<?xf32> to tensor<?xf32>
  %r = tensor.insert_slice %start into %d[%o] [%n] [1] : tensor<?xf32> into tensor<?xf32>
  return %r : tensor<?xf32>
}

func.func @tgt(%v: vector<4xf32>, %m: tensor<?xf32>, %d: tensor<?xf32>, %o: index, %n: index) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %slice = tensor.extract_slice %d[%o] [%n] [1] : tensor<?xf32> to tensor<?xf32>
  %u = vector.transfer_write %v, %slice[%c0] : vector<4xf32>, tensor<?xf32>
  %r = tensor.insert_slice %u into %d[%o] [%n] [1] : tensor<?xf32> into tensor<?xf32>
  return %r : tensor<?xf32>
}
