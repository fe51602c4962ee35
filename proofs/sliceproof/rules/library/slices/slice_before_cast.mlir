// A slice need not wait for a cast that only forgets static sizes.
// MLIR: ExtractSliceOpCastFolder (--canonicalize)

func.func @src(%t: tensor<8xf32>, %o: index, %n: index, %s: index) -> tensor<?xf32>
    attributes {sliceproof.any_rank} {
  %u = tensor.cast %t : tensor<8xf32> to tensor<?xf32>
  %r = tensor.extract_slice %u[%o] [%n] [%s] : tensor<?xf32> to tensor<?xf32>
  return %r : tensor<?xf32>
}

func.func @tgt(%t: tensor<8xf32>, %o: index, %n: index, %s: index) -> tensor<?xf32> {
  %r = tensor.extract_slice %t[%o] [%n] [%s] : tensor<8xf32> to tensor<?xf32>
  return %r : tensor<?xf32>
}
