// Of two insertions at one slice, only the second counts.
// MLIR: foldInsertAfterInsertSlice (--canonicalize)

func.func @src(%a: tensor<?xf32>, %b: tensor<?xf32>, %d: tensor<?xf32>, %o: index, %n: index, %s: index) -> tensor<?xf32>
    attributes {sliceproof.any_rank} {
  %u = tensor.insert_slice %a into %d[%o] [%n] [%s] : tensor<?xf32> into tensor<?xf32>
  %r = tensor.insert_slice %b into %u[%o] [%n] [%s] : tensor<?xf32> into tensor<?xf32>
  return %r : tensor<?xf32>
}

func.func @tgt(%a: tensor<?xf32>, %b: tensor<?xf32>, %d: tensor<?xf32>, %o: index, %n: index, %s: index) -> tensor<?xf32> {
  %r = tensor.insert_slice %b into %d[%o] [%n] [%s] : tensor<?xf32> into tensor<?xf32>
  return %r : tensor<?xf32>
}
