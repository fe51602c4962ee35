// To compute a slice of a reduction, reduce a slice of its input. That slice must take the whole of the reduced
// dimension.
// MLIR: BubbleUpExtractSliceOpPattern (--test-linalg-transform-patterns=test-bubble-up-extract-slice-op-pattern)

func.func @src(%t: tensor<?x4xf32> {sliceproof.single = [1]}, %d: tensor<?xf32>, %o: index,
    %n: index) -> tensor<?xf32>
    attributes {sliceproof.any_rank} {
  %u = linalg.generic {
    indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
    iterator_types = ["parallel", "reduction"]
  } ins(%t : tensor<?x4xf32>) outs(%d : tensor<?xf32>) {
  ^bb0(%in: f32, %out: f32):
    %new = arith.addf %out, %in : f32
    linalg.yield %new : f32
  } -> tensor<?xf32>
  %r = tensor.extract_slice %u[%o] [%n] [1] : tensor<?xf32> to tensor<?xf32>
  return %r : tensor<?xf32>
}

func.func @tgt(%t: tensor<?x4xf32>, %d: tensor<?xf32>, %o: index, %n: index) -> tensor<?xf32> {
  %a = tensor.extract_slice %t[%o, 0] [%n, 4] [1, 1] : tensor<?x4xf32> to tensor<?x4xf32>
  %b = tensor.extract_slice %d[%o] [%n] [1] : tensor<?xf32> to tensor<?xf32>
  %r = linalg.generic {
    indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
    iterator_types = ["parallel", "reduction"]
  } ins(%a : tensor<?x4xf32>) outs(%b : tensor<?xf32>) {
  ^bb0(%in: f32, %out: f32):
    %new = arith.addf %out, %in : f32
    linalg.yield %new : f32
  } -> tensor<?xf32>
  return %r : tensor<?xf32>
}
