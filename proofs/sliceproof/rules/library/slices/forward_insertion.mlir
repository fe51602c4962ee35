// Extracting the slice that was just inserted gives the inserted tensor. With stride 0 the source is undef, so no
// precondition is needed.
// MLIR: foldExtractAfterInsertSlice (--canonicalize)

func.func @src(%t: tensor<?xf32>, %d: tensor<?xf32>, %o: index, %n: index, %s: index) -> tensor<?xf32>
    attributes {sliceproof.any_rank} {
  %u = tensor.insert_slice %t into %d[%o] [%n] [%s] : tensor<?xf32> into tensor<?xf32>
  %r = tensor.extract_slice %u[%o] [%n] [%s] : tensor<?xf32> to tensor<?xf32>
  return %r : tensor<?xf32>
}

func.func @tgt(%t: tensor<?xf32>, %d: tensor<?xf32>, %o: index, %n: index, %s: index) -> tensor<?xf32> {
  return %t : tensor<?xf32>
}
