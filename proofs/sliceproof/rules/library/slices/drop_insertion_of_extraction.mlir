// Putting a slice back where it came from changes nothing.
// MLIR: foldInsertAfterExtractSlice (--canonicalize)

func.func @src(%d: tensor<?xf32>, %o: index, %n: index, %s: index) -> tensor<?xf32>
    attributes {sliceproof.any_rank} {
  %t = tensor.extract_slice %d[%o] [%n] [%s] : tensor<?xf32> to tensor<?xf32>
  %r = tensor.insert_slice %t into %d[%o] [%n] [%s] : tensor<?xf32> into tensor<?xf32>
  return %r : tensor<?xf32>
}

func.func @tgt(%d: tensor<?xf32>, %o: index, %n: index, %s: index) -> tensor<?xf32> {
  return %d : tensor<?xf32>
}
