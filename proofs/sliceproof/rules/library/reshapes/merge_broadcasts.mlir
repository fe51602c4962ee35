// Two broadcasts in a row are one, which adds the dimensions of both.
// MLIR: FoldBroadcasts (--canonicalize)

func.func @src(%t: tensor<?xf32>, %m: tensor<?x?xf32>, %d: tensor<?x?x?xf32>) -> tensor<?x?x?xf32>
    attributes {sliceproof.any_rank} {
  %u = linalg.broadcast ins(%t : tensor<?xf32>) outs(%m : tensor<?x?xf32>) dimensions = [1]
  %r = linalg.broadcast ins(%u : tensor<?x?xf32>) outs(%d : tensor<?x?x?xf32>) dimensions = [0]
  return %r : tensor<?x?x?xf32>
}

func.func @tgt(%t: tensor<?xf32>, %m: tensor<?x?xf32>, %d: tensor<?x?x?xf32>) -> tensor<?x?x?xf32> {
  %r = linalg.broadcast ins(%t : tensor<?xf32>) outs(%d : tensor<?x?x?xf32>) dimensions = [0, 2]
  return %r : tensor<?x?x?xf32>
}
