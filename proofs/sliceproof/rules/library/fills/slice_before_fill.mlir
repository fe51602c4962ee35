// A slice of a fill is a fill of that slice of the init, also if the slice drops unit dimensions.
// MLIR: SwapExtractSliceOfFill (--test-linalg-transform-patterns=test-swap-extract-slice-with-fill-pattern)

func.func @src(%d: tensor<?x?xf32>, %p: index, %o: index, %n: index, %s: index, %x: f32) -> tensor<?xf32>
    attributes {sliceproof.any_rank} {
  %u = linalg.fill ins(%x : f32) outs(%d : tensor<?x?xf32>) -> tensor<?x?xf32>
  %r = tensor.extract_slice %u[%p, %o] [1, %n] [1, %s] : tensor<?x?xf32> to tensor<?xf32>
  return %r : tensor<?xf32>
}

func.func @tgt(%d: tensor<?x?xf32>, %p: index, %o: index, %n: index, %s: index, %x: f32) -> tensor<?xf32> {
  %u = tensor.extract_slice %d[%p, %o] [1, %n] [1, %s] : tensor<?x?xf32> to tensor<?xf32>
  %r = linalg.fill ins(%x : f32) outs(%u : tensor<?xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}
